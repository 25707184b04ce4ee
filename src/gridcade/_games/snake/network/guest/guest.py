"""A guest's side of a match: what the host has said, and what the guest can ask for."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from enum import Enum
from typing import Any, NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import LETTERS, Direction
from gridcade._core.language import later, tr
from gridcade._games.snake.network.guest.remote_round import RemoteRound
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.messages import (
    LobbyState,
    Player,
    RoundResult,
    Watcher,
    plain_text,
    read_lobby,
    read_result,
)
from gridcade._games.snake.network.protocol.wire import Fields, Message, ProtocolError

_OF_A_ROUND = ("round", "step", "result")
_MOST_MESSAGES = 256
_MOST_BYTES = 2 * limits.HOST_MESSAGE_BYTES

# Steps that come in a bunch are shown at least this share of a move apart, unless many wait.
_LEAST_GAP, _MOST_HELD = 0.9, 3
_UPDATE_TIME = 0.05  # Then the screen gets to take keys, however much the host has sent.

# Why a connection ended, by its code.
_CAUSES = {
    # The protocol's codes.
    "version": later(
        "the host speaks version {theirs} of the protocol, and this gridcade version {ours}; "
        "update the older one"
    ),
    "secret": later("the link is wrong, has changed, or is from an earlier match"),
    "full": later("the match has no room for another guest"),
    "protocol": later("the host did not understand this gridcade"),
    "rate": later("the host got too many messages from you"),
    "removed": later("the host has removed you from the match"),
    "replaced": later("you have joined this match from somewhere else"),
    "closed": later("the host has left"),
    # The guest's own.
    "unreachable": later("no match answers at {place}"),
    "untrusted": later("the certificate of {place} cannot be trusted"),
    "tls": later(
        "no secure connection to {place} could be made; should the link start with http://?"
    ),
    "redirect": later("{place} redirects to another address; join with the link that it leads to"),
    "not-found": later("{place} answers, but has no match at that path; check the link"),
    "forbidden": later(
        "{place} refuses the connection; a proxy must ask for no login, and pass the Host header on"
    ),
    "no-websocket": later("{place} answers, but not as a match; a proxy must pass WebSockets on"),
    "bad-gateway": later("the proxy at {place} cannot reach the match; is its host running?"),
    "lost": later("the connection to the host is lost"),
    "bad-host": later("the host sent something that breaks the protocol"),
    "left": "",
}


class ConnectionState(Enum):
    """The state of a guest's connection to the host."""

    CONNECTING = "connecting"
    JOINED = "joined"
    RECONNECTING = "reconnecting"
    ENDED = "ended"


class Received(NamedTuple):
    """A message from the host that waits to be read."""

    type: str
    message: Fields
    size: int
    came_at: float  # By `time.perf_counter`.


class Inbox:
    """The unread messages and the state of the connection, which is all that the threads share."""

    def __init__(self) -> None:
        self.wake: Callable[[], None] = lambda: None  # Called, on any thread, when there is news.
        self.state = ConnectionState.CONNECTING
        self.id: int | None = None
        self.end_code = ""
        self.host_version = limits.VERSION
        self.round_trip = 0.0
        self.has_answer = threading.Event()  # To the first `hello`.
        self._messages: deque[Received] = deque()
        self._lock = threading.Lock()
        self._needs_sync = False
        self._has_a_gap = False  # Steps are missing, so only a whole round is of any use.

    def put(self, message: Fields, size: int) -> None:
        kind = message.text("type")
        if kind in ("refused", "bye"):
            self.host_version = message.whole("version")
            self.end(message.text("code"))
        elif kind == "welcome":
            self.id = message.whole("id")
            self.set_state(ConnectionState.JOINED)
        elif kind == "lobby" or kind in _OF_A_ROUND:
            self._queue(Received(kind, message, size, time.perf_counter()))
            self.wake()

    def set_state(self, state: ConnectionState, end_code: str = "") -> None:
        with self._lock:
            if self.state is ConnectionState.ENDED:
                return
            self.end_code, self.state = end_code, state
        self.has_answer.set()
        self.wake()

    def end(self, code: str) -> None:
        """End the connection. Only the first cause is kept."""
        self.set_state(ConnectionState.ENDED, code)

    def take(self, is_step_due: bool) -> Received | None:
        """Pop the next message, unless it is a step that is early and few others wait."""
        with self._lock:
            if not self._messages:
                return None
            is_early = self._messages[0].type == "step" and not is_step_due
            is_held = is_early and len(self._messages) <= _MOST_HELD
            return None if is_held else self._messages.popleft()

    @property
    def is_empty(self) -> bool:
        return not self._messages

    def has_overflowed(self) -> bool:
        """Whether messages have been dropped since this was last asked."""
        with self._lock:
            answer, self._needs_sync = self._needs_sync, False
            return answer

    def _queue(self, received: Received) -> None:
        with self._lock:
            if received.type == "round":
                self._messages = deque(old for old in self._messages if old.type == "lobby")
                self._has_a_gap = False
            messages = self._messages
            # The screen is behind a dialog, or the host floods it.
            if len(messages) >= _MOST_MESSAGES or sum(old.size for old in messages) > _MOST_BYTES:
                messages.clear()
                self._needs_sync, self._has_a_gap = True, received.type != "round"
            if received.type == "lobby" or not self._has_a_gap:
                messages.append(received)


class Guest:
    """What a screen uses to take part in a match, whether over a socket or at the host itself.

    It belongs to the screen's thread, and takes in the host's messages only in `update`.
    """

    def __init__(self, inbox: Inbox, send: Callable[[Message], None], place: str = "") -> None:
        """`place` is the host's address, if it is another machine."""
        self.state = ConnectionState.CONNECTING
        self.end_code = ""
        self.id: int | None = None
        self.lobby: LobbyState | None = None
        self.round: RemoteRound | None = None
        self.result: RoundResult | None = None
        self.deadline: float | None = None
        self.inbox, self._send, self._place = inbox, send, place
        self._next_step_at = -math.inf  # By `time.perf_counter`.

    @property
    def me(self) -> Player | Watcher | None:
        lobby = self.lobby
        everyone: list[Player | Watcher] = [*lobby.players, *lobby.watchers] if lobby else []
        return next((member for member in everyone if member.id == self.id), None)

    @property
    def why_ended(self) -> str:
        if self.state is not ConnectionState.ENDED:
            return ""
        cause = _CAUSES.get(self.end_code, _CAUSES["lost"])
        return tr(
            cause, place=self._place, theirs=self.inbox.host_version, ours=limits.NEWEST_VERSION
        )

    def wait_until_joined(self) -> None:
        # In short waits, as Windows lets Ctrl-C into no other.
        while not self.inbox.has_answer.wait(0.1):
            pass
        self.update(time.perf_counter())
        if self.state is ConnectionState.ENDED:
            raise GridcadeError(self.why_ended)

    def update(self, now: float) -> bool:
        """Process the host's queued messages, and return whether anything changed."""
        if self.state is ConnectionState.ENDED:
            return False
        inbox, began, before = self.inbox, time.perf_counter(), (self.state, self.id)
        state, has_read = inbox.state, False
        if inbox.has_overflowed():
            self._send({"type": "sync"})
        try:
            while (moment := time.perf_counter()) - began < _UPDATE_TIME:
                if (received := inbox.take(is_step_due=moment >= self._next_step_at)) is None:
                    break
                self._read(received, now)
                has_read = True
        except ProtocolError:
            self._end("bad-host")
            return True
        self.id = inbox.id
        if state is not ConnectionState.ENDED:
            self.state = state
        elif inbox.is_empty:
            self.state, self.end_code = state, inbox.end_code
        wait = max(0, self._next_step_at - time.perf_counter())
        self.deadline = None if inbox.is_empty else now + wait
        return has_read or before != (self.state, self.id)

    def steer(self, way: Direction) -> None:
        if self.round and self.state is ConnectionState.JOINED and (turn := self.round.steer(way)):
            self._send({"type": "turn", "way": LETTERS[way], "id": turn.id, "step": turn.step})

    def set_ready(self, is_ready: bool) -> None:
        self._send({"type": "ready", "ready": is_ready})
        self._show_early(ready=is_ready)

    def set_name(self, name: str) -> None:
        self._send({"type": "name", "name": plain_text(name)})
        self._show_early(name=plain_text(name))

    def set_watching(self, is_watching: bool) -> None:
        self._send({"type": "watch", "watch": is_watching})

    def leave(self) -> None:
        if self.state is not ConnectionState.ENDED:
            self._end("left")

    def _show_early(self, **changes: Any) -> None:
        """While the connection is lost, show a choice that the host will hear of later."""
        if self.lobby and self.state is ConnectionState.RECONNECTING:
            players = (p._replace(**changes) if p.id == self.id else p for p in self.lobby.players)
            self.lobby = self.lobby._replace(players=tuple(players))

    def _end(self, code: str) -> None:
        self.state, self.end_code, self.deadline = ConnectionState.ENDED, code, None
        self.inbox.end(code)
        self._send({"type": "leave"})

    def _read(self, received: Received, now: float) -> None:
        message, playing = received.message, self.round
        if received.type == "lobby":
            self.lobby = read_lobby(message)
            if playing and playing.guest_id != self.inbox.id:  # The host took it for a new guest.
                self.round = self.result = None
        elif received.type == "round":
            came_at = now - (time.perf_counter() - received.came_at)
            self.round = RemoteRound(message, self.inbox.id, came_at, not self._place)
            self.result, self._next_step_at = None, -math.inf
        elif playing is None or playing.over:
            raise ProtocolError("type")
        elif received.type == "step":
            playing.follow(message, now, self.inbox.round_trip)
            if self._place:
                due = min(max(self._next_step_at, received.came_at), time.perf_counter())
                self._next_step_at = due + _LEAST_GAP * playing.state.interval
        else:
            self.result = read_result(message, len(playing.entrants))
            playing.end(self.result.outcome, now)
