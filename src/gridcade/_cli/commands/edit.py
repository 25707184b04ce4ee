"""`gridcade edit`, which opens the editor for Sokoban levels and Snake maps."""

import click

from gridcade._cli.common import File, encoding_option
from gridcade._cli.running.playing import front_end_options, play


@click.command(short_help="Draw Sokoban levels and Snake maps.")
@click.argument("file", required=False, type=File())
@click.option("--level", "number", type=int, metavar="N", help="The level to open, from 1.")
@encoding_option
@front_end_options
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
