"""The list of all games, and functions that create a `Store` and a `Context` for them."""

import time
from collections.abc import Callable
from pathlib import Path

from gridcade._editor.autosave_label import DrawingSaves
from gridcade._games.snake.spec import SnakeSpec
from gridcade._games.sokoban.spec import SokobanSpec
from gridcade._store.store import Store, home
from gridcade._ui.context import Context
from gridcade._ui.spec import GameSpec

# In the order of the home screen. A new game is one more line here.
GAMES: list[GameSpec] = [
    SnakeSpec(),
    SokobanSpec(),
]


def open_store(folder: Path | None = None, has_thread: bool = True) -> Store:
    return Store(folder or home(), [*GAMES, DrawingSaves()], has_thread)


def new_context(
    clock: Callable[[], float] = time.perf_counter, folder: Path | None = None
) -> Context:
    return Context(open_store(folder), GAMES, clock)
