"""The clock and the other limits on one run of the solver."""

import sys
import time
from collections.abc import Callable
from typing import Protocol

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.files import MB
from gridcade._core.language import tr
from gridcade.sokoban._solver.result import Progress

TIME_LIMIT = 60.0
# A phone ends a tab that takes much more.
MEMORY_LIMIT = 200.0 if sys.platform == "emscripten" else 480.0
LEAST_MEMORY = 40
MOST_THREADS = 64
# The limit is on the whole process, and Python itself needs this many MB of it.
_PYTHON = 30
_REPORT_EVERY = 0.1


class Signal(Protocol):
    """Anything that can tell the solver to stop, such as a `threading.Event`."""

    def is_set(self) -> bool: ...


class GiveUpError(Exception):
    """The solver has reached a limit or was cancelled. The text is the reason."""


class Limits:
    """Checks the time and memory limits, stops a search at them, and reports its progress."""

    def __init__(
        self,
        seconds: float,
        megabytes: float,
        cancel: Signal | None = None,
        progress: Callable[[Progress], object] | None = None,
    ) -> None:
        self._started = time.perf_counter()
        if not _is_number(seconds) or not seconds > 0:
            raise GridcadeError(
                tr("the time limit must be above 0 seconds, not {seconds}", seconds=quote(seconds))
            )
        if not _is_number(megabytes) or not megabytes >= LEAST_MEMORY:
            raise GridcadeError(
                tr(
                    "the memory limit must be at least {least_memory} MB, not {megabytes}",
                    least_memory=LEAST_MEMORY,
                    megabytes=quote(megabytes),
                )
            )
        self.seconds, self.megabytes = seconds, megabytes
        self.kernel_bytes = int(min(megabytes - _PYTHON, 1e9) * MB * 0.95)
        self._cancel, self._progress = cancel, progress
        self._next_report = _REPORT_EVERY

    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    def enforce(self) -> None:
        """Raises `GiveUpError` if the search must stop. Any thread may call it."""
        if self._cancel is not None and self._cancel.is_set():
            raise GiveUpError(tr("it was cancelled"))
        if self.elapsed() > self.seconds:
            raise GiveUpError(tr("the time limit of {seconds:g} s ran out", seconds=self.seconds))

    def check(self, positions: int) -> None:
        self.enforce()
        elapsed = self.elapsed()
        if self._progress and elapsed >= self._next_report:
            self._next_report = elapsed + _REPORT_EVERY
            self._progress(Progress(elapsed, positions))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
