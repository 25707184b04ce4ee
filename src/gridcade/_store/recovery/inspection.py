"""Checks whether a database is intact, damaged, or made by a newer gridcade."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gridcade._core.language import tr
from gridcade._store import schema
from gridcade._store.recovery import checksums
from gridcade._store.recovery.checksums import Column
from gridcade._store.versions import Versions, layout_of
from gridcade._store.writer import PermanentError

_HIGHEST_LIKELY_VERSION = 0xFFFF
# SQLITE_ERROR counts, because the statements that look for damage are known to be valid SQL.
# The code 0 is Python's own complaint, of text that is not UTF-8.
_SIGNS_OF_DAMAGE = (
    *(0, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB),
    *(sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG),
)
# Where the header says which SQLite may write the file, and the values that exist.
_WRITE_FORMAT_AT = 18
_WRITE_FORMATS = (b"", b"\x00", b"\x01", b"\x02")


class DamagedError(Exception):
    """The database is not as it was written."""


class NewerError(PermanentError):
    """The database is from a newer gridcade, so this one must leave it alone."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            tr("this database is from a newer gridcade and is left untouched; upgrade to use it"),
            str(path),
        )


def error_code(error: BaseException) -> int:
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Turns the errors that damage causes into DamagedError. A lock or a full disk is not one."""
    try:
        yield
    except (UnicodeDecodeError, MemoryError) as error:  # From a damaged name, or length.
        raise DamagedError from error
    except sqlite3.DatabaseError as error:
        if error_code(error) in _SIGNS_OF_DAMAGE:
            raise DamagedError from error
        raise


def stated_version(db: sqlite3.Connection) -> int:
    """Return the schema version in the file's header."""
    with noticing_damage():
        number: int = db.execute("PRAGMA user_version").fetchone()[0]
    return number


def is_newer(db: sqlite3.Connection, versions: Versions) -> bool:
    """Whether the schema is newer than ours, and not a known one with a damaged number."""
    number = stated_version(db)
    if not versions.latest < number <= _HIGHEST_LIKELY_VERSION:
        return False
    try:
        with noticing_damage():
            layout = layout_of(db)
    except DamagedError:  # Its schema may be beyond this SQLite.
        return True
    return not any(
        (number ^ known.number).bit_count() == 1 and layout == known.layout
        for known in versions.all()
    )


def check_header(path: Path) -> None:
    """Raises if the header's write format is damaged, which SQLite takes to mean read-only."""
    with path.open("rb") as file:
        file.seek(_WRITE_FORMAT_AT)
        if file.read(1) not in _WRITE_FORMATS:
            raise DamagedError


def check(db: sqlite3.Connection, versions: Versions) -> None:
    """Look at the schema and at every page, index and row. Raises DamagedError."""
    with noticing_damage():
        if not _is_sound(db, versions):
            raise DamagedError


def _is_sound(db: sqlite3.Connection, versions: Versions) -> bool:
    number, layout = stated_version(db), layout_of(db)
    if number == 0 and not layout:
        return True
    if not 0 < number <= versions.latest:
        return False
    version = versions.get(number)
    if (
        db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID
        or not version.layout <= layout
        or (number < versions.latest and versions.get(number + 1).layout <= layout)
        or db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok"
    ):
        return False
    if version.has_checksums:
        return checksums.are_right(db, version.tables)
    return all(
        all(map(Column.accepts, table.columns.values(), row))
        for table in version.tables
        for row in db.execute(f"SELECT * FROM {table.name}")
    )
