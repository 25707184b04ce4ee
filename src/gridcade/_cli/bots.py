"""What the commands that take a bot share: its options, its loading, and news of its faults."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from gridcade._cli.common import File, say
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, trn

BOT = File(lambda: ("easy", "medium", "hard", "perfect"))

move_limit_option = click.option(
    "--move-limit",
    type=click.IntRange(1, 3_600_000),
    metavar="MS",
    help="Your own bot loses the game if a move takes more milliseconds.",
)


@contextmanager
def loaded(names: Sequence[str], move_limit: int | None, quiet: bool = False) -> Iterator[None]:
    """A bot that cannot be loaded fails here. At the end, the bots' processes are stopped."""
    from gridcade.snake._facade import make_bot, stop_processes

    try:
        try:
            for name in names:
                make_bot(name, move_limit, quiet)
        except GridcadeError as error:
            show_tracebacks(getattr(error, "__notes__", ()))
            raise
        yield
    finally:
        stop_processes()


def show_tracebacks(tracebacks: Iterable[str]) -> None:
    for traceback in filter(None, tracebacks):
        say(*traceback.splitlines(), err=True)


def report_faults(bot: str, count: int, seed: int, error: str, traceback: str) -> None:
    """With the first of them in full."""
    line = trn(
        "{bot} lost {count} game by a fault of its own; {first}",
        "{bot} lost {count} games by a fault of its own; {first}",
        count,
        bot=bot,
        first=tr("with seed {seed}, {error}", seed=seed, error=error),
    )
    say(f"gridcade: {line}", err=True)
    show_tracebacks([traceback])
