"""Games to come back to."""

import hashlib
import json
import os
import sqlite3
import time
from collections.abc import Callable, Container
from typing import Any, NamedTuple

from gridcade._store.store import Store
from gridcade.sokoban import Level

_COLUMNS = "id, key, label, updated, finished"


class Save(NamedTuple):
    """A saved game's label. `contents` fetches the rest."""

    id: str
    key: str
    label: str
    updated: float
    finished: bool


def level_key(level: Level) -> str:
    """By content, so that renaming or reordering a file loses nothing."""
    return hashlib.sha256(str(level).encode()).hexdigest()[:32]


def recent(store: Store, most: int, key: str | None = None, unfinished: bool = False) -> list[Save]:
    """The latest first."""
    where = " AND ".join(["1"] + ["key = :key"] * (key is not None) + ["NOT finished"] * unfinished)
    query = f"SELECT {_COLUMNS} FROM saves WHERE {where} ORDER BY updated DESC LIMIT :most"
    rows = store.read(lambda db: db.execute(query, {"key": key, "most": most}).fetchall())
    return [Save(*row) for row in rows or []]


def with_prefix(store: Store, prefix: str) -> list[Save]:
    """Those whose keys start so, the latest first."""
    query = f"SELECT {_COLUMNS} FROM saves WHERE key GLOB ? ORDER BY updated DESC"
    rows = store.read(lambda db: db.execute(query, [f"{prefix}*"]).fetchall())
    return [Save(*row) for row in rows or []]


def latest_among(store: Store, keys: Callable[[], Container[str]]) -> Save | None:
    """`keys` is called only if there is a save to look for."""

    def find(db: sqlite3.Connection) -> Save | None:
        wanted = None
        for row in db.execute(f"SELECT {_COLUMNS} FROM saves ORDER BY updated DESC"):
            wanted = keys() if wanted is None else wanted
            if row["key"] in wanted:
                return Save(*row)
        return None

    return store.read(find)


def contents(store: Store, save: Save) -> tuple[dict[str, Any], str] | None:
    """The game's state and its moves, or None if they are gone or cannot be read."""
    query = "SELECT state, moves FROM saves WHERE id = ?"
    row = store.read(lambda db: db.execute(query, [save.id]).fetchone())
    try:
        return (dict(json.loads(row["state"])), str(row["moves"])) if row else None
    except (TypeError, ValueError):
        return None


class Slot:
    """Where one run of the program saves one game.

    It has a row of its own, and removes the row that it went on from only if nobody has written
    to that since. So two copies that play the same game each keep theirs.
    """

    def __init__(self, store: Store, key: str, parent: Save | None = None) -> None:
        self.id = os.urandom(12).hex()
        self._store = store
        self._key = key
        self._parent = parent

    def save(
        self, label: str, state: Callable[[], tuple[dict[str, Any], str]], finished: bool = False
    ) -> None:
        """`state` is called later, on another thread, and so must not depend on what changes."""
        now = time.time()

        def change(db: sqlite3.Connection) -> None:
            fields, moves = state()
            row = self.id, self._key, label, now, finished, json.dumps(fields), moves
            db.execute("INSERT OR REPLACE INTO saves VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            self._drop_parent(db)

        self._store.write(self.id, change)

    def close(self, result: Callable[[sqlite3.Connection], object]) -> None:
        """Swap the save for its result, in one transaction."""

        def change(db: sqlite3.Connection) -> None:
            result(db)
            db.execute("DELETE FROM saves WHERE id = ?", [self.id])
            self._drop_parent(db)

        self._store.write(self.id, change)

    def _drop_parent(self, db: sqlite3.Connection) -> None:
        if parent := self._parent:
            db.execute(
                "DELETE FROM saves WHERE id = ? AND updated = ?", [parent.id, parent.updated]
            )


def discard(store: Store, save: Save) -> None:
    Slot(store, save.key, save).close(lambda db: None)
