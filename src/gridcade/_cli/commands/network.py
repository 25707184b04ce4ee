"""`gridcade host` and `join`, the two ends of a match of Snake over a network."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from gridcade._cli.commands.snake import VARIANT, chosen_variant, rule_options, with_options
from gridcade._cli.running.playing import front_end_options, play
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.options import check_number

if TYPE_CHECKING:
    from gridcade._ui.context import Context
    from gridcade._ui.screen import Screen

_DEFAULT_PORT = 8765  # Named here, so that asking for help need not load the network's code.


@click.command(short_help="Host a match of Snake for friends on other machines.")
@click.argument("source", metavar="[VARIANT|RULES.toml]", default="arcade", type=VARIANT)
@rule_options
@click.option("--speed", type=float, metavar="MOVES_PER_SECOND", help="The starting speed.")
@click.option(
    "--bots", type=click.IntRange(0, 7), default=0, metavar="N", help="Up to 8 snakes in all."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=_DEFAULT_PORT,
    metavar="N",
    help="The port to listen on: 8765 by default, or 0 for any that is free.",
)
@click.option(
    "--bind",
    default="",
    metavar="ADDRESS",
    help="Listen on this address alone, and not on all of this machine's.",
)
@click.option(
    "--headless", is_flag=True, help="Print the link, and start each round when all are ready."
)
@front_end_options
def host(
    source: str,
    mode: str | None,
    speed: float | None,
    bots: int,
    port: int,
    bind: str,
    headless: bool,
    **rules: Any,
) -> None:
    """Host a match of Snake. Friends open its link in a browser, or give it to gridcade join.

    \b
    Examples:
      gridcade host
      gridcade host wrap --mode royale --bots 2 --window
      gridcade host --headless --port 0
    """
    from gridcade._cli.running.headless import run_headless
    from gridcade._core.options import MIN_SPEED
    from gridcade._games.snake.match.game_choice import ChosenGame
    from gridcade._games.snake.match.seats import Seats
    from gridcade._games.snake.network.host.setup import Setup
    from gridcade._games.snake.network.protocol.limits import TOP_SPEED
    from gridcade._games.snake.network.screens.host_lobby import start_hosting
    from gridcade.snake._facade import match_mode

    if headless and click.get_current_context().meta.get("--window/--terminal"):
        raise GridcadeError(tr("give --headless or --window, and not both"))
    variant = chosen_variant(source, **rules)
    mode = mode or match_mode(variant.rules)
    if speed is not None:
        check_number("--speed", speed, MIN_SPEED, TOP_SPEED)
    setup = Setup(with_options(variant, mode), speed or variant.rules.speed)
    setup.new_game(max(2, bots + 1))  # Whatever cannot start fails here, before anything listens.
    seats = Seats(1, ("medium",) * bots)

    def lobby(context: Context) -> Screen:
        pace = speed or context.settings.speed_for(variant.rules.speed)
        game = ChosenGame(context, variant, mode, pace)
        return start_hosting(context, game, seats, bind, port)

    if headless:
        run_headless(setup, seats.bots, bind, port)
    else:
        play(lobby)


@click.command(short_help="Join a match of Snake that a friend hosts.")
@click.argument("link")
@click.option("--name", default="", metavar="NAME", help="Your name, for this match alone.")
@click.option("--watch", is_flag=True, help="Watch, and take no seat.")
@front_end_options
def join(link: str, name: str, watch: bool) -> None:
    """Join a match of Snake, by the link that its host shows.

    \b
    Examples:
      gridcade join "http://192.168.1.5:8765/#SECRET"
      gridcade join "http://192.168.1.5:8765/#SECRET" --window --name Ann
    """
    from gridcade._games.snake.network.screens.guest_lobby import GuestLobby, join_as_the_player

    def lobby(context: Context) -> Screen:
        guest = join_as_the_player(context, link, name, watch)
        guest.wait_until_joined()  # A refusal is one line, and opens no screen.
        return GuestLobby(context, guest)

    play(lobby)
