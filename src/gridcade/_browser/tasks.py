"""The browser's runners of tasks. Each sends them one at a time to a worker of its own.

A new worker takes seconds to start, so a cancelled task is first asked to stop, and its worker is
ended only if it will not. The newest task goes first, as it is the one that the player waits for.
An older one that is still running soon gives way, and starts again afterwards.
"""

from binascii import a2b_base64
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from gridcade._browser.bridge import Bridge
from gridcade._browser.task_worker import Order, pack, unpack
from gridcade._core.files import CONTENT
from gridcade._core.language import language, tr
from gridcade._ui.tasks import Task

_RETRY_SECONDS = 10  # After a worker has failed to start, tasks fail at once for this long.
# A worker never gives memory back, so it is replaced after a search that had time to fill it.
_LONG_SECONDS = 20


class _WorkerTask(Task[Any]):
    def __init__(self, runner: "WorkerRunner", name: str, arguments: tuple[object, ...]) -> None:
        super().__init__()
        self._runner, self.name = runner, name
        self.arguments = pack(arguments)  # At once, since its screen may change them.
        self.paths = [each for each in arguments if isinstance(each, Path)]

    def cancel(self) -> None:
        if not (self.is_cancelled or self.is_done):
            super().cancel()
            self._runner.withdraw(self)


class WorkerRunner:
    """A `Runner` that keeps the queue of tasks. `site/page/tasks.js` keeps their worker."""

    name = "task"  # The first word of its messages.

    def __init__(self, bridge: Bridge, clock: Callable[[], float]) -> None:
        self._bridge, self._clock = bridge, clock
        self._waiting: list[_WorkerTask] = []  # The next to run is last.
        self._running: _WorkerTask | None = None
        self._sent_at = self._retry_at = float("-inf")
        bridge.on(f"{self.name}-progress", self._on_progress)
        bridge.on(f"{self.name}-done", self._on_done)
        bridge.on(f"{self.name}-stopped", self._on_stopped)
        bridge.on(f"{self.name}-worker-lost", self._on_worker_lost)
        self._send("runner-ready")

    def __call__(self, name: str, arguments: tuple[object, ...]) -> Task[Any]:
        task = _WorkerTask(self, name, arguments)
        if self._clock() < self._retry_at:
            task.fail(self._why("start"))
            return task
        self._waiting.append(task)
        if self._running:
            self._send("give-way")
        self._run_next()
        return task

    def withdraw(self, task: _WorkerTask) -> None:
        if task is self._running:
            self._send("cancel")
        else:
            self._waiting.remove(task)
            task.finish()

    def _send(self, kind: str, *data: object) -> None:
        self._bridge.send(f"{self.name}-{kind}", *data)

    def _run_next(self) -> None:
        if self._running or not self._waiting:
            return
        self._running = task = self._waiting.pop()
        self._sent_at = self._clock()
        order = Order(task.name, task.arguments, language(), _files_at(task.paths))
        self._send("run", pack(order))

    def _take_running(self) -> _WorkerTask:
        task, self._running = self._running, None
        assert task is not None
        return task

    def _on_progress(self, progress: str) -> None:
        if self._running:
            self._running.report(self._unpack(progress))

    def _on_done(self, outcome: str) -> None:
        answer, error = self._unpack(outcome)
        self._take_running().finish(answer, error)
        if self._clock() - self._sent_at > _LONG_SECONDS:
            self._send("end-worker")
        self._run_next()

    def _on_stopped(self) -> None:
        task = self._take_running()
        if task.is_cancelled:
            task.finish()
        else:
            self._waiting.insert(0, task)
        self._run_next()

    def _on_worker_lost(self, cause: str) -> None:
        """It did not "start", had a "fault", lacked "memory", kept "silence" or was "ended"."""
        lost = [self._take_running()]
        if cause == "start":
            self._retry_at = self._clock() + _RETRY_SECONDS
            lost, self._waiting = lost + self._waiting, []
        for task in lost:
            if task.is_cancelled:
                task.finish()
            else:
                task.fail(self._why(cause))
        self._run_next()

    def _unpack(self, text: str) -> Any:
        return unpack(text)

    def _why(self, cause: str) -> str:
        if cause == "start":
            return tr("The solver could not be loaded. Check the connection, and try again.")
        if cause == "memory":
            return tr("The solver ran out of memory. Close some tabs, and try again.")
        return tr("The browser stopped the solver. Try again.")


class ApartRunner(WorkerRunner):
    """The runner of students' code. It trusts nothing that its worker sends."""

    name = "apart"

    def warm_up(self) -> None:
        self._send("start-worker")

    def _on_progress(self, progress: str) -> None:
        with suppress(_NotPlainError):
            super()._on_progress(progress)

    def _on_done(self, outcome: str) -> None:
        try:
            super()._on_done(outcome)
        except _NotPlainError:
            self._send("end-worker")
            self._on_worker_lost("fault")

    def _on_worker_lost(self, cause: str) -> None:
        super()._on_worker_lost(cause)
        if cause != "start":
            self.warm_up()  # It loads while the student mends their code.

    def _unpack(self, text: str) -> Any:
        from gridcade._ui.tasks.plain_data import unpack_plain  # Late, to keep start-up quick.

        try:
            return unpack_plain(a2b_base64(text))
        except Exception as error:  # A damaged pickle can raise any kind.
            raise _NotPlainError from error

    def _why(self, cause: str) -> str:
        if cause == "start":
            return tr("The checker could not be loaded. Check the connection, and try again.")
        if cause == "silence":
            return tr("Your code ran for too long, so it was stopped.")
        return tr("Your code brought Python down. Does something in it grow without end?")


class _NotPlainError(Exception):
    pass


def _files_at(paths: list[Path]) -> dict[Path, bytes]:
    """The content of these files, and of all in these folders. Every worker has our own already."""
    theirs = (path for path in paths if not path.is_relative_to(CONTENT))
    found = (file for path in theirs for file in (path, *path.rglob("*")))
    return {file: file.read_bytes() for file in found if file.is_file()}
