"""The runner for tasks that run a student's code, which it keeps in a process of its own."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
import weakref
from collections import deque
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, BinaryIO

from gridcade._core.language import language, tr, use_language
from gridcade._core.processes.child import SILENCE, ChildProcess, take_pipes
from gridcade._ui.tasks import Task
from gridcade._ui.tasks.plain_data import load_plain, plain_error

SILENT_SECONDS = 10  # A task that reports nothing for this long is killed.
_START_SECONDS = 60  # A slow machine's time to start Python is not the student's fault.
_GRACE_SECONDS = 0.5  # Most cancelled tasks end in this time, which spares starting a new process.
_MOST_BYTES = 2 << 30  # Of memory, so that a runaway list does not bring the machine down.


class ProcessRunner:
    """A `Runner` whose tasks take turns in one process, which is replaced if it is killed."""

    def __init__(self) -> None:
        self._waiting = deque[tuple[Task[Any], str, tuple[object, ...]]]()
        self._turn = threading.Lock()
        self._child: ChildProcess | None = None

    def __call__(self, name: str, arguments: tuple[object, ...]) -> Task[Any]:
        self._waiting.append((task := Task[Any](), name, arguments))
        threading.Thread(target=self._run_next, name="task", daemon=True).start()
        return task

    def run(self, task: Task[Any], name: str, arguments: tuple[object, ...]) -> None:
        """Carry out a task, and return when it is done."""
        if self._child and self._child.process.poll() is not None:
            self.stop()
        child = self._child or self._start()
        # The process works in a folder of its own.
        arguments = tuple(each.absolute() if isinstance(each, Path) else each for each in arguments)
        child.send((self._folder, language(), name, arguments))
        limit = _START_SECONDS
        while not task.is_done:
            match self._next_message(child, task, limit):
                case "progress", progress:
                    task.report(progress)
                case "done", answer, error:
                    task.finish(answer, error)
                case "lost", why:
                    self.stop()
                    task.fail(why)
            limit = SILENT_SECONDS

    def stop(self) -> None:
        if self._child:
            self._child = None
            self._stop()

    def _start(self) -> ChildProcess:
        self._child = child = ChildProcess(__name__, subprocess.DEVNULL, load_plain)
        folder = tempfile.TemporaryDirectory(prefix="gridcade-", ignore_cleanup_errors=True)
        self._stop = weakref.finalize(self, _end, child, folder)
        self._folder = folder.name
        return child

    def _run_next(self) -> None:
        with self._turn:
            task, name, arguments = self._waiting.popleft()
            try:
                if task.is_cancelled:
                    task.finish()
                else:
                    self.run(task, name, arguments)
            except Exception as error:
                task.finish(error=error)

    def _next_message(self, child: ChildProcess, task: Task[Any], limit: float) -> Any:
        for waited in child.waits():
            if (message := child.receive()) is not SILENCE:
                return message
            if task.is_cancelled and waited > _GRACE_SECONDS:
                return "lost", ""
            if waited > limit:
                return "lost", tr("Your code ran for too long, so it was stopped.")
        if (last := child.receive()) is not SILENCE:
            return last
        return "lost", tr("Your code brought Python down. Does something in it grow without end?")


def _end(child: ChildProcess, folder: tempfile.TemporaryDirectory[str]) -> None:
    child.stop()
    folder.cleanup()


class _Channel:
    def __init__(self, replies: BinaryIO) -> None:
        self._replies = replies

    def is_set(self) -> bool:
        return False  # A cancelled task is killed.

    def report(self, progress: object) -> None:
        self.send("progress", progress)

    def send(self, *message: object) -> None:
        self._replies.write(pickle.dumps(message))
        self._replies.flush()


def serve() -> None:
    """Run in the process: carry out one task after another."""
    orders, replies = take_pipes()
    channel = _Channel(replies)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    # Either error means that gridcade has gone.
    with suppress(EOFError, BrokenPipeError):
        while order := pickle.load(orders):
            folder, code, name, arguments = order
            os.chdir(folder)  # So a file that a student writes lands on nobody's work.
            use_language(code)
            try:
                function = resolve_name(name)
                channel.send("began")
                channel.send("done", function(channel, *arguments), None)
            except Exception as error:
                channel.send("done", None, plain_error(error))
