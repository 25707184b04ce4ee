"""Slow work on a thread of its own, so that the screen never waits for it."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

Answer = TypeVar("Answer")


class Job(Generic[Answer]):
    """`work` is given the event that tells it to stop. Its screen asks `is_done` now and then."""

    def __init__(self, work: Callable[[threading.Event], Answer]) -> None:
        self._stop = threading.Event()
        self._outcome: list[Answer] = []
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    @property
    def is_done(self) -> bool:
        return not self._thread.is_alive()

    def wait(self, seconds: float) -> None:
        """For work that is nearly always done in a moment."""
        self._thread.join(seconds)

    def answer(self) -> Answer:
        if self._error:
            raise self._error
        return self._outcome[0]

    def cancel(self) -> None:
        self._stop.set()

    def _run(self, work: Callable[[threading.Event], Answer]) -> None:
        try:
            self._outcome.append(work(self._stop))
        except BaseException as error:
            self._error = error
