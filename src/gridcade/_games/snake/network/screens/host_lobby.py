"""Starts hosting a network match of Snake, and shows the host's lobby screen."""

from contextlib import ExitStack
from functools import partial

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction
from gridcade._core.language import later, tr
from gridcade._core.options import TURN_BASED
from gridcade._core.text import sentence
from gridcade._games.snake.match.game_choice import ChosenGame
from gridcade._games.snake.match.names import given_names
from gridcade._games.snake.match.past_rounds import keep_round
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.match.standings import Scoresheet
from gridcade._games.snake.network.guest.guest import Guest
from gridcade._games.snake.network.host.host import Host
from gridcade._games.snake.network.protocol.messages import LobbyState
from gridcade._games.snake.network.screens.adapters import replay_of_finished, seats_of
from gridcade._games.snake.network.screens.host_dialogs import (
    AddPlayer,
    HostGameChoice,
    InvitationScreen,
    WatcherList,
    code_of,
    copy_link,
    setup_of,
)
from gridcade._games.snake.network.screens.lobby import GO, LobbyScreen
from gridcade._games.snake.network.screens.lobby_words import (
    keys_at_the_host,
    names_in,
    who_is_awaited,
)
from gridcade._games.snake.network.screens.play import Choices
from gridcade._games.snake.speed import Speed
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.dialogs import Confirm, Message
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.settings import NOTCHES
from gridcade._ui.view import Button, Id, Lobby, Member, Nth, Text

# Nobody may hold up the rest, so the turn-based speed is left out.
_SPEEDS = tuple(speed for speed in NOTCHES if speed != TURN_BASED)


def start_hosting(
    context: Context, game: ChosenGame, seats: Seats, bind: str, port: int
) -> "HostLobby":
    """Start listening, and return the lobby. If it raises, nothing is left listening.

    With no people in `seats`, the host only watches.
    """
    game = game.copy()
    game.speed = Speed(setup_of(game).starting_speed, _SPEEDS)
    names = given_names(context)
    with ExitStack() as unless_it_works:
        host = Host(
            setup_of(game), lambda done: keep_round(context.store, replay_of_finished(done))
        )
        unless_it_works.callback(host.stop)
        # All are seated before any guest can come.
        guest = host.join(names[0], watch=not seats.players)
        for name in names[1 : seats.players]:
            host.add_person(name)
        for name in seats.bots:
            host.add_bot(name)
        host.start(bind, port)
        lobby = HostLobby(context, host, guest, game)
        unless_it_works.pop_all()
    return lobby


class HostLobby(LobbyScreen):
    """The host's lobby screen, which shows the invitation link, seats players and starts rounds."""

    help_text = later(
        "Friends on your network open the link in a browser, or give it to gridcade join. "
        "Anyone who has it can come in. To remove someone, choose their name. "
        "A round does not stop for help, or for anything else on this screen."
    )
    leave_question = later("Stop hosting?")

    def __init__(self, context: Context, host: Host, guest: Guest, game: ChosenGame) -> None:
        """`guest` is the host's own connection to the match. Closing this screen stops `host`."""
        super().__init__(context, guest)
        self.host, self.game = host, game
        self.address = 0  # Which of the host's links is on show.

    @property
    def link(self) -> str:
        return self.host.links[self.address]

    @property
    def latest(self) -> LobbyState:
        assert self.guest.lobby, "the host's own screen is sent one as it joins"
        return self.guest.lobby

    def members(self) -> list[Member]:
        keys: dict[Id, Text] = {Nth(id): text for id, text in keys_at_the_host(self.latest).items()}
        members = []
        for member in super().members():
            is_own = isinstance(member.id, Nth) and member.id.number == self.guest.id
            state = keys.get(member.id, member.state)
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
        context, host, players = self.context, self.host, self.latest.players
        if isinstance(id, Nth):
            return self._ask_to_remove(id.number)
        if id == GO and not self.is_playing:
            return self._ask_to_start()
        if id == "game":
            return Push(HostGameChoice(context, host, self.game, seats_of(players), self._set_game))
        if id == "add":
            return Push(AddPlayer(context, host, players, self.guest.id))
        if id == "link":
            return Push(InvitationScreen(context, host.links, self.address, self._set_address))
        if id == "watchers":
            return Push(WatcherList(context, self.guest, self._ask_to_remove))
        return super().choose(id)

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

    def cost_of_quitting(self) -> str:
        return tr("This ends the match for all your guests.") if self._has_guests() else ""

    def after_a_round(self, sheet: Scoresheet) -> Choices:
        return {sheet.onward(): self._ask_to_start, tr("Watch the replay"): self._watch_replay}

    def leave(self) -> Request:
        self.host.stop()  # First, or the guests would see this snake forfeit.
        return super().leave()

    def closed(self) -> None:
        self.host.stop()

    def _set_game(self, game: ChosenGame) -> None:
        self.game = game

    def _set_address(self, address: int) -> None:
        self.address = address

    def _ask_to_remove(self, id: int) -> Request:
        name = names_in(self.latest).get(id)
        if name is None:  # They have just left.
            return None
        words = tr("Remove {name}?", name=name), tr("Remove"), tr("Cancel")
        return Push(Confirm(self.context, *words, then=partial(self.remove, id)))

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
        """Ask the host to start. The round's screen opens when the `round` message comes."""
        try:
            self.host.start_round()
        except GridcadeError as error:
            return Push(Message(self.context, tr("Cannot start"), sentence(error.cause)))
        return None

    def _watch_replay(self) -> Request:
        finished = self.host.last_round
        return Push(ReplayViewer(self.context, replay_of_finished(finished))) if finished else None
