"""What the commands that take a bot share: its options, and its loading."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from gridcade._cli.common import File, say
from gridcade._core.errors import GridcadeError

BOT = File(lambda: ("easy", "medium", "hard", "perfect"))

move_limit_option = click.option(
    "--move-limit",
    type=click.IntRange(0, 3_600_000),
    metavar="MS",
    help="Your own bot loses the game if a move takes more milliseconds; 0 is no limit.",
)


@contextmanager
def stopping_bots() -> Iterator[None]:
    """A block at whose end the bots' processes are stopped."""
    from gridcade.snake._facade import stop_processes

    try:
        yield
    finally:
        stop_processes()


@contextmanager
def loaded(names: Sequence[str], move_limit: int | None, quiet: bool) -> Iterator[None]:
    """Like `stopping_bots`, but first load the bots, so that a bad one fails at once."""
    from gridcade.snake._facade import make_bot

    with stopping_bots():
        try:
            for name in names:
                make_bot(name, move_limit, quiet)
        except GridcadeError as error:
            show_tracebacks(getattr(error, "__notes__", ()))
            raise
        yield


def show_tracebacks(tracebacks: Iterable[str]) -> None:
    for traceback in filter(None, tracebacks):
        say(*traceback.splitlines(), err=True)
