"""Snake with no screen: rules, maps, a game to step, and the events that it reports.

It touches no clock, screen or database, and imports only `gridcade._core`.
"""

from gridcade.snake._body import Shape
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
from gridcade.snake._extras import Extras
from gridcade.snake._field import Cell
from gridcade.snake._food import Bonus
from gridcade.snake._game import Game
from gridcade.snake._map import Map, load_map
from gridcade.snake._rules import Rules
from gridcade.snake._snake import Segment, Snake
from gridcade.snake._variant import VARIANTS, load_rules
from gridcade.snake._view import SnakeView, View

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
    "Swapped",
    "Vanished",
    "View",
    "load_map",
    "load_rules",
]
