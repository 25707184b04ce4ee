"""Starts the process that a user's bot runs in, sends it requests, and kills it if it is stuck."""

import locale
import os
import signal
import sys
import tempfile
import threading
import weakref
from typing import Any

from gridcade._core.language import language, tr
from gridcade._core.processes.child import SILENCE, ChildProcess
from gridcade.snake._bots.bot import OVERRUN, UNLOADABLE, BotError, now, overrun
from gridcade.snake._bots.own.view_stream import ViewSender
from gridcade.snake._view import View

# Loading may take so many milliseconds, or as long as so many moves if that is longer.
_LOAD_LIMIT, _LOAD_MOVES = 30_000, 10
_CHILD = "gridcade.snake._bots.own.child"
_KEPT_BYTES = 2000  # Of what a bot has printed.
# The process times the bot itself. This is for the way there and back, on a busy machine.
_SPARE_SECONDS = 0.5
_LAST_WORD_SECONDS = 0.5  # For a stuck bot to say where it is.


class _Output:
    """Catches all that a process prints, even from C code, and keeps only the end of it."""

    def __init__(self) -> None:
        # Unlike a pipe, a file never holds the bot up, and is complete once the bot has answered.
        self.file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - closed with this object
        weakref.finalize(self, self.file.close).atexit = False
        self._end = b""

    def trim(self) -> None:
        if size := self.file.tell():
            self.file.seek(max(0, size - _KEPT_BYTES))
            self._end = (self._end + self.file.read(_KEPT_BYTES))[-_KEPT_BYTES:]
            self.file.seek(0)
            self.file.truncate(0)

    def take(self) -> str:
        self.trim()
        end, self._end = self._end, b""
        return end.decode(locale.getpreferredencoding(False), "replace") if end else ""


class _Running:
    """A bot's process from its start to its end."""

    def __init__(self, output: _Output | None) -> None:
        self._child = ChildProcess(_CHILD, output.file if output else None)
        self._output, self._is_busy = output, False
        self.views = ViewSender()

    def ask(self, request: object, limit: int | None, given_up: threading.Event) -> Any:
        """Sends a request and returns the reply. After an error, the process cannot be used."""
        self._is_busy = True
        self._child.send(request)
        for waited in self._child.waits():
            if (reply := self._child.receive()) is not SILENCE:
                self._is_busy = False
                return reply
            if self._output:
                self._output.trim()  # Or an endless loop that prints would fill the disk.
            if given_up.is_set():
                raise BotError("")  # Nobody is waiting to hear why.
            if limit and waited > limit / 1000 + _SPARE_SECONDS:
                raise overrun(limit, self._whereabouts())
        status = self._child.process.returncode
        raise BotError(tr("its process ended with exit status {status}", status=status))

    def stop(self) -> None:
        self._child.stop(at_once=self._is_busy)

    def _whereabouts(self) -> str:
        """The stack of a bot that is stuck. It is empty if the bot cannot tell, as in C code."""
        if sys.platform != "win32":
            self._child.process.send_signal(signal.SIGUSR1)
            if isinstance(stack := self._child.receive(_LAST_WORD_SECONDS), str):
                return stack
        return ""


class BotProcess:
    """The process for one user's bot, which is started when it is needed.

    It lasts from game to game, and so does whatever the bot keeps in its module.
    """

    def __init__(self, load: tuple[str, ...], quiet: bool) -> None:
        """`load` is the first request to send, which tells the process what bot to load."""
        self._load, self._output = load, _Output() if quiet else None
        self._running: _Running | None = None
        self._lock = threading.Lock()
        self.has_loaded = False

    def start(
        self, move_limit: int | None, given_up: threading.Event, load_limit: int | None = None
    ) -> _Running:
        """Loads the bot, unless it is running. Loading has no time limit if moves have none."""
        if self._running is None:
            self._running = _Running(self._output)
            self._stop = weakref.finalize(self, self._running.stop)
            limit = load_limit or (
                max(_LOAD_LIMIT, _LOAD_MOVES * move_limit) if move_limit else None
            )
            try:
                failure = self._exchange((language(), sys.path, *self._load), limit, given_up)
            except BotError as error:
                cause = tr("the bot cannot be loaded: {error}", error=error)
                if limit and error.kind == OVERRUN:
                    cause = tr("the bot did not load within {seconds} s", seconds=limit // 1000)
                failure = BotError(cause, error.traceback)
            if failure:
                self.stop()
                raise BotError(str(failure), failure.traceback, UNLOADABLE)
            self.has_loaded = True
        return self._running

    def ask(
        self,
        view: View | None,
        details: tuple[object, ...],
        limit: int | None,
        given_up: threading.Event,
    ) -> tuple[Any, float]:
        """The bot's answer or its `BotError`, and the seconds that it took."""
        with self._lock:
            running = self.start(limit, given_up)
            started = now()
            changes = running.views.changes(view) if view else None
            try:
                answer, seconds = self._exchange((changes, details), limit, given_up)
            except BotError as error:
                return error, now() - started
            return answer, seconds

    def add_printed(self, before: str) -> str:
        """Appends the bot's new output to `before`, and returns the end of the result."""
        return (before + self._output.take())[-_KEPT_BYTES:] if self._output else before

    def stop(self) -> None:
        if self._running:
            self._running = None
            self._stop()

    def _exchange(self, request: object, limit: int | None, given_up: threading.Event) -> Any:
        assert self._running
        try:
            return self._running.ask(request, limit, given_up)
        except BaseException:  # Ctrl-C too, or its late reply would answer the next request.
            self.stop()
            raise


class _Processes(threading.local):
    """The bots' processes that one thread has started.

    Each thread has its own, so that games on several threads do not share a bot's state.
    """

    def __init__(self) -> None:
        self.by_bot: dict[object, BotProcess] = {}


_processes = _Processes()


def process_for(load: tuple[str, ...], quiet: bool) -> BotProcess:
    key = load, quiet, os.getpid()  # A fork must not use its parent's.
    if key not in _processes.by_bot:
        _processes.by_bot[key] = BotProcess(load, quiet)
    return _processes.by_bot[key]


def stop_processes() -> None:
    while _processes.by_bot:
        _processes.by_bot.popitem()[1].stop()
