"""The host's dialogs for adding a bot or a person, and for removing a watcher."""

from collections.abc import Callable, Sequence

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._games.snake.match.game_choice import stepped
from gridcade._games.snake.match.names import given_names, remember_name
from gridcade._games.snake.match.seats import MOST_PLAYERS, bot_title
from gridcade._games.snake.network.guest.guest import Guest
from gridcade._games.snake.network.host.host import Host
from gridcade._games.snake.network.protocol.messages import Player
from gridcade._games.snake.network.screens.lobby_words import names_in, state_of
from gridcade._ui.actions import Action
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Replace, Request
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.screens.form import Form
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.settings import LONGEST_NAME
from gridcade._ui.view import Button, Choice, Dialog, Id, Listing, Nth, Row, Widget
from gridcade.snake._facade import STRENGTHS


class AddPlayer(Form):
    """Seats a bot of some skill, or another person at the host's keyboard."""

    def __init__(
        self, context: Context, host: Host, players: Sequence[Player], own_id: int | None
    ) -> None:
        super().__init__(context)
        self._host = host
        self._skill = next((p.name for p in reversed(players) if p.kind == "bot"), "medium")
        # The host's own place at the keyboard is kept for it while it watches.
        others = [p for p in players if p.kind == "local" and p.id != own_id]
        self._place = len(others) + 1

    def widgets(self) -> tuple[Widget, ...]:
        has_keys = self._place < MOST_PLAYERS
        return (
            Button("bot", tr("A bot")),
            Choice("skill", tr("Skill"), bot_title(self._skill)),
            *([Button("person", tr("A person at this keyboard"))] if has_keys else []),
        )

    def view(self) -> Dialog:
        hints = self.hint(Action.ACCEPT, tr("choose")), self.hint(Action.BACK, tr("cancel"))
        return Dialog(tr("Add"), self.widgets(), self.focus, hints)

    def sideways(self, by: int) -> None:
        if self.focus != "person":
            self.adjust("skill", by)

    def adjust(self, id: Id, by: int) -> None:
        self._skill = stepped(STRENGTHS, self._skill, by)

    def accept(self) -> Request:
        return self.choose(self.focus)

    def choose(self, id: Id) -> Request:
        if id == "person":
            name, title = given_names(self.context)[self._place], tr("A person at this keyboard")
            return Replace(TextEntry(self.context, title, name, self._add_person, LONGEST_NAME))
        try:
            self._host.add_bot(self._skill)
        except GridcadeError as error:
            return Replace(Message(self.context, tr("Add"), sentence(error.cause)))
        return Pop()

    def _add_person(self, name: str) -> Request:
        self._host.add_person(name)
        remember_name(self.context, self._place, name)
        return Pop()


class WatcherList(ListScreen):
    """Lists the watchers, so that the host can choose one to remove."""

    def __init__(self, context: Context, guest: Guest, remove: Callable[[int], Request]) -> None:
        super().__init__(context)
        self._guest, self._remove = guest, remove

    def rows(self) -> tuple[Row, ...]:
        if (lobby := self._guest.lobby) is None:
            return ()
        names = names_in(lobby)
        return tuple(
            Row(Nth(each.id), (names[each.id], state_of(each).text))
            for each in lobby.watchers
            if each.id != self._guest.id
        )

    def view(self) -> Listing:
        return Listing(tr("Watchers"), (), self.rows(), self.focus, self.hints(tr("remove")))

    def choose(self, id: Id) -> Request:
        return self._remove(id.number) if isinstance(id, Nth) else None
