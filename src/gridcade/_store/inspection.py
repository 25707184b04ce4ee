"""Telling a sound database from a damaged one, and both from one that a newer gridcade made."""

import sqlite3
from contextlib import closing
from functools import cache

from gridcade._core.language import tr
from gridcade._store import schema
from gridcade._store.tables import DamagedError
from gridcade._store.writer import PermanentError

_Layout = frozenset[tuple[str, ...]]
_HIGHEST_LIKELY_VERSION = 0xFFFF
# SQLite's plain error is among them, as the statements here are known to be right.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def error_code(error: BaseException) -> int:
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF


def version_of(db: sqlite3.Connection, file: str) -> int:
    """Raises unless the header and the schema are those of a version that we know."""
    version: int = _ask(db, "PRAGMA user_version")[0][0]
    if version > len(schema.MIGRATIONS):
        if _is_misnumbered(db, version):
            raise DamagedError
        raise PermanentError(
            tr("this database is from a newer gridcade and is left untouched; upgrade to use it"),
            file,
        )
    layout = _layout(db)
    if version == 0 and not layout:
        return 0
    is_ours = _ask(db, "PRAGMA application_id")[0][0] == schema.APPLICATION_ID
    if not is_ours or version <= 0 or not _layout_of_version(version) <= layout:
        raise DamagedError
    return version


def check_pages(db: sqlite3.Connection) -> None:
    """It reads the whole file, but nothing less finds an index that has silently lost a row."""
    if _ask(db, "PRAGMA integrity_check(1)")[0][0] != "ok":
        raise DamagedError


def _is_misnumbered(db: sqlite3.Connection, version: int) -> bool:
    """Whether it has exactly the tables of a known version, and a number that damage explains."""
    try:
        layout = _layout(db)
    except DamagedError:  # Or else it is beyond this SQLite.
        return version > _HIGHEST_LIKELY_VERSION
    for known in range(1, len(schema.MIGRATIONS) + 1):
        if layout == _layout_of_version(known) and (version ^ known).bit_count() == 1:
            return True
    return version > _HIGHEST_LIKELY_VERSION


def _layout(db: sqlite3.Connection) -> _Layout:
    rows = _ask(db, "SELECT type, name, tbl_name, sql FROM sqlite_master")
    return frozenset(tuple(" ".join(str(value).split()) for value in row) for row in rows)


def _layout_of_version(version: int) -> _Layout:
    return _layout_after(tuple(step for steps in schema.MIGRATIONS[:version] for step in steps))


@cache
def _layout_after(statements: tuple[str, ...]) -> _Layout:
    with closing(sqlite3.Connection(":memory:")) as db:
        for statement in statements:
            db.execute(statement)
        return _layout(db)


def _ask(db: sqlite3.Connection, query: str) -> list[sqlite3.Row]:
    try:
        return db.execute(query).fetchall()
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged text.
        raise DamagedError from error
    except sqlite3.DatabaseError as error:
        if error_code(error) in _DAMAGE or is_bad_text(error):
            raise DamagedError from error
        raise


def is_bad_text(error: BaseException) -> bool:
    return isinstance(error, sqlite3.OperationalError) and str(error).startswith("Could not decode")
