"""Telling a sound database from a damaged one, and both from one that a newer gridcade made."""

import sqlite3
from contextlib import closing
from functools import cache
from typing import NamedTuple

from gridcade._core.language import tr
from gridcade._store import schema
from gridcade._store.tables import DamagedError
from gridcade._store.writer import PermanentError

_Layout = frozenset[tuple[str, ...]]
_HIGHEST_LIKELY_VERSION = 0xFFFF
# SQLite's plain error is among them, as the statements here are known to be right.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class _Schema(NamedTuple):
    layout: _Layout
    changes: int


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
    if not is_ours or version <= 0 or not _expected(version).layout <= layout:
        raise DamagedError
    return version


def check_pages(db: sqlite3.Connection) -> None:
    """It reads the whole file, but nothing less finds an index that has silently lost a row."""
    if _ask(db, "PRAGMA integrity_check(1)")[0][0] != "ok":
        raise DamagedError


def _is_misnumbered(db: sqlite3.Connection, version: int) -> bool:
    """Whether it has the tables of a known version, and a number that damage explains."""
    if version > _HIGHEST_LIKELY_VERSION:
        return True
    for known in range(1, len(schema.MIGRATIONS) + 1):
        if (version ^ known).bit_count() == 1 and _has_tables_of(db, known):
            return True
    return False


def _has_tables_of(db: sqlite3.Connection, version: int) -> bool:
    expected = _expected(version)
    # SQLite counts the changes to a schema, which tells even if its text is damaged too.
    if _changes(db) == expected.changes:
        return True
    try:
        return _layout(db) == expected.layout
    except DamagedError:  # Or else it is beyond this SQLite.
        return False


def _changes(db: sqlite3.Connection) -> int:
    changes: int = _ask(db, "PRAGMA schema_version")[0][0]
    return changes


def _layout(db: sqlite3.Connection) -> _Layout:
    rows = _ask(db, "SELECT type, name, tbl_name, sql FROM sqlite_master")
    return frozenset(tuple(" ".join(str(value).split()) for value in row) for row in rows)


def _expected(version: int) -> _Schema:
    return _schema_after(tuple(step for steps in schema.MIGRATIONS[:version] for step in steps))


@cache
def _schema_after(statements: tuple[str, ...]) -> _Schema:
    with closing(sqlite3.Connection(":memory:")) as db:
        for statement in statements:
            db.execute(statement)
        return _Schema(_layout(db), _changes(db))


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
