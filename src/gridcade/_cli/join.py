"""gridcade join"""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from gridcade._cli.playing import front_end_options, play

if TYPE_CHECKING:
    from gridcade._ui.context import Context
    from gridcade._ui.screen import Screen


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
