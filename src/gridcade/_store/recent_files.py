"""The level files that the player has opened."""

import os
import time
from typing import NamedTuple

from gridcade._store.fields import Row, require, usable
from gridcade._store.store import Store


class Opened(NamedTuple):
    """A level file that was opened, with its title and its number of levels."""

    path: str
    title: str
    levels: int


def remember(store: Store, file: Opened) -> None:
    # As bytes, because a path need not be valid text.
    row = os.fsencode(file.path), file.title, file.levels, time.time()
    query = "REPLACE INTO files (path, title, levels, opened) VALUES (?, ?, ?, ?)"
    store.write(f"file {file.path}", lambda db: db.execute(query, row))


def forget(store: Store, path: str) -> None:
    query = "DELETE FROM files WHERE path = ?"
    store.write(f"file {path}", lambda db: db.execute(query, [os.fsencode(path)]))


def recent(store: Store, most: int) -> list[Opened]:
    query = "SELECT path, title, levels FROM files ORDER BY opened DESC LIMIT ?"
    return store.read(lambda db: list(usable(db.execute(query, [most]), _opened))) or []


def _opened(row: Row) -> Opened:
    path = os.fsdecode(row["path"])
    require("\0" not in path)
    return Opened(path, row["title"], row["levels"])
