"""The store and the context of a run, with every game in them."""

import time
from collections.abc import Callable
from pathlib import Path

from gridcade._editor.saves import DrawingSaves
from gridcade._shell.registry import GAMES
from gridcade._store.store import Store, home
from gridcade._ui.context import Context


def open_store(folder: Path | None = None) -> Store:
    return Store(folder or home(), [*GAMES, DrawingSaves()])


def new_context(
    clock: Callable[[], float] = time.perf_counter, folder: Path | None = None
) -> Context:
    return Context(open_store(folder), GAMES, clock)
