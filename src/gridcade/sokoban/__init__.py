"""Sokoban with no screen: levels, collections, and a game with undo and redo."""

from gridcade.sokoban._events import BoxMoved, Event, Rearranged, Walked, Won
from gridcade.sokoban._formats import load_collection, parse_collection, save_collection
from gridcade.sokoban._game import Game
from gridcade.sokoban._level import Collection, Level, Snapshot

__all__ = [
    "BoxMoved",
    "Collection",
    "Event",
    "Game",
    "Level",
    "Rearranged",
    "Snapshot",
    "Walked",
    "Won",
    "load_collection",
    "parse_collection",
    "save_collection",
]
