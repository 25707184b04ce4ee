"""The dialog in Versus that offers to host a match or to join one."""

from functools import partial

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._games.snake.match.game_choice import ChosenGame
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.network.host.host import PortError
from gridcade._games.snake.network.protocol.link import DEFAULT_PORT
from gridcade._games.snake.network.screens.guest_lobby import GuestLobby, join_as_the_player
from gridcade._games.snake.network.screens.host_lobby import start_hosting
from gridcade._ui.actions import Action
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Replace, Request
from gridcade._ui.screens.dialogs import Confirm, Message
from gridcade._ui.screens.form import Question
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.view import Button, Dialog, Id, Text, Widget

BIND, PORT = "", DEFAULT_PORT  # Every address, so that the whole house can reach it.
_ANY_PORT = 0


class HostOrJoin(Question):
    """Asks whether to host or to join, and opens that lobby."""

    def __init__(self, context: Context, game: ChosenGame, seats: Seats) -> None:
        super().__init__(context)
        self._game, self._seats = game, seats

    def widgets(self) -> tuple[Widget, ...]:
        about = tr(
            "Host this match, and friends on your network join from a browser, "
            "with nothing to install. Or join a friend's, by its link."
        )
        return Text(about), Button("host", tr("Host a match")), Button("join", tr("Join a match"))

    def view(self) -> Dialog:
        hints = self.hint(Action.ACCEPT, tr("choose")), self.hint(Action.BACK, tr("back"))
        return Dialog(tr("Network"), self.widgets(), self.focus, hints)

    def choose(self, id: Id) -> Request:
        if id == "join":
            return Replace(TextEntry(self.context, tr("Type or paste the link"), "", self._join))
        return Pop(partial(self._host, PORT)) if id == "host" else None

    def _host(self, port: int) -> Request:
        context = self.context
        try:
            return Push(start_hosting(context, self._game, self._seats, BIND, port))
        except PortError:
            words = tr("Port {port} is not free", port=port), tr("Use another"), tr("Cancel")
            return Push(Confirm(context, *words, then=partial(self._host, _ANY_PORT)))
        except GridcadeError as error:
            return Push(Message(context, tr("Cannot start"), sentence(error.cause)))

    def _join(self, link: str) -> Request:
        """Open the guest's lobby above the link's entry box, so a wrong link can be fixed."""
        return Push(GuestLobby(self.context, join_as_the_player(self.context, link)))
