"""Poison: it grows near the food, and somewhere else after each meal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._core.geometry import Direction
from gridcade.snake._events import Ate, Event, Placed
from gridcade.snake._field import GROUND, POISON
from gridcade.snake._twists.clearings import is_a_clearing

if TYPE_CHECKING:
    from gridcade.snake._game import Game

_REACH = 4  # From the food, along each axis.
_TRIES = 20


def clear_poison(game: Game, events: list[Event]) -> None:
    if _is_due(game, events):
        for point in game.extras.poisons:
            game._field.grid[game._field.cell(point)] = GROUND
        game.extras = game.extras._replace(poisons=())


def spread_poison(game: Game, events: list[Event]) -> None:
    if not _is_due(game, events):
        return
    clear_poison(game, events)
    field, rng = game._field, game._rng
    baits, poisons = [*game.foods, *game.extras.goals], []
    for _ in range(game.rules.poisons if baits else 0):
        for _ in range(_TRIES):
            point = rng.choice(baits)
            for way in (Direction.RIGHT, Direction.DOWN):
                point = field.beside(point, way, rng.below(2 * _REACH + 1) - _REACH)
            cell = field.cell(point)
            if cell != field.wall and is_a_clearing(game, cell):
                field.grid[cell] = POISON
                poisons.append(point)
                break
    game.extras = game.extras._replace(poisons=tuple(poisons))
    events.append(Placed("poison", tuple(poisons)))


def _is_due(game: Game, events: list[Event]) -> bool:
    return not game.steps or any(isinstance(event, Ate) for event in events)
