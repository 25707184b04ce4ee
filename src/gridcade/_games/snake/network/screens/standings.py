"""The score table after a round over the network."""

from collections.abc import Callable, Mapping
from typing import Protocol

from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade._games.snake.match.standings import DEAF_TIME, Scoresheet
from gridcade._games.snake.network.guest.guest import Guest
from gridcade._games.snake.network.guest.remote_round import RemoteRound
from gridcade._games.snake.network.screens.lobby_words import names_in
from gridcade._games.snake.screens.dialogs import ResultDialog
from gridcade._ui.actions import Action
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request
from gridcade._ui.view import Button, Dialog, Id, Table, Text, Widget

_FEW_SNAKES = 4

Choices = Mapping[str, Callable[[], Request]]  # Buttons' labels, and what each does.


class ParentLobby(Protocol):
    """What a round and its standings need of the lobby screen that opened them."""

    context: Context
    guest: Guest

    def status(self) -> Text: ...

    def after_a_round(self, sheet: Scoresheet) -> Choices: ...

    def ask_to_leave(self) -> Request: ...

    def steer(self, id: int, way: Direction) -> None: ...


class NetworkStandings(ResultDialog):
    """The score dialog after a round. It updates as guests come, go and get ready."""

    def __init__(self, lobby: ParentLobby, played: RemoteRound, sheet: Scoresheet) -> None:
        super().__init__(lobby.context, DEAF_TIME)
        self._lobby, self._played, self._sheet = lobby, played, sheet

    def widgets(self) -> tuple[Widget, ...]:
        buttons = (Button(label, label) for label in self._choices())
        notes = (Text(note) for note in (self._own_place(), self._latecomers()) if note)
        return *self._sheet.widgets(), *notes, self._lobby.status(), *buttons

    def view(self) -> Dialog:
        hints = self.hint(Action.ACCEPT, tr("choose")), self.hint(Action.BACK, tr("lobby"))
        return Dialog(self._sheet.title(), self.widgets(), self.focus, hints, self._sheet.tone())

    def choose(self, id: Id) -> Request:
        choices = self._choices()
        return None if self.is_deaf or id not in choices else choices[str(id)]()

    def _choices(self) -> Choices:
        return {**self._lobby.after_a_round(self._sheet), tr("Lobby"): to_the_lobby}

    def _own_place(self) -> str:
        """Return a line with the player's place, as a small screen may crop a long table."""
        mine, names = self._played.mine, self._sheet.seats.names()
        if mine is None or len(names) <= _FEW_SNAKES:
            return ""
        (table,) = (each for each in self._sheet.widgets() if isinstance(each, Table))
        place = [name for name, _ in table.rows].index(names[mine])
        standing = table.rows[place][1]
        return tr("You, in place {place}: {standing}", place=place + 1, standing=standing)

    def _latecomers(self) -> str:
        lobby, played = self._lobby.guest.lobby, {each.id for each in self._played.entrants}
        if lobby is None:
            return ""
        names = names_in(lobby)
        late = [names[player.id] for player in lobby.players if player.id not in played]
        return tr("Also in the next round: {names}.", names=", ".join(late)) if late else ""


def to_the_lobby() -> Request:
    """Close the standings, and the round beneath them."""
    return Pop(then=Pop)
