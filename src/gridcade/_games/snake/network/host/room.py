"""The host's lobby: guests coming and going, what they may ask for, and when a round starts.

All of it runs on the host's own thread, and none of it blocks.
"""

from asyncio import TimerHandle
from collections.abc import Callable

from gridcade._core.errors import GridcadeError
from gridcade._games.snake.network.host.roster import Channel, Member, Roster, is_secret, new_secret
from gridcade._games.snake.network.host.rounds import PunctualLoop, Rounds
from gridcade._games.snake.network.host.setup import FinishedRound, Setup
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.messages import TurnRequest
from gridcade._games.snake.network.protocol.wire import Fields, Message, ProtocolError, encode

# Seconds between `lobby` messages, so that one guest's changes cannot flood all the others.
_LOBBY_GAP, _LOBBY_GAP_IN_A_ROUND = 0.1, 2.0


def end_channel(channel: Channel, kind: str, code: str, version: int = limits.VERSION) -> None:
    channel.send(encode({"type": kind, "code": code, "version": version}))
    channel.close()


class Room:
    """Runs the lobby of one network match: admits guests, answers them and starts rounds.

    `keep` is called to store each finished round. With `auto`, rounds start when players are ready.
    """

    def __init__(
        self, setup: Setup, loop: PunctualLoop, keep: Callable[[FinishedRound], None], auto: bool
    ) -> None:
        self.setup, self.roster = setup, Roster()
        self.secret = new_secret()  # The password in the invitation link.
        self.rounds = Rounds(self.roster, loop, self._after_a_round)
        self.on_problem: Callable[[GridcadeError], None] = lambda _: None
        self._loop, self._keep, self._auto = loop, keep, auto
        self._kept_seats: dict[Member, TimerHandle] = {}
        self._removed_tokens: list[str] = []
        self._start_timer: TimerHandle | None = None
        self._given_full_time: set[Member] = set()  # Players seated since that timer started.
        self._next_lobby: TimerHandle | None = None
        self._lobby_sent_at = loop.time() - _LOBBY_GAP_IN_A_ROUND

    def why_refused(self, hello: Fields) -> str:
        """The code to refuse a `hello` with, or "". A known token works even with an old link."""
        token = hello.text_or_empty("token")
        if is_secret(hello.text("secret"), self.secret) or self.roster.holder_of(token):
            return ""
        was_removed = any(is_secret(token, removed) for removed in self._removed_tokens)
        return "removed" if was_removed else "secret"

    def admit(self, channel: Channel, hello: Fields, kind: str = "guest") -> Member | None:
        """Welcome a guest who was not refused. Returns None if the match cannot take them."""
        version = hello.whole("newest") if hello.has("newest") else limits.VERSION
        if version < self._version_needed():
            end_channel(channel, "refused", "version", self._version_needed())
            return None
        name = hello.text("name") if hello.has("name") else ""
        watch = hello.has("watch") and hello.flag("watch")
        known = self.roster.holder_of(hello.text_or_empty("token"))
        if known is None or known not in self.roster:
            if len(self.roster) >= limits.MOST_MEMBERS:
                end_channel(channel, "refused", "full")
                return None
            if known:
                self.roster.bring_back(known)
        member = known or self.roster.add(kind, name, wants_a_seat=not watch)
        if member.channel:
            end_channel(member.channel, "bye", "replaced")
        self._stop_keeping_seat(member)
        member.channel, member.version = channel, version
        welcome = {"version": limits.VERSION, "id": member.id, "token": member.token}
        channel.send(encode({"type": "welcome", **welcome}))
        self._bring_up_to_date(member, channel, with_round=bool(known or self.rounds.current))
        if member.said_ready:  # A returning guest may cancel "ready", so wait before starting.
            self._send_lobby_soon()
            self._loop.call_later(limits.RETURN_TIME, self.changed)
        else:
            self.changed()
        return member

    def handle(self, member: Member, message: Fields) -> None:
        """Act on a member's message, which can affect only that member."""
        if member.channel is None:
            return
        match message.text("type"):
            case "turn":
                turn = TurnRequest(message.way("way"), message.whole("id"), message.whole("step"))
                self.take_turn(member.id, turn)
            case "ping":
                member.channel.send(encode({"type": "pong", "id": message.whole("id")}))
            case "sync":
                self._bring_up_to_date(member, member.channel, with_round=True)
            case "leave":
                self.dismiss(member)
            case _:
                self._handle_choice(member, message)

    def take_turn(self, id: int, turn: TurnRequest) -> None:
        if self.rounds.current and (member := self.roster.find(id)):
            self.rounds.current.take_turn(member, turn)

    def lose(self, member: Member) -> None:
        """Keep the seat of a member whose connection has dropped, for a while."""
        member.channel = None
        self._kept_seats[member] = self._loop.call_later(limits.SEAT_TIME, self._give_up_on, member)
        self.changed()

    def dismiss(self, member: Member, code: str = "") -> None:
        """Take a member out of the match, with a `bye` if there is a `code` for it."""
        channel, member.channel = member.channel, None
        if channel and code:
            end_channel(channel, "bye", code, self.setup.version)
        elif channel:
            channel.close()
        self._stop_keeping_seat(member)
        self.roster.remove(member, may_come_back=member.kind == "guest" and code != "removed")
        if self.rounds.current:
            self.rounds.current.give_up(member)
        self.changed()

    def remove(self, member: Member) -> None:
        """Kick a member out. A guest knows the link's secret, so a new one is made."""
        if member.kind == "guest":
            self.secret = new_secret()
            self._removed_tokens.append(member.token)
        self.dismiss(member, "removed")

    def choose(self, setup: Setup, seats: int) -> None:
        """Start a new match of this game. Guests whose program is too old for it are told so."""
        self.setup, self.roster.seats = setup, seats
        too_old = [member for member in self.roster if member.version < setup.version]
        for member in too_old:
            member.said_ready = False  # So that no round starts before the last of them has gone.
        for member in too_old:
            self.dismiss(member, "version")
        self.roster.fill_seats()
        self.rounds.new_match()
        self.changed()

    def start_round(self) -> None:
        self.rounds.start(self.setup)
        for member in self.roster.players:
            member.lost_seat = None
        self._cancel_start_timer()
        self._loop.call_soon(self._send_lobby)

    def changed(self) -> None:
        """Call after any change to the lobby, to tell the guests and start a round that is due."""
        if self._auto and not self.rounds.current:
            self._start_if_ready()
        self._send_lobby_soon()

    def close(self) -> None:
        self._auto = False
        self._cancel_start_timer()
        self.rounds.close()
        for member in self.roster:
            self.dismiss(member, "closed")

    def _version_needed(self) -> int:
        playing = self.rounds.current
        return max(self.setup.version, playing.setup.version if playing else limits.VERSION)

    def _give_up_on(self, member: Member) -> None:
        if member.has_a_seat:
            member.lost_seat = "away"
        self.dismiss(member)

    def _handle_choice(self, member: Member, message: Fields) -> None:
        match message.text("type"):
            case "name":
                self.roster.rename(member, message.text("name"))
            case "ready":
                is_ready = message.flag("ready")
                member.said_ready = is_ready and member.has_a_seat and not self.rounds.current
                if member.said_ready:
                    member.lost_seat = None
            case "watch":
                self.roster.set_watching(member, message.flag("watch"))
            case _:
                raise ProtocolError("type")
        self.changed()

    def _after_a_round(self, finished: FinishedRound) -> None:
        self.roster.clear_readiness()
        self._loop.call_soon(self._send_lobby)
        self._keep(finished)

    def _start_if_ready(self) -> None:
        """Start a round if all are ready and connected, or a countdown if half are ready."""
        players = self.roster.players
        self._given_full_time.intersection_update(players)
        people = [member for member in players if not member.is_a_bot]
        ready = [member for member in people if member.is_ready]
        snakes = len(players) - len(people) + len(ready)  # If those who are not ready only watch.
        if not ready or snakes < 2 or 2 * len(ready) < len(people):
            self._cancel_start_timer()
        elif len(ready) == len(people) and not any(member.is_away for member in people):
            self._start_automatically()
        elif self._start_timer is None:
            self._given_full_time = set(players)
            self._wait_for_the_rest(limits.READY_TIME)

    def _wait_for_the_rest(self, seconds: float) -> None:
        self._start_timer = self._loop.call_later(seconds, self._start_without_the_rest)

    def _start_without_the_rest(self) -> None:
        players = self.roster.players
        if any(member.is_away for member in players):
            self._wait_for_the_rest(limits.SEAT_TIME)
        else:
            not_ready = [member for member in players if not member.is_ready]
            for member in not_ready:
                member.has_a_seat = False
            self._start_automatically()
            for member in not_ready:
                if member in self._given_full_time:
                    member.wants_a_seat, member.lost_seat = False, "not-ready"
                else:  # A latecomer only sits this round out.
                    member.has_a_seat = True
            # Fill the freed seats after the start, as their new holders are not ready to play.
            self.roster.fill_seats()
        self._send_lobby()

    def _start_automatically(self) -> None:
        try:
            self.start_round()
        except GridcadeError as error:
            self.roster.clear_readiness()
            self._cancel_start_timer()
            self._send_lobby()
            self.on_problem(error)

    def _cancel_start_timer(self) -> None:
        if self._start_timer:
            self._start_timer.cancel()
        self._start_timer = None

    def _stop_keeping_seat(self, member: Member) -> None:
        if timer := self._kept_seats.pop(member, None):
            timer.cancel()

    def _bring_up_to_date(self, member: Member, channel: Channel, with_round: bool) -> None:
        channel.send(encode(self._lobby()))
        for message in self.rounds.catch_up_messages(member.version) if with_round else ():
            channel.send(encode(message))

    def _send_lobby_soon(self) -> None:
        if self._next_lobby is None:
            gap = _LOBBY_GAP_IN_A_ROUND if self.rounds.current else _LOBBY_GAP
            self._next_lobby = self._loop.call_at(self._lobby_sent_at + gap, self._send_lobby)

    def _send_lobby(self) -> None:
        if self._next_lobby:
            self._next_lobby.cancel()
        self._next_lobby, self._lobby_sent_at = None, self._loop.time()
        self.roster.broadcast(self._lobby())

    def _lobby(self) -> Message:
        wait = max(0, self._start_timer.when() - self._loop.time()) if self._start_timer else None
        lobby = {
            "type": "lobby",
            "playing": self.rounds.current is not None,
            "auto": self._auto,
            "starts_in_ms": None if wait is None else round(wait * 1000),
            "game": self.setup.describe(),
        }
        return lobby | self.roster.describe()
