"""Stopping a long command so that it still has time to write its results."""

import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, NoReturn, Self

import click

from gridcade._cli.common import INTERRUPTED
from gridcade._core.errors import GridcadeError

# Ctrl-C, a polite kill, a closed terminal, and Ctrl-Break on Windows.
STOPS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


class StopSignals:
    """Catches Ctrl-C and other stop signals. The first stops the work; the rest are ignored."""

    def __init__(self) -> None:
        self.was_asked = False
        self._is_working = True

    def __enter__(self) -> Self:
        # A signal that is ignored, as under nohup, stays ignored.
        heard = (number for number in STOPS if signal.getsignal(number) != signal.SIG_IGN)
        self._before = {number: signal.signal(number, self._on_signal) for number in heard}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            # An impatient player may still be pressing keys while the program ends.
            signal.signal(number, signal.SIG_IGN if self.was_asked else handler)

    @contextmanager
    def work(self) -> Iterator[None]:
        """A block that ends quietly at the first signal. What follows cannot be interrupted."""
        try:
            yield
        except KeyboardInterrupt:
            self.was_asked = True
        except OSError:
            if not self.was_asked:  # After a signal, the error is from a closed terminal.
                raise
        finally:
            self._is_working = False

    def exit(self, status: int = 0) -> NoReturn:
        """End the command with `status`, or as interrupted if a signal came."""
        click.get_current_context().exit(INTERRUPTED if self.was_asked else status)

    def _on_signal(self, *_: object) -> None:
        was_working, self._is_working, self.was_asked = self._is_working, False, True
        if was_working:
            raise KeyboardInterrupt


class CancelFlag(NamedTuple):
    """Tells jobs in other processes to stop. It is set by removing a folder that they watch."""

    folder: Path

    def set(self) -> None:
        with suppress(OSError):
            self.folder.rmdir()

    def is_set(self) -> bool:
        return not self.folder.exists()


class GentleStopSignals(StopSignals):
    """Catches the stop signals and only sets `flag`, so jobs return their best so far."""

    def __init__(self) -> None:
        self.flag = CancelFlag(Path(tempfile.mkdtemp(prefix="gridcade-")))
        super().__init__()

    def __exit__(self, *details: object) -> None:
        self.flag.set()
        super().__exit__(*details)

    @contextmanager
    def work(self) -> Iterator[None]:
        try:
            with super().work():
                yield
        except GridcadeError:
            if not self.was_asked:  # Else the same signal has ended the workers.
                raise

    def _on_signal(self, *_: object) -> None:
        self.was_asked = True
        self.flag.set()
