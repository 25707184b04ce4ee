"""The table of moves kept for Sokoban levels: solutions, and games that are not finished."""

import os
import re
import sqlite3
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from gridcade._games.sokoban.replays import SokobanReplay
from gridcade._games.sokoban.saves import board_key, level_key
from gridcade._store.fields import Row, require, usable
from gridcade._store.replay_file import timestamp
from gridcade._store.store import Store
from gridcade.sokoban import Level
from gridcade.sokoban._facade import as_solution, count_pushes

PLAYED, ASSISTED, IMPORTED = "played", "assisted", "imported"
SOURCES = (PLAYED, ASSISTED, IMPORTED)  # The most the player's own comes first.
IN_FILE = "file"  # The source of what a level's own file holds, which is listed but not stored.
# An unfinished game of the player's with no name is a line that was left by undoing.
_LEFT_LINE = f"(solved = 0 AND name = '' AND source != '{IMPORTED}')"
ASSISTED_NOTE = "Assisted: yes"  # How a file, and so an imported solution, says it.
_LURD = re.compile(r"[lurdLURD]+")
_COLUMNS = (
    *("id", "former_id", "level", "solved", "reverse", "source", "move_count", "push_count"),
    *("maker", "date", "added", "name", "notes", "collection", "file", "place", "title", "author"),
    *("board", "moves"),
)
# An import adds nothing that its maker already has, however that came. Only unfinished games are
# told apart by their names. The test is in the statement, so that two copies cannot both pass it.
_ADD = f"""
    INSERT INTO snapshots ({", ".join(_COLUMNS)})
    SELECT {", ".join(f":{name}" for name in _COLUMNS)}
    WHERE NOT EXISTS (
        SELECT 1 FROM snapshots WHERE level = :level AND solved = :solved
        AND source IN ({", ".join(f"'{source}'" for source in SOURCES)})
        AND move_count = :move_count AND push_count = :push_count
        AND moves = :moves AND reverse = :reverse AND maker IS :maker
        AND (source = :source OR :source = '{IMPORTED}') AND (solved OR name = :name)
    )
"""


class Origin(NamedTuple):
    """Where a level was when moves were first kept for it."""

    collection: str = ""
    file: str | None = None
    place: int | None = None  # From 1.


class StoredMoves(NamedTuple):
    """A solution's moves are plain LURD. Others are as they came, and need not fit the level."""

    level: Level
    moves: str
    source: str
    maker: str | None = None
    date: str | None = None  # UTC for a game played here, and otherwise as its file had it.
    name: str = ""
    notes: str = ""
    origin: Origin = Origin()
    solved: bool = True
    reverse: bool = False
    # The store gives these. Before schema 3 a solution that was best both ways had two ids.
    id: int = 0
    former_id: int | None = None
    added: str = ""

    @property
    def pushes(self) -> int:
        return count_pushes(self.moves)

    @property
    def replay(self) -> SokobanReplay:
        assisted = self.source == ASSISTED or ASSISTED_NOTE in self.notes.split("\n")
        date = self.date or self.added
        return SokobanReplay(self.level, self.moves, self.maker or "", date, assisted)


def add(store: Store, *new: StoredMoves) -> None:
    """Soon, in the background. What is there already is not added again."""
    store.write(f"snapshots {os.urandom(12).hex()}", lambda db: insert(db, *new))


def insert(db: sqlite3.Connection, *new: StoredMoves) -> int:
    """Returns how many were not there already."""
    now = timestamp()
    return max(0, db.executemany(_ADD, (_row(kept, now) for kept in new)).rowcount)


def rename(store: Store, id: int, name: str) -> None:
    query = "UPDATE snapshots SET name = ? WHERE id = ?"
    store.write(f"snapshot {id}", lambda db: db.execute(query, [_storable(name), id]))


def delete(store: Store, id: int) -> None:
    store.write(f"snapshot {id}", lambda db: db.execute("DELETE FROM snapshots WHERE id = ?", [id]))


def of_level(store: Store, level: Level) -> list[StoredMoves]:
    """Its solutions and snapshots, the oldest first."""
    where = f"level = ? AND NOT {_LEFT_LINE} ORDER BY id"
    return store.read(lambda db: select(db, where, [level_key(level)])) or []


def left_lines(store: Store, level: Level, most: int) -> list[StoredMoves]:
    """The latest first."""
    where = f"level = ? AND {_LEFT_LINE} ORDER BY id DESC LIMIT ?"
    return store.read(lambda db: select(db, where, [level_key(level), most])) or []


def of_all_levels(store: Store) -> list[StoredMoves]:
    """Every solution and snapshot, the oldest first."""
    return store.read(lambda db: select(db, f"NOT {_LEFT_LINE} ORDER BY id", [], True)) or []


def select(
    db: sqlite3.Connection,
    where: str,
    values: list[object],
    replayed: bool = False,
    most: int | None = None,
) -> list[StoredMoves]:
    """Rows that make no sense are left out.

    With `replayed`, each board is checked and each solution is tried on it, which takes longer.
    """
    query = f"SELECT {', '.join(_COLUMNS)} FROM snapshots WHERE {where}"
    with closing(db.execute(query, values)) as rows:
        return list(islice(usable(rows, _replayed if replayed else _kept), most))


def _row(kept: StoredMoves, now: str) -> Row:
    level, origin = kept.level, kept.origin
    row: Row = {
        **kept._asdict(),
        **origin._asdict(),
        "id": None,
        "former_id": None,
        "level": level_key(level),
        "move_count": len(kept.moves),
        "push_count": kept.pushes,
        "added": now,
        # As bytes, because a path need not be valid text.
        "file": os.fsencode(origin.file) if origin.file else None,
        "title": level.title,
        "author": level.author,
        "board": str(level),
    }
    return {name: _storable(row[name]) for name in _COLUMNS}


def _storable(value: object) -> object:
    """A title taken from a file's name can hold what UTF-8 cannot."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _kept(row: Row) -> StoredMoves:
    require(row["level"] == board_key(row["board"]) and row["source"] in SOURCES)
    require(not row["solved"] or _LURD.fullmatch(row["moves"]))
    level = Level(tuple(row["board"].split("\n")), title=row["title"], author=row["author"])
    file = os.fsdecode(row["file"]) if row["file"] else None
    plain = ("moves", "source", "maker", "date", "name", "notes", "id", "former_id", "added")
    return StoredMoves(
        level,
        origin=Origin(row["collection"], file, row["place"]),
        solved=bool(row["solved"]),
        reverse=bool(row["reverse"]),
        **{name: row[name] for name in plain},
    )


def _replayed(row: Row) -> StoredMoves:
    kept = _kept(row)
    require(not kept.level.error)
    require(not kept.solved or as_solution(kept.level.rows, kept.moves) == kept.moves)
    return kept
