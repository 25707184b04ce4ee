"""Writing in the background, so that a slow disk never makes a move late."""

import sqlite3
import threading
from collections.abc import Callable

Job = Callable[[], object]
_GATHER_TIME = 0.25


class Writer:
    """A job takes the place of a waiting one with the same key. One that fails is kept, and is
    tried again with the next, so a full disk or a busy database loses nothing if it recovers."""

    def __init__(self, on_failure: Callable[[Exception], None]) -> None:
        self._on_failure = on_failure
        self._jobs: dict[str, Job] = {}
        self._asked = 0
        self._tried = 0
        self._urgent = False
        self._change = threading.Condition()
        self._thread: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        return self._tried < self._asked

    def later(self, key: str, job: Job) -> None:
        with self._change:
            self._jobs[key] = job
            self._asked += 1
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
                self._thread.start()

    def flush(self, timeout: float, retry: bool = False) -> None:
        """Wait until every job so far has been tried."""
        if retry and self._jobs:
            self.later("", lambda: None)
        with self._change:
            self._urgent = self.busy
            self._change.notify_all()
            self._change.wait_for(lambda: not self.busy, timeout)

    def _work(self) -> None:
        while True:
            with self._change:
                if not self.busy:
                    self._thread = None
                    return
                self._change.wait_for(lambda: self._urgent, _GATHER_TIME)
                jobs, asked, self._urgent = self._jobs.copy(), self._asked, False
            done = [key for key, job in jobs.items() if self._try(job)]
            with self._change:
                for key in done:
                    if self._jobs[key] is jobs[key]:
                        del self._jobs[key]
                self._tried = asked
                self._change.notify_all()

    def _try(self, job: Job) -> bool:
        try:
            job()
        except (OSError, sqlite3.Error, ValueError) as error:
            self._on_failure(error)
            return False
        return True
