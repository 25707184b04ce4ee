"""Sokoban with no screen: levels, collections, a game with undo, a solver and a generator.

It touches no screen or database, and imports only `gridcade._core`.
"""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from gridcade.sokoban._events import BoxMoved, Event, Rearranged, Walked, Won
from gridcade.sokoban._game import Game
from gridcade.sokoban._level import Collection, Level, Snapshot


def _import_late(module: dict[str, Any], *sources: str) -> Callable[[str], object]:
    """Return a `__getattr__` that finds the rest of a module's `__all__` in `sources` when asked.

    The file formats, the solver and the generator are slow to load, and a picture needs none.
    """

    def find(name: str) -> object:
        if name in module["__all__"]:
            for source in sources:
                if hasattr(holder := import_module(f"{__name__}.{source}"), name):
                    return module.setdefault(name, getattr(holder, name))
        raise AttributeError(f"module {module['__name__']!r} has no attribute {name!r}")

    return find


if TYPE_CHECKING:
    from gridcade.sokoban._formats.converting import save_collection
    from gridcade.sokoban._formats.reading import load_collection, parse_collection
    from gridcade.sokoban._generator import generate
    from gridcade.sokoban._solver import optimize, solve
    from gridcade.sokoban._solver.batch import solve_all
    from gridcade.sokoban._solver.result import Progress, Result, Status
else:
    __getattr__ = _import_late(
        globals(),
        *("_formats.reading", "_formats.converting"),
        *("_solver.result", "_solver", "_solver.batch", "_generator"),
    )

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


def __dir__() -> list[str]:
    return list({*globals(), *__all__})
