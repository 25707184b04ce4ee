"""Solves many levels, in this process or on any executor."""

from __future__ import annotations

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from gridcade._core.errors import GridcadeError
from gridcade._core.options import as_plain, check_choice, check_whole
from gridcade.sokoban._level import Level
from gridcade.sokoban._solver import METRICS, Metric, solve
from gridcade.sokoban._solver.limits import MEMORY_LIMIT, MOST_THREADS, TIME_LIMIT, Limits
from gridcade.sokoban._solver.result import Result, Status

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

LevelSolver = Callable[..., Result]  # Takes a level and a time_limit.
Numbered = tuple[int, Level]
# Sending a task can cost more than solving a small level, so those go in chunks of about this long.
_CHUNK_SECONDS = 0.2
_LARGEST_CHUNK = 512


def solve_all(
    levels: Iterable[Level],
    *,
    executor: Executor | None = None,
    tasks: int | None = None,
    time_limit: float = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
    optimal: Metric | None = None,
    threads: int = 1,
) -> Iterator[tuple[int, Result]]:
    """Yields each level's index, from 0, and its result, as they finish. The limits are for each.

    `levels` is read only as fast as it is solved, so it can be endless. At most `tasks` are with
    the executor at once: give about twice its number of workers, if they are not this machine's.
    """
    Limits(time_limit, memory_limit)
    if optimal is not None:
        check_choice("optimal", optimal, METRICS)
    check_whole("threads", threads := as_plain(threads), 1, MOST_THREADS)
    if tasks is not None and (not isinstance(tasks, int) or tasks < 1):
        raise GridcadeError(f"tasks must be a whole number from 1, not {tasks!r}")
    job = partial(solve, memory_limit=memory_limit, optimal=optimal, threads=threads)
    return run_batch(job, enumerate(levels), time_limit, executor, tasks)


def run_batch(
    job: LevelSolver,
    levels: Iterable[Numbered],
    seconds: float,
    executor: Executor | None,
    tasks: int | None,
) -> Iterator[tuple[int, Result]]:
    if executor is None:
        return ((number, _run(job, level, seconds)) for number, level in levels)
    return _spread(job, iter(levels), seconds, executor, tasks or 2 * (os.cpu_count() or 1))


def _spread(
    job: LevelSolver, levels: Iterator[Numbered], seconds: float, executor: Executor, tasks: int
) -> Iterator[tuple[int, Result]]:
    from concurrent.futures import FIRST_COMPLETED, wait

    running: dict[Future[list[Result]], list[Numbered]] = {}
    returned: deque[list[Numbered]] = deque()
    size = 1
    try:
        while True:
            while len(running) < tasks and (
                chunk := returned.popleft() if returned else list(islice(levels, size))
            ):
                task = executor.submit(_run_chunk, job, [level for _, level in chunk], seconds)
                running[task] = chunk
            if not running:
                return
            # Not for ever, since on Windows Ctrl-C cannot break into a wait.
            for task in wait(running, 0.5, FIRST_COMPLETED).done:
                chunk, results = running.pop(task), task.result()
                yield from zip([number for number, _ in chunk], results, strict=False)
                rest = chunk[len(results) :]
                spent = _CHUNK_SECONDS if rest else sum(result.seconds for result in results)
                fits = len(results) * _CHUNK_SECONDS / 2 / max(spent, 1e-6)
                size = max(1, min(int(fits), 2 * size, _LARGEST_CHUNK))
                # The level that held the chunk up goes alone, and so gets its whole time.
                pieces = [rest[:1], *(rest[i : i + size] for i in range(1, len(rest), size))]
                returned += filter(None, pieces)
    finally:
        for task in running:
            task.cancel()


def _run_chunk(job: LevelSolver, levels: list[Level], seconds: float) -> list[Result]:
    """Solves levels in turn, and stops at a slow one so as not to delay the finished results."""
    if len(levels) == 1:
        return [_run(job, levels[0], seconds)]
    results, started = [], time.perf_counter()
    for level in levels:
        if time.perf_counter() - started > _CHUNK_SECONDS:
            break
        result = _run(job, level, min(seconds, _CHUNK_SECONDS))
        if seconds > _CHUNK_SECONDS <= result.seconds:
            break
        results.append(result)
    return results


def _run(job: LevelSolver, level: Level, seconds: float) -> Result:
    try:
        return job(level, time_limit=seconds)
    except GridcadeError as error:
        return Result(Status.INVALID, reason=str(error))
