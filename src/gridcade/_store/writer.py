"""The queue of writes, which keeps a slow disk or a locked database from making a move late."""

import math
import sqlite3
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gridcade._core.errors import GridcadeError

Change = Callable[[sqlite3.Connection], object]
_GATHER_TIME = 0.25
# With no thread, as in a browser, the program may be ended with no time to save. So a write is due
# at once, unless the last was made within this time, which is less than a held key takes to repeat.
_REST_TIME = 0.08
_IDLE_TIME = 3.0  # Seconds for which the thread waits for another write, before it ends.
_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 15.0


class PermanentError(GridcadeError):
    """A write has failed in a way that trying again cannot help."""


class LockedError(sqlite3.OperationalError):
    """Another program holds a lock on the database."""


class _Write(NamedTuple):
    run: Callable[[], object]
    change: Change | None = None  # Set if it is for the database, and not for a file.


class Writer:
    """Makes writes a moment after they are asked for, on its thread or else in `drain`.

    A write takes the place of a waiting one with the same key. One that fails for a cause that may
    pass, such as a full disk, is kept and tried again. Any other is reported and dropped.
    """

    def __init__(
        self,
        commit: Callable[[Change], object],
        on_failure: Callable[[BaseException], None],
        has_thread: bool = True,
        on_idle: Callable[[], None] = lambda: None,
    ) -> None:
        self._on_idle = on_idle
        self._commit, self._on_failure, self._has_thread = commit, on_failure, has_thread
        self._waiting: dict[str, _Write] = {}
        self._asked = self._tried = 0
        self._due = math.inf  # When to try the waiting writes next.
        self._rested_at = -math.inf
        self._pause = _FIRST_PAUSE
        self._closed = False
        self._condition = threading.Condition()
        self._thread: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        """Whether some write has not been tried yet. Retries do not count."""
        return self._tried < self._asked

    def waiting_changes(self) -> list[Change]:
        """The changes that are not in the database yet, in order."""
        with self._condition:
            return [write.change for write in self._waiting.values() if write.change]

    def drop_changes(self) -> None:
        with self._condition:
            self._waiting = {key: each for key, each in self._waiting.items() if not each.change}

    def schedule(self, key: str, write_file: Callable[[], object]) -> None:
        self._add(key, _Write(write_file))

    def schedule_change(self, key: str, change: Change) -> None:
        self._add(key, _Write(partial(self._commit, change), change))

    def hurry(self) -> None:
        """Make the waiting writes due now, without waiting for them."""
        with self._condition:
            if self.busy:
                self._due = 0
                self._condition.notify_all()

    def time_to_drain(self) -> float | None:
        """Seconds until `drain` has work to do, or None if it has none."""
        if self._has_thread or not self._waiting:
            return None
        return max(0.0, self._due - time.monotonic())

    def drain(self) -> None:
        """Make the writes that are due, if there is no thread to do so."""
        if self.time_to_drain() == 0:
            self._try_all()

    def flush(self, timeout: float, retry: bool = False) -> None:
        """Wait until every write has been tried. With `retry`, failed ones are tried again."""
        if retry and self._waiting:
            self.schedule("", lambda: None)
        with self._condition:
            if self.busy:
                self.hurry()
                self.drain()
                self._condition.wait_for(lambda: not self.busy, timeout)

    def close(self, timeout: float) -> None:
        """Give every write a last try."""
        self.flush(timeout, retry=True)
        with self._condition:
            self._closed = True
            self._condition.notify_all()

    def _add(self, key: str, write: _Write) -> None:
        with self._condition:
            self._waiting[key] = write
            self._asked += 1
            due = time.monotonic() + _GATHER_TIME if self._has_thread else self._rested_at
            self._due = min(self._due, due)
            self._closed = False
            self._condition.notify_all()
            if self._has_thread and self._thread is None:
                self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
                self._thread.start()

    def _work(self) -> None:
        while True:
            with self._condition:
                self._condition.wait_for(lambda: self._waiting or self._closed, _IDLE_TIME)
                if not self.busy and (self._closed or not self._waiting):
                    self._thread = None
                    break
                if (seconds := self._due - time.monotonic()) > 0:
                    self._condition.wait(seconds)
                    continue
            self._try_all()
        self._on_idle()

    def _try_all(self) -> None:
        with self._condition:
            writes, asked, self._due = self._waiting.copy(), self._asked, math.inf
        is_locked = False
        for key, write in writes.items():
            if is_locked and write.change:
                continue  # It must not overtake an earlier change, should the lock go just now.
            try:
                write.run()
            except BaseException as error:  # Nothing may end the thread, as later writes need it.
                self._on_failure(error)
                is_locked |= isinstance(error, LockedError)
                if _is_temporary(error):
                    continue
            with self._condition:
                if self._waiting.get(key) is write:
                    del self._waiting[key]
        with self._condition:
            self._tried, self._rested_at = asked, time.monotonic() + _REST_TIME
            if not self._waiting:
                self._due, self._pause = math.inf, _FIRST_PAUSE
            elif not self.busy:
                self._due = time.monotonic() + (_GATHER_TIME if is_locked else self._pause)
                self._pause = min(2 * self._pause, _LONGEST_PAUSE)
            self._condition.notify_all()


def _is_temporary(error: BaseException) -> bool:
    if isinstance(error, sqlite3.OperationalError):
        # SQLITE_ERROR means a mistake in the statement.
        return getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR
    return isinstance(error, OSError | GridcadeError) and not isinstance(error, PermanentError)
