"""Starts the process that a user's bot runs in, sends it requests, and kills it if it is stuck.

It is not one of `multiprocessing`, which would hand it the command line, and so the seed.
"""

import locale
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from gridcade._core.language import language, tr
from gridcade.snake._bots.bot import OVERRUN, UNLOADABLE, BotError, now, overrun
from gridcade.snake._bots.own.process_group import ProcessGroup
from gridcade.snake._bots.own.view_stream import ViewSender
from gridcade.snake._view import View

# It must be this very gridcade, however that came to be on our path.
_START = (
    "import sys; sys.path.insert(0, sys.argv.pop()); import gridcade; del sys.path[0];"
    "from gridcade.snake._bots.own.child import serve; serve()"
)
# Loading may take so many milliseconds, or as long as so many moves if that is longer.
_LOAD_LIMIT, _LOAD_MOVES = 30_000, 10
_KEPT_BYTES = 2000  # Of what a bot has printed.
# The process times the bot itself. This is for the way there and back, on a busy machine.
_SPARE_SECONDS = 0.5
_EXIT_SECONDS = 5
_LAST_WORD_SECONDS = 0.5  # For a stuck bot to say where it is.
_PIPE_BYTES = 4000  # An empty pipe takes this much without waiting, on any system.
_GOODBYE = pickle.dumps(None)
_NAP_SECONDS = 0.05  # On Windows, Ctrl-C cannot break into a longer wait.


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
    """A bot's process from its start to its end.

    Threads do the reading and writing, since a pipe has no time limit.
    """

    def __init__(self, output: _Output | None) -> None:
        command = [sys.executable, "-P", "-u", "-c", _START, str(Path(__file__).parents[4])]
        self._group = ProcessGroup(command, output.file if output else None)
        self._output, self._owner = output, os.getpid()
        self._process = self._group.process
        self._requests = SimpleQueue[bytes]()
        self._replies = SimpleQueue[Any]()
        self._is_busy = False
        self.views = ViewSender()
        for task in (self._write_queued, self._read):
            threading.Thread(target=task, daemon=True).start()

    def ask(self, request: object, limit: int | None, given_up: threading.Event) -> Any:
        """Sends a request and returns the reply. After an error, the process cannot be used."""
        self._is_busy = True
        if len(data := pickle.dumps(request)) <= _PIPE_BYTES:
            self._write(data)  # Which spares waking a thread.
        else:
            self._requests.put(data)
        naps = 0  # Counted, and not read from the clock, which runs on while we are suspended.
        while self._process.poll() is None:
            with suppress(Empty):
                reply = self._replies.get(timeout=_NAP_SECONDS)
                self._is_busy = False
                return reply
            naps += 1
            if self._output:
                self._output.trim()  # Or an endless loop that prints would fill the disk.
            if given_up.is_set():
                raise BotError("")  # Nobody is waiting to hear why.
            if limit and naps * _NAP_SECONDS > limit / 1000 + _SPARE_SECONDS:
                raise overrun(limit, self._whereabouts())
        raise BotError(
            tr("its process ended with exit status {status}", status=self._process.returncode)
        )

    def stop(self) -> None:
        """Ends the process. Unless it is stuck, it gets time to exit and to write its files."""
        if os.getpid() != self._owner:
            return
        self._requests.put(_GOODBYE)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0 if self._is_busy else _EXIT_SECONDS)
        finally:
            self._group.kill()

    def _whereabouts(self) -> str:
        """The stack of a bot that is stuck. It is empty if the bot cannot tell, as in C code."""
        if sys.platform != "win32":
            self._process.send_signal(signal.SIGUSR1)
            with suppress(Empty):
                if isinstance(stack := self._replies.get(timeout=_LAST_WORD_SECONDS), str):
                    return stack
        return ""

    def _write(self, data: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # It has ended, which `ask` finds out.
            self._process.stdin.write(data)
            self._process.stdin.flush()

    def _write_queued(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin:
            for data in iter(self._requests.get, _GOODBYE):
                self._write(data)
            self._write(_GOODBYE)

    def _read(self) -> None:
        assert self._process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError), self._process.stdout as replies:
            while True:
                self._replies.put(pickle.load(replies))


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

    def start(self, move_limit: int | None, given_up: threading.Event) -> _Running:
        """Loads the bot, unless it is running. Loading has no time limit if moves have none."""
        if self._running is None:
            self._running = _Running(self._output)
            self._stop = weakref.finalize(self, self._running.stop)
            limit = max(_LOAD_LIMIT, _LOAD_MOVES * move_limit) if move_limit else None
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
