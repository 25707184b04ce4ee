"""A Python process that exchanges messages with gridcade, and the two ends of its pipes.

It is not one of `multiprocessing`, which would hand it the command line, and so a game's seed.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, BinaryIO

from gridcade._core.processes.group import ProcessGroup

# It must be this very gridcade, however that came to be on our path.
_START = (
    "import sys; sys.path.insert(0, sys.argv.pop()); import gridcade; del sys.path[0];"
    "from {module} import serve; serve()"
)
_EXIT_SECONDS = 5
_PIPE_BYTES = 4000  # An empty pipe takes this much without waiting, on any system.
_GOODBYE = pickle.dumps(None)
_NAP_SECONDS = 0.05  # On Windows, Ctrl-C cannot break into a longer wait.
SILENCE = object()  # What `receive` returns when no message has come.


class ChildProcess:
    """A process that runs the `serve` function of one of our modules, until it is sent None.

    Threads do the reading and writing, since a pipe has no time limit.
    """

    def __init__(
        self,
        module: str,
        output: IO[bytes] | int | None,
        load: Callable[[IO[bytes]], Any] = pickle.load,
    ) -> None:
        """All that it prints goes to `output`. `load` reads one of its messages."""
        start = _START.format(module=module)
        command = [sys.executable, "-P", "-u", "-c", start, str(Path(__file__).parents[3])]
        self._group, self._owner, self._load = ProcessGroup(command, output), os.getpid(), load
        self.process = self._group.process
        self._unsent = SimpleQueue[bytes]()
        self._received = SimpleQueue[Any]()
        for task in (self._write_queued, self._read):
            threading.Thread(target=task, daemon=True).start()

    def send(self, message: object) -> None:
        """Send a message, once the last one has been answered."""
        if len(data := pickle.dumps(message)) <= _PIPE_BYTES:
            self._write(data)  # Which spares waking a thread.
        else:
            self._unsent.put(data)

    def receive(self, seconds: float = _NAP_SECONDS) -> Any:
        """The next message, or `SILENCE`."""
        try:
            return self._received.get(timeout=seconds)
        except Empty:
            return SILENCE

    def waits(self) -> Iterator[float]:
        """For as long as it lives, yield how long a `receive` after each yield will have waited.

        That is counted, and not read from the clock, which runs on while we are suspended.
        """
        naps = 0
        while self.process.poll() is None:
            naps += 1
            yield naps * _NAP_SECONDS

    def stop(self, at_once: bool = True) -> None:
        """End the process. Unless `at_once`, it gets time to exit and to write its files."""
        if os.getpid() != self._owner:
            return
        self._unsent.put(_GOODBYE)
        try:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(0 if at_once else _EXIT_SECONDS)
        finally:
            self._group.kill()

    def _write(self, data: bytes) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):  # It has ended, which `waits` finds out.
            self.process.stdin.write(data)
            self.process.stdin.flush()

    def _write_queued(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin:
            for data in iter(self._unsent.get, _GOODBYE):
                self._write(data)
            self._write(_GOODBYE)

    def _read(self) -> None:
        assert self.process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError), self.process.stdout as messages:
            while True:
                self._received.put(self._load(messages))


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """In the child, take standard input and output for talking to gridcade.

    The user's code is left with an empty standard input, and what it prints goes to standard error.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes
