"""The player's folder, with the promise that no trouble in it stops a game."""

import sqlite3
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._store.database import Database
from gridcade._store.writer import Writer

T = TypeVar("T")


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices: deque[str] = deque()  # For the player, from any thread.
        self.lasting_notices: list[str] = []  # Worth repeating once the screen has gone.
        self.failure: str | None = None
        self.writer = Writer(self._fail)
        self._database = Database(folder / "gridcade.sqlite3", self._tell_of_damage)

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T | None:
        """None if there is no database, or if it cannot be read."""
        self.writer.flush(timeout=1)
        try:
            return self._database.use(query, write=False)
        except (OSError, sqlite3.Error, GridcadeError) as error:
            self._fail(error)
            return None

    def write(self, key: str, change: Callable[[sqlite3.Connection], object]) -> None:
        """Soon, in the background. It takes the place of a waiting change with the same key."""
        self.writer.later(key, lambda: self._database.use(change, write=True))

    def close(self) -> None:
        self.writer.flush(timeout=10, retry=True)

    def _fail(self, error: Exception) -> None:
        if self.failure is None:
            cause = getattr(error, "strerror", None) or str(error)
            self.failure = cause if isinstance(error, GridcadeError) else f"{self.folder}: {cause}"
            self.notices.append(
                tr("Cannot save, but you can play on. {failure}", failure=self.failure)
            )

    def _tell_of_damage(self, aside: Path) -> None:
        notice = tr(
            "The database was damaged, so a new one is in use. The old one is kept as {aside}",
            aside=aside,
        )
        self.notices.append(notice)
        self.lasting_notices.append(notice)
