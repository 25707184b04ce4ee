"""What the store remembers of each collection: its levels' keys and titles, and a bookmark.

With these, Levels shows progress and searches without reading a level file. Whether a level is
solved is never kept here, but looked up by its key, so it is right however the solution came.
The home screen uses this module, so it does not import the rules.

A collection is known by a path and a part. The part names it within a folder or an archive, and
is "" for a whole file. The bundled collections have the path BUNDLED, and their English titles.
"""

import os
import sqlite3
import time
from collections.abc import Set
from typing import NamedTuple

from gridcade._store.store import Store

BUNDLED = ""


class Summary(NamedTuple):
    """One collection, without its boards."""

    part: str
    title: str
    author: str
    levels: int
    keys: str | None  # A line for each level, empty if it is faulty. None until they are counted.
    titles: str  # A line for each level: its title, a tab and its author.

    def level_keys(self) -> list[str]:
        return [] if self.keys is None else self.keys.split("\n")

    def level_titles(self) -> list[str]:
        return [line.partition("\t")[0] for line in self.titles.split("\n")]


class Contents(NamedTuple):
    """The collections in one file or folder. `stamp` tells whether that has changed since."""

    stamp: str
    collections: list[Summary]

    @property
    def levels(self) -> int:
        return sum(each.levels for each in self.collections)

    @property
    def is_counted(self) -> bool:
        return all(each.keys is not None for each in self.collections)


class Bookmark(NamedTuple):
    """The level that was last open in a collection."""

    part: str
    key: str
    place: int  # From 1.
    opened: float


def contents_of(db: sqlite3.Connection, path: str, part: str | None = None) -> Contents | None:
    """Return what is known of the collections at `path`: all of them, or just that `part`."""
    query = """SELECT stamp, part, title, author, levels, keys, titles FROM collections
        WHERE path = ? AND part = coalesce(?, part) ORDER BY rowid"""
    values = os.fsencode(path), None if part is None else os.fsencode(part)
    rows = db.execute(query, values).fetchall()
    found = [Summary(os.fsdecode(row[1]), *row[2:]) for row in rows]
    return Contents(rows[0][0], found) if rows else None


def remember(store: Store, path: str, contents: Contents) -> None:
    """Store `contents` in place of all that was known of `path`."""
    name, stamp = os.fsencode(path), contents.stamp
    rows = [(name, stamp, os.fsencode(each.part), *each[1:]) for each in contents.collections]
    query = """INSERT INTO collections (path, stamp, part, title, author, levels, keys, titles)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""

    def change(db: sqlite3.Connection) -> None:
        db.execute("DELETE FROM collections WHERE path = ?", [name])
        db.executemany(query, rows)

    store.write(f"collections {path}", change)


def forget(store: Store, path: str) -> None:
    remember(store, path, Contents("", []))


def bookmark_of(db: sqlite3.Connection, path: str, part: str | None = None) -> Bookmark | None:
    """Return a collection's bookmark or, with no `part`, the latest of any at `path`."""
    query = """SELECT part, level, place, opened FROM bookmarks
        WHERE path = ? AND part = coalesce(?, part) ORDER BY opened DESC"""
    values = os.fsencode(path), None if part is None else os.fsencode(part)
    row = db.execute(query, values).fetchone()
    return Bookmark(os.fsdecode(row[0]), *row[1:]) if row else None


def set_bookmark(store: Store, path: str, part: str, key: str, place: int) -> None:
    row = os.fsencode(path), os.fsencode(part), key, place, time.time()
    query = "REPLACE INTO bookmarks (path, part, level, place, opened) VALUES (?, ?, ?, ?, ?)"
    store.write(f"bookmark {path}\0{part}", lambda db: db.execute(query, row))


def solved_keys(db: sqlite3.Connection) -> Set[str]:
    """Return the key of every level that has a stored solution."""
    query = "SELECT DISTINCT level FROM snapshots INDEXED BY snapshots_by_moves WHERE solved = 1"
    return {str(key) for (key,) in db.execute(query)}


def is_solved(db: sqlite3.Connection, key: str) -> bool:
    query = "SELECT 1 FROM snapshots WHERE level = ? AND solved = 1"
    return db.execute(query, [key]).fetchone() is not None
