"""Royale: hunger and closing walls force an end, and the longer snake wins a head-on crash."""

from __future__ import annotations

import math
from bisect import bisect_right
from functools import lru_cache
from typing import TYPE_CHECKING

from gridcade._core.geometry import Point
from gridcade.snake._crashes import Crash
from gridcade.snake._events import Cause, Event, Placed
from gridcade.snake._field import BODY, FOOD, OBSTACLE, PORTAL
from gridcade.snake._rules import Rules, round_length
from gridcade.snake._snake import Snake
from gridcade.snake._twists.crates import take_away
from gridcade.snake._twists.lives import vanish

if TYPE_CHECKING:
    from gridcade.snake._game import Game

_WARNING_MOVES = 20


def hunger_limit(rules: Rules) -> int:
    """The moves that a snake can go without a meal: twice round the field."""
    return 4 * (rules.width + rules.height)


def starve(game: Game, events: list[Event]) -> None:
    for snake in game.snakes:
        if snake.alive and game.steps - snake._fed_at >= hunger_limit(game.rules):
            events.append(snake._die(Cause.HUNGER))


def judge_head_ons(game: Game, crashes: dict[Snake, Crash], events: list[Event]) -> None:
    """The loser goes at once, whatever its health, which clears the winner's way."""
    for snake, (cause, rivals) in list(crashes.items()):
        if cause is not Cause.HEAD_ON:
            continue
        longest = max(rivals, key=len)
        if len(snake) > len(longest):
            del crashes[snake]
        elif len(snake) < len(longest):
            events.append(snake._die(cause, longest.number))
            vanish(game, snake, events)


def close_walls(game: Game, events: list[Event]) -> None:
    """A wall never lands on a snake. It takes the cell once the snake has left it."""
    field, rules = game._field, game.rules
    size = rules.width, rules.height
    shut = _outside(*size, _rings_shut(rules, game.steps))
    doomed = _outside(*size, _rings_shut(rules, game.steps + _WARNING_MOVES))
    closing = game.extras.closing
    if doomed != _outside(*size, _rings_shut(rules, game.steps + _WARNING_MOVES - 1)):
        closing = frozenset(
            p for p in doomed if field.grid[field.cell(p)] not in (OBSTACLE, PORTAL)
        )
    walls = tuple(
        sorted(p for p in closing & shut if field.grid[field.cell(p)] not in (BODY, OBSTACLE))
    )
    for point in walls:
        _clear(game, point, events)
        field.grid[field.cell(point)] = OBSTACLE
    if walls:
        game.extras = game.extras._replace(walls=game.extras.walls.union(walls))
        events.append(Placed("wall", walls))
        closing = closing.difference(walls)
    if closing is not game.extras.closing:
        game.extras = game.extras._replace(closing=closing)


def calm_until(game: Game) -> int:
    """The step before a snake would starve, or a ring is marked or shuts."""
    rules, steps = game.rules, game.steps
    shut = _outside(rules.width, rules.height, _rings_shut(rules, steps))
    if not shut.isdisjoint(game.extras.closing):
        return steps
    due = [snake._fed_at + hunger_limit(rules) for snake in game.snakes if snake.alive]
    for shuts in _timetable(rules.width, rules.height, round_length(rules)):
        due += [step for step in (shuts - _WARNING_MOVES, shuts) if step > steps]
    return min(due, default=steps) - 1


def _rings_shut(rules: Rules, steps: int) -> int:
    return bisect_right(_timetable(rules.width, rules.height, round_length(rules)), steps)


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
    """What is left inside keeps the field's shape."""
    rings = _rings(width, height)
    left, top = (rings_shut * ((side + 1) // 2) // rings for side in (width, height))
    return frozenset(
        Point(x, y)
        for y in range(height)
        for x in range(width)
        if not (left <= x < width - left and top <= y < height - top)
    )


def _clear(game: Game, point: Point, events: list[Event]) -> None:
    extras = game.extras
    if point == extras.berry:
        game.extras = extras._replace(berry=None)
    elif point in extras.poisons:
        game.extras = extras._replace(poisons=tuple(p for p in extras.poisons if p != point))
    elif game.at(point) == FOOD:
        game._food.remove(point, events)
    for crate, goal in zip(extras.crates, extras.goals, strict=True):
        if point in (crate, goal):
            take_away(game, crate, goal)
