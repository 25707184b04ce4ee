"""gridcade sokoban"""

import click

from gridcade._cli.common import play, theme_option
from gridcade._core.errors import GridcadeError


@click.command(short_help="Play Sokoban, on the starter levels or your own.")
@click.argument("file", required=False)
@click.option("--level", "number", type=int, metavar="N", help="The level to open, from 1.")
@theme_option
def sokoban(file: str | None, number: int | None) -> None:
    """Play Sokoban. FILE is a collection of levels; without one you get the starter levels.

    \b
    Examples:
      gridcade sokoban
      gridcade sokoban my-levels.xsb --level 3
      gridcade sokoban --theme ascii
    """
    from gridcade._app.screens.sokoban_play import SokobanPlay
    from gridcade.sokoban import load_collection

    levels = load_collection(file)
    notice = ""
    if number is None:
        number = next((n for n, level in enumerate(levels, 1) if not level.error), 1)
        if number > 1:
            notice = f"Level 1 was skipped. Line {levels[0].line}: {levels[0].error}."
    if not 1 <= number <= len(levels):
        there = "is only level 1" if len(levels) == 1 else f"are levels 1 to {len(levels)}"
        raise GridcadeError(f"there is no level {number}; there {there}", file)
    index = number - 1
    if cause := levels[index].error:
        raise GridcadeError(cause, file, levels[index].line)
    play(lambda context: SokobanPlay(context, levels, index, notice))
