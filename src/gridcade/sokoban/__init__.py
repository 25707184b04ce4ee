"""Sokoban with no screen: levels, collections, a game with undo, a solver and a generator.

It touches no screen or database, and imports only `gridcade._core`.
"""

from gridcade.sokoban._events import BoxMoved, Event, Rearranged, Walked, Won
from gridcade.sokoban._formats.converting import save_collection
from gridcade.sokoban._formats.reading import load_collection, parse_collection
from gridcade.sokoban._game import Game
from gridcade.sokoban._generator import generate
from gridcade.sokoban._level import Collection, Level, Snapshot
from gridcade.sokoban._solver import optimize, solve
from gridcade.sokoban._solver.batch import solve_all
from gridcade.sokoban._solver.result import Progress, Result, Status

__all__ = [
    "BoxMoved",
    "Collection",
    "Event",
    "Game",
    "Level",
    "Progress",
    "Rearranged",
    "Result",
    "Snapshot",
    "Status",
    "Walked",
    "Won",
    "generate",
    "load_collection",
    "optimize",
    "parse_collection",
    "save_collection",
    "solve",
    "solve_all",
]
