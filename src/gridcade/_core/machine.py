"""Helpers that depend on the computer: CPU cores, parallel work and the terminal's encoding."""

from __future__ import annotations

import codecs
import io
import locale
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

# ASCII substitutes for punctuation. Each is one character, so that columns stay in line.
_PLAIN_MARKS = str.maketrans("—–−…«»„“”‘’×·\xa0", "---." + '"' * 5 + "''x. ")
PLAINLY = "gridcade-plainly"  # The `errors` for encoding text that is only to be read.

Task = TypeVar("Task")
Answer = TypeVar("Answer")


def cores() -> int:
    """Count the CPU cores that this process may use. A container may allow only some."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def terminal_encoding() -> str:
    """Return the locale's encoding, which Python's streams hide in UTF-8 mode (on from 3.15)."""
    encoding = codecs.lookup(locale.getencoding()).name
    # ASCII means that no locale is set. Windows' code page is not its console's, and lacks most
    # scripts.
    return "utf-8" if encoding == "ascii" or sys.platform == "win32" else encoding


def set_up_output() -> None:
    """Make stdout and stderr use the terminal's encoding, with ASCII for what it lacks."""
    encoding = None if os.environ.get("PYTHONIOENCODING") else terminal_encoding()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=PLAINLY)


def _write_plainly(error: UnicodeError) -> tuple[bytes, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return lacking.translate(_PLAIN_MARKS).encode("ascii", "replace"), error.end


codecs.register_error(PLAINLY, _write_plainly)


def in_order(
    pool: Executor | None, work: Callable[[Task], Answer], tasks: Iterable[Task], ahead: int
) -> Iterator[Answer]:
    """Like `map`, but on an executor with `ahead` tasks under way. `tasks` may be endless."""
    if pool is None:
        yield from map(work, tasks)
        return
    running: deque[Future[Answer]] = deque()
    for task in tasks:
        running.append(pool.submit(work, task))
        if len(running) > ahead:
            yield _result(running.popleft())
    yield from map(_result, running)


def _result(future: Future[Answer]) -> Answer:
    from concurrent.futures import wait

    while not future.done():
        wait([future], 0.2)  # Not for ever, since on Windows Ctrl-C cannot break into a wait.
    return future.result()
