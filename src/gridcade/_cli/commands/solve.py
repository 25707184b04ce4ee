"""`gridcade solve` and `optimize`, which find and shorten Sokoban solutions."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from gridcade._cli.common import File, encoding_option, jobs_option, note, reporting, say, stacked
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.language import tr, trn

if TYPE_CHECKING:
    from gridcade._cli.running.solver_batch import Batch
    from gridcade.sokoban import Level, Result
    from gridcade.sokoban._facade import Metric

_METRIC = click.Choice(["pushes", "moves"])


_batch_options = stacked(
    click.argument("file", type=File()),
    click.option("--level", "numbers", metavar="3,7-9", help="Counted from 1. Default: all."),
    click.option(
        "--time-limit", type=float, metavar="SECONDS", help="For each level. Default: 60."
    ),
    click.option("--memory-limit", type=float, metavar="MB", help="For each job. Default: 480."),
    jobs_option,
    click.option(
        "-o",
        "--output",
        type=File(),
        metavar="OUT.sok",
        help="Write the collection, with the solutions.",
    ),
    click.option("--force", is_flag=True, help="Overwrite OUT.sok if it is there."),
    click.option("--json", "as_json", is_flag=True, help="Print one object a level."),
    encoding_option,
)


@click.command(short_help="Solve the levels in a file.")
@_batch_options
@click.option("--optimal", type=_METRIC, help="Prove that no solution has fewer.")
@click.option(
    "--threads",
    type=click.IntRange(1, 64),
    default=1,
    metavar="N",
    help="For each level. Default: 1.",
)
def solve(optimal: Metric | None, threads: int, **options: Any) -> None:
    """Solve the levels of FILE, and print each result as it comes. Ctrl-C keeps those so far.

    \b
    Examples:
      gridcade solve my-levels.sok -o solved.sok
      gridcade solve my-levels.sok --level 3,7-9 --optimal pushes --json
      gridcade solve my-levels.sok --level 29 --threads 4
    """
    from gridcade import sokoban
    from gridcade._cli.running.solver_batch import Batch
    from gridcade._core.machine import cores

    if optimal and threads > 1:
        raise GridcadeError(tr("--optimal uses one thread, so leave --threads out"))
    options["jobs"] = options["jobs"] or max(1, cores() // threads)
    batch = Batch(**options)
    job = partial(sokoban.solve, optimal=optimal, threads=threads)
    batch.run(job, chosen_levels(batch.numbers, len(batch.levels)))


@click.command(short_help="Shorten the solutions stored in a file.")
@_batch_options
@click.option("--by", type=_METRIC, default="pushes", help="What counts first. Default: pushes.")
@click.option(
    "--store", is_flag=True, help="Start from your stored solutions too, and store the results."
)
@click.option("--mine", is_flag=True, help="With --store, start only from your own solutions.")
def optimize(by: Metric, store: bool, mine: bool, **options: Any) -> None:
    """Shorten the best solution that FILE has for each level, and print it. With -o, the shorter
    ones are written beside the old. A level takes its whole time limit, unless its solution is
    proved the shortest. Ctrl-C keeps the best so far. With --store, the solutions that you have
    played or imported count too, and each shorter one is stored beside the one that it came from.

    \b
    Examples:
      gridcade optimize solved.sok -o shorter.sok
      gridcade optimize solved.sok --by moves -o solved.sok --force
      gridcade optimize my-levels.sok --store --mine
    """
    from gridcade._cli.running.solver_batch import Batch

    if mine and not store:
        raise GridcadeError(tr("{option} goes only with {way}", option="--mine", way="--store"))
    batch = Batch(**options)
    numbers = chosen_levels(batch.numbers, len(batch.levels))
    if store:
        _shorten_stored(batch, numbers, by, mine)
    else:
        solutions = {number: batch.levels[number - 1].solutions for number in numbers}
        before = {n: min(each, key=partial(_cost, by)) for n, each in solutions.items() if each}
        if not before:
            cause = tr(
                "the file has no solution for these levels; "
                "gridcade solve -o finds some, and --store starts from your own"
            )
            raise GridcadeError(cause, batch.file)
        _shorten(batch, numbers, before, by)


def _shorten_stored(batch: Batch, numbers: list[int], by: Metric, only_mine: bool) -> None:
    """Shorten each level's best among the store's and the file's, and store what comes of it."""
    from gridcade._games.sokoban.records import level_solutions, snapshots
    from gridcade._shell.registry import new_context

    context, starts, stored = new_context(), dict[int, snapshots.StoredMoves](), list[int]()
    store, player, levels = context.store, context.settings.player, batch.levels
    path = None if batch.file == "-" else os.path.abspath(batch.file)  # noqa: PTH100 - links stay

    def keep(number: int, lurd: str) -> None:
        if shorter := starts[number].shortened_to(lurd, player):
            origin = snapshots.Origin(levels.title, path, number)
            snapshots.add(store, shorter._replace(origin=origin))
            stored.append(number)

    try:
        with reporting(store):
            store.check()
            known = snapshots.levels_with_rows(store, levels)
            for number in numbers:
                level = levels[number - 1]
                rows = snapshots.of_level(store, level) if number - 1 in known else []
                listed = level_solutions.joined(rows, level)
                if found := [k for k in listed if k.solved and (k.is_own(player) or not only_mine)]:
                    starts[number] = min(
                        found, key=lambda kept: (_cost(by, kept.moves), not kept.is_own(player))
                    )
            if not starts and only_mine:
                raise GridcadeError(tr("you have no solution of your own for these levels"))
            if not starts:
                cause = tr("neither the file nor your store has a solution for these levels")
                raise GridcadeError(cause, batch.file)
            _shorten(batch, numbers, {n: kept.moves for n, kept in starts.items()}, by, keep)
    except click.exceptions.Exit:  # The batch has ended, and the store has written everything.
        count = len(stored)
        line = trn("Stored {count} shorter solution.", "Stored {count} shorter solutions.", count)
        say(line, err=True)
        raise


def _shorten(
    batch: Batch,
    numbers: list[int],
    before: dict[int, str],
    by: Metric,
    keep: Callable[[int, str], None] | None = None,
) -> None:
    if skipped := len(numbers) - len(before):
        line = trn(
            "{count} level is left out, as it has no solution to shorten",
            "{count} levels are left out, as they have no solution to shorten",
            skipped,
        )
        note(line)
    batch.run(partial(_optimize, by=by), list(before), before, keep)


def _optimize(level: Level, by: Metric, **limits: Any) -> Result:
    from gridcade.sokoban import optimize

    return optimize(level, level.snapshots[0].moves, by=by, **limits)


def _cost(by: Metric, moves: str) -> tuple[int, int]:
    from gridcade.sokoban._facade import count_pushes

    pushes = count_pushes(moves)
    return (pushes, len(moves)) if by == "pushes" else (len(moves), pushes)


def chosen_levels(text: str | None, count: int) -> list[int]:
    """Parse a list such as 3,7-9 into level numbers, each once. None means all levels."""
    from gridcade._core.options import check_level_number

    if text is None:
        return list(range(1, count + 1))
    numbers: list[int] = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,12})\s*(?:-\s*([0-9]{1,12})\s*)?", part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise GridcadeError(
                tr("--level takes a list such as 3,7-9, not {text}", text=quote(text))
            )
        first, last = int(match[1]), int(match[2] or match[1])
        check_level_number(last if first else 0, count)
        numbers += range(first, last + 1)
    return list(dict.fromkeys(numbers))
