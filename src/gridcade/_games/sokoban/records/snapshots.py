"""The database table of Sokoban solutions and snapshots (unfinished games).

A row holds its moves and the board they were made on, under a key shared by all copies of that
level. On reading, the moves are rotated or mirrored to fit the copy that is asked for.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from gridcade._core.language import tr
from gridcade._games.sokoban.records.replays import SokobanReplay
from gridcade._store.fields import Row, require, usable
from gridcade._store.replay_file import timestamp
from gridcade._store.store import Store
from gridcade.sokoban import Collection, Level
from gridcade.sokoban._facade import (
    as_solution,
    count_pushes,
    index_of,
    is_reverse,
    level_key,
    turned_moves,
)

PLAYED, ASSISTED, IMPORTED = "played", "assisted", "imported"
SOURCES = (PLAYED, ASSISTED, IMPORTED)
IN_FILE = "file"  # The source of moves in a level's own file, which are listed but not stored.
# An unfinished game of the player's with no name is a line that was left by undoing.
_LEFT_LINE = f"(solved = 0 AND name = '' AND source != '{IMPORTED}')"
ASSISTED_NOTE = "Assisted: yes"  # The note that marks an assisted solution in a SOK file.
_COLUMNS = (
    *("id", "former_id", "level", "solved", "reverse", "source", "move_count", "push_count"),
    *("maker", "date", "added", "name", "notes", "collection", "file", "place", "title", "author"),
    *("board", "moves", "claimed"),
)
# Match more than the id: while a write waits for the database, the id may be reused.
_THAT_ROW = "id = ? AND level = ? AND move_count = ? AND push_count = ?"
_INSERT = f"INSERT INTO snapshots ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)})"


class Origin(NamedTuple):
    """Where a level was when moves were first kept for it."""

    collection: str = ""
    file: str | None = None
    place: int | None = None  # From 1.


class StoredMoves(NamedTuple):
    """A solution or a snapshot, with who made it and how.

    A solution's moves are plain LURD. Others are as they came, and need not fit the level.
    """

    level: Level
    moves: str
    source: str
    maker: str | None = None
    date: str | None = None  # UTC for a game played here, and otherwise as its file had it.
    name: str = ""
    notes: str = ""
    origin: Origin = Origin()
    solved: bool = True
    claimed: bool = False  # It was imported, and the player has said that it is their own.
    # The store gives these. Before schema 3 a solution that was best both ways had two ids.
    id: int = 0
    former_id: int | None = None
    added: str = ""

    @property
    def pushes(self) -> int:
        return count_pushes(self.moves)

    @property
    def reverse(self) -> bool:
        return is_reverse(self.moves)

    @property
    def assisted(self) -> bool:
        return self.source == ASSISTED or ASSISTED_NOTE in self.notes.split("\n")

    @property
    def can_be_claimed(self) -> bool:
        return self.source == IMPORTED and self.maker is None

    @property
    def replay(self) -> SokobanReplay:
        date = self.date or self.added
        return SokobanReplay(self.level, self.moves, self.maker or "", date, self.assisted)

    def is_own(self, player: str = "") -> bool:
        """Whether it was played here, was claimed, or came under the player's name."""
        return self.source in (PLAYED, ASSISTED) or self.claimed or self.maker == player

    def is_unaided(self, player: str = "") -> bool:
        """Whether it is the player's own, and was made without help."""
        return self.is_own(player) and not self.assisted

    def shortened_to(self, lurd: str, player: str) -> "StoredMoves | None":
        """The optimiser's result, to store beside this solution, or None if it is no shorter.

        It has the same maker, and never counts as unaided, even if the player claims it later.
        """
        if (len(lurd), count_pushes(lurd)) == (len(self.moves), self.pushes):
            return None
        source, notes = ASSISTED, "Optimizer: gridcade"
        if not self.is_own(player):
            source, notes = IMPORTED, f"{notes}\n{ASSISTED_NOTE}"
        return StoredMoves(
            self.level, lurd, source, self.maker, timestamp(), tr("Shortened"), notes, self.origin
        )

    def turned_for(self, copy: Level) -> "StoredMoves":
        return self._replace(level=copy, moves=turned_moves(self.moves, self.level, copy))

    def repeats(self, old: "StoredMoves") -> bool:
        """Whether this duplicates `old`. The same moves are stored once for each maker."""
        if not _has_same_moves(self, old):
            return False
        if old.claimed and (self.claimed or self.maker is None):
            return True
        return self.maker == old.maker and self.source in (old.source, IMPORTED, IN_FILE)


def add(store: Store, *new: StoredMoves) -> None:
    """Store these moves in the background. What is there already is not added again."""
    store.write(f"snapshots {os.urandom(12).hex()}", lambda db: insert(db, *new))


def insert(db: sqlite3.Connection, *new: StoredMoves) -> int:
    """Insert the moves that are not stored yet, and return how many were new."""
    now, added = timestamp(), 0
    for kept in new:
        if not any(map(kept.repeats, with_same_moves(db, kept))):
            db.execute(_INSERT, _row(kept, now))
            added += 1
    return added


def claim(db: sqlite3.Connection, imported: Iterable[StoredMoves], player: str) -> None:
    """Mark imported moves as the player's own. Any that name a maker keep that name."""
    query = f"UPDATE snapshots SET claimed = 1, maker = coalesce(maker, ?) WHERE {_THAT_ROW}"
    db.executemany(query, [(_storable(player), *_identity(kept)) for kept in imported])


def rename(store: Store, kept: StoredMoves, name: str) -> None:
    query = f"UPDATE snapshots SET name = ? WHERE {_THAT_ROW}"
    values = _storable(name), *_identity(kept)
    store.write(f"snapshot {kept.id}", lambda db: db.execute(query, values))


def delete(store: Store, kept: StoredMoves) -> None:
    query = f"DELETE FROM snapshots WHERE {_THAT_ROW}"
    store.write(f"snapshot {kept.id}", lambda db: db.execute(query, _identity(kept)))


def of_level(store: Store, level: Level) -> list[StoredMoves]:
    """Return a level's stored solutions and snapshots, oldest first."""
    where, key = f"level = ? AND NOT {_LEFT_LINE} ORDER BY id", level_key(level)
    return store.read(lambda db: list(replayed(select(db, where, [key]), level))) or []


def left_lines(
    store: Store, level: Level, most: int, reverse: bool | None = None
) -> list[StoredMoves]:
    """Return a level's abandoned move sequences, latest first. `reverse` filters by mode."""
    where = f"level = ? AND reverse = coalesce(?, reverse) AND {_LEFT_LINE} ORDER BY id DESC"

    def find(db: sqlite3.Connection) -> list[StoredMoves]:
        return list(islice(replayed(select(db, where, [level_key(level), reverse]), level), most))

    return store.read(find) or []


def of_all_levels(store: Store) -> list[StoredMoves]:
    """Every solution and snapshot, each on the board that it came with, the oldest first."""
    return store.read(lambda db: list(replayed(select(db, f"NOT {_LEFT_LINE} ORDER BY id")))) or []


def levels_with_rows(store: Store, levels: Collection) -> set[int]:
    """Return the indexes of the levels that have a solution or a snapshot."""
    query = "SELECT DISTINCT level FROM snapshots INDEXED BY snapshots_by_moves"
    keys = store.read(lambda db: [str(key) for (key,) in db.execute(query)]) or []
    return {index for key in keys for index in index_of(levels).find(key)}


def with_same_moves(db: sqlite3.Connection, kept: StoredMoves) -> list[StoredMoves]:
    """Find the rows with the same moves as `kept`, by any maker and on any copy of the level."""
    where = "level = ? AND solved = ? AND move_count = ? AND push_count = ?"
    values = level_key(kept.level), kept.solved, len(kept.moves), kept.pushes
    return [old for old in select(db, where, values) if _has_same_moves(kept, old)]


def select(
    db: sqlite3.Connection, where: str, values: Sequence[object] = ()
) -> Iterator[StoredMoves]:
    """Yield matching rows, skipping damaged ones. Pass them through `replayed` before display."""
    query = f"SELECT {', '.join(_COLUMNS)} FROM snapshots WHERE {where}"
    with closing(db.execute(query, values)) as rows:
        yield from usable(rows, _from_row)


def replayed(found: Iterable[StoredMoves], copy: Level | None = None) -> Iterator[StoredMoves]:
    """Yield the moves turned to fit `copy`, if given, skipping solutions that do not win."""
    for stored in found:
        kept = stored.turned_for(copy or stored.level)
        if kept.level.error:
            continue
        if not kept.solved or as_solution(kept.level.rows, kept.moves) == kept.moves:
            yield kept


def _identity(kept: StoredMoves) -> tuple[object, ...]:
    return kept.id, level_key(kept.level), len(kept.moves), kept.pushes


def _has_same_moves(new: StoredMoves, old: StoredMoves) -> bool:
    """Compare moves across copies of a level. Unfinished games must also have the same name."""
    is_named_alike = new.solved or _storable(new.name) == old.name
    return is_named_alike and turned_moves(old.moves, old.level, new.level) == new.moves


def _row(kept: StoredMoves, now: str) -> Row:
    level, origin = kept.level, kept.origin
    row: Row = {
        **kept._asdict(),
        **origin._asdict(),
        "id": None,
        "former_id": None,
        "level": level_key(level),
        "reverse": kept.reverse,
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
    """Replace characters that UTF-8 cannot encode, which a title from a file name may hold."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _from_row(row: Row) -> StoredMoves:
    level = Level(tuple(row["board"].split("\n")), title=row["title"], author=row["author"])
    require(row["level"] == level_key(level) and row["source"] in SOURCES)
    file = os.fsdecode(row["file"]) if row["file"] else None
    plain = ("moves", "source", "maker", "date", "name", "notes", "id", "former_id", "added")
    return StoredMoves(
        level,
        origin=Origin(row["collection"], file, row["place"]),
        solved=bool(row["solved"]),
        claimed=bool(row["claimed"]),
        **{name: row[name] for name in plain},
    )
