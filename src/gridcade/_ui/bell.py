"""How another thread wakes the screen."""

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
        """From any thread. The live screens then get a `tick`."""
        with self._lock:
            self._rung.set()
            if self._rouse:
                self._rouse()

    def answer(self) -> bool:
        """Returns whether it has rung since it was last answered."""
        with self._lock:
            has_rung = self._rung.is_set()
            self._rung.clear()
        return has_rung

    def wait(self, seconds: float) -> None:
        self._rung.wait(seconds)

    @contextmanager
    def rousing(self, rouse: Callable[[], None]) -> Iterator[None]:
        """For a loop that sleeps on something else. `rouse` is never called after the block."""
        self._rouse = rouse
        try:
            yield
        finally:
            with self._lock:
                self._rouse = None
