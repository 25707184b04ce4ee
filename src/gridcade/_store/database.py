"""Opening the database safely, whatever state it is in."""

import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._store import inspection, schema
from gridcade._store.tables import DamagedError, Table

T = TypeVar("T")
_BUSY_TIME = 2.0
_TRIES = 4
_QUICK_TO_CHECK = 2_000_000  # Bytes. A larger file is checked whole only when there is cause.
# Where the header says which SQLite may write the file, and the values that exist.
_WRITE_FORMAT_AT = 18
_WRITE_FORMATS = (b"", b"\x00", b"\x01", b"\x02")


class Database:
    """Each use is one transaction on a connection of its own, so threads and copies can share it.

    It keeps SQLite's rollback journal. Unlike a write-ahead log, that leaves one file, which can
    be read in a read-only folder and moved aside whole.
    """

    def __init__(
        self, path: Path, tables: Callable[[], list[Table]], on_set_aside: Callable[[Path], None]
    ) -> None:
        self.path = path
        self._tables, self._on_set_aside = tables, on_set_aside
        self._is_checked = False
        self._repairing = threading.Lock()

    def use(self, work: Callable[[sqlite3.Connection], T], *, write: bool) -> T | None:
        """What `work` returns, or None if there is nothing to read yet.

        After damage, which `work` too may report with DamagedError, it runs on the new database.
        """
        for _ in range(_TRIES):
            before = self._status()
            if before is None and not write:
                return None
            try:
                is_small = before is None or before.st_size < _QUICK_TO_CHECK
                return self._attempt(work, write, is_small)
            except DamagedError as damage:
                self._repair(before, damage.stricter)
        raise GridcadeError(tr("the database is damaged"), str(self.path))

    def check(self, db: sqlite3.Connection) -> None:
        """Look at every page and index, once in a run."""
        if not self._is_checked:
            inspection.check_pages(db)
            self._is_checked = True

    def _attempt(self, work: Callable[[sqlite3.Connection], T], write: bool, check: bool) -> T:
        try:
            return self._transact(work, write, check)
        except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
            code = inspection.error_code(error)
            is_plain = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
            if is_plain or inspection.is_bad_text(error):
                raise DamagedError from error
            if code == sqlite3.SQLITE_READONLY and self._header_forbids_writing():
                raise DamagedError from error
            if code != sqlite3.SQLITE_BUSY and not self._is_checked:
                # Damage can pass for other trouble, such as a broken constraint.
                self._transact(self.check, write=False, check=True)
            raise

    def _transact(self, work: Callable[[sqlite3.Connection], T], write: bool, check: bool) -> T:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with (
            closing(sqlite3.connect(self.path, timeout=_BUSY_TIME, isolation_level=None)) as db,
            db,
        ):
            db.row_factory = sqlite3.Row
            db.execute("BEGIN")
            is_old = inspection.version_of(db, str(self.path)) < len(schema.MIGRATIONS)
            if check or is_old:
                self.check(db)
            if is_old or write:
                db.rollback()
                db.execute("BEGIN IMMEDIATE")
                self._migrate(db)
            return work(db)

    def _migrate(self, db: sqlite3.Connection) -> None:
        # Asked again now that the lock is held, as another copy may have got there first.
        current = inspection.version_of(db, str(self.path))
        try:
            for version in range(current + 1, len(schema.MIGRATIONS) + 1):
                schema.migrate_to(db, version)
        except sqlite3.IntegrityError as error:
            raise DamagedError from error
        except sqlite3.OperationalError as error:
            if "already exists" in str(error):  # Its number is lower than its true version.
                raise DamagedError from error
            raise

    def _header_forbids_writing(self) -> bool:
        with self.path.open("rb") as file:
            file.seek(_WRITE_FORMAT_AT)
            return file.read(1) not in _WRITE_FORMATS

    def _status(self) -> os.stat_result | None:
        try:
            return self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _repair(self, damaged: os.stat_result | None, stricter: Table | None) -> None:
        from gridcade._store.salvage import replace_damaged  # Late, as it is seldom needed.

        tables = {(table.name, table.share): table for table in self._tables()}
        if stricter:
            tables[stricter.name, stricter.share] = stricter
        with self._repairing:
            now = self._status()
            # Another thread or copy may just have done it, and then this is the new one.
            if damaged is None or now is None or now.st_ino != damaged.st_ino:
                return
            if aside := replace_damaged(self.path, list(tables.values())):
                self._on_set_aside(aside)
