"""Which of a Sokoban level's solutions are its best.

A level has a best by moves and a best by pushes, which may be one solution. They are the best of
all that are kept, whoever made them and however, so that adding a solution never makes them worse.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from gridcade._games.sokoban.records import snapshots
from gridcade._games.sokoban.records.replays import SokobanReplay
from gridcade._games.sokoban.records.snapshots import (
    ASSISTED,
    IMPORTED,
    PLAYED,
    Origin,
    StoredMoves,
)
from gridcade._store.store import Store
from gridcade.sokoban import Level
from gridcade.sokoban._facade import level_key

_NOWHERE = Origin()
_Filter = Callable[[StoredMoves], bool]


class Counts(NamedTuple):
    """The length of one solution."""

    moves: int
    pushes: int

    def __str__(self) -> str:
        return f"{self.moves}/{self.pushes}"


class Solution(NamedTuple):
    """A level's best solution by moves or by pushes, with its id in the score list."""

    id: int
    best_by: str
    replay: SokobanReplay
    kept: StoredMoves


def offer(store: Store, replay: SokobanReplay, origin: Origin = _NOWHERE) -> StoredMoves:
    """Store a game that the player has just won."""
    source = ASSISTED if replay.assisted else PLAYED
    maker, date = replay.player or None, replay.date or None
    kept = StoredMoves(replay.level, replay.moves, source, maker, date, origin=origin)
    snapshots.add(store, kept)
    return kept


def best_among(solved: Iterable[StoredMoves]) -> list[Counts]:
    """Return the counts of the best solution by moves, then of the best by pushes if different."""
    counts = [Counts(len(kept.moves), kept.pushes) for kept in solved]
    if not counts:
        return []
    return list(dict.fromkeys([min(counts), min(counts, key=lambda pair: pair[::-1])]))


def of_level(store: Store, level: Level, wanted: _Filter | None = None) -> list[Solution]:
    """Return the best solutions by moves and by pushes, among those `wanted`. [] if unsolved."""
    return store.read(lambda db: _best(db, level_key(level), level, wanted)) or []


def best_counts(store: Store, levels: list[Level]) -> dict[Level, list[Counts]]:
    """Return the best solutions' counts for each of `levels` that is solved."""

    def find(db: sqlite3.Connection) -> dict[Level, list[Counts]]:
        found = ((level, _best(db, level_key(level), level)) for level in levels)
        return {level: best_among(each.kept for each in best) for level, best in found if best}

    return store.read(find) or {}


def recent(store: Store, most: int) -> list[Solution]:
    """Return each level's best solutions, with the player's best unaided ones if they differ.

    The latest levels come first. A `most` of -1 gives all.
    """

    def each_best(db: sqlite3.Connection) -> Iterator[Solution]:
        for key in _solved_levels(db):
            best = _best(db, key)
            is_own = all(each.kept.is_unaided() for each in best)
            own = [] if is_own else _best(db, key, wanted=StoredMoves.is_unaided)
            yield from sorted(dict.fromkeys(best + own), key=lambda each: each.best_by)

    return store.read(lambda db: list(islice(each_best(db), None if most < 0 else most))) or []


def to_export(store: Store, player: str, only_mine: bool) -> list[StoredMoves]:
    """Return for each level the player's best unaided, their best, and the best by anyone."""
    groups: list[_Filter | None] = [
        lambda kept: kept.is_unaided(player),
        lambda kept: kept.is_own(player),
        *([] if only_mine else [None]),
    ]

    def find(db: sqlite3.Connection) -> list[StoredMoves]:
        chosen: dict[int, StoredMoves] = {}
        for key in reversed(list(_solved_levels(db))):
            for wanted in groups:
                chosen |= {each.kept.id: each.kept for each in _best(db, key, wanted=wanted)}
        return list(chosen.values())

    return store.read(find) or []


def by_id(store: Store, id: int) -> StoredMoves | None:
    def find(db: sqlite3.Connection) -> StoredMoves | None:
        found = snapshots.select(db, "(id = ? OR former_id = ?) AND +solved = 1", [id, id])
        return next(snapshots.replayed(found), None)

    return store.read(find)


def _best(
    db: sqlite3.Connection, key: str, copy: Level | None = None, wanted: _Filter | None = None
) -> list[Solution]:
    """Find the best by moves and by pushes. A tie goes to the player's own, then to the oldest."""

    def first(test: str, *values: object) -> StoredMoves | None:
        where = f"level = ? AND solved = 1 {test}, source != '{PLAYED}', NOT claimed, id"
        found = filter(wanted, snapshots.select(db, where, [key, *values]))
        return next(snapshots.replayed(found, copy), None)

    if (by_moves := first("ORDER BY move_count, push_count")) is None:
        return []
    by_pushes = first("AND push_count < ? ORDER BY push_count, move_count", by_moves.pushes)
    by_pushes = by_pushes or by_moves
    return [
        Solution(by_moves.former_id or by_moves.id, "moves", by_moves.replay, by_moves),
        Solution(by_pushes.id, "pushes", by_pushes.replay, by_pushes),
    ]


def _solved_levels(db: sqlite3.Connection) -> Iterator[str]:
    """Yield the keys of solved levels, latest first, with played ones before imported ones."""
    seen = set()
    for test in ("!=", "="):
        query = (
            "SELECT level FROM snapshots INDEXED BY snapshots_by_time"
            f" WHERE solved = 1 AND source {test} ? ORDER BY added DESC, id DESC"
        )
        with closing(db.execute(query, [IMPORTED])) as rows:
            for (key,) in rows:
                if key not in seen:
                    seen.add(key)
                    yield key
