"""The royale mode: hunger and closing walls force an end, and the longer snake wins a head-on."""

import math
from bisect import bisect_right
from functools import lru_cache

from gridcade._core.geometry import Point
from gridcade.snake._engine import food
from gridcade.snake._engine.cells import BODY, FOOD, OBSTACLE, PORTAL
from gridcade.snake._engine.crashes import Crash
from gridcade.snake._engine.crates import take_away
from gridcade.snake._engine.lives import just_died, vanish
from gridcade.snake._engine.position import Position, Snake
from gridcade.snake._events import Cause, Event, Placed
from gridcade.snake._rules import round_length

_WARNING_MOVES = 20


def starve(position: Position, events: list[Event]) -> None:
    for snake in position.snakes:
        if snake.alive and not snake.energy:
            events.append(snake._die(Cause.HUNGER))


def judge_head_ons(position: Position, crashes: dict[Snake, Crash], events: list[Event]) -> None:
    """Kills the shorter snake in a head-on, whatever its health, which clears the winner's way."""
    for snake, (cause, rivals) in list(crashes.items()):
        if cause is not Cause.HEAD_ON:
            continue
        longest = max(rivals, key=len)
        if len(snake) > len(longest):
            del crashes[snake]
        elif len(snake) < len(longest):
            events.append(snake._die(cause, longest.number))
            vanish(position, snake, events)


def clear_the_dead(position: Position, events: list[Event]) -> None:
    """Takes dead snakes off the field. A lone snake stays where it died."""
    for snake in just_died(position) if len(position.snakes) > 1 else ():
        vanish(position, snake, events)


def close_walls(position: Position, events: list[Event]) -> None:
    """Moves the walls inwards. A cell under a snake closes only once the snake has left it."""
    field, rules = position.field, position.rules
    size = rules.width, rules.height
    timetable, warned = _timetable(*size, round_length(rules)), position.steps + _WARNING_MOVES
    closing = position.extras.closing
    if not closing and warned not in timetable:
        return
    shut = _outside(*size, bisect_right(timetable, position.steps))
    doomed = _outside(*size, bisect_right(timetable, warned))
    if warned in timetable and doomed != _outside(*size, bisect_right(timetable, warned - 1)):
        closing = frozenset(
            p for p in doomed if field.grid[field.cell(p)] not in (OBSTACLE, PORTAL)
        )
    walls = tuple(
        sorted(p for p in closing & shut if field.grid[field.cell(p)] not in (BODY, OBSTACLE))
    )
    for point in walls:
        _clear(position, point, events)
        field.grid[field.cell(point)] = OBSTACLE
    if walls:
        position.extras = position.extras._replace(walls=position.extras.walls.union(walls))
        events.append(Placed("wall", walls))
        closing = closing.difference(walls)
    if closing is not position.extras.closing:
        position.extras = position.extras._replace(closing=closing)


def moves_until_closing(position: Position) -> dict[Point, int]:
    """For each cell that is about to close, the moves in which it can still be entered."""
    rules, left = position.rules, position.extras.closing
    moves: dict[Point, int] = {}
    timetable = _timetable(rules.width, rules.height, round_length(rules)) if left else ()
    for rings in range(bisect_right(timetable, position.steps), len(timetable) + 1):
        if not left:
            break
        shut = left & _outside(rules.width, rules.height, rings)
        moves |= dict.fromkeys(shut, max(0, timetable[rings - 1] - position.steps))
        left -= shut
    return moves


def calm_until(position: Position) -> int:
    """The last step before a snake would starve, or a ring of wall is announced or closes."""
    rules, steps = position.rules, position.steps
    timetable = _timetable(rules.width, rules.height, round_length(rules))
    rings = bisect_right(timetable, steps)
    if not _outside(rules.width, rules.height, rings).isdisjoint(position.extras.closing):
        return steps
    due = [steps + (snake.energy or 0) for snake in position.snakes if snake.alive]
    for shuts in timetable[rings:]:
        due.append(shuts - _WARNING_MOVES if shuts - _WARNING_MOVES > steps else shuts)
    return min(due, default=steps) - 1


@lru_cache(maxsize=8)
def _timetable(width: int, height: int, moves: int) -> tuple[int, ...]:
    """When each ring shuts: the first after a third of the round, and the last at its end."""
    first, later = max(moves // 3, _WARNING_MOVES + 1), _rings(width, height) - 1
    span = max(1, moves - first)
    return first, *(first + math.ceil(ring * span / later) for ring in range(1, later + 1))


def _rings(width: int, height: int) -> int:
    return (min(width, height) + 1) // 2


@lru_cache(maxsize=8)
def _outside(width: int, height: int, rings_shut: int) -> frozenset[Point]:
    """The cells that are wall once so many rings have closed. The rest keeps the field's shape."""
    rings = _rings(width, height)
    left, top = (rings_shut * ((side + 1) // 2) // rings for side in (width, height))
    return frozenset(
        Point(x, y)
        for y in range(height)
        for x in range(width)
        if not (left <= x < width - left and top <= y < height - top)
    )


def _clear(position: Position, point: Point, events: list[Event]) -> None:
    """Take away whatever lies where a wall is about to stand."""
    extras = position.extras
    if point == extras.berry:
        position.extras = extras._replace(berry=None)
    elif point in extras.poisons:
        position.extras = extras._replace(poisons=tuple(p for p in extras.poisons if p != point))
    elif position.field.grid[position.field.cell(point)] == FOOD:
        food.remove(position, point, events)
    for crate, goal in zip(extras.crates, extras.goals, strict=True):
        if point in (crate, goal):
            take_away(position, crate, goal)
