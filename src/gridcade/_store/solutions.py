"""Each Sokoban level's best solution by moves, and its best by pushes."""

import sqlite3
from typing import NamedTuple

from gridcade._store.replays import SokobanReplay
from gridcade._store.saves import level_key
from gridcade._store.store import Store
from gridcade.sokoban import Level


class Solution(NamedTuple):
    id: int
    best_by: str
    replay: SokobanReplay


# The comparison is in the statement, so that a better solution from another copy is never lost.
# Nor is one that the player found alone, to one that the solver helped with.
_KEEP_IF_BETTER = """
    INSERT INTO solutions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (level, best_by) DO UPDATE SET
        first = excluded.first, second = excluded.second, player = excluded.player,
        date = excluded.date, assisted = excluded.assisted, moves = excluded.moves
    WHERE (excluded.assisted, excluded.first, excluded.second) < (assisted, first, second)
"""


def offer(store: Store, *replays: SokobanReplay) -> None:
    rows: list[tuple[object, ...]] = []
    for replay in replays:
        level, moves, pushes = replay.level, len(replay.moves), replay.pushes
        rest = level.title, str(level), replay.player, replay.date, replay.assisted, replay.moves
        key = level_key(level)
        rows += (key, "moves", moves, pushes, *rest), (key, "pushes", pushes, moves, *rest)
    store.write(f"solutions {id(rows)}", lambda db: db.executemany(_KEEP_IF_BETTER, rows))


def best_counts(store: Store, levels: list[Level]) -> dict[Level, tuple[int, int]]:
    """The fewest moves and the fewest pushes, for those of `levels` that are solved."""
    query = "SELECT first FROM solutions WHERE level = ? ORDER BY best_by"
    found = store.read(lambda db: [db.execute(query, [level_key(lv)]).fetchall() for lv in levels])
    pairs = zip(levels, found or [], strict=False)
    return {level: (rows[0][0], rows[-1][0]) for level, rows in pairs if rows}


def of_level(store: Store, level: Level) -> list[Solution]:
    """None yet, or the best by moves and then the best by pushes."""
    return _select(store, "WHERE level = ? ORDER BY best_by", level_key(level))


def recent(store: Store, most: int) -> list[Solution]:
    return _select(store, "ORDER BY date DESC LIMIT ?", most)


def by_id(store: Store, id: int) -> Solution | None:
    return next(iter(_select(store, "WHERE id = ?", id)), None)


def _select(store: Store, clause: str, value: object) -> list[Solution]:
    rows = store.read(
        lambda db: db.execute(f"SELECT * FROM solutions {clause}", [value]).fetchall()
    )
    return list(map(_solution, rows or []))


def _solution(row: sqlite3.Row) -> Solution:
    level = Level(row["board"].split("\n"), title=row["title"])
    replay = SokobanReplay(level, row["moves"], row["player"], row["date"], bool(row["assisted"]))
    return Solution(row["id"], row["best_by"], replay)
