"""`gridcade serve`, which makes a Snake bot a Battlesnake server."""

import re

import click

from gridcade import __version__
from gridcade._cli.commands.snake import BOT
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.language import tr

_LOOPBACK = "127.0.0.1"


@click.command(short_help="Make a Snake bot a Battlesnake server.")
@click.argument("bot", type=BOT, metavar="BOT")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="The port to listen on: 8000 by default, or 0 for any that is free.",
)
@click.option(
    "--bind",
    default=_LOOPBACK,
    metavar="ADDRESS",
    help="The address to listen on. By default only this machine can connect.",
)
@click.option(
    "--margin",
    type=click.IntRange(0, 3_600_000),
    metavar="MS",
    help="How much of a move's time to leave for the network. Default: 100, or at most half.",
)
@click.option("--name", default="", metavar="NAME", help="The snake's name.")
@click.option("--colour", "--color", default="#5fd068", metavar="#RRGGBB", help="Its colour.")
@click.option("--author", default="", metavar="NAME", help="Your user name at Battlesnake.")
def serve(
    bot: str, port: int, bind: str, margin: int | None, name: str, colour: str, author: str
) -> None:
    """Answer Battlesnake's requests with BOT, which is built in or is FILE.py:FUNCTION.

    \b
    Examples:
      gridcade serve expert
      gridcade serve my_bot.py --port 8001 --colour '#ff8800'
    """
    from gridcade._cli.running.bot_server import run_server

    if not re.fullmatch("#?[0-9a-fA-F]{6}", colour):
        raise GridcadeError(tr("a colour looks like #ff8800, not {colour}", colour=quote(colour)))
    details = {
        "apiversion": "1",
        "name": name,
        "author": author,
        "color": "#" + colour.lstrip("#"),
        "head": "default",
        "tail": "default",
        "version": f"gridcade {__version__}",
    }
    run_server(bot, bind or _LOOPBACK, port, details, margin)
