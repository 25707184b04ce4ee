"""Replacing a damaged database by a new one that has whatever could still be read."""

import os
import shutil
import sqlite3
import time
from collections import defaultdict
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from gridcade._store import pages, schema
from gridcade._store.tables import BAD_ROW, Row, Table

_LARGEST_ID = 10**15
_REPLACE_TRIES = 20
_REPLACE_PAUSE = 0.05


def replace_damaged(path: Path, tables: list[Table]) -> Path | None:
    """Returns where the old file is kept, or None if another copy changed it in the meantime.

    The last step swaps the files at once, so a kill or a full disk before it changes nothing.
    """
    fresh = path.with_name(f"{path.name}.{os.urandom(4).hex()}.new")
    try:
        with closing(sqlite3.connect(fresh, isolation_level=None)) as db, db:
            damaged = path.read_bytes()
            db.execute("BEGIN")
            _fill(db, damaged, tables)
        shutil.copymode(path, fresh)
        return _swap(path, fresh, damaged)
    finally:
        fresh.unlink(missing_ok=True)


def _fill(db: sqlite3.Connection, damaged: bytes, tables: list[Table]) -> None:
    """Rows go in at the version that they have the shape of, so old ones are migrated as usual."""
    found: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for rowid, values in pages.records(damaged):
        # A page does not say whose it is, so a row belongs to the table that accepts it.
        for table in tables:
            if len(values) == len(table.columns) and (row := _rescued(table, rowid, values)):
                found[table.name, table.share].append(row)
                break
    for version in range(1, len(schema.MIGRATIONS) + 1):
        schema.migrate_to(db, version)
        for table in tables:
            if table.version == version:
                _insert(db, table, found[table.name, table.share])


def _rescued(table: Table, rowid: int, values: list[object]) -> Row | None:
    row = dict(zip(table.columns, values, strict=True))
    if table.columns.get("id") is int:
        row["id"] = rowid  # SQLite does not store such a key twice.
    try:
        return table.rescue(row)
    except BAD_ROW:
        return None


def _insert(db: sqlite3.Connection, table: Table, rows: list[Row]) -> None:
    names = ", ".join(table.columns)
    marks = ", ".join(f":{name}" for name in table.columns)
    statement = f"INSERT OR IGNORE INTO {table.name} ({names}) VALUES ({marks})"
    if table.columns.get("id") is not int:
        db.executemany(statement, rows)
        return
    renumbered = []
    for row in rows:
        if not 0 < row["id"] < _LARGEST_ID or db.execute(statement, row).rowcount == 0:
            renumbered.append(row | {"id": None})
    db.executemany(statement, renumbered)


def _swap(path: Path, fresh: Path, damaged: bytes) -> Path | None:
    day = time.strftime("%Y-%m-%d")
    names = (path.with_name(f"damaged-{day}-{n}.sqlite3") for n in count(1))
    aside = next(name for name in names if not name.exists())
    file = aside.open("xb")
    is_swapped = False
    try:
        with file:
            shutil.copymode(path, aside)
            file.write(damaged)
            file.flush()
            os.fsync(file.fileno())
        if path.read_bytes() != damaged:
            return None
        # SQLite would play the old file's journal back into the new one.
        for suffix in ("-journal", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").replace(f"{aside}{suffix}")
        _replace(fresh, path)
        is_swapped = True
        return aside
    finally:
        if not is_swapped:
            aside.unlink()


def _replace(fresh: Path, path: Path) -> None:
    """Windows refuses while the file is open, which another thread or copy has it only briefly."""
    for _ in range(_REPLACE_TRIES):
        with suppress(PermissionError):
            fresh.replace(path)
            return
        time.sleep(_REPLACE_PAUSE)
    fresh.replace(path)
