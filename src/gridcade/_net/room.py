"""The host's lobby: guests coming and going, what they may ask for, and when a round starts.

All of it runs on the host's own thread, and none of it waits.
"""

from asyncio import AbstractEventLoop, TimerHandle
from collections.abc import Callable

from gridcade._core.errors import GridcadeError
from gridcade._net import limits
from gridcade._net.describing import describe_setup
from gridcade._net.roster import Line, Member, Roster
from gridcade._net.rounds import Rounds
from gridcade._net.setup import Finished, Setup
from gridcade._net.steering import Turn
from gridcade._net.wire import Fields, Message, ProtocolError, encode

# Seconds between two lobbies, so that one guest's changes cannot flood all the others.
_LOBBY_GAP, _LOBBY_GAP_IN_A_ROUND = 0.1, 2.0


def end_line(line: Line, kind: str, code: str) -> None:
    line.send(encode({"type": kind, "code": code, "version": limits.VERSION}))
    line.close()


class Room:
    def __init__(
        self, setup: Setup, loop: AbstractEventLoop, keep: Callable[[Finished], None], auto: bool
    ) -> None:
        self.setup, self.roster = setup, Roster()
        self.rounds = Rounds(self.roster, loop, self._after_a_round)
        self.on_problem: Callable[[GridcadeError], None] = lambda _: None
        self._loop, self._keep, self._auto = loop, keep, auto
        self._kept_seats: dict[Member, TimerHandle] = {}
        self._patience: TimerHandle | None = None
        self._next_lobby: TimerHandle | None = None
        self._lobby_sent_at = loop.time() - _LOBBY_GAP_IN_A_ROUND

    def admit(self, line: Line, hello: Fields, kind: str = "guest") -> Member | None:
        """For a guest who knows the secret. None if there is no room."""
        name = hello.text("name") if hello.has("name") else ""
        watch = hello.has("watch") and hello.flag("watch")
        known = None if hello.is_null("token") else self.roster.holder_of(hello.text("token"))
        if known is None and len(self.roster) >= limits.MOST_MEMBERS:
            end_line(line, "refused", "full")
            return None
        member = known or self.roster.add(kind, name, wants_a_seat=not watch)
        if member.line:
            end_line(member.line, "bye", "replaced")
        self._stop_keeping_seat(member)
        member.line = line
        welcome = {"version": limits.VERSION, "id": member.id, "token": member.token}
        line.send(encode({"type": "welcome", **welcome}))
        self._bring_up_to_date(line, with_round=bool(known or self.rounds.current))
        self.changed()
        return member

    def hear(self, member: Member, message: Fields) -> None:
        """Whatever it says, it speaks only for itself."""
        if member.line is None:
            return
        match message.text("type"):
            case "turn":
                turn = Turn(message.way("way"), message.whole("id"), message.whole("step"))
                if self.rounds.current:
                    self.rounds.current.take_turn(member, turn)
            case "ping":
                member.line.send(encode({"type": "pong", "id": message.whole("id")}))
            case "sync":
                self._bring_up_to_date(member.line, with_round=True)
            case "leave":
                self.dismiss(member)
            case _:
                self._hear_a_wish(member, message)

    def lose(self, member: Member) -> None:
        """Its connection has ended with no goodbye."""
        member.line = None
        self._kept_seats[member] = self._loop.call_later(limits.SEAT_TIME, self.dismiss, member)
        self.changed()

    def dismiss(self, member: Member, code: str = "") -> None:
        line, member.line = member.line, None
        if line and code:
            end_line(line, "bye", code)
        elif line:
            line.close()
        self._stop_keeping_seat(member)
        self.roster.remove(member)
        if self.rounds.current:
            self.rounds.current.give_up(member)
        self.changed()

    def start_round(self) -> None:
        self.rounds.start(self.setup)
        self._stop_being_patient()
        self._send_lobby()

    def changed(self) -> None:
        """After any change to the lobby."""
        if self._auto and not self.rounds.current:
            self._start_if_ready()
        if self._next_lobby is None:
            gap = _LOBBY_GAP_IN_A_ROUND if self.rounds.current else _LOBBY_GAP
            self._next_lobby = self._loop.call_at(self._lobby_sent_at + gap, self._send_lobby)

    def close(self) -> None:
        self._auto = False
        self._stop_being_patient()
        self.rounds.close()
        for member in self.roster:
            self.dismiss(member, "closed")

    def _hear_a_wish(self, member: Member, message: Fields) -> None:
        match message.text("type"):
            case "name":
                self.roster.rename(member, message.text("name"))
            case "ready":
                is_ready = message.flag("ready")
                member.said_ready = is_ready and member.has_a_seat and not self.rounds.current
            case "watch":
                self.roster.set_watching(member, message.flag("watch"))
            case _:
                raise ProtocolError("type")
        self.changed()

    def _after_a_round(self, finished: Finished) -> None:
        for member in self.roster:
            member.said_ready = False
        self._loop.call_soon(self._send_lobby)
        self._keep(finished)

    def _start_if_ready(self) -> None:
        players = self.roster.players
        here = [member for member in players if not (member.is_a_bot or member.is_away)]
        ready = [member for member in here if member.is_ready]
        snakes = len(players) - len(here) + len(ready)  # If those who are not ready only watch.
        if not ready or snakes < 2 or 2 * len(ready) < len(here):
            self._stop_being_patient()
        elif len(ready) == len(here):
            self._start_unasked()
        elif self._patience is None:
            self._patience = self._loop.call_later(limits.PATIENCE, self._start_without_the_rest)

    def _start_without_the_rest(self) -> None:
        for member in self.roster.players:
            if not (member.is_ready or member.is_away):
                self.roster.set_watching(member, True)
        self._start_unasked()

    def _start_unasked(self) -> None:
        try:
            self.start_round()
        except GridcadeError as error:
            for member in self.roster:
                member.said_ready = False
            self._stop_being_patient()
            self._send_lobby()
            self.on_problem(error)

    def _stop_being_patient(self) -> None:
        if self._patience:
            self._patience.cancel()
        self._patience = None

    def _stop_keeping_seat(self, member: Member) -> None:
        if timer := self._kept_seats.pop(member, None):
            timer.cancel()

    def _bring_up_to_date(self, line: Line, with_round: bool) -> None:
        line.send(encode(self._lobby()))
        for message in self.rounds.so_far() if with_round else ():
            line.send(encode(message))

    def _send_lobby(self) -> None:
        if self._next_lobby:
            self._next_lobby.cancel()
        self._next_lobby, self._lobby_sent_at = None, self._loop.time()
        self.roster.broadcast(self._lobby())

    def _lobby(self) -> Message:
        wait = max(0, self._patience.when() - self._loop.time()) if self._patience else None
        lobby = {
            "type": "lobby",
            "playing": self.rounds.current is not None,
            "auto": self._auto,
            "starts_in_ms": None if wait is None else round(wait * 1000),
            "game": describe_setup(self.setup),
        }
        return lobby | self.roster.describe()
