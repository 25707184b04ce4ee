"""Crates: each food comes in one, which opens when it is pushed onto any goal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gridcade._core.geometry import Point
from gridcade.snake._events import CratePushed, Event, FoodVanished, Placed
from gridcade.snake._field import CRATE, GROUND, OBSTACLE, POISON, PORTAL, Field
from gridcade.snake._snake import Snake

if TYPE_CHECKING:
    from gridcade.snake._game import Game

_MOST_PUSHES = 4  # That a new crate needs.
_TRIES = 10


def push(game: Game, snake: Snake, cell: int, events: list[Event]) -> None:
    """Moves the crate out of the head's way."""
    field = game._field
    beyond = field.beyond(snake._head, cell)
    field.grid[cell], field.grid[beyond] = GROUND, CRATE
    start, end = field.points[cell], field.points[beyond]
    crates = tuple(end if crate == start else crate for crate in game.extras.crates)
    game.extras = game.extras._replace(crates=crates)
    events.append(CratePushed(start, end))


def open_crates(game: Game, events: list[Event]) -> None:
    for crate in [crate for crate in game.extras.crates if crate in game.extras.goals]:
        take_away(game, crate, crate)
        game._food.put(crate, events)


def drop_stuck_crates(game: Game, events: list[Event]) -> None:
    field = game._field
    if game.extras.crates and any(isinstance(e, CratePushed | Placed) for e in events):
        pushes = pushes_to(field, map(field.cell, game.extras.goals))
        for crate, goal in zip(game.extras.crates, game.extras.goals, strict=True):
            if field.cell(crate) not in pushes:
                take_away(game, crate, goal)
                events.append(FoodVanished(crate))


def stock_crates(game: Game, events: list[Event]) -> None:
    """A crate that can reach no goal is replaced, so that no push spoils the game."""
    field = game._field
    drop_stuck_crates(game, events)
    while len(game.extras.crates) + len(game.foods) < game._foods_wanted:
        if not _add_a_crate(game, events):
            if (cell := game._food.pick()) is None:
                return
            game._food.put(field.points[cell], events)  # The field is too cramped for a crate.


def take_away(game: Game, crate: Point, goal: Point) -> None:
    game._field.grid[game._field.cell(crate)] = GROUND
    game.extras = game.extras._replace(
        crates=tuple(each for each in game.extras.crates if each != crate),
        goals=tuple(each for each in game.extras.goals if each != goal),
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


def _add_a_crate(game: Game, events: list[Event]) -> bool:
    field, extras = game._field, game.extras
    heads = [snake.head for snake in game.snakes if snake.alive]
    for _ in range(_TRIES):
        goal = game._food.pick()
        if goal is None or field.points[goal] in extras.goals:
            continue
        places = [
            cell
            for cell, pushes in pushes_to(field, [goal], _MOST_PUSHES).items()
            if pushes
            and game._food.may_lie_on(cell)
            and field.points[cell] not in extras.goals
            and all(field.distance(field.points[cell], head) > 2 for head in heads)
        ]
        if places:
            cell = game._rng.choice(places)
            field.grid[cell] = CRATE
            game.extras = extras._replace(
                crates=(*extras.crates, field.points[cell]),
                goals=(*extras.goals, field.points[goal]),
            )
            events.append(Placed("crate", (field.points[cell],)))
            return True
    return False
