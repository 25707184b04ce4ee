"""Games to come back to."""

import json
import os
import sqlite3
import time
from collections.abc import Callable, Container
from contextlib import closing, suppress
from typing import Any, NamedTuple

from gridcade._store.fields import table_of
from gridcade._store.store import Store
from gridcade._store.tables import (
    BAD_ROW,
    Columns,
    Owner,
    Row,
    Table,
    check_types,
    checked,
    require,
    with_defaults,
)

_COLUMNS: Columns = {
    "id": str,
    "key": str,
    "label": str,
    "updated": int | float,
    "finished": int,
    "state": str,
    "moves": str,
}
_LABELS = "SELECT id, key, label, updated, finished FROM saves"


class Save(NamedTuple):
    """A saved game's label. `contents` fetches the rest."""

    id: str
    key: str
    label: str
    updated: float
    finished: bool


def recent(store: Store, most: int, key: str | None = None, unfinished: bool = False) -> list[Save]:
    """The latest first."""
    tests = ["1"]
    if key is not None:
        tests.append("key = :key")
    if unfinished:
        tests.append("NOT finished")
    query = f"{_LABELS} WHERE {' AND '.join(tests)} ORDER BY updated DESC LIMIT :most"
    values = {"key": key, "most": most}
    return store.read(lambda db: list(map(_save, db.execute(query, values).fetchall()))) or []


def with_prefix(store: Store, prefix: str) -> list[Save]:
    """Those whose keys start so, the latest first."""
    query, values = f"{_LABELS} WHERE key GLOB ? ORDER BY updated DESC", [f"{prefix}*"]
    return store.read(lambda db: list(map(_save, db.execute(query, values).fetchall()))) or []


def latest_among(store: Store, keys: Callable[[], Container[str]]) -> Save | None:
    """`keys` is called only if there is a save to look for."""

    def find(db: sqlite3.Connection) -> Save | None:
        wanted = None
        with closing(db.execute(f"{_LABELS} ORDER BY updated DESC")) as rows:
            for row in rows:
                wanted = keys() if wanted is None else wanted
                if row["key"] in wanted:
                    return _save(row)
        return None

    return store.read(find)


def relabelled(store: Store, found: list[Save]) -> list[Save]:
    """With their labels in the current language, where their states allow."""
    # As a blob, so that a damaged state is left for `contents` to find.
    query = "SELECT CAST(state AS BLOB) FROM saves WHERE id = ?"

    def relabel(db: sqlite3.Connection, save: Save) -> Save:
        row = db.execute(query, [save.id]).fetchone()
        with suppress(*BAD_ROW):
            state = json.loads(row[0])
            return save._replace(label=store.owners[state["game"]].label_of_save(save, state))
        return save

    if not found:
        return []
    return store.read(lambda db: [relabel(db, save) for save in found]) or found


def contents(store: Store, save: Save) -> tuple[dict[str, Any], str] | None:
    """The game's state and its moves, or None if they are gone or cannot be read."""

    def check(row: Row) -> None:
        if owner := _owner(store, row):
            owner.check_save(row)

    def find(db: sqlite3.Connection) -> tuple[dict[str, Any], str] | None:
        query = "SELECT key, state, moves FROM saves WHERE id = ?"
        found = db.execute(query, [save.id]).fetchone()
        if found is None:
            return None
        row = checked(found, check)
        return json.loads(row["state"]), row["moves"]

    return store.read(find)


def _save(found: sqlite3.Row) -> Save:
    return Save(**checked(found, lambda row: check_types(row, _COLUMNS)))


def _owner(store: Store, row: Row) -> Owner | None:
    """None for a game that this copy of gridcade lacks, whose save is not thereby damaged."""
    check_types(row, _COLUMNS)
    state = table_of(json.loads(row["state"]), "state")
    file = state.get("file")
    require(file is None or (isinstance(file, str) and "\0" not in file))
    require(isinstance(state["game"], str))
    return store.owners.get(state["game"])


def table(store: Store) -> Table:
    def rescue(row: Row) -> Row:
        row = with_defaults(row, _COLUMNS, id=os.urandom(12).hex(), label="", updated=0, finished=0)
        owner = _owner(store, row)
        return owner.rescue_save(row) if owner else row

    return Table("saves", 1, _COLUMNS, rescue)


class SaveSlot:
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
    SaveSlot(store, save.key, save).close(lambda db: None)
