"""What the commands that play have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from gridcade._core.options import check_choice

if TYPE_CHECKING:
    from gridcade._app.screen import Context, Screen

Command = TypeVar("Command", bound=Callable[..., Any])
THEMES = ("default", "ascii")


def front_end_options(command: Command) -> Command:
    theme = _shared(
        "--theme", metavar="NAME", help="default, or ascii for a terminal of plain text."
    )
    window = _shared("--window", is_flag=True, help="Play in a window.")
    return theme(window(command))


def _shared(name: str, **details: Any) -> Callable[[Command], Command]:
    """An option that works before a command or after it, by way of the `meta` that they share."""

    def remember(context: click.Context, option: click.Parameter, value: object) -> None:
        if value is not None:
            context.meta[name] = value

    return click.option(name, default=None, expose_value=False, callback=remember, **details)


def play(first_screen: Callable[[Context], Screen]) -> None:
    from gridcade._app.app import App
    from gridcade._app.screen import Context

    command = click.get_current_context()
    theme = command.meta.get("--theme", "default")
    check_choice("theme", theme, THEMES)
    app = App(first_screen(Context()))
    if command.meta.get("--window"):
        from gridcade._window import loop as window

        command.exit(window.run(app))
    from gridcade._terminal import loop as terminal

    command.exit(terminal.run(app, theme))
