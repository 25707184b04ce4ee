"""Slow work that runs beside the screen, such as a search for a hint.

A task is a module-level function and plain data: text, numbers, and tuples, lists, sets and dicts
of those. It shares nothing with its screen, so a runner may send it to another process or to a
browser's worker. The function's first argument is its `Channel`. A file that it reads is given as a
`Path`, which such a runner takes along. A runner may also stop a task and start it again.
"""

import threading
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, Generic, Protocol, TypeVar

Answer = TypeVar("Answer")


class Channel(Protocol):
    """The link by which a running task learns of cancellation and reports its progress."""

    def is_set(self) -> bool:
        """Whether the task has been cancelled. The name matches `threading.Event`'s."""

    def report(self, progress: object) -> None:
        """Send plain data: how far it has got, or the best answer so far."""


class Task(Generic[Answer]):
    """A background job, which its screen polls. On a thread it is also the function's `Channel`."""

    def __init__(self) -> None:
        self.progress: Any = None  # The last that was reported.
        self.is_cancelled = False
        self.is_done = False
        self.failure = ""  # For the player: why its runner could not finish it.
        self._answer: Answer | None = None
        self._error: BaseException | None = None

    def cancel(self) -> None:
        """Ask for the task to stop. Its runner tells the function, or else kills it."""
        self.is_cancelled = True

    def is_set(self) -> bool:
        return self.is_cancelled

    def report(self, progress: object) -> None:
        self.progress = progress

    def finish(self, answer: Answer | None = None, error: BaseException | None = None) -> None:
        self._answer, self._error = answer, error
        self.is_done = True

    def fail(self, why: str) -> None:
        self.failure = why
        self.finish()

    def answer(self) -> Answer | None:
        """Return the finished task's result, or raise its error. None if killed or failed."""
        if self._error:
            raise self._error
        return self._answer


# Starts the function of that name with those arguments.
Runner = Callable[[str, tuple[object, ...]], Task[Any]]


def name_of(function: Callable[..., object]) -> str:
    """The name by which `resolve_name` gets a module-level function or class in any process."""
    return f"{function.__module__}:{function.__qualname__}"


def run_on_thread(name: str, arguments: tuple[object, ...]) -> Task[Any]:
    """Start a task on a new thread. This is the runner for the terminal and the window."""
    task, function = Task[Any](), resolve_name(name)

    def run() -> None:
        try:
            task.finish(function(task, *arguments))
        except BaseException as error:
            task.finish(error=error)

    threading.Thread(target=run, name="task", daemon=True).start()
    return task
