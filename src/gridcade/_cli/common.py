"""What the commands that play have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from gridcade._core.options import check_choice

if TYPE_CHECKING:
    from gridcade._app.screen import Context, Screen

THEMES = ("default", "ascii")


def _remember_theme(context: click.Context, _: click.Parameter, theme: str | None) -> None:
    # In `meta`, which commands share, so that the option works before a command or after it.
    if theme is not None:
        check_choice("theme", theme, THEMES)
        context.meta["theme"] = theme


theme_option = click.option(
    "--theme",
    metavar="NAME",
    expose_value=False,
    callback=_remember_theme,
    help="default, or ascii for plain characters only.",
)


def play(first_screen: Callable[[Context], Screen]) -> None:
    from gridcade._app.app import App
    from gridcade._app.screen import Context
    from gridcade._terminal.loop import run

    command = click.get_current_context()
    command.exit(run(App(first_screen(Context())), command.meta.get("theme", "default")))
