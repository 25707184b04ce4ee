"""The start of hosting, which is the one moment at which a screen begins to listen."""

from contextlib import ExitStack
from functools import partial

from gridcade._core.options import TURN_BASED
from gridcade._games.snake.network.host_lobby import HostLobby
from gridcade._games.snake.network.hosted_game import setup_of
from gridcade._games.snake.network.kept_rounds import keep_finished
from gridcade._games.snake.screens.chosen_game import ChosenGame
from gridcade._games.snake.screens.names import given_names
from gridcade._games.snake.seats import Seats
from gridcade._games.snake.speed import Speed
from gridcade._net.host import Host
from gridcade._ui.context import Context
from gridcade._ui.settings import NOTCHES

# Nobody may hold up the rest, so there are no turns.
_SPEEDS = tuple(speed for speed in NOTCHES if speed != TURN_BASED)


def start_hosting(
    context: Context, game: ChosenGame, seats: Seats, bind: str, port: int
) -> HostLobby:
    """With no people in `seats`, the host watches. If it raises, nothing is left listening."""
    game = game.copy()
    game.speed = Speed(setup_of(game).starting_speed, _SPEEDS)
    names = given_names(context)
    with ExitStack() as unless_it_works:
        host = Host(setup_of(game), keep=partial(keep_finished, context.store))
        unless_it_works.callback(host.stop)
        # All are seated before any guest can come.
        guest = host.join(names[0], watch=not seats.players)
        for name in names[1 : seats.players]:
            host.add_person(name)
        for name in seats.bots:
            host.add_bot(name)
        host.start(bind, port)
        lobby = HostLobby(context, host, guest, game)
        unless_it_works.pop_all()
    return lobby
