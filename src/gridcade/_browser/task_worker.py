"""Runs tasks inside the solver's worker or the students'. `site/worker/tasks.js` calls `run`."""

import time
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from gridcade._core.language import LANGUAGES, use_language
from gridcade._core.writing import write_file

_LOOK_SECONDS = 0.1  # Asking the browser whether to stop is slow, and searches ask very often.


class Order(NamedTuple):
    """A task, with all that it needs from the game's worker."""

    name: str
    arguments: str  # Packed.
    language: str
    files: dict[Path, bytes]


def pack(value: object) -> str:
    """Turn plain data into text that fits in a message. JSON would lose tuples, sets and bytes."""
    import pickle  # Late, to keep start-up quick.

    return b2a_base64(pickle.dumps(value)).decode()


def unpack(text: str) -> Any:
    """The value that `pack` was given. Text from the students' worker must not come here."""
    import pickle

    return pickle.loads(a2b_base64(text))


class _Channel:
    def __init__(self, post: Callable[..., None], must_stop: Callable[[], bool]) -> None:
        self._post, self._must_stop = post, must_stop
        self._next_look = 0.0
        self.has_stopped = False  # Whether the task has been told to, and so has no real answer.

    def is_set(self) -> bool:
        if not self.has_stopped and time.perf_counter() >= self._next_look:
            self.has_stopped = self._must_stop()
            self._next_look = time.perf_counter() + _LOOK_SECONDS
        return self.has_stopped

    def report(self, progress: object) -> None:
        self._post("task-progress", pack(progress))


def prepare_for_students() -> Callable[..., None]:
    """Fetch all that a lesson can need, as the worker is then cut off. Returns its `run`."""
    from gridcade._ui.tasks.plain_data import plain_error

    for code in LANGUAGES:
        use_language(code)
    for package in "chardet", "gridcade.lessons._tasks":  # Any text but ASCII needs the first.
        resolve_name(package)
    return partial(run, sendable=plain_error)


def _with_traceback(error: Exception) -> Exception:
    from traceback import format_exc

    error.add_note(format_exc())  # A traceback itself cannot be sent.
    return error


def run(
    packed: str,
    post: Callable[..., None],
    must_stop: Callable[[], bool],
    sendable: Callable[[Exception], Exception] = _with_traceback,
) -> None:
    """Carry out an `Order`. `post` sends the runner a message, and the last says how it ended."""
    channel, order = _Channel(post, must_stop), unpack(packed)
    try:
        for file, content in order.files.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            write_file(file, content, replace=True)
        use_language(order.language)
        function, arguments = resolve_name(order.name), unpack(order.arguments)
        post("task-began")
        outcome = pack((None if channel.is_set() else function(channel, *arguments), None))
    except MemoryError:
        post("task-worker-lost", "memory")
        return
    except Exception as error:
        outcome = pack((None, sendable(error)))
    finally:
        for file in order.files:
            file.unlink(missing_ok=True)
    if channel.has_stopped:
        post("task-stopped")
    else:
        post("task-done", outcome)
