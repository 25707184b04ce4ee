"""Opening the database safely, whatever state it is in."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._store import schema

T = TypeVar("T")
_BUSY_TIME = 2.0
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class DamagedError(Exception):
    pass


class Database:
    """Each use is one transaction on a connection of its own, so threads and copies can share it.

    It keeps SQLite's rollback journal. Unlike a write-ahead log, that leaves one file, which can
    be read in a read-only folder and moved aside whole.
    """

    def __init__(self, path: Path, on_set_aside: Callable[[Path], None]) -> None:
        self.path = path
        self._on_set_aside = on_set_aside

    def use(self, work: Callable[[sqlite3.Connection], T], *, write: bool) -> T | None:
        """What `work` returns, or None if there is nothing to read yet."""
        for _ in range(2):
            identity = self._identity()
            if identity is None and not write:
                return None
            try:
                return self._transact(work, write)
            except DamagedError:
                # Unless another copy has just done so, and this is the new one.
                if self._identity() == identity:
                    self._set_aside()
        raise GridcadeError(tr("the database is damaged"), str(self.path))

    def _transact(self, work: Callable[[sqlite3.Connection], T], write: bool) -> T:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with (
                closing(sqlite3.connect(self.path, timeout=_BUSY_TIME, isolation_level=None)) as db,
                db,
            ):
                db.row_factory = sqlite3.Row
                db.execute("BEGIN")
                if self._version(db) < len(schema.MIGRATIONS) or write:
                    db.rollback()
                    db.execute("BEGIN IMMEDIATE")
                    self._migrate(db)
                return work(db)
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _DAMAGE or str(error).startswith(("no such", "Could not decode")):
                raise DamagedError from error
            raise

    def _version(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(schema.MIGRATIONS):
            raise GridcadeError(
                tr(
                    "this database is from a newer gridcade "
                    "and is left untouched; upgrade to use it"
                ),
                str(self.path),
            )
        is_ours = db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
        if not (is_ours and version > 0) and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise DamagedError
        return version

    def _migrate(self, db: sqlite3.Connection) -> None:
        # Asked again now that the lock is held, as another copy may have got there first.
        for version in range(self._version(db), len(schema.MIGRATIONS)):
            for statement in schema.MIGRATIONS[version]:
                db.execute(statement)
            db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {version + 1}")

    def _identity(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _set_aside(self) -> None:
        day = time.strftime("%Y-%m-%d")
        names = (self.path.with_name(f"damaged-{day}-{n}.sqlite3") for n in count(1))
        aside = next(name for name in names if not name.exists())
        self.path.rename(aside)
        with suppress(FileNotFoundError):
            Path(f"{self.path}-journal").rename(f"{aside}-journal")
        self._on_set_aside(aside)
