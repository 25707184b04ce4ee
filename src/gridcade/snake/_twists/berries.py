"""Food that shrinks: a berry that is worth no points, and takes segments off the tail."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade.snake._events import Event, Moved, Placed, Shrank
from gridcade.snake._field import FOOD, GROUND

if TYPE_CHECKING:
    from gridcade.snake._game import Game

_MEALS_A_BERRY = 5


def shrink(game: Game, events: list[Event]) -> None:
    for moved in [event for event in events if isinstance(event, Moved)]:
        if moved.head == game.extras.berry:
            snake, rules = game.snakes[moved.snake], game.rules
            keep = min(len(snake), max(rules.start_length, len(snake) - rules.shrink_by))
            game.extras = game.extras._replace(berry=None)
            vacated = game._points(snake._shed(keep, GROUND))
            events.append(Shrank(snake.number, moved.head, vacated))


def grow_a_berry(game: Game, events: list[Event]) -> None:
    is_due = game._food.has_reached_a_multiple(_MEALS_A_BERRY, events)
    if is_due and not game.extras.berry and (cell := game._food.pick()) is not None:
        game._field.grid[cell] = FOOD
        game.extras = game.extras._replace(berry=game._field.points[cell])
        events.append(Placed("berry", (game._field.points[cell],)))
