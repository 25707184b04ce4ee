"""Parallel work: counting the CPU cores, and spreading tasks over an executor."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Answer = TypeVar("Answer")


def cores() -> int:
    """Count the CPU cores that this process may use. A container may allow only some."""
    if sys.platform == "emscripten":
        return 1  # In a browser, Python cannot start a thread.
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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
