"""What has come from the host and waits for the screen. It is all that their threads share."""

import threading
import time
from collections import deque
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from gridcade._net import limits
from gridcade._net.wire import Fields

_OF_A_ROUND = ("round", "step", "result")
_MOST_LETTERS = 256
_MOST_BYTES = 2 * limits.HOST_MESSAGE_BYTES


class Connection(Enum):
    CONNECTING = "connecting"
    JOINED = "joined"
    RECONNECTING = "reconnecting"
    ENDED = "ended"


class Letter(NamedTuple):
    type: str
    message: Fields
    size: int
    came_at: float  # By `time.perf_counter`.


class Inbox:
    def __init__(self, wake: Callable[[], None]) -> None:
        self.wake = wake
        self.state = Connection.CONNECTING
        self.id: int | None = None
        self.end_code = ""
        self.host_version = limits.VERSION
        self.round_trip = 0.0
        self.has_answer = threading.Event()  # To the first `hello`.
        self._letters: deque[Letter] = deque()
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
            self.set_state(Connection.JOINED)
        elif kind == "lobby" or kind in _OF_A_ROUND:
            self._queue(Letter(kind, message, size, time.perf_counter()))
            self.wake()

    def set_state(self, state: Connection, end_code: str = "") -> None:
        with self._lock:
            if self.state is Connection.ENDED:
                return
            self.end_code, self.state = end_code, state
        self.has_answer.set()
        self.wake()

    def end(self, code: str) -> None:
        """The first cause is the one that counts."""
        self.set_state(Connection.ENDED, code)

    def take(self, is_due: Callable[[Letter, int], bool]) -> Letter | None:
        """The next, if it `is_due`, which is also told how many wait."""
        with self._lock:
            letters = self._letters
            return letters.popleft() if letters and is_due(letters[0], len(letters)) else None

    @property
    def is_empty(self) -> bool:
        return not self._letters

    def has_overflowed(self) -> bool:
        """Since this was last asked."""
        with self._lock:
            answer, self._needs_sync = self._needs_sync, False
            return answer

    def _queue(self, letter: Letter) -> None:
        with self._lock:
            if letter.type == "round":
                self._letters = deque(old for old in self._letters if old.type == "lobby")
                self._has_a_gap = False
            letters = self._letters
            # The screen is behind a dialog, or the host floods it.
            if len(letters) >= _MOST_LETTERS or sum(old.size for old in letters) > _MOST_BYTES:
                letters.clear()
                self._needs_sync, self._has_a_gap = True, letter.type != "round"
            if letter.type == "lobby" or not self._has_a_gap:
                letters.append(letter)
