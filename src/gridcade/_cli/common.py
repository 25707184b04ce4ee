"""What the commands share: file arguments, printing, and closing the store and the bots."""

from __future__ import annotations

import os
import re
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from gridcade._core.encoding import PLAINLY
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.language import tr, trn
from gridcade._core.text import printable

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from gridcade._store.store import Store
    from gridcade.sokoban import Collection


INTERRUPTED = 130  # The exit status after Ctrl-C.
_MOST_WARNINGS = 20
Command = TypeVar("Command", bound=Callable[..., Any])


encoding_option = click.option(
    "--encoding", metavar="NAME", help="The file's encoding, if the guess is wrong."
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Default: every core."
)


def stacked(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Combine click's decorators into one. The help lists their options in this order."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


class File(click.types.StringParamType):
    """An argument that is a path or one of a few names. It is only for tab completion."""

    def __init__(self, names: Callable[[], Iterable[str]] = tuple) -> None:
        self._names = names

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name) for name in self._names() if name.startswith(incomplete)]
        return names or [CompletionItem(incomplete, type="file")]


def check_output(output: str, force: bool) -> None:
    """Raise now if solutions cannot be written to `output`, and not after hours of work."""
    from gridcade._core.writing import check_may_write
    from gridcade.sokoban._facade import check_holds_solutions

    path = Path(output)
    check_holds_solutions(output)
    check_may_write(output, force)
    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise GridcadeError(tr("cannot write a file there"), output)


def parse_size(size: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*(-?[0-9]{1,9})\s*[xX×х]\s*(-?[0-9]{1,9})\s*", size)
    if not sides:
        raise GridcadeError(
            tr("--size must be a width and a height, such as 30x20, not {size}", size=quote(size))
        )
    return int(sides[1]), int(sides[2])


def read_levels(file: str | None, encoding: str | None) -> Collection:
    from gridcade.sokoban._facade import read_collection, warnings_of

    collection = read_collection(file, encoding)
    warn(warnings_of(collection))
    return collection


def warn(warnings: Sequence[GridcadeError]) -> None:
    for warning in warnings[:_MOST_WARNINGS]:
        note(warning)
    if more := len(warnings[_MOST_WARNINGS:]):
        note("..." + tr("; and {count} more", count=more))


def is_rewrite(source: str, target: str) -> bool:
    """Whether writing `target` destroys what was read from `source`."""
    from gridcade._core.writing import is_same_file

    if source == "-":
        with suppress(OSError, ValueError):
            return os.path.samestat(os.fstat(sys.stdin.fileno()), Path(target).stat())
    return is_same_file(source, target)


def wrote_levels(count: int, file: str) -> str:
    return trn("Wrote {count} level to {file}", "Wrote {count} levels to {file}", count, file=file)


def say(*lines: str, err: bool = False) -> None:
    """Print lines that may hold a user's text."""
    text = "\n".join(map(printable, lines))
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8"
    click.echo(text.encode(encoding, PLAINLY).decode(encoding), err=err)


def note(message: object) -> None:
    """Print a warning or an error on standard error, after the program's name."""
    say(f"gridcade: {message}", err=True)


def show_tracebacks(tracebacks: Iterable[str]) -> None:
    for traceback in filter(None, tracebacks):
        say(*traceback.splitlines(), err=True)


@contextmanager
def running_bots(
    names: Sequence[str] = (), move_limit: int | None = None, quiet: bool = True
) -> Iterator[None]:
    """Load these bots, so that a bad one fails at once. Stop all bots' processes at the end."""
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


def finish(store: Store, was_playing: bool = True) -> None:
    """Close the store, and print the notices that were not shown or may be worth copying."""
    from gridcade._core.hangup import on_hangup

    with on_hangup(lambda: None, signal.SIGINT):  # One more Ctrl-C must not lose the last changes.
        store.close()
    for notice in dict.fromkeys([*store.lasting_notices, *store.notices]):
        if was_playing or notice != store.failure_notice:
            with suppress(OSError):
                note(notice)


@contextmanager
def reporting(store: Store) -> Iterator[None]:
    """Use the store in a command with no screen, for which a failure of the store is an error."""
    store.wait_for_locks()
    try:
        yield
    finally:
        finish(store, was_playing=False)
        if store.failure:
            raise GridcadeError(store.failure)
