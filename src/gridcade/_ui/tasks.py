"""Slow work that runs beside the screen, such as a search for a hint.

A task is a module-level function and plain data: text, numbers, and tuples, lists, sets and dicts
of those. It shares nothing with its screen, so a runner may send it to another process or to a
browser's worker. The function's first argument is its `Channel`.
"""

import importlib
import threading
from collections.abc import Callable
from typing import Any, Generic, Protocol, TypeVar

Answer = TypeVar("Answer")


class Channel(Protocol):
    """What a task's function hears from its screen, and what it can say before its answer."""

    def is_set(self) -> bool:
        """Whether it has been cancelled. This is the name that the solver asks by."""

    def report(self, progress: object) -> None:
        """Send plain data: how far it has got, or the best answer so far."""


class Task(Generic[Answer]):
    """Work that has been started. Its runner fills it in, and its screen looks now and then."""

    def __init__(self) -> None:
        self.progress: Any = None  # The last that was reported.
        self.is_cancelled = False
        self.is_done = False
        self._answer: Answer | None = None
        self._error: BaseException | None = None

    def cancel(self) -> None:
        """Its runner then tells the function to stop, or else ends it with no answer."""
        self.is_cancelled = True

    def finish(self, answer: Answer | None = None, error: BaseException | None = None) -> None:
        self._answer, self._error = answer, error
        self.is_done = True

    def answer(self) -> Answer | None:
        """Once it is done. It is None if the runner ended it, and raises what the function did."""
        if self._error:
            raise self._error
        return self._answer


# Starts the function of that name with those arguments.
Runner = Callable[[str, tuple[object, ...]], Task[Any]]


def name_of(thing: Callable[..., object]) -> str:
    """The name by which `find` gets a module-level function or class in any process."""
    return f"{thing.__module__}:{thing.__qualname__}"


def find(name: str) -> Any:
    module, _, attribute = name.partition(":")
    return getattr(importlib.import_module(module), attribute)


def run_on_thread(name: str, arguments: tuple[object, ...]) -> Task[Any]:
    """The runner for the terminal and the window."""
    task, function = Task[Any](), find(name)

    def run() -> None:
        try:
            task.finish(function(_ThreadChannel(task), *arguments))
        except BaseException as error:
            task.finish(error=error)

    threading.Thread(target=run, name="task", daemon=True).start()
    return task


class _ThreadChannel:
    def __init__(self, task: Task[Any]) -> None:
        self._task = task

    def is_set(self) -> bool:
        return self._task.is_cancelled

    def report(self, progress: object) -> None:
        self._task.progress = progress
