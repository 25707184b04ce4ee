"""The list of all games, the course's door, and ways to create a `Store` and a `Context`."""

import time
from collections.abc import Callable
from pathlib import Path

from gridcade._core.language import tr
from gridcade._editor.autosave_label import DrawingSaves
from gridcade._games.snake.spec import SnakeSpec, picture
from gridcade._games.sokoban.spec import SokobanSpec
from gridcade._store.store import Store, home
from gridcade._ui.context import Context
from gridcade._ui.spec import Entry, GameSpec, opener

# In the order of the home screen. A new game is one more line here.
GAMES: list[GameSpec] = [
    SnakeSpec(),
    SokobanSpec(),
]


def learn_door() -> Entry:
    """The course's entry on the home screen. The course is imported when it is opened."""
    about = tr("Write the games in Python, and play on your own code.")
    return Entry(
        "learn", tr("Learn"), about, opener("gridcade._learn:open_course"), picture("learn")
    )


def open_store(folder: Path | None = None, has_thread: bool = True) -> Store:
    return Store(folder or home(), [*GAMES, DrawingSaves()], has_thread)


def new_context(
    clock: Callable[[], float] = time.perf_counter, folder: Path | None = None
) -> Context:
    return Context(open_store(folder), GAMES, clock)
