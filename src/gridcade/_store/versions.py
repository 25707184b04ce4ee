"""The database schema's versions, and migrating a database from one to a later one."""

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import lru_cache, partial
from typing import NamedTuple

from gridcade._store import schema
from gridcade._store.fields import BAD_ROW
from gridcade._store.recovery import checksums
from gridcade._store.recovery.checksums import TableColumns

SqlValue = str | bytes | int | float | None
SqlFunctions = Mapping[str, Callable[..., SqlValue]]
Layout = frozenset[tuple[str, ...]]
_CACHE_SIZE = 10_000
_DEFINITIONS = "SELECT type, name, tbl_name, sql FROM sqlite_master"


class Version(NamedTuple):
    """One version of the schema: its tables, indexes and views."""

    number: int
    layout: Layout
    definitions: list[tuple[str, ...]]  # The layout, as SQLite has it.
    tables: list[TableColumns]

    @property
    def has_checksums(self) -> bool:
        return self.number >= schema.FIRST_WITH_CHECKSUMS


class Versions:
    """Every version that this gridcade knows. `functions` are those that migrations may call."""

    def __init__(self, functions: Callable[[], SqlFunctions]) -> None:
        self.latest = len(schema.MIGRATIONS)
        self._functions = functions
        self._known: dict[int, Version] = {}

    def get(self, number: int) -> Version:
        """Describe a version, by creating an empty database with that schema."""
        if number not in self._known:
            with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
                self._run_migrations(db, 0, number)
                definitions, tables = db.execute(_DEFINITIONS).fetchall(), checksums.tables_of(db)
                self._known[number] = Version(number, layout_of(db), definitions, tables)
        return self._known[number]

    def all(self) -> list[Version]:
        return [self.get(number) for number in range(1, self.latest + 1)]

    def migrate(self, db: sqlite3.Connection, old: int, new: int) -> None:
        """Migrate from version `old` to `new`. Check the rows first, as all get new checksums."""
        if old < new:
            self._run_migrations(db, old, new)
            if self.get(new).has_checksums:
                checksums.compute_all(db, self.get(new).tables)

    def _run_migrations(self, db: sqlite3.Connection, old: int, new: int) -> None:
        for name, function in self._functions().items():
            # Many rows may hold the same thing, such as one level's board.
            cached = lru_cache(_CACHE_SIZE, typed=True)(partial(_or_null, function))
            db.create_function(name, -1, cached, deterministic=True)
        for number in range(old + 1, new + 1):
            for statement in schema.MIGRATIONS[number - 1]:
                db.execute(statement)
            if number >= schema.FIRST_WITH_CHECKSUMS:
                checksums.add_columns(db)
                # So that the layout tells the version, should the header's number be damaged.
                db.execute("DROP VIEW IF EXISTS version")
                db.execute(f"CREATE VIEW version AS SELECT {number} AS number")
            db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {number}")


def layout_of(db: sqlite3.Connection) -> Layout:
    """Return the schema's definitions, without spaces, which vary with SQLite's version."""
    rows = db.execute(_DEFINITIONS)
    return frozenset(tuple("".join(str(value).split()) for value in row) for row in rows)


def _or_null(function: Callable[..., SqlValue], *values: SqlValue) -> SqlValue:
    """Call `function`, giving NULL for an invalid row so that it cannot stop a migration."""
    try:
        return function(*values)
    except BAD_ROW:
        return None
