"""Which of a Sokoban level's solutions are its best."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from gridcade._games.sokoban import snapshots
from gridcade._games.sokoban.replays import SokobanReplay
from gridcade._games.sokoban.saves import level_key
from gridcade._games.sokoban.snapshots import (
    ASSISTED,
    IMPORTED,
    PLAYED,
    SOURCES,
    Origin,
    StoredMoves,
)
from gridcade._store.store import Store
from gridcade.sokoban import Level

_ORDERS = {"moves": "move_count, push_count", "pushes": "push_count, move_count"}
_NOWHERE = Origin()


class Solution(NamedTuple):
    id: int
    best_by: str
    replay: SokobanReplay
    kept: StoredMoves


def offer(store: Store, *replays: SokobanReplay, origin: Origin = _NOWHERE) -> None:
    """Keep games that were won here."""
    new = []
    for replay in replays:
        source = ASSISTED if replay.assisted else PLAYED
        maker, date = replay.player or None, replay.date or None
        new.append(StoredMoves(replay.level, replay.moves, source, maker, date, origin=origin))
    snapshots.add(store, *new)


def of_level(store: Store, level: Level) -> list[Solution]:
    """None yet, or the best by moves and then the best by pushes.

    They are of those played without help if there are any, else of those played, else imported.
    """

    def find(db: sqlite3.Connection) -> list[Solution]:
        key = level_key(level)
        return [each for by in _ORDERS for each in _best_of_each_source(db, key, by)[:1]]

    return store.read(find) or []


def best_counts(store: Store, levels: list[Level]) -> dict[Level, tuple[int, int]]:
    """The moves and pushes that `of_level` would give, for those of `levels` that are solved."""
    query = f"SELECT {_fewest('move_count')}, {_fewest('push_count')}"

    def find(db: sqlite3.Connection) -> dict[Level, tuple[int, int]]:
        counts = {}
        for level in levels:
            moves, pushes = db.execute(query, {"level": level_key(level)}).fetchone()
            if moves is not None:
                counts[level] = moves, pushes
        return counts

    return store.read(find) or {}


def solved_among(store: Store, levels: Sequence[Level]) -> set[int]:
    """The indexes of those that have a solution in the store."""
    query = "SELECT DISTINCT level FROM snapshots INDEXED BY snapshots_by_moves WHERE solved = 1"
    keys = store.read(lambda db: {key for (key,) in db.execute(query)})
    if not keys:
        return set()
    return {index for index, level in enumerate(levels) if level_key(level) in keys}


def recent(store: Store, most: int, replayed: bool = False) -> list[Solution]:
    """Each level's best as `of_level` has them, and any imported that beat those. -1 gives all."""

    def find(db: sqlite3.Connection) -> list[Solution]:
        found: list[Solution] = []
        for key in _solved_levels(db, most):
            if 0 <= most <= len(found):
                break
            for by in _ORDERS:
                best = _best_of_each_source(db, key, by, replayed)
                found += best[:1]
                if best and _cost(best[-1]) < _cost(best[0]) and best[-1].kept.source == IMPORTED:
                    found.append(best[-1])
        return found if most < 0 else found[:most]

    return store.read(find) or []


def to_export(store: Store, player: str) -> list[list[StoredMoves]]:
    """For each level, by moves and by pushes: the player's own best, and the best of all.

    The player's own may have come in from another machine, so imports under their name count.
    """

    def find(db: sqlite3.Connection) -> list[list[StoredMoves]]:
        levels = []
        for key in reversed(_solved_levels(db, -1)):
            chosen: list[Solution] = []
            for by in _ORDERS:
                best = _best_of_each_source(db, key, by, replayed=True)
                own = best[:1] + _best(db, key, by, IMPORTED, replayed=True, maker=player)
                played = [each for each in own if each.kept.source != IMPORTED]
                for group in (played, [each for each in own if each.kept.maker == player], best):
                    chosen += sorted(group, key=_cost)[:1]
            distinct: dict[tuple[str, str | None], StoredMoves] = {}
            for each in chosen:
                distinct.setdefault((each.kept.moves, each.kept.maker), each.kept)
            if distinct:
                levels.append(list(distinct.values()))
        return levels

    return store.read(find) or []


def by_id(store: Store, id: int) -> StoredMoves | None:
    def find(db: sqlite3.Connection) -> list[StoredMoves]:
        where = "(id = ? OR former_id = ?) AND +solved = 1 ORDER BY id"
        return snapshots.select(db, where, [id, id], replayed=True)

    return next(iter(store.read(find) or []), None)


def _cost(solution: Solution) -> tuple[int, int]:
    moves, pushes = len(solution.kept.moves), solution.kept.pushes
    return (moves, pushes) if solution.best_by == "moves" else (pushes, moves)


def _fewest(column: str) -> str:
    """One look into an index for each source, however many solutions the level has."""
    choices = (
        f"(SELECT min({column}) FROM snapshots"
        f" WHERE level = :level AND solved = 1 AND source = '{source}')"
        for source in SOURCES
    )
    return f"coalesce({', '.join(choices)})"


def _best_of_each_source(
    db: sqlite3.Connection, key: str, by: str, replayed: bool = False
) -> list[Solution]:
    return [each for source in SOURCES for each in _best(db, key, by, source, replayed)]


def _best(
    db: sqlite3.Connection, key: str, by: str, source: str, replayed: bool, maker: str | None = None
) -> list[Solution]:
    """One or none. Of equals, the first to be kept."""
    where = (
        "level = ? AND solved = 1 AND source = ? AND (? IS NULL OR maker = ?)"
        f" ORDER BY {_ORDERS[by]}, id"
    )
    found = []
    for kept in snapshots.select(db, where, [key, source, maker, maker], replayed, most=1):
        id = kept.former_id if by == "moves" and kept.former_id else kept.id
        found.append(Solution(id, by, kept.replay, kept))
    return found


def _solved_levels(db: sqlite3.Connection, most: int) -> list[str]:
    """The latest first, but all that were played before those that a large import brought."""
    keys: dict[str, None] = {}
    for test in ("!=", "="):
        query = (
            "SELECT level FROM snapshots INDEXED BY snapshots_by_time"
            f" WHERE solved = 1 AND source {test} ? ORDER BY added DESC, id DESC"
        )
        with closing(db.execute(query, [IMPORTED])) as rows:
            for (key,) in rows:
                if len(keys) == most:
                    return list(keys)
                keys[key] = None
    return list(keys)
