"""`gridcade sokoban` and `edit`, which open a file of levels to play it or to change it."""

import os
from contextlib import suppress

import click

from gridcade._cli.common import File, encoding_option, stacked
from gridcade._cli.running.playing import front_end_options, play

_file_options = stacked(
    click.argument("file", required=False, type=File()),
    click.option("--level", "number", type=int, metavar="N", help="The level to open, from 1."),
    encoding_option,
    front_end_options,
)


@click.command(short_help="Play Sokoban: the campaign, or your own levels.")
@_file_options
def sokoban(file: str | None, number: int | None, encoding: str | None) -> None:
    """Play Sokoban. FILE is a collection of levels; without one you get the campaign.

    \b
    Examples:
      gridcade sokoban
      gridcade sokoban my-levels.xsb --level 3
      gridcade sokoban --theme ascii
    """
    from gridcade._games.sokoban.library.opening import open_levels
    from gridcade._ui.context import Context
    from gridcade._ui.links import is_link
    from gridcade._ui.screen import Screen
    from gridcade._ui.screens.opening import open_link

    def first_screen(context: Context) -> Screen:
        if file and is_link(file):
            return open_link(context, file)
        screen = open_levels(context, file, number, encoding)
        if file == "-":
            # The levels have used up standard input, so keys must come from the terminal.
            _read_keys_from_terminal()
        return screen

    play(first_screen)


def _read_keys_from_terminal() -> None:
    with suppress(OSError):
        # For writing too, without which Windows will not set the console's modes.
        keys = os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR)
        os.dup2(keys, 0)
        os.close(keys)


@click.command(short_help="Draw Sokoban levels and Snake maps.")
@_file_options
def edit(file: str | None, number: int | None, encoding: str | None) -> None:
    """Edit the Sokoban levels or the Snake map in FILE, which need not exist yet.

    \b
    Examples:
      gridcade edit
      gridcade edit my-levels.sok --level 3
      gridcade edit my-garden.map --window
    """
    from gridcade._editor.opening import open_editor

    play(lambda context: open_editor(context, file, number, encoding))
