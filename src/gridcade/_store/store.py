"""The player's folder, with the promise that no trouble in it stops a game."""

from __future__ import annotations

import sqlite3
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._store.database import Database
from gridcade._store.versions import SqlFunctions, Versions
from gridcade._store.writer import Writer

if TYPE_CHECKING:
    from gridcade._store.saves import Save

T = TypeVar("T")


class Owner(Protocol):
    """Whoever keeps things in the store: a game, or the editor."""

    name: str  # As "game" in the state of its saves.

    def label_of_save(self, save: Save, state: dict[str, Any]) -> str: ...

    def sql_functions(self) -> SqlFunctions: ...


class Store:
    def __init__(self, folder: Path, owners: Iterable[Owner]) -> None:
        self.folder = folder
        self.owners = {owner.name: owner for owner in owners}
        self.notices: deque[str] = deque()  # For the player, from any thread.
        self.lasting_notices: list[str] = []  # Worth repeating once the screen has gone.
        self.failure: str | None = None
        self.failure_notice: str | None = None
        self.writer = Writer(self._fail)
        self._is_checked = False
        self._database = Database(
            folder / "gridcade.sqlite3", Versions(self._functions), self._tell
        )

    def read(self, query: Callable[[sqlite3.Connection], T], check_all: bool = False) -> T | None:
        """None if there is no database, or if it cannot be read."""
        self.writer.flush(timeout=1)
        try:
            return self._database.read(query, check_all)
        except (OSError, sqlite3.Error, GridcadeError) as error:
            self._fail(error)
            return None

    def write(self, key: str, change: Callable[[sqlite3.Connection], object]) -> None:
        """Soon, in the background. It takes the place of a waiting change with the same key."""
        self.writer.schedule(key, lambda: self._database.write(change))

    def write_now(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """For a change whose outcome the player waits for. It raises, and is not tried again."""
        self.writer.flush(timeout=10)
        try:
            return self._database.write(change)
        except (OSError, sqlite3.Error) as error:
            raise GridcadeError(self._describe(error)) from error

    def check(self) -> None:
        """Look at every row, even if the file matches its copy, before work that needs them all."""
        if not self._is_checked:
            self.read(lambda db: None, check_all=True)
            self._is_checked = True

    def close(self) -> None:
        """Write what is waiting, and then bring the database's copy up to date."""
        self.writer.schedule("copy", self._database.close)
        self.writer.close(timeout=10)

    def _functions(self) -> SqlFunctions:
        owners = self.owners.values()
        return {name: each for owner in owners for name, each in owner.sql_functions().items()}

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
        self._tell(tr("One change could not be saved: {error}", error=repr(error)))

    def _tell(self, notice: str) -> None:
        if notice not in self.lasting_notices:
            self.notices.append(notice)
            self.lasting_notices.append(notice)
