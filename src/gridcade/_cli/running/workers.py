"""What long commands share: a process for each core, and a progress bar."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gridcade._cli.common import note, say
from gridcade._cli.running.signals import STOPS
from gridcade._core.errors import GridcadeError
from gridcade._core.language import language, tr, use_language
from gridcade._core.text import printable

if TYPE_CHECKING:
    from concurrent.futures import Executor


def warn_if_slow() -> None:
    from gridcade.sokoban._facade import hush_slow_warning

    if warning := hush_slow_warning():
        note(tr(warning))


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """A pool of worker processes, or None for one job, which then runs in this process."""
    if jobs == 1:
        yield None
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    jobs = min(jobs, 61) if sys.platform == "win32" else jobs  # The most that Windows allows.
    # Not forked: each would start with a copy of the whole file, and the bar has a thread.
    pool = ProcessPoolExecutor(
        jobs, multiprocessing.get_context("spawn"), _start_worker, (language(),)
    )
    try:
        yield pool
    except BrokenExecutor:
        raise GridcadeError(
            tr("a job ended abruptly; if it ran out of memory, try fewer --jobs")
        ) from None
    finally:
        for process in multiprocessing.active_children():
            process.terminate()
        pool.shutdown(cancel_futures=True)


def _start_worker(code: str) -> None:
    """Set up a worker, which leaves Ctrl-C to its parent and ends if the parent is killed."""
    import multiprocessing
    import threading
    import warnings

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    use_language(code)
    for number in set(STOPS) - {signal.SIGTERM}:  # The parent ends workers with SIGTERM.
        signal.signal(number, signal.SIG_IGN)
    warnings.simplefilter("ignore", RuntimeWarning)  # The parent has said it once.
    threading.Thread(target=follow_parent, daemon=True).start()


def _print_result(line: str | None) -> None:
    if line and line.isascii() and line.isprintable():
        print(line, flush=True)  # Quicker, and there can be thousands a second.
    elif line:
        say(line)


@contextmanager
def progress_bar(total: int, is_shown: bool = True) -> Iterator[Callable[[str | None], None]]:
    """Show a progress bar on standard error, if that is a terminal.

    It gives a function that prints any result above the bar, and moves the bar on.
    """
    if not (is_shown and sys.stderr.isatty()):
        yield _print_result
        return
    from rich import progress
    from rich.console import Console

    def advance(line: str | None) -> None:
        if line and sys.stdout.isatty():
            bar.console.out(printable(line), highlight=False)
        else:
            _print_result(line)
        bar.advance(task)

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=total)
        yield advance
