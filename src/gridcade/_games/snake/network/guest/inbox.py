"""The queue of the host's messages, between a guest's socket thread and its screen."""

import threading
import time
from collections import deque
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.wire import Fields

_OF_A_ROUND = ("round", "step", "result")
_MOST_MESSAGES = 256
_MOST_BYTES = 2 * limits.HOST_MESSAGE_BYTES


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

    def __init__(self, wake: Callable[[], None]) -> None:
        self.wake = wake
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

    def take(self, is_due: Callable[[Received, int], bool]) -> Received | None:
        """Pop the next message if `is_due(message, queue length)` is true."""
        with self._lock:
            messages = self._messages
            return messages.popleft() if messages and is_due(messages[0], len(messages)) else None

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
