"""The host's link and its QR code, on a page of their own."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from gridcade._core.language import tr
from gridcade._net.link import qr_rows
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request, Screen
from gridcade._ui.view import Code, Invitation

if TYPE_CHECKING:
    from gridcade._games.snake.network.host_lobby import HostLobby


@lru_cache(maxsize=8)
def code_of(link: str) -> Code:
    return tuple(map(tuple, qr_rows(link)))


def copy_link(context: Context, link: str) -> None:
    context.copy(link)
    context.tell(tr("Copied to the clipboard"))


class Inviting(Screen):
    def __init__(self, lobby: HostLobby) -> None:
        super().__init__(lobby.context)
        self._lobby, self._addresses = lobby, len(lobby.host.links)

    def view(self) -> Invitation:
        link, hints = self._lobby.link, [self.hint(Action.ACCEPT, tr("copy the link"))]
        note = tr("Friends join by the link or its QR code.")
        if self._addresses > 1:
            hints.insert(0, self.hint(Action.RIGHT, tr("next address")))
            note = tr(
                "Address {number} of {total}. If friends cannot reach it, try another.",
                number=self._lobby.address + 1,
                total=self._addresses,
            )
        return Invitation(link, code_of(link), note, (*hints, self.hint(Action.BACK, tr("back"))))

    def act(self, action: Bindable) -> Request:
        if action in (Action.LEFT, Action.RIGHT):
            by = -1 if action == Action.LEFT else 1
            self._lobby.address = (self._lobby.address + by) % self._addresses
        elif action == Action.ACCEPT:
            self.copy()
        return Pop() if action == Action.BACK else None

    def copy(self) -> None:
        self._lobby.copy()
