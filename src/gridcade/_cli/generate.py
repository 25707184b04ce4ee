"""gridcade generate"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import count, islice
from typing import TYPE_CHECKING

import click

from gridcade._cli.common import INTERRUPTED, File, check_output, parse_size, say, wrote_levels
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

if TYPE_CHECKING:
    from gridcade.sokoban import Level
    from gridcade.sokoban._generator.order import Order


@click.command(short_help="Make new Sokoban levels, each with a solution.")
@click.option("--count", type=click.IntRange(1, 10**6), default=1, metavar="N", help="Default: 1.")
@click.option("--size", default="10x10", metavar="WxH", help="With the walls. Default: 10x10.")
@click.option("--boxes", type=int, default=4, metavar="N", help="Default: 4.")
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "medium", "hard"]),
    default="medium",
    help="Default: medium.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same levels.")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="Default: every core.")
@click.option("-o", "--output", type=File(), metavar="OUT.sok", help="Default: standard output.")
@click.option("--force", is_flag=True, help="Overwrite OUT.sok if it is there.")
def generate(
    count: int,
    size: str,
    boxes: int,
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
    """
    from gridcade._cli.workers import cores, progress_bar, stopping_on_signals, warn_if_slow
    from gridcade._core.rng import fresh_seed
    from gridcade.sokoban import Collection, save_collection
    from gridcade.sokoban._formats.sok_writer import write_sok
    from gridcade.sokoban._generator.order import Order

    order = Order(*parse_size(size), boxes, difficulty, fresh_seed() if seed is None else seed)
    if output is not None:
        check_output(output, force)
    warn_if_slow()
    levels: list[Level] = []
    status, failure = 0, None
    try:
        with stopping_on_signals(), progress_bar(count) as bar:
            for level in _levels(order, count, min(jobs or cores(), count)):
                levels.append(level)
                bar.report(None)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except GridcadeError as error:
        failure = error
    how = f"--size {order.width}x{order.height} --boxes {boxes} --difficulty {difficulty}"
    notes = f"Command: gridcade generate --count {count} {how} --seed {order.seed}"
    made = Collection(tuple(levels), title="Generated", author="gridcade", notes=notes)
    if levels and output is not None:
        save_collection(made, output)
        say(wrote_levels(len(made), output), err=True)
    elif levels:
        sys.stdout.write(write_sok(made))
    if failure:
        cause = tr("stopped after {made} of {count}: {cause}") if levels else "{cause}"
        raise GridcadeError(cause.format(made=len(levels), count=count, cause=failure.cause))
    click.get_current_context().exit(status)


def _levels(order: Order, wanted: int, jobs: int) -> Iterator[Level]:
    from gridcade._cli.workers import in_order, workers
    from gridcade.sokoban._generator.order import distinct

    with workers(jobs) as pool:
        attempts = in_order(pool, order.attempt, count(), 4 * jobs)
        yield from islice(distinct(order, attempts), wanted)
