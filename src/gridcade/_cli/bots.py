"""What the commands that take a bot share: its options, its loading, its faults and its replays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from gridcade._cli.common import File, say
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, trn

if TYPE_CHECKING:
    from gridcade.snake._facade import Contest, Variant

BOT = File(lambda: ("easy", "medium", "hard", "perfect"))

force_option = click.option(
    "--force", is_flag=True, help="With --replays: overwrite replays of the same name."
)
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


def tell_if_used(folder: Path | None, force: bool) -> None:
    """Says once, before the games, why new replays may not get their usual names."""
    if folder and not force and any([*folder.glob("*.replay"), *folder.glob("*/*.replay")]):
        line = tr(
            "the replays in {folder} are kept, and a new one whose name is taken gets a number "
            "after it; --force replaces them",
            folder=folder,
        )
        say(f"gridcade: {line}", err=True)


def write_replay(
    variant: Variant, names: Sequence[str], contest: Contest, folder: Path, stem: str, force: bool
) -> None:
    from gridcade._core.writing import write_file, write_under_free_name
    from gridcade._games.snake.match_replays import replay_of
    from gridcade._games.snake.seats import Seats
    from gridcade._store.replay_file import SUFFIX, replay_bytes

    with suppress(OSError):  # Saving then fails too, and says why.
        folder.mkdir(parents=True, exist_ok=True)
    replay = replay_of(contest, variant, Seats(0, tuple(names)), variant.rules.speed)
    path, data = folder / f"{stem}{SUFFIX}", replay_bytes(replay)
    if force:
        write_file(path, data, replace=True)
    else:
        write_under_free_name(path, data)


def show_tracebacks(tracebacks: Iterable[str]) -> None:
    for traceback in filter(None, tracebacks):
        say(*traceback.splitlines(), err=True)


class Fault(NamedTuple):
    """A bot's own, and the game that it came in."""

    seed: int
    bots: Sequence[str]  # By seat.
    step: int
    error: str
    traceback: str


def report_faults(bot: str, count: int, first: Fault) -> None:
    """With the first of them in full, and the words that make simulate play it again."""
    line = trn(
        "{bot} lost {count} game by a fault of its own; {first}",
        "{bot} lost {count} games by a fault of its own; {first}",
        count,
        bot=bot,
        first=tr("with seed {seed}, {error}", seed=first.seed, error=first.error),
    )
    say(f"gridcade: {line}", err=True)
    show_tracebacks([first.traceback])
    options = " ".join([f"--seed {first.seed}", *(f"--bot {name}" for name in first.bots)])
    line = tr(
        "that was at step {step} of the game with {options}", step=first.step, options=options
    )
    say(f"gridcade: {line}", err=True)
