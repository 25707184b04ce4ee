"""The score table after a round over the network."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._core.language import tr
from gridcade._games.snake.screens.result import Result
from gridcade._games.snake.screens.standings import DEAF_TIME, Scoresheet
from gridcade._ui.actions import Action
from gridcade._ui.screen import Pop, Request
from gridcade._ui.view import Button, Dialog, Id, Widget

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from gridcade._games.snake.network.lobby import LobbyScreen


class NetworkStandings(Result):
    def __init__(
        self, lobby: LobbyScreen, sheet: Scoresheet, choices: Mapping[str, Callable[[], Request]]
    ) -> None:
        """`choices` are the buttons' labels, and what each does."""
        super().__init__(lobby.context, DEAF_TIME)
        self._lobby, self._sheet = lobby, sheet
        self._choices = {**choices, tr("Lobby"): to_the_lobby}

    def widgets(self) -> tuple[Widget, ...]:
        buttons = (Button(label, label) for label in self._choices)
        return *self._sheet.widgets(), self._lobby.status(), *buttons

    def view(self) -> Dialog:
        hints = self.hint(Action.ACCEPT, tr("choose")), self.hint(Action.BACK, tr("lobby"))
        return Dialog(self._sheet.title(), self.widgets(), self.focus, hints, self._sheet.tone())

    def choose(self, id: Id) -> Request:
        return None if self.is_deaf or id not in self._choices else self._choices[str(id)]()


def to_the_lobby() -> Request:
    """Close the standings, and the round beneath them."""
    return Pop(then=Pop)
