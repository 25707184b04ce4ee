"""The crates twist: each food comes in a crate, which opens when it is pushed onto any goal."""

from collections.abc import Iterable

from gridcade._core.geometry import Point
from gridcade._core.rng import Rng
from gridcade.snake._engine import food
from gridcade.snake._engine.cells import CRATE, GROUND, OBSTACLE, POISON, PORTAL
from gridcade.snake._engine.position import Field, Position, Snake
from gridcade.snake._events import CratePushed, Event, FoodVanished, Placed

_MOST_PUSHES = 4  # That a new crate needs.
_TRIES = 10


def push(position: Position, snake: Snake, cell: int, events: list[Event]) -> None:
    """Moves the crate out of the head's way."""
    field = position.field
    beyond = field.beyond(snake._head, cell)
    field.grid[cell], field.grid[beyond] = GROUND, CRATE
    start, end = field.points[cell], field.points[beyond]
    crates = tuple(end if crate == start else crate for crate in position.extras.crates)
    position.extras = position.extras._replace(crates=crates)
    events.append(CratePushed(start, end))


def open_crates(position: Position, events: list[Event]) -> None:
    for crate in [crate for crate in position.extras.crates if crate in position.extras.goals]:
        take_away(position, crate, crate)
        food.put(position, [position.field.cell(crate)], events)


def _drop_stuck_crates(position: Position, events: list[Event]) -> None:
    field = position.field
    if position.extras.crates and any(isinstance(e, CratePushed | Placed) for e in events):
        pushes = pushes_to(field, map(field.cell, position.extras.goals))
        for crate, goal in zip(position.extras.crates, position.extras.goals, strict=True):
            if field.cell(crate) not in pushes:
                take_away(position, crate, goal)
                events.append(FoodVanished(crate))


def stock_crates(position: Position, events: list[Event], rng: Rng | None) -> None:
    """Puts out crates, and replaces any that can reach no goal, so that no push spoils the game."""
    _drop_stuck_crates(position, events)
    while rng and len(position.extras.crates) + len(position.foods) < position.foods_wanted:
        if not _add_a_crate(position, events, rng):
            if (cell := food.pick(position, rng)) is None:
                return
            food.put(position, [cell], events)  # The field is too cramped for a crate.


def take_away(position: Position, crate: Point, goal: Point) -> None:
    position.field.grid[position.field.cell(crate)] = GROUND
    position.extras = position.extras._replace(
        crates=tuple(each for each in position.extras.crates if each != crate),
        goals=tuple(each for each in position.extras.goals if each != goal),
    )


def pushes_to(field: Field, goals: Iterable[int], most: int | None = None) -> dict[int, int]:
    """The fewest pushes to a goal from each cell that has a way there, found by pulling."""

    def is_open(cell: int) -> bool:
        return field.grid[cell] not in (OBSTACLE, PORTAL, POISON)

    pushes = dict.fromkeys(filter(is_open, goals), 0)
    queue = list(pushes)
    for cell in queue:
        for way in field.exits if pushes[cell] != most else ():
            start = way[cell]
            if start not in pushes and is_open(start) and is_open(way[start]):
                pushes[start] = pushes[cell] + 1
                queue.append(start)
    return pushes


def _add_a_crate(position: Position, events: list[Event], rng: Rng) -> bool:
    field, extras = position.field, position.extras
    heads = [snake.head for snake in position.snakes if snake.alive]
    for _ in range(_TRIES):
        goal = food.pick(position, rng)
        if goal is None or field.points[goal] in extras.goals:
            continue
        places = [
            cell
            for cell, pushes in pushes_to(field, [goal], _MOST_PUSHES).items()
            if pushes
            and food.may_lie_on(position, cell)
            and field.points[cell] not in extras.goals
            and all(field.distance(field.points[cell], head) > 2 for head in heads)
        ]
        if places:
            cell = rng.choice(places)
            field.grid[cell] = CRATE
            position.extras = extras._replace(
                crates=(*extras.crates, field.points[cell]),
                goals=(*extras.goals, field.points[goal]),
            )
            events.append(Placed("crate", (field.points[cell],)))
            return True
    return False
