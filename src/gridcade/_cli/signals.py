"""Stopping a long command so that it still has time to write its results."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

# Ctrl-C, a polite kill, a closed terminal, and Ctrl-Break on Windows.
STOPS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


class Stops:
    """Within its `with`, only the first signal to stop has any effect."""

    def __init__(self) -> None:
        self.was_asked = False
        self._is_working = True

    def __enter__(self) -> Self:
        # What nohup has made the program deaf to stays so.
        heard = (number for number in STOPS if signal.getsignal(number) != signal.SIG_IGN)
        self._before = {number: signal.signal(number, self._hear) for number in heard}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            # An impatient player may still be pressing keys while the program ends.
            signal.signal(number, signal.SIG_IGN if self.was_asked else handler)

    @contextmanager
    def work(self) -> Iterator[None]:
        """Ends quietly at the first signal. What follows it cannot be broken into."""
        try:
            yield
        except KeyboardInterrupt:
            self.was_asked = True
        except OSError:
            if not self.was_asked:  # Else it is the terminal that has gone.
                raise
        finally:
            self._is_working = False

    def _hear(self, *_: object) -> None:
        was_working, self._is_working, self.was_asked = self._is_working, False, True
        if was_working:
            raise KeyboardInterrupt
