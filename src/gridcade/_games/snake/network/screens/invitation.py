"""The host's link and its QR code, on a page of their own."""

from collections.abc import Callable
from functools import lru_cache

from gridcade._core.language import tr
from gridcade._games.snake.network.protocol.link import qr_rows
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request, Screen
from gridcade._ui.view import Code, Invitation


@lru_cache(maxsize=8)
def code_of(link: str) -> Code:
    return tuple(map(tuple, qr_rows(link)))


def copy_link(context: Context, link: str) -> None:
    context.copy(link)
    context.tell(tr("Copied to the clipboard"))


class InvitationScreen(Screen):
    """Shows the link and its code, and steps through this machine's addresses."""

    def __init__(
        self, context: Context, links: list[str], shown: int, on_choice: Callable[[int], None]
    ) -> None:
        """`shown` is an index into `links`, and `on_choice` is told when it changes."""
        super().__init__(context)
        self._links, self._shown, self._on_choice = links, shown, on_choice

    def view(self) -> Invitation:
        link, hints = self._links[self._shown], [self.hint(Action.ACCEPT, tr("copy the link"))]
        note = tr("Friends join by the link or its QR code.")
        if len(self._links) > 1:
            hints.insert(0, self.hint(Action.RIGHT, tr("next address")))
            note = tr(
                "Address {number} of {total}. If friends cannot reach it, try another.",
                number=self._shown + 1,
                total=len(self._links),
            )
        return Invitation(link, code_of(link), note, (*hints, self.hint(Action.BACK, tr("back"))))

    def act(self, action: Bindable) -> Request:
        if action in (Action.LEFT, Action.RIGHT):
            by = -1 if action == Action.LEFT else 1
            self._shown = (self._shown + by) % len(self._links)
            self._on_choice(self._shown)
        elif action == Action.ACCEPT:
            self.copy()
        return Pop() if action == Action.BACK else None

    def copy(self) -> None:
        copy_link(self.context, self._links[self._shown])
