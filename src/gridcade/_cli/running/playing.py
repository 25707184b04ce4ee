"""Starting the terminal or the window for a command, and the options that choose how."""

from __future__ import annotations

import gc
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, Any

import click

from gridcade._cli.common import Command, finish, stacked
from gridcade._core.colours import use_theme
from gridcade._core.palettes import PALETTES
from gridcade._window import require_pygame_ce

if TYPE_CHECKING:
    from gridcade._ui.app import App
    from gridcade._ui.context import Context
    from gridcade._ui.screen import Screen

_THEMES = click.Choice(list(PALETTES))


def _global_option(name: str, **details: Any) -> Callable[[Command], Command]:
    """Make an option that works both before the command's name and after it."""

    def remember(context: click.Context, option: click.Parameter, value: object) -> None:
        if value is not None:
            context.meta[name] = value

    return click.option(name, default=None, expose_value=False, callback=remember, **details)


front_end_options = stacked(
    _global_option("--window/--terminal", help="Where to play, whatever the settings say."),
    _global_option("--theme", type=_THEMES, help="The colours; ascii is for plain terminals."),
    _global_option("--reduced-motion", is_flag=True, help="No gliding, shaking or sparks."),
)
turn_based_option = _global_option("--turn-based", is_flag=True, help="Each key is one move.")


def play(first_screen: Callable[[Context], Screen]) -> None:
    from gridcade._core.hangup import on_hangup
    from gridcade._shell.registry import new_context
    from gridcade._ui.app import App

    command = click.get_current_context()
    context = new_context()
    for name in ("theme", "reduced_motion", "turn_based"):
        if value := command.meta.get(f"--{name.replace('_', '-')}"):
            setattr(context.settings, name, value)
    use_theme(context.settings.theme)
    # A closing terminal may signal again, while the game is saved and any guests are told.
    with on_hangup(lambda: None):
        try:
            with closing(App(first_screen(context))) as app:
                status = _run(app, command.meta.get("--window/--terminal"))
        finally:
            finish(context.store)
    command.exit(status)


def _run(app: App, in_window: bool | None) -> int:
    gc.disable()
    if in_window or (in_window is None and app.context.settings.front_end == "window"):
        require_pygame_ce()
        from gridcade._window import loop as window
        from gridcade._window.system import NoDisplayError

        _resume_gc()
        try:
            return window.run(app)
        except NoDisplayError:
            if in_window:  # Without --window, fall back to the terminal, as over SSH.
                raise
    from gridcade._terminal import loop as terminal

    _resume_gc()
    return terminal.run(app)


def _resume_gc() -> None:
    """Turn garbage collection back on. It is off during imports, which make no garbage."""
    gc.freeze()
    gc.enable()
