"""gridcade sokoban"""

import click

from gridcade._cli.common import front_end_options, play


@click.command(short_help="Play Sokoban, on the starter levels or your own.")
@click.argument("file", required=False)
@click.option("--level", "number", type=int, metavar="N", help="The level to open, from 1.")
@front_end_options
def sokoban(file: str | None, number: int | None) -> None:
    """Play Sokoban. FILE is a collection of levels; without one you get the starter levels.

    \b
    Examples:
      gridcade sokoban
      gridcade sokoban my-levels.xsb --level 3
      gridcade sokoban --theme ascii
    """
    from gridcade._app.opening import open_levels

    play(lambda context: open_levels(context, file, number))
