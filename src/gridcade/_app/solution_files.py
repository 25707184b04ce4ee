"""A player's solutions, to and from SOK. Both return a line that says what was done."""

import os

from gridcade._app.context import Context
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, trn
from gridcade._store import solutions
from gridcade._store.replays import SokobanReplay, timestamp
from gridcade.sokoban import Collection, Level, Snapshot, load_collection, save_collection
from gridcade.sokoban._formats import check_holds_solutions
from gridcade.sokoban._level import solution_snapshot


def export_solutions(context: Context, file: str) -> str:
    if os.path.lexists(file):
        raise GridcadeError(tr("the file is there already; choose another name"), file)
    check_holds_solutions(file)
    solved: dict[Level, dict[str, Snapshot]] = {}
    for _, _, best in reversed(solutions.recent(context.store, -1)):
        notes = f"Solver: {best.player}\nDate: {best.date}"
        solved.setdefault(best.level, {})[best.moves] = solution_snapshot(best.moves, notes)
    if not solved:
        raise GridcadeError(context.store.failure or tr("there are no solutions to export yet"))
    levels = (Level(k.rows, title=k.title, snapshots=tuple(v.values())) for k, v in solved.items())
    save_collection(
        Collection(
            tuple(levels), title=tr("Solutions of {player}", player=context.settings.player)
        ),
        file,
    )
    return trn(
        "Wrote the solutions of {count} level to {file}",
        "Wrote the solutions of {count} levels to {file}",
        len(solved),
        file=file,
    )


def import_solutions(context: Context, file: str, encoding: str | None = None) -> str:
    player, now = context.settings.player, timestamp()
    solved = [level for level in load_collection(file, encoding=encoding) if level.solutions]
    found = (
        SokobanReplay(level, moves, player, now) for level in solved for moves in level.solutions
    )
    solutions.offer(context.store, *found)
    context.store.writer.flush(timeout=60)
    if context.store.failure:
        raise GridcadeError(context.store.failure)
    return trn(
        "Read the solutions of {count} level, and kept the best of theirs and yours.",
        "Read the solutions of {count} levels, and kept the best of theirs and yours.",
        len(solved),
    )
