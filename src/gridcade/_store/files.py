"""The level files that the player has opened."""

import os
import sqlite3
import time
from typing import NamedTuple

from gridcade._store.store import Store
from gridcade._store.tables import Columns, Row, Table, check_types, checked, require, with_defaults

_COLUMNS: Columns = {"path": bytes, "title": str, "levels": int, "opened": int | float}


class Opened(NamedTuple):
    path: str
    title: str
    levels: int


def remember(store: Store, file: Opened) -> None:
    # As bytes, because a path need not be valid text.
    row = os.fsencode(file.path), file.title, file.levels, time.time()
    store.write(
        f"file {file.path}", lambda db: db.execute("REPLACE INTO files VALUES (?, ?, ?, ?)", row)
    )


def forget(store: Store, path: str) -> None:
    query = "DELETE FROM files WHERE path = ?"
    store.write(f"file {path}", lambda db: db.execute(query, [os.fsencode(path)]))


def recent(store: Store, most: int) -> list[Opened]:
    query = "SELECT path, title, levels FROM files ORDER BY opened DESC LIMIT ?"

    def find(db: sqlite3.Connection) -> list[Row]:
        return [checked(row, _check) for row in db.execute(query, [most]).fetchall()]

    rows = store.read(find) or []
    return [Opened(os.fsdecode(row["path"]), row["title"], row["levels"]) for row in rows]


def _check(row: Row) -> None:
    check_types(row, _COLUMNS)
    require("\0" not in os.fsdecode(row["path"]))


def _rescue(row: Row) -> Row:
    row = with_defaults(row, _COLUMNS, title="", levels=0, opened=0)
    _check(row)
    return row


TABLES = [Table("files", 2, _COLUMNS, _rescue)]
