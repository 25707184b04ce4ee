"""gridcade solutions"""

import click

from gridcade._cli.common import File, encoding_option, say
from gridcade._cli.storing import reporting


@click.command(short_help="Export or import all your Sokoban solutions.")
@click.argument("way", type=click.Choice(["export", "import"]))
@click.argument("file", type=File())
@encoding_option
def solutions(way: str, file: str, encoding: str | None) -> None:
    """Write your best solutions to a SOK file, or take in those of one beside yours.

    \b
    Examples:
      gridcade solutions export mine.sok
      gridcade solutions import from-yasc.sok
    """
    from gridcade._games.sokoban.solution_files import export_solutions, import_solutions
    from gridcade._shell.starting import new_context

    context = new_context()
    with reporting(context.store):
        if way == "export":
            say(export_solutions(context, file))
        else:
            say(import_solutions(context, file, encoding))
