"""A database in memory that screens read while another program has locked the real one."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gridcade._store.recovery import backup, inspection
from gridcade._store.versions import Versions
from gridcade._store.writer import Change

Statement = tuple[str, Any]  # SQL, and the values of its parameters.


class Rehearsal(sqlite3.Connection):
    """A connection that notes each statement that is not a query, so that it can be run again."""

    def __init__(self) -> None:
        super().__init__(":memory:", isolation_level=None, check_same_thread=False)
        self.statements: list[Statement] = []

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        cursor = super().execute(sql, values)
        if cursor.description is None:
            self.statements.append((sql, values))
        return cursor

    def executemany(self, sql: str, rows: Iterable[Any], /) -> sqlite3.Cursor:
        for values in rows:
            self.execute(sql, values)
        return self.cursor()


class StandIn:
    """The database as it last stood, with this run's waiting changes made on top of it.

    Nothing in it is ever written back. The writer makes the same changes to the real database.
    """

    def __init__(self, data: bytes, versions: Versions, check: bool = False) -> None:
        """Load a database file's bytes, which may be empty. Raises DamagedError if they are bad."""
        self._db = db = Rehearsal()
        self._made: list[Change] = []
        self.is_behind = False  # Whether it may lack something that the real database has.
        try:
            with inspection.noticing_damage():
                if data:
                    db.deserialize(data)
                number = inspection.stated_version(db)
                if check or number != versions.latest:
                    inspection.check(db, versions)
                versions.migrate(db, number, versions.latest)
        except BaseException:
            db.close()
            raise
        db.row_factory = sqlite3.Row
        db.statements.clear()

    def after(self, changes: list[Change]) -> Rehearsal:
        """Return a connection on which exactly these changes have been made and noted."""
        if changes != self._made:
            self._db.rollback()
            self._db.execute("BEGIN")
            self._db.statements.clear()
            for change in changes:
                noted = len(self._db.statements)
                try:
                    change(self._db)
                except Exception:  # The writer will meet the same fault, and report it.
                    del self._db.statements[noted:]
            self._made = changes
        return self._db

    def close(self) -> None:
        self._db.close()


def from_copy(path: Path, versions: Versions, check: bool) -> StandIn:
    """Make a stand-in from the backup, or else an empty one, for a file that is half written."""
    try:
        stand_in = StandIn(backup.copy_of(path).read_bytes(), versions, check)
    except (OSError, sqlite3.Error, inspection.DamagedError):
        stand_in = StandIn(b"", versions)
    stand_in.is_behind = True
    return stand_in
