"""Saved games: listing them, fetching one, and saving the game in play."""

import json
import os
import sqlite3
import time
from collections.abc import Callable, Container, Sequence
from contextlib import closing, suppress
from typing import Any

from gridcade._store.fields import BAD_ROW, Row, require, table_of, usable
from gridcade._store.store import Save as Save
from gridcade._store.store import Store

_LABELS = "SELECT id, key, label, updated, finished FROM saves"
_MOST_PASSED_OVER = 20
# A drawing from the editor is "of" a game. A save that names no game passes, and is not hidden.
_NOT_OF_THE_GAMES = """
    NOT EXISTS (
        SELECT 1 FROM json_each(:games) WHERE value = CASE WHEN json_valid(state)
        THEN coalesce(json_extract(state, '$.of'), json_extract(state, '$.game')) END
    )
"""
_SAVE = """
    INSERT INTO saves (id, key, label, updated, finished, state, moves)
    VALUES (:id, :key, :label, :updated, :finished, :state, :moves)
    ON CONFLICT (id) DO UPDATE
    SET key = :key, label = :label, updated = :updated, finished = :finished,
        state = :state, moves = :moves
"""


def recent(
    store: Store,
    most: int,
    key: str | None = None,
    unfinished: bool = False,
    other_than: Sequence[str] = (),
) -> list[Save]:
    """List saved games, latest first: all, or those with this `key`, or not of some games."""
    tests = [_NOT_OF_THE_GAMES if other_than else "1"]
    if key is not None:
        tests.append("key = :key")
    if unfinished:
        tests.append("NOT finished")
    query = f"{_LABELS} WHERE {' AND '.join(tests)} ORDER BY updated DESC LIMIT :most"
    return _select(store, query, {"key": key, "most": most, "games": json.dumps(other_than)})


def with_prefix(store: Store, prefix: str, other_than: Sequence[str] = ()) -> list[Save]:
    """List the saved games whose keys start with `prefix`, latest first."""
    query = f"{_LABELS} WHERE key GLOB :pattern AND {_NOT_OF_THE_GAMES} ORDER BY updated DESC"
    return _select(store, query, {"pattern": f"{prefix}*", "games": json.dumps(other_than)})


def latest_among(store: Store, keys: Callable[[], Container[str]]) -> Save | None:
    """The latest save with one of the keys. `keys` is called only if there is any save."""

    def find(db: sqlite3.Connection) -> Save | None:
        wanted = None
        with closing(db.execute(f"{_LABELS} ORDER BY updated DESC")) as rows:
            for row in rows:
                wanted = keys() if wanted is None else wanted
                if row["key"] in wanted:
                    return Save(*row)
        return None

    return store.read(find)


def relabelled(store: Store, found: list[Save]) -> list[Save]:
    """Return the saves with their labels rewritten in the current language, where possible."""
    query = "SELECT state FROM saves WHERE id = ?"

    def relabel(db: sqlite3.Connection, save: Save) -> Save:
        row = db.execute(query, [save.id]).fetchone()
        with suppress(*BAD_ROW):
            state = json.loads(row[0])
            return save._replace(label=store.owners[state["game"]].label_of_save(save, state))
        return save

    if not found:
        return []
    return store.read(lambda db: [relabel(db, save) for save in found]) or found


def to_continue(store: Store) -> Save | None:
    """Return what Continue offers, labelled in the current language.

    It is the latest save, unless its game puts another in its place or finds nothing left to do.
    """
    query = "SELECT id, key, label, updated, finished, state FROM saves ORDER BY updated DESC"

    def find(db: sqlite3.Connection) -> Save | None:
        passed_over = 0
        exhausted: set[str] = set()  # The files that have nothing left to offer.
        with closing(db.execute(query)) as rows:
            for *fields, text in rows:
                save = Save(*fields)
                file = ""
                try:
                    state = json.loads(text)
                    owner, file = store.owners[state["game"]], repr(state.get("file"))
                    if save.finished and file in exhausted:
                        continue  # A finished collection has one of these for each level.
                    save = save._replace(label=owner.label_of_save(save, state))
                    offered = owner.to_continue(db, save, state)
                except BAD_ROW:
                    offered = None if save.finished else save
                if offered or (passed_over := passed_over + 1) == _MOST_PASSED_OVER:
                    return offered
                exhausted.add(file)
        return None

    return store.read(find)


def contents(store: Store, save: Save) -> tuple[dict[str, Any], str] | None:
    """Return a save's state and moves, or None if they are missing or invalid."""
    # A locked database may give an outdated save, which must not be resumed over the newer one.
    query = "SELECT state, moves FROM saves WHERE id = ? AND updated >= ?"
    values = save.id, save.updated
    return store.read(lambda db: next(usable(db.execute(query, values), _contents), None))


def _select(store: Store, query: str, values: dict[str, object]) -> list[Save]:
    return store.read(lambda db: [Save(*row) for row in db.execute(query, values)]) or []


def _contents(row: Row) -> tuple[dict[str, Any], str]:
    state = table_of(json.loads(row["state"]), "state")
    file = state.get("file")
    require(file is None or (isinstance(file, str) and "\0" not in file))
    require(isinstance(state["game"], str))
    return state, row["moves"]


class SaveSlot:
    """The database row in which this process saves one game.

    It has its own id, and takes over the save that it resumed (`parent`) only if that is unchanged.
    So two processes that resume the same game each keep their own save.
    """

    def __init__(self, store: Store, key: str, parent: Save | None = None) -> None:
        self.id = os.urandom(12).hex()
        self._store = store
        self._key = key
        self._parent = parent

    def save(
        self, label: str, state: Callable[[], tuple[dict[str, Any], str]], finished: bool = False
    ) -> None:
        """Schedule a save. `state` runs later on another thread, so it must use only fixed data."""
        now = time.time()

        def change(db: sqlite3.Connection) -> None:
            fields, moves = state()
            row = Save(self.id, self._key, label, now, finished)._asdict()
            self._take_over_parent(db)
            db.execute(_SAVE, row | {"state": json.dumps(fields), "moves": moves})

        self._store.write(self.id, change, is_result=finished)

    def close(self, result: Callable[[sqlite3.Connection], object]) -> None:
        """Delete the save and store its `result`, in one transaction."""

        def change(db: sqlite3.Connection) -> None:
            result(db)
            self._take_over_parent(db)
            db.execute("DELETE FROM saves WHERE id = ?", [self.id])

        self._store.write(self.id, change, is_result=True)

    def _take_over_parent(self, db: sqlite3.Connection) -> None:
        """Reuse the resumed save's row, so that a repair can find its older form in the backup."""
        if parent := self._parent:
            query = "UPDATE OR REPLACE saves SET id = ? WHERE id = ? AND updated = ?"
            db.execute(query, [self.id, parent.id, parent.updated])


def discard(store: Store, save: Save) -> None:
    SaveSlot(store, save.key, save).close(lambda db: None)
