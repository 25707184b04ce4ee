"""Writing in the background, so that a slow disk never makes a move late."""

import sqlite3
import threading
from collections.abc import Callable

from gridcade._core.errors import GridcadeError

Job = Callable[[], object]
_GATHER_TIME = 0.25
_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 15.0


class PermanentError(GridcadeError):
    """Trying again cannot help."""


class Writer:
    """A job takes the place of a waiting one with the same key.

    One that fails for a cause that may pass, such as a full disk or a busy database, is kept. It
    is tried with the next job, or else after a pause that doubles. Any other is told and dropped.
    """

    def __init__(self, on_failure: Callable[[BaseException], None]) -> None:
        self._on_failure = on_failure
        self._jobs: dict[str, Job] = {}
        self._asked = 0
        self._tried = 0
        self._urgent = False
        self._closed = False
        self._change = threading.Condition()
        self._thread: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        """Whether a job awaits its first try. Later tries bring no news to wake a screen for."""
        return self._tried < self._asked

    def schedule(self, key: str, job: Job) -> None:
        with self._change:
            self._jobs[key] = job
            self._asked += 1
            self._closed = False
            self._change.notify_all()
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
                self._thread.start()

    def flush(self, timeout: float, retry: bool = False) -> None:
        """Wait until every job so far has been tried."""
        if retry and self._jobs:
            self.schedule("", lambda: None)
        with self._change:
            self._urgent = self.busy
            self._change.notify_all()
            self._change.wait_for(lambda: not self.busy, timeout)

    def close(self, timeout: float) -> None:
        """Give every job a last try."""
        self.flush(timeout, retry=True)
        with self._change:
            self._closed = True
            self._change.notify_all()

    def _work(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            with self._change:
                if self._jobs and not self.busy:
                    self._change.wait_for(lambda: self.busy or self._closed, pause)
                    if not self.busy:
                        pause = min(2 * pause, _LONGEST_PAUSE)
                if self.busy:
                    self._change.wait_for(lambda: self._urgent, _GATHER_TIME)
                elif self._closed or not self._jobs:
                    self._thread = None
                    return
                jobs, asked, self._urgent = self._jobs.copy(), self._asked, False
            finished = [key for key, job in jobs.items() if self._try(job)]
            if len(finished) == len(jobs):
                pause = _FIRST_PAUSE
            with self._change:
                for key in finished:
                    if self._jobs[key] is jobs[key]:
                        del self._jobs[key]
                self._tried = asked
                self._change.notify_all()

    def _try(self, job: Job) -> bool:
        """Returns whether the job is finished with."""
        try:
            job()
        except BaseException as error:  # Nothing may end the thread, as later jobs need it.
            self._on_failure(error)
            return not may_pass(error)
        return True


def may_pass(error: BaseException) -> bool:
    if isinstance(error, sqlite3.OperationalError):
        # SQLite's plain error is a mistake in the statement.
        return getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR
    return isinstance(error, OSError | GridcadeError) and not isinstance(error, PermanentError)
