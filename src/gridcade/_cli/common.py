"""What the commands have in common."""

from __future__ import annotations

import gc
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from gridcade._core.colours import use_theme
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.language import tr, trn
from gridcade._core.palettes import PALETTES
from gridcade._core.text import printable

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from gridcade._app.app import App
    from gridcade._app.context import Context
    from gridcade._app.screen import Screen

INTERRUPTED = 130
Command = TypeVar("Command", bound=Callable[..., Any])


encoding_option = click.option(
    "--encoding", metavar="NAME", help="The file's encoding, if the guess is wrong."
)


class File(click.types.StringParamType):
    """A path, or one of a few names. This only helps the shell: each reader has its own errors."""

    def __init__(self, names: Callable[[], Iterable[str]] = tuple) -> None:
        self._names = names

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name) for name in self._names() if name.startswith(incomplete)]
        return names or [CompletionItem(incomplete, type="file")]


def front_end_options(command: Command) -> Command:
    themes = click.Choice(list(PALETTES))
    theme = _shared("--theme", type=themes, help="The colours; ascii is for plain terminals.")
    window = _shared("--window/--terminal", help="Where to play, whatever the settings say.")
    motion = _shared("--reduced-motion", is_flag=True, help="No gliding, shaking or sparks.")
    return window(theme(motion(command)))


def turn_based_option(command: Command) -> Command:
    return _shared("--turn-based", is_flag=True, help="Each key is one move.")(command)


def _shared(name: str, **details: Any) -> Callable[[Command], Command]:
    """An option that works before a command or after it, by way of the `meta` that they share."""

    def remember(context: click.Context, option: click.Parameter, value: object) -> None:
        if value is not None:
            context.meta[name] = value

    return click.option(name, default=None, expose_value=False, callback=remember, **details)


def play(first_screen: Callable[[Context], Screen]) -> None:
    from gridcade._app.app import App
    from gridcade._app.context import Context

    command = click.get_current_context()
    context = Context()
    for name in ("theme", "reduced_motion", "turn_based"):
        if value := command.meta.get(f"--{name.replace('_', '-')}"):
            setattr(context.settings, name, value)
    use_theme(context.settings.theme)
    try:
        status = _run(App(first_screen(context)), command.meta.get("--window/--terminal"))
    finally:
        context.store.close()
        # What came too late to be shown, and what the player may want to copy.
        for notice in dict.fromkeys([*context.store.lasting_notices, *context.store.notices]):
            with suppress(OSError):
                say(f"gridcade: {notice}", err=True)
    command.exit(status)


def check_may_write(file: str, force: bool) -> None:
    if os.path.lexists(file) and not force:
        raise GridcadeError(tr("the file is there already; --force overwrites it"), file)


def check_output(output: str, force: bool) -> None:
    """Of a file for solutions: before the work, and not after hours of it."""
    from gridcade.sokoban._formats import check_holds_solutions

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


def wrote_levels(count: int, file: str) -> str:
    return trn("Wrote {count} level to {file}", "Wrote {count} levels to {file}", count, file=file)


def say(*lines: str, err: bool = False) -> None:
    """Print lines that may hold a user's text."""
    text = "\n".join(map(printable, lines))
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8"
    click.echo(text.encode(encoding, "replace").decode(encoding), err=err)


def _run(app: App, in_window: bool | None) -> int:
    gc.disable()
    if in_window or (in_window is None and app.context.settings.front_end == "window"):
        from gridcade._window import loop as window
        from gridcade._window.system import NoDisplayError

        _started()
        try:
            return window.run(app)
        except NoDisplayError:
            if in_window:  # Asked for outright. A mere preference gives way, as over SSH.
                raise
    from gridcade._terminal import loop as terminal

    _started()
    return terminal.run(app)


def _started() -> None:
    """Imports make many objects and no garbage, so the collector rests until they are done."""
    gc.freeze()
    gc.enable()
