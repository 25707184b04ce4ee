"""The player's folder, with the promise that no trouble in it stops a game."""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar, cast

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._store.database import Database
from gridcade._store.tables import Owner, Table
from gridcade._store.writer import Writer

T = TypeVar("T")


class Store:
    def __init__(self, folder: Path, owners: Iterable[Owner]) -> None:
        self.folder = folder
        self.owners = {owner.name: owner for owner in owners}
        self.notices: deque[str] = deque()  # For the player, from any thread.
        self.lasting_notices: list[str] = []  # Worth repeating once the screen has gone.
        self.failure: str | None = None
        self.failure_notice: str | None = None
        self.writer = Writer(self._fail)
        self._database = Database(folder / "gridcade.sqlite3", self._tables, self._tell_of_damage)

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
        self.writer.schedule(key, lambda: self._database.use(change, write=True))

    def write_now(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """For a change whose outcome the player waits for. It raises, and is not tried again."""
        self.writer.flush(timeout=10)
        try:
            return cast(T, self._database.use(change, write=True))
        except (OSError, sqlite3.Error) as error:
            raise GridcadeError(self._describe(error)) from error

    def check(self) -> None:
        """Look for damage in the whole file, before work that must leave nothing out."""
        self.read(self._database.check)

    def close(self) -> None:
        self.writer.close(timeout=10)

    def _tables(self) -> list[Table]:
        from gridcade._store import files, saves, scores  # Late, as they import this.

        owned = [table for owner in self.owners.values() for table in owner.rescue_rules()]
        absent = scores.rescue_rules_for_absent_games(owned)
        return [*files.TABLES, saves.table(self), *owned, *absent]

    def _describe(self, error: BaseException) -> str:
        if isinstance(error, GridcadeError):
            return str(error)
        return f"{self.folder}: {getattr(error, 'strerror', None) or error}"

    def _fail(self, error: BaseException) -> None:
        if not isinstance(error, OSError | sqlite3.Error | GridcadeError):
            self._tell_of_surprise(error)
        elif self.failure is None:
            self.failure = self._describe(error)
            self.failure_notice = tr(
                "Cannot save, but you can play on. {failure}", failure=self.failure
            )
            self.notices.append(self.failure_notice)

    def _tell_of_surprise(self, error: BaseException) -> None:
        notice = tr("One change could not be saved: {error}", error=repr(error))
        if notice not in self.lasting_notices:
            self.notices.append(notice)
            self.lasting_notices.append(notice)

    def _tell_of_damage(self, aside: Path) -> None:
        notice = tr(
            "The database was damaged, so a new one is in use, with all that could be read. "
            "The old one is kept as {aside}",
            aside=aside,
        )
        self.notices.append(notice)
        self.lasting_notices.append(notice)
