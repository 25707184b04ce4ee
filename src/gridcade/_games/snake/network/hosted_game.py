"""The host's choice of game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._games.snake.screens.chosen_game import ChosenGame
from gridcade._games.snake.screens.game_choice import GameChoice
from gridcade._games.snake.seats import Seats
from gridcade._net.setup import Setup
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.screen import Pop, Request
from gridcade._ui.view import Button, Cover, Id, Widget

if TYPE_CHECKING:
    from gridcade._games.snake.network.host_lobby import HostLobby


def setup_of(game: ChosenGame) -> Setup:
    return Setup(game.as_played(), game.speed.chosen, game.wins_needed)


class HostedGame(GameChoice):
    """The guests hear of a change when this screen is left."""

    def __init__(self, lobby: HostLobby, seats: Seats) -> None:
        super().__init__(lobby.context, lobby.game.copy())
        self._lobby, self._seats = lobby, seats

    def seats(self) -> Seats:
        return self._seats

    def widgets(self) -> tuple[Widget, ...]:
        return (
            Button("start", tr("Done")),
            Button("maps", tr("Maps")),
            Button("twists", tr("Twists")),
            Button("replays", tr("Replays")),
            *self.options(),
        )

    def view(self) -> Cover:
        return self.cover(tr("Game"), tr("done"))

    def act(self, action: Bindable) -> Request:
        """Back keeps the changes too, unless they cannot be played."""
        if action == Action.BACK:
            self._hand_over()
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if id == "start":
            return Pop() if self._hand_over() else None
        return super().choose(id)

    def _hand_over(self) -> bool:
        host = self._lobby.host
        try:
            # The same game again would only cost everyone their wins.
            if (setup := setup_of(self._game)) != host.setup:
                host.choose(setup)
        except GridcadeError as error:
            self._conflict = sentence(error.cause)
            return False
        self._lobby.game = self._game
        return True
