"""A thread-safe signal that wakes the main loop."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Bell:
    """A signal by which the network's thread wakes the loop, to show what has arrived."""

    def __init__(self) -> None:
        self._rung = threading.Event()
        self._lock = threading.Lock()
        self._rouse: Callable[[], None] | None = None

    @property
    def has_rung(self) -> bool:
        return self._rung.is_set()

    def ring(self) -> None:
        """Wake the main loop, which then ticks the live screens. Any thread may call this."""
        with self._lock:
            self._rung.set()
            if self._rouse:
                self._rouse()

    def answer(self) -> bool:
        """Clear the signal, and return whether it was set."""
        with self._lock:
            has_rung = self._rung.is_set()
            self._rung.clear()
        return has_rung

    def wait(self, seconds: float) -> None:
        self._rung.wait(seconds)

    @contextmanager
    def rousing(self, rouse: Callable[[], None]) -> Iterator[None]:
        """Within the block, call `rouse` on each ring, to wake a loop that waits on other input."""
        self._rouse = rouse
        try:
            yield
        finally:
            with self._lock:
                self._rouse = None
