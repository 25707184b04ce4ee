"""The base class of the host's and the guests' lobby screens, and the disconnection page."""

from abc import abstractmethod

from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._games.snake.match.names import given_names, remember_name
from gridcade._games.snake.match.standings import Scoresheet
from gridcade._games.snake.network.guest.guest import ConnectionState, Guest
from gridcade._games.snake.network.guest.remote_round import RemoteRound
from gridcade._games.snake.network.protocol.messages import Watcher
from gridcade._games.snake.network.screens.lobby_words import (
    as_yours,
    describe_game,
    names_in,
    state_of,
)
from gridcade._games.snake.network.screens.play import Choices, NetworkPlay
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Replace, Request, Screen
from gridcade._ui.screens.dialogs import Confirm, Help, Message
from gridcade._ui.screens.form import Question
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.settings import LONGEST_NAME
from gridcade._ui.view import Button, Id, Lobby, Member, Nth, Text, Widget

GO = "go"  # The first button, which says what there is to do now.


class LobbyScreen(Question):
    """Lists who is at the match, takes in the host's messages, and opens each round.

    It stays beneath every other screen of the match.
    """

    is_live = True
    help_text: str
    leave_question: str

    def __init__(self, context: Context, guest: Guest) -> None:
        super().__init__(context)
        self.guest = guest
        self._play: NetworkPlay | None = None  # Of the latest round, whether it shows or not.
        self._round: RemoteRound | None = None
        self._is_showing_play = False
        guest.inbox.wake = context.bell.ring
        guest.update(context.clock())
        context.bell.ring()  # A round may be under way already.

    @abstractmethod
    def buttons(self) -> tuple[Button, ...]: ...

    @abstractmethod
    def status(self) -> Text: ...

    @abstractmethod
    def after_a_round(self, sheet: Scoresheet) -> Choices:
        """Return the buttons that the standings dialog offers now, with their actions."""

    def steer(self, id: int, way: Direction) -> None:
        """Turn the snake of the person at this keyboard who has this id."""
        self.guest.steer(way)

    def members(self) -> list[Member]:
        """Return a row for each player, with the id `Nth(player.id)`, and one for watchers."""
        lobby, me = self.guest.lobby, self.guest.me
        if lobby is None:
            return []
        names, members = names_in(lobby), []
        for player in lobby.players:
            name = as_yours(names[player.id]) if player == me else names[player.id]
            wins = f"{player.wins}/{lobby.game.wins_needed}"
            members.append(Member(Nth(player.id), name, player.colour, state_of(player), wins))
        if lobby.watchers:
            watchers = [names[each.id] for each in lobby.watchers if each != me]
            if isinstance(me, Watcher):
                watchers.insert(0, as_yours(names[me.id]))
            count = Text(tr("watching: {count}", count=len(watchers)), "quiet")
            members.append(Member("watchers", ", ".join(watchers), "", count, ""))
        return members

    def widgets(self) -> tuple[Widget, ...]:
        return *self.buttons(), *(Button(each.id, "") for each in self.members() if each.id)

    def view(self) -> Lobby:
        hints = (
            self.move_hint(tr("choose")),
            self.hint(Action.ACCEPT, tr("do it")),
            self.hint(Action.HELP, tr("help")),
            self.hint(Action.BACK, tr("quit")),
        )
        about = describe_game(self.guest.lobby.game) if self.guest.lobby else ""
        members, buttons = tuple(self.members()), self.buttons()
        return Lobby(tr("Lobby"), about, members, buttons, self.status(), self.focus, hints)

    def own_buttons(self) -> tuple[Button, ...]:
        watch = tr("Take a seat") if self._only_watches() else tr("Just watch")
        return Button("name", tr("Your name")), Button("watch", watch)

    @property
    def is_playing(self) -> bool:
        return self.guest.round is not None and not self.guest.round.over

    def act(self, action: Bindable) -> Request:
        if action == Action.HELP:
            return Push(Help(self.context, tr("Lobby"), tr(self.help_text), tr("Steer"), {}))
        return self.ask_to_leave() if action == Action.BACK else super().act(action)

    def choose(self, id: Id) -> Request:
        if id == "name":
            name = given_names(self.context)[0]
            return Push(TextEntry(self.context, tr("Your name"), name, self._rename, LONGEST_NAME))
        if id == "watch":
            self.guest.set_watching(not self._only_watches())
        return self._show_play() if id == GO and self.is_playing else None

    def ask_to_leave(self) -> Request:
        if self.guest.state is ConnectionState.CONNECTING:
            return self.leave()
        words = tr(self.leave_question), tr("Leave"), tr("Stay")
        return Push(Confirm(self.context, *words, then=self.leave, why=self.cost_of_quitting()))

    def leave(self) -> Request:
        """Leave the match, from any of its screens. The next tick closes them all."""
        self.guest.leave()
        self.context.bell.ring()
        return None

    def tick(self) -> Request:
        guest = self.guest
        guest.update(self.context.clock())
        self.deadline = guest.deadline
        if guest.state is ConnectionState.ENDED:
            why = guest.why_ended
            return Replace(Disconnected(self.context, sentence(why))) if why else Pop()
        if guest.round is self._round:
            return None
        self._round = guest.round
        self._play = NetworkPlay(self, guest.round) if guest.round else None
        if self._play is None:  # The host had forgotten this guest by the time it came back.
            why = tr("You were away for too long, and have joined as a new guest.")
            return Push(Message(self.context, tr("Lobby"), why))
        # One who comes back between rounds is sent the last again, and has already seen it end.
        return self._show_play() if self.is_playing or self._is_showing_play else None

    def resume(self) -> None:
        self._is_showing_play = False

    def closed(self) -> None:
        self.guest.leave()

    def _show_play(self) -> Request:
        self._is_showing_play = True
        return Push(self._play) if self._play else None

    def _only_watches(self) -> bool:
        return isinstance(me := self.guest.me, Watcher) and not me.queued

    def _rename(self, name: str) -> Request:
        remember_name(self.context, 0, name)
        self.guest.set_name(name)
        return Pop()


class Disconnected(Screen):
    """Says why the match has ended, or could not be joined.

    It is a page and not a dialog, since after `gridcade join` nothing is beneath it.
    """

    def __init__(self, context: Context, why: str) -> None:
        super().__init__(context)
        self._why = why

    def view(self) -> Lobby:
        title, why = tr("Not connected"), Text(self._why, "bad")
        hints = (self.hint(Action.ACCEPT, tr("close")),)
        return Lobby(title, "", (), (Button(Action.ACCEPT, tr("OK")),), why, Action.ACCEPT, hints)

    def act(self, action: Bindable) -> Request:
        return Pop() if action in (Action.ACCEPT, Action.BACK) else None
