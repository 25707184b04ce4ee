"""`gridcade generate`, which makes new Sokoban levels."""

from __future__ import annotations

import dataclasses
import itertools
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING

import click

from gridcade._cli.common import File, check_output, jobs_option, parse_size, say, wrote_levels
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

if TYPE_CHECKING:
    from gridcade.sokoban import Collection, Level


@click.command(short_help="Make new Sokoban levels, each with a solution.")
@click.option("--count", type=click.IntRange(1, 10**6), default=1, metavar="N", help="Default: 1.")
@click.option(
    "--style",
    type=click.Choice(["compact", "warehouse"]),
    default="compact",
    help="A warehouse has several rooms and 10 to 24 boxes. Default: compact.",
)
@click.option(
    "--size", metavar="WxH", help="With the walls. Default: 10x10, or 24x16 for a warehouse."
)
@click.option("--boxes", type=int, metavar="N", help="Default: 4, or 12 for a warehouse.")
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "medium", "hard"]),
    default="medium",
    help="Default: medium.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same levels.")
@jobs_option
@click.option("-o", "--output", type=File(), metavar="OUT.sok", help="Default: standard output.")
@click.option("--force", is_flag=True, help="Overwrite OUT.sok if it is there.")
def generate(
    count: int,
    style: str,
    size: str | None,
    boxes: int | None,
    difficulty: str,
    seed: int | None,
    jobs: int | None,
    output: str | None,
    force: bool,
) -> None:
    """Make Sokoban levels, as SOK with their solutions. Ctrl-C keeps those so far.

    \b
    Examples:
      gridcade generate --count 20 --difficulty hard -o hard.sok
      gridcade generate --size 8x8 --boxes 3 --seed 7 | gridcade sokoban -
      gridcade generate --style warehouse --boxes 16 -o big.sok
    """
    from gridcade._cli.running.autosave import Autosave
    from gridcade._cli.running.signals import StopSignals
    from gridcade._cli.running.workers import progress_bar, warn_if_slow, workers
    from gridcade._core.machine import cores, in_order
    from gridcade.sokoban import Collection
    from gridcade.sokoban._facade import LevelRequest, distinct

    width, height = (None, None) if size is None else parse_size(size)
    request = LevelRequest.of_style(style, width, height, boxes, difficulty, seed)
    if output is not None:
        check_output(output, force)
    warn_if_slow()
    shape = f"{request.width}x{request.height}"
    how = f"--size {shape} --boxes {request.boxes} --difficulty {difficulty}"
    if style != "compact":
        how = f"--style {style} {how}"
    notes = f"Command: gridcade generate --count {count} {how} --seed {request.seed}"
    out = _Output(Collection((), title="Generated", author="gridcade", notes=notes), output, force)
    jobs, failure = min(jobs or cores(), count), None
    with StopSignals() as stops, Autosave(output, out.add) if output else nullcontext() as autosave:
        try:
            with (
                stops.work(),
                progress_bar(count, is_shown=bool(output) or not sys.stdout.isatty()) as advance,
                workers(jobs) as pool,
            ):
                attempts = in_order(pool, request.attempt, itertools.count(), 4 * jobs)
                for level in itertools.islice(distinct(request, attempts), count):
                    if autosave:
                        autosave.add(level)
                    else:
                        out.add([level])
                    advance(None)
        except GridcadeError as error:
            failure = error
    if out.count and output:
        say(wrote_levels(out.count, output), err=True)
    if failure and out.count:
        cause = tr(
            "stopped after {made} of {count}: {cause}",
            made=out.count,
            count=count,
            cause=failure.cause,
        )
        raise GridcadeError(cause)
    if failure:
        raise failure
    stops.exit()


class _Output:
    """Writes levels to a file or to standard output, starting only when the first comes."""

    def __init__(self, header: Collection, file: str | None, force: bool) -> None:
        self.count = 0
        self._header, self._file, self._force = header, file, force

    def add(self, levels: Sequence[Level]) -> None:
        from gridcade._core.writing import write_file
        from gridcade.sokoban._facade import MAX_BYTES, SokWriter, append_levels, converted

        if self._file is None:
            writer = SokWriter()
            header = "" if self.count else writer.header(self._header)
            print(header, *map(writer.level, levels), sep="", end="", flush=True)
        elif self.count:
            append_levels(self._file, levels)
        else:
            first = converted(dataclasses.replace(self._header, levels=tuple(levels)), self._file)
            write_file(self._file, first.data, MAX_BYTES, replace=self._force)
        self.count += len(levels)
