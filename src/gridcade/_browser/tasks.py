"""The browser's runner of tasks, which sends them one at a time to a second worker.

A new worker takes seconds to start, so a cancelled task is first asked to stop, and its worker is
ended only if it will not. The newest task goes first, as it is the one that the player waits for.
An older one that is still running soon gives way, and starts again afterwards.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from gridcade._browser.bridge import Bridge
from gridcade._browser.task_worker import Order, pack, unpack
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

    def __init__(self, bridge: Bridge, clock: Callable[[], float]) -> None:
        self._bridge, self._clock = bridge, clock
        self._waiting: list[_WorkerTask] = []  # The next to run is last.
        self._running: _WorkerTask | None = None
        self._sent_at = self._retry_at = float("-inf")
        bridge.on("task-progress", self._on_progress)
        bridge.on("task-done", self._on_done)
        bridge.on("task-stopped", self._on_stopped)
        bridge.on("task-worker-lost", self._on_worker_lost)
        bridge.send("task-runner-ready")

    def __call__(self, name: str, arguments: tuple[object, ...]) -> Task[Any]:
        task = _WorkerTask(self, name, arguments)
        if self._clock() < self._retry_at:
            task.fail(_why("start"))
            return task
        self._waiting.append(task)
        if self._running:
            self._bridge.send("task-give-way")
        self._run_next()
        return task

    def withdraw(self, task: _WorkerTask) -> None:
        if task is self._running:
            self._bridge.send("task-cancel")
        else:
            self._waiting.remove(task)
            task.finish()

    def _run_next(self) -> None:
        if self._running or not self._waiting:
            return
        self._running = task = self._waiting.pop()
        self._sent_at = self._clock()
        order = Order(task.name, task.arguments, language(), _files_at(task.paths))
        self._bridge.send("task-run", pack(order))

    def _take_running(self) -> _WorkerTask:
        task, self._running = self._running, None
        assert task is not None
        return task

    def _on_progress(self, progress: str) -> None:
        if self._running:
            self._running.report(unpack(progress))

    def _on_done(self, outcome: str) -> None:
        self._take_running().finish(*unpack(outcome))
        if self._clock() - self._sent_at > _LONG_SECONDS:
            self._bridge.send("task-end-worker")
        self._run_next()

    def _on_stopped(self) -> None:
        task = self._take_running()
        if task.is_cancelled:
            task.finish()
        else:
            self._waiting.insert(0, task)
        self._run_next()

    def _on_worker_lost(self, cause: str) -> None:
        """The worker did not "start", ran out of "memory", had a "fault", or was "ended"."""
        lost = [self._take_running()]
        if cause == "start":
            self._retry_at = self._clock() + _RETRY_SECONDS
            lost, self._waiting = lost + self._waiting, []
        for task in lost:
            if task.is_cancelled:
                task.finish()
            else:
                task.fail(_why(cause))
        self._run_next()


def _why(cause: str) -> str:
    if cause == "start":
        return tr("The solver could not be loaded. Check the connection, and try again.")
    if cause == "memory":
        return tr("The solver ran out of memory. Close some tabs, and try again.")
    return tr("The browser stopped the solver. Try again.")


def _files_at(paths: list[Path]) -> dict[Path, bytes]:
    """The content of these files, and of all the files in these folders."""
    found = (file for path in paths for file in (path, *path.rglob("*")))
    return {file: file.read_bytes() for file in found if file.is_file()}
