"""The lobby of the one who hosts a match."""

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._games.snake.network.hosted_game import HostedGame
from gridcade._games.snake.network.inviting import Inviting, code_of, copy_link
from gridcade._games.snake.network.kept_rounds import replay_of_finished
from gridcade._games.snake.network.lobby import GO, LobbyScreen
from gridcade._games.snake.network.lobby_words import keys_at_the_host, who_is_awaited
from gridcade._games.snake.network.remote_board import seats_of
from gridcade._games.snake.network.seating import Adding, Watchers, ask_to_remove
from gridcade._games.snake.network.standings import Choices
from gridcade._games.snake.screens.chosen_game import ChosenGame
from gridcade._games.snake.screens.standings import Scoresheet
from gridcade._net import messages
from gridcade._net.guest import Guest
from gridcade._net.host import Host
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request, Screen
from gridcade._ui.screens.dialogs import Confirm, Help, Message
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.view import Button, Id, Lobby, Member, Nth, Text


class HostLobby(LobbyScreen):
    def __init__(self, context: Context, host: Host, guest: Guest, game: ChosenGame) -> None:
        """`guest` is the host's own screen. The host is stopped when this screen closes."""
        super().__init__(context, guest)
        self.host, self.game = host, game
        self.address = 0  # Which of the host's links is on show.

    @property
    def link(self) -> str:
        return self.host.links[self.address]

    @property
    def latest(self) -> messages.Lobby:
        assert self.guest.lobby, "the host's own screen is sent one as it joins"
        return self.guest.lobby

    def members(self) -> list[Member]:
        keys = {Nth(id): text for id, text in keys_at_the_host(self.latest).items()}
        members = []
        for member in super().members():
            is_own = isinstance(member.id, Nth) and member.id.number == self.guest.id
            state = (
                keys.get(member.id, member.state) if isinstance(member.id, Nth) else member.state
            )
            members.append(member._replace(id="" if is_own else member.id, state=state))
        return members

    def buttons(self) -> tuple[Button, ...]:
        return (
            Button(GO, tr("To the round") if self.is_playing else tr("Start")),
            Button("game", tr("Game")),
            Button("add", tr("Add")),
            Button("link", tr("Link")),
            *self.own_buttons(),
        )

    def status(self) -> Text:
        if self.is_playing:
            return Text(tr("A round is under way."))
        if not self._has_guests():
            return Text(tr("Friends join by the link or its QR code."))
        late = who_is_awaited(self.latest)
        return Text(late) if late else Text(tr("Everyone is ready."), "good")

    def view(self) -> Lobby:
        return super().view()._replace(link=self.link, code=code_of(self.link))

    def choose(self, id: Id) -> Request:
        if isinstance(id, Nth):
            return ask_to_remove(self, id.number)
        if id == GO and not self.is_playing:
            return self._ask_to_start()
        if id == "game":
            return Push(HostedGame(self, seats_of(self.latest.players)))
        if id == "add":
            return Push(Adding(self))
        if id == "link":
            return Push(Inviting(self))
        return Push(Watchers(self)) if id == "watchers" else super().choose(id)

    def remove(self, id: int) -> None:
        link = self.link
        self.host.remove(id)
        if self.link != link:
            self.context.tell(tr("The link has changed. The other guests stay in."))

    def copy(self) -> None:
        copy_link(self.context, self.link)

    def steer(self, id: int, way: Direction) -> None:
        if id == self.guest.id:
            self.guest.steer(way)
        else:
            self.host.steer(id, way)

    def help(self) -> Screen:
        text = tr(
            "Friends on your network open the link in a browser, or give it to gridcade join. "
            "Anyone who has it can come in. To remove someone, choose their name. "
            "A round does not stop for help, or for anything else on this screen."
        )
        return Help(self.context, tr("Lobby"), text, tr("Steer"), {})

    def cost_of_quitting(self) -> str:
        return tr("This ends the match for all your guests.") if self._has_guests() else ""

    def ask_to_leave(self) -> Request:
        words = tr("Stop hosting?"), tr("Leave"), tr("Stay")
        return Push(Confirm(self.context, *words, then=self.leave, why=self.cost_of_quitting()))

    def after_a_round(self, sheet: Scoresheet) -> Choices:
        return {sheet.onward(): self._ask_to_start, tr("Replay"): self._watch_replay}

    def leave(self) -> Request:
        self.host.stop()  # First, or the guests would see this snake forfeit.
        return super().leave()

    def closed(self) -> None:
        self.host.stop()

    def _has_guests(self) -> bool:
        lobby = self.latest
        watchers = [each for each in lobby.watchers if each.id != self.guest.id]
        return bool(watchers) or any(player.kind == "guest" for player in lobby.players)

    def _ask_to_start(self) -> Request:
        if len(self.latest.players) > 1 and (late := who_is_awaited(self.latest)):
            words = tr("Start all the same?"), tr("Start"), tr("Wait")
            return Push(Confirm(self.context, *words, then=self._start, why=late))
        return self._start()

    def _start(self) -> Request:
        """The round opens when its news comes, as it does for any guest."""
        try:
            self.host.start_round()
        except GridcadeError as error:
            return Push(Message(self.context, tr("Cannot start"), sentence(error.cause)))
        return None

    def _watch_replay(self) -> Request:
        finished = self.host.last_round
        return Push(ReplayViewer(self.context, replay_of_finished(finished))) if finished else None
