"""The exit: an obstacle until the quota is eaten, and then the way to win."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._core.geometry import Point
from gridcade.snake._events import Event, Placed
from gridcade.snake._field import EXIT
from gridcade.snake._twists.crates import take_away

if TYPE_CHECKING:
    from gridcade.snake._game import Game


def open_the_exit(game: Game, events: list[Event]) -> None:
    """The food goes, as nothing is left to do but leave."""
    rules, extras = game.rules, game.extras
    if rules.exit is None or extras.exit_is_open or game.snake.eaten < rules.food_to_win:
        return
    game._foods_wanted = game._food.count = 0
    for food in game.foods:
        game._food.remove(food, events)
    for crate, goal in zip(extras.crates, extras.goals, strict=True):
        take_away(game, crate, goal)
    game._field.grid[game._field.cell(rules.exit)] = EXIT
    game.extras = game.extras._replace(exit_is_open=True)
    events.append(Placed("exit", (Point(*rules.exit),)))
