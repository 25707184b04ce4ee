"""Growing walls: one more after every few meals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade.snake._events import Event, Placed
from gridcade.snake._field import OBSTACLE
from gridcade.snake._twists.clearings import is_a_clearing

if TYPE_CHECKING:
    from gridcade.snake._game import Game

# A field with no clearing left grows no more, and must not be searched whole at every meal.
_TRIES = 40


def grow_a_wall(game: Game, events: list[Event]) -> None:
    if not game._food.has_reached_a_multiple(game.rules.wall_every, events):
        return
    field = game._field
    for _ in range(_TRIES):
        cell = game._rng.below(field.wall)
        if is_a_clearing(game, cell):
            field.grid[cell] = OBSTACLE
            game.extras = game.extras._replace(walls=game.extras.walls | {field.points[cell]})
            events.append(Placed("wall", (field.points[cell],)))
            return
