"""The `Store`, through which all player data is read and saved. Its errors never stop a game."""

import os
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from gridcade._core.errors import GridcadeError, shown_path
from gridcade._core.language import tr
from gridcade._store import postponed
from gridcade._store.database import Database
from gridcade._store.versions import SqlFunctions, Versions
from gridcade._store.writer import Change, LockedError, Writer

T = TypeVar("T")
DATABASE = "gridcade.sqlite3"
_COMMANDS_PATIENCE = 2.0  # Seconds to wait for another program's lock.
_LAST_PATIENCE = 0.5
_NO_PATIENCE = 0.001  # Once a command has waited in vain, it does not wait again.
_LONG_LOCK = 2.0  # A shorter lock is not worth a notice.
_POLL_INTERVAL = 0.35


def home() -> Path:
    """Return the folder for the player's data."""
    if chosen := os.environ.get("GRIDCADE_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("gridcade", appauthor=False)


class Save(NamedTuple):
    """A saved game, as lists show it. `saves.contents` fetches its state and its moves."""

    id: str
    key: str
    label: str
    updated: float
    finished: bool


class Owner(Protocol):
    """A part of the program that has saves in the store: a game, or the editor."""

    name: str  # As "game" in the state of its saves.

    def label_of_save(self, save: Save, state: dict[str, Any]) -> str: ...

    def to_continue(
        self, db: sqlite3.Connection, save: Save, state: dict[str, Any]
    ) -> Save | None: ...

    def sql_functions(self) -> SqlFunctions: ...


class Store:
    """Reads and writes the player's data, and turns errors into notices for the screen.

    It does not wait for a database that another program has locked. Changes queue in the writer,
    and queries are answered from an in-memory copy that has those changes.
    """

    def __init__(self, folder: Path, owners: Iterable[Owner], has_thread: bool = True) -> None:
        """Open the store. Without a thread, writes are made by `tick`, and before each read."""
        self.folder = folder
        self.owners = {owner.name: owner for owner in owners}
        self.notices: deque[str] = deque()  # For the player, from any thread.
        self.lasting_notices: list[str] = []  # Worth repeating once the screen has gone.
        self.failure: str | None = None
        self.failure_notice: str | None = None
        self.versions = Versions(self._functions)
        self._database = Database(folder / DATABASE, self.versions, self._tell)
        self.writer = Writer(
            self._database.write, self._fail, has_thread, self._database.disconnect
        )
        self.on_result: Callable[[], None] = lambda: None  # Called when a game has ended.
        self._is_checked = self._has_told_of_lock = self._has_missed = self._is_command = False
        for file in postponed.files_in(folder):
            self.write(file.name, partial(postponed.apply, file, self._tell))

    def wait_for_locks(self) -> None:
        """Wait for a locked database instead of reading a copy. Commands with no screen do this."""
        self._database.patience, self._is_command = _COMMANDS_PATIENCE, True

    def skip_first_check(self) -> None:
        """Do not check every row on first use. It is for storage that finds damage by itself."""
        self._database.trust()

    def read(self, query: Callable[[sqlite3.Connection], T], check_all: bool = False) -> T | None:
        """The query's answer, or None if there is no database or it cannot be read."""
        self.writer.flush(timeout=1)
        answer = self._read(query, check_all)
        if self._database.is_behind and not self._has_missed:
            self._has_missed = True
            self.notices.append(
                tr("Another program has locked the database, so your latest games may not show.")
            )
        return answer

    def write(self, key: str, change: Change, is_result: bool = False) -> None:
        """Make a change soon, or a game's result at once. It replaces a waiting one of that key."""
        self.writer.schedule_change(key, change)
        if is_result:
            self.writer.hurry()
            self.on_result()

    def write_now(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Make a change at once and return its result. A failure raises, and is not retried."""
        self.writer.flush(timeout=10, retry=True)
        try:
            return self._database.write(change)
        except (OSError, sqlite3.Error) as error:
            raise GridcadeError(self._describe(error)) from error
        finally:
            self._database.disconnect()

    def sleep_time(self) -> float | None:
        """Seconds until `tick` has work to do, or a notice may have come. None if neither will."""
        may_tell = self.writer.waiting_changes() and not (self._has_told_of_lock or self.failure)
        drain = self.writer.time_to_drain()
        if self.writer.busy or self.notices or self._has_missed or may_tell:
            return _POLL_INTERVAL if drain is None else min(drain, _POLL_INTERVAL)
        return drain

    def tick(self) -> bool:
        """Make the writes that are due. Returns True if a lock that hid recent data has gone."""
        self.writer.drain()
        if self._database.locked_for is None:
            self._has_told_of_lock = False
        if not self._has_missed:
            return False
        self._read(lambda db: None)
        self._has_missed = self._database.is_behind
        return not self._has_missed

    def check(self) -> None:
        """Check every row for damage, once, even if the file matches its backup."""
        if not self._is_checked:
            self.read(lambda db: None, check_all=True)
            self._is_checked = True

    def close(self) -> None:
        """Finish or postpone the waiting writes, and then update the database's backup."""
        patience, is_locked = self._database.patience, self._database.locked_for is not None
        self._database.patience = _NO_PATIENCE if is_locked else _LAST_PATIENCE
        self._has_told_of_lock = True  # `_postpone` says more.
        self.writer.schedule("postpone", self._postpone)
        self.writer.schedule("copy", self._database.close)
        self.writer.close(timeout=10)
        self._database.patience = patience

    def _postpone(self) -> None:
        postponed.remove_applied(self.folder)
        if self._database.postpone(self.writer.waiting_changes()):
            self.writer.drop_changes()
            self._tell(tr("The database is locked, so the next start will save your last changes."))

    def _read(self, query: Callable[[sqlite3.Connection], T], check_all: bool = False) -> T | None:
        try:
            return self._database.read(query, check_all, self.writer.waiting_changes())
        except (OSError, sqlite3.Error, GridcadeError) as error:
            self._fail(error)
            return None

    def _functions(self) -> SqlFunctions:
        owners = self.owners.values()
        return {name: each for owner in owners for name, each in owner.sql_functions().items()}

    def _describe(self, error: BaseException) -> str:
        if isinstance(error, GridcadeError):
            return str(error)
        return f"{shown_path(self.folder)}: {getattr(error, 'strerror', None) or error}"

    def _fail(self, error: BaseException) -> None:
        if isinstance(error, LockedError) and self._database.patience:
            self._database.patience = _NO_PATIENCE
        if not isinstance(error, OSError | sqlite3.Error | GridcadeError):
            self._tell(tr("One change could not be saved: {error}", error=repr(error)))
        elif isinstance(error, LockedError) and not self._is_command:
            if (self._database.locked_for or 0) > _LONG_LOCK and not self._has_told_of_lock:
                self._has_told_of_lock = True
                self.notices.append(
                    tr("Another program has locked the database. Saving waits until it lets go.")
                )
        elif self.failure is None:
            self.failure = self._describe(error)
            self.failure_notice = tr(
                "Cannot save, but you can play on. {failure}", failure=self.failure
            )
            self.notices.append(self.failure_notice)

    def _tell(self, notice: str) -> None:
        if notice not in self.lasting_notices:
            self.notices.append(notice)
            self.lasting_notices.append(notice)
