"""A player's solutions and snapshots, to and from SOK."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph
from gridcade._games.sokoban import level_list, snapshots, solutions
from gridcade._games.sokoban.snapshots import ASSISTED, ASSISTED_NOTE, IMPORTED, Origin, StoredMoves
from gridcade._ui.context import Context
from gridcade.sokoban import Collection, Level, Snapshot, save_collection
from gridcade.sokoban._facade import (
    can_stand_alone,
    check_holds_solutions,
    read_collection,
    solution_snapshot,
    value_of,
    warnings_of,
)

# A level's note in an export of many collections. A plain "Collection:" would be the whole file's.
_FROM = "From collection"


def export_solutions(
    context: Context,
    file: str,
    only: Collection | None = None,
    everything: bool = False,
    only_mine: bool = False,
) -> str:
    """The best of each level, or `everything`. Returns a line that says what was done."""
    check_holds_solutions(file)
    store, player = context.store, context.settings.player
    store.check()
    chosen = (
        _by_level(snapshots.of_all_levels(store))
        if everything
        else solutions.to_export(store, player)
    )
    if only_mine:
        mine = (
            kept
            for each in chosen
            for kept in each
            if kept.source != IMPORTED or kept.maker == player
        )
        chosen = _by_level(mine)
    if only is None:
        levels = [_with_its_collection(each) for each in chosen]
        title, author = tr("Solutions of {player}", player=player), ""
    else:
        of_level = {each[0].level: each for each in chosen}
        levels = [_level_with(level, of_level[level]) for level in only if level in of_level]
        title, author = only.title, only.author
    if not levels:
        raise GridcadeError(store.failure or tr("there are no solutions to export yet"))
    save_collection(Collection(tuple(levels), title=title, author=author), file)
    return trn(
        "Wrote the solutions of {count} level to {file}",
        "Wrote the solutions of {count} levels to {file}",
        len(levels),
        file=file,
    )


class Import:
    """What a file holds. `describe` says what it would add, and `keep` adds it."""

    def __init__(self, context: Context, file: str, encoding: str | None = None) -> None:
        levels = read_collection(file, encoding)
        context.warn(warnings_of(levels))
        path = None if file == "-" else os.path.abspath(file)  # noqa: PTH100 - links stay as they are
        self._store = context.store
        self._solutions: list[StoredMoves] = []
        self._saved_games: list[StoredMoves] = []
        for place, level in enumerate(levels, 1):
            collection = value_of(level.notes.split("\n"), _FROM.lower()) or levels.title
            for kept in level_list.in_file(level, IMPORTED, Origin(collection, path, place)):
                (self._solutions if kept.solved else self._saved_games).append(kept)
        self._store.check()

    def describe(self) -> str | None:
        """None if nothing is new."""

        def try_it(db: sqlite3.Connection) -> tuple[int, int]:
            db.execute("SAVEPOINT trial")
            added = self._insert(db)
            db.execute("ROLLBACK TO trial")
            return added

        solved, saved = self._store.write_now(try_it)
        if not solved and not saved:
            return None
        return tr(
            "This would add {solutions} and {saved_games}. Nothing of yours is replaced.",
            solutions=trn("{count} solution", "{count} solutions", solved),
            saved_games=trn("{count} saved game", "{count} saved games", saved),
        )

    def keep(self) -> str:
        solved, saved = self._store.write_now(self._insert)
        of_games = trn("{count} saved game was new.", "{count} saved games were new.", saved)
        return paragraph(
            trn(
                "Read the solutions of {count} level.",
                "Read the solutions of {count} levels.",
                len({kept.origin.place for kept in self._solutions}),
            ),
            trn("{count} solution was new.", "{count} solutions were new.", solved),
            of_games if self._saved_games else "",
        )

    def _insert(self, db: sqlite3.Connection) -> tuple[int, int]:
        return snapshots.insert(db, *self._solutions), snapshots.insert(db, *self._saved_games)


def _by_level(stored: Iterable[StoredMoves]) -> list[list[StoredMoves]]:
    levels = defaultdict(list)
    for kept in stored:
        levels[kept.level].append(kept)
    return list(levels.values())


def _with_its_collection(chosen: list[StoredMoves]) -> Level:
    name = " ".join(chosen[0].origin.collection.split())
    return _level_with(chosen[0].level, chosen, f"{_FROM}: {name}" if name else "")


def _level_with(level: Level, chosen: list[StoredMoves], notes: str = "") -> Level:
    moves = tuple(map(_snapshot, chosen))
    return Level(level.rows, title=level.title, author=level.author, notes=notes, snapshots=moves)


def _snapshot(kept: StoredMoves) -> Snapshot:
    notes, title = [], kept.name
    if title and not can_stand_alone(title):
        notes.append(f"{level_list.NAME_KEY}: {title}")
        title = ""
    if kept.maker:
        notes.append(f"Solver: {kept.maker}")
    if kept.date:
        notes.append(f"Date: {kept.date}")
    if kept.source == ASSISTED:
        notes.append(ASSISTED_NOTE)
    if kept.notes:
        notes.append(kept.notes)
    if not kept.solved:
        return Snapshot(kept.moves, title, "\n".join(notes))
    snapshot = solution_snapshot(kept.moves, "\n".join(notes))
    return snapshot._replace(title=title or snapshot.title)
