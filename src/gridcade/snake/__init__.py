"""Snake with no screen: rules, maps, a game to step, its events, and games between bots.

It touches no screen or database, reads a clock only to time bots, and imports only
`gridcade._core`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gridcade.snake._engine.cells import Bonus, Cell, Extras, Segment, Shape
from gridcade.snake._engine.position import Snake, SnakeView
from gridcade.snake._events import (
    Ate,
    BonusAppeared,
    Cause,
    CratePushed,
    Died,
    Ended,
    Event,
    FoodAppeared,
    FoodMoved,
    FoodVanished,
    Hit,
    Molted,
    Moved,
    Outcome,
    Placed,
    Restarted,
    Shrank,
    Swapped,
    Vanished,
)
from gridcade.snake._game import Game
from gridcade.snake._map import Map, load_map
from gridcade.snake._rules import Rules
from gridcade.snake._variant import VARIANTS, load_rules
from gridcade.snake._view import View

if TYPE_CHECKING:
    from gridcade.snake._bots.as_function import built_in_bot
    from gridcade.snake._contests.single_game import GameResult, play_game
    from gridcade.snake._contests.standings import Standing
    from gridcade.snake._contests.tournament import play_tournament
else:
    # Imported on first use, to keep a game's start-up quick.
    _LATE = {
        "GameResult": "_contests.single_game",
        "Standing": "_contests.standings",
        "built_in_bot": "_bots.as_function",
        "play_game": "_contests.single_game",
        "play_tournament": "_contests.tournament",
    }

    def __getattr__(name):
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LATE[name]}"), name)

    def __dir__():
        return [*globals(), *_LATE]


__all__ = [
    "VARIANTS",
    "Ate",
    "Bonus",
    "BonusAppeared",
    "Cause",
    "Cell",
    "CratePushed",
    "Died",
    "Ended",
    "Event",
    "Extras",
    "FoodAppeared",
    "FoodMoved",
    "FoodVanished",
    "Game",
    "GameResult",
    "Hit",
    "Map",
    "Molted",
    "Moved",
    "Outcome",
    "Placed",
    "Restarted",
    "Rules",
    "Segment",
    "Shape",
    "Shrank",
    "Snake",
    "SnakeView",
    "Standing",
    "Swapped",
    "Vanished",
    "View",
    "built_in_bot",
    "load_map",
    "load_rules",
    "play_game",
    "play_tournament",
]
