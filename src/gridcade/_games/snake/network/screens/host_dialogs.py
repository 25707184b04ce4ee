"""The screens that the host's lobby opens: the game's options, seating, and the invitation."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._games.snake.match.game_choice import ChosenGame, GameChoice, stepped
from gridcade._games.snake.match.names import given_names, remember_name
from gridcade._games.snake.match.seats import MOST_PLAYERS, Seats, bot_title
from gridcade._games.snake.network.guest.guest import Guest
from gridcade._games.snake.network.host.host import Host
from gridcade._games.snake.network.host.setup import Setup
from gridcade._games.snake.network.protocol.link import qr_rows
from gridcade._games.snake.network.protocol.messages import Player
from gridcade._games.snake.network.screens.lobby_words import names_in, state_of
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Replace, Request, Screen
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.screens.form import Form
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.settings import LONGEST_NAME
from gridcade._ui.view import (
    Button,
    Choice,
    Code,
    Cover,
    Dialog,
    Id,
    Invitation,
    Listing,
    Nth,
    Row,
    Widget,
)
from gridcade.snake._facade import STRENGTHS


def setup_of(game: ChosenGame) -> Setup:
    return Setup(game.as_played(), game.speed.chosen, game.wins_needed)


class HostGameChoice(GameChoice):
    """Edits a copy of the hosted game. The guests hear of the change when it is closed."""

    def __init__(
        self,
        context: Context,
        host: Host,
        game: ChosenGame,
        seats: Seats,
        on_choice: Callable[[ChosenGame], None],
    ) -> None:
        super().__init__(context, game.copy())
        self._host, self._seats, self._on_choice = host, seats, on_choice

    def seats(self) -> Seats:
        return self._seats

    def widgets(self) -> tuple[Widget, ...]:
        return (
            Button("start", tr("Done")),
            *self._game.maps.menus(),
            Button("replays", tr("Replays")),
            *self.options(),
        )

    def view(self) -> Cover:
        return self.cover(tr("Game"), tr("done"))

    def act(self, action: Bindable) -> Request:
        """Handle an action. Back keeps the changes too, unless they cannot be played."""
        if action == Action.BACK:
            self._apply()
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if id == "start":
            return Pop() if self._apply() else None
        return super().choose(id)

    def _apply(self) -> bool:
        try:
            # The same game again would only cost everyone their wins.
            if (setup := setup_of(self._game)) != self._host.setup:
                self._host.choose(setup)
        except GridcadeError as error:
            self._conflict = sentence(error.cause)
            return False
        self._on_choice(self._game)
        return True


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
