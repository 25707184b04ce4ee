"""A player's solutions, to and from SOK. Both return a line that says what was done."""

import os
import sqlite3
from collections.abc import Iterator

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph
from gridcade._games.sokoban import snapshots, solutions
from gridcade._games.sokoban.snapshots import ASSISTED, ASSISTED_NOTE, IMPORTED, Origin, StoredMoves
from gridcade._ui.context import Context
from gridcade.sokoban import Collection, Level, Snapshot, save_collection
from gridcade.sokoban._facade import (
    Line,
    as_solution,
    check_holds_solutions,
    join,
    read_collection,
    solution_snapshot,
    take_value,
    value_of,
    warnings_of,
)


def export_solutions(context: Context, file: str) -> str:
    if os.path.lexists(file):
        raise GridcadeError(tr("the file is there already; choose another name"), file)
    check_holds_solutions(file)
    player = context.settings.player
    context.store.check()
    levels = tuple(map(_level_with, solutions.to_export(context.store, player)))
    if not levels:
        raise GridcadeError(context.store.failure or tr("there are no solutions to export yet"))
    save_collection(Collection(levels, title=tr("Solutions of {player}", player=player)), file)
    return trn(
        "Wrote the solutions of {count} level to {file}",
        "Wrote the solutions of {count} levels to {file}",
        len(levels),
        file=file,
    )


def import_solutions(context: Context, file: str, encoding: str | None = None) -> str:
    levels = read_collection(file, encoding)
    context.warn(warnings_of(levels))
    path = None if file == "-" else os.path.abspath(file)  # noqa: PTH100 - links stay as they are
    found: list[StoredMoves] = []
    for place, level in enumerate(levels, 1):
        found += _solutions_in(level, Origin(levels.title, path, place))

    def insert(db: sqlite3.Connection) -> int:
        return snapshots.insert(db, *found)

    context.store.check()
    added = context.store.write_now(insert)
    return paragraph(
        trn(
            "Read the solutions of {count} level.",
            "Read the solutions of {count} levels.",
            len({kept.origin.place for kept in found}),
        ),
        trn("{count} solution was new.", "{count} solutions were new.", added),
    )


def _level_with(chosen: list[StoredMoves]) -> Level:
    level, moves = chosen[0].level, tuple(map(_snapshot, chosen))
    return Level(level.rows, title=level.title, author=level.author, snapshots=moves)


def _snapshot(kept: StoredMoves) -> Snapshot:
    notes = []
    if kept.maker:
        notes.append(f"Solver: {kept.maker}")
    if kept.date:
        notes.append(f"Date: {kept.date}")
    if kept.source == ASSISTED:
        notes.append(ASSISTED_NOTE)
    if kept.notes:
        notes.append(kept.notes)
    snapshot = solution_snapshot(kept.moves, "\n".join(notes))
    return snapshot._replace(title=kept.name or snapshot.title)


def _solutions_in(level: Level, origin: Origin) -> Iterator[StoredMoves]:
    if not level.snapshots or level.error:
        return
    level_solver = value_of(level.notes.split("\n"), "solver")
    for snapshot in level.snapshots:
        if moves := as_solution(level.rows, snapshot.moves):
            # These two lines are taken out of the notes, as an export writes them afresh.
            texts = snapshot.notes.split("\n")
            notes = [Line(*pair) for pair in enumerate(texts)]
            take_value(notes, "solver")
            take_value(notes, "date")
            makers = (value_of(texts, key) for key in ("solver", "player", "author"))
            maker, date = next(filter(None, makers), level_solver), value_of(texts, "date")
            name, rest = snapshot.title, join(notes)
            yield StoredMoves(
                level, moves, IMPORTED, maker or None, date or None, name, rest, origin
            )
