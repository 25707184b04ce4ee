"""Why a match over the network has ended, or could not be joined."""

from gridcade._core.language import tr
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request, Screen
from gridcade._ui.view import Button, Lobby, Text


class Farewell(Screen):
    """A page and not a dialog, since after `gridcade join` nothing is beneath it."""

    def __init__(self, context: Context, why: str) -> None:
        super().__init__(context)
        self._why = why

    def view(self) -> Lobby:
        title, why = tr("Not connected"), Text(self._why, "bad")
        hints = (self.hint(Action.ACCEPT, tr("close")),)
        return Lobby(title, "", (), (Button(Action.ACCEPT, tr("OK")),), why, Action.ACCEPT, hints)

    def act(self, action: Bindable) -> Request:
        return Pop() if action in (Action.ACCEPT, Action.BACK) else None
