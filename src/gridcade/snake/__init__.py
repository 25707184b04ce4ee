"""Snake with no screen: rules, maps, a game to step, and the events that it reports.

It touches no clock, screen or database, and imports only `gridcade._core`.
"""

from gridcade.snake._body import Shape
from gridcade.snake._events import (
    Ate,
    BonusAppeared,
    Died,
    Ended,
    Event,
    FoodAppeared,
    FoodVanished,
    Hit,
    Molted,
    Moved,
    Outcome,
    Restarted,
)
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
    "Cell",
    "Died",
    "Ended",
    "Event",
    "FoodAppeared",
    "FoodVanished",
    "Game",
    "Hit",
    "Map",
    "Molted",
    "Moved",
    "Outcome",
    "Restarted",
    "Rules",
    "Segment",
    "Shape",
    "Snake",
    "SnakeView",
    "View",
    "load_map",
    "load_rules",
]
