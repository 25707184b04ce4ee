"""The Sokoban solver and optimiser, whose entry points are `solve` and `optimize`.

docs/solver.md explains the ideas. This package may import `_core` and Sokoban's rules, but not the
generator or a file format. Only `limits` and `batch` may read a clock.

The modules with a .pxd file are the kernel: plain Python that Cython compiles with the C types in
that file. They call only each other. One cimports another's functions in its .pxd file, and
imports them in its .py file only when it is not compiled. A function that may raise returns an int
in C, which is -1 for an error. Its Python need only say `return 0` where it can leave early.

The kernel is loaded on first use, before the clock starts, so that importing the library is quick.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Literal

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.options import as_plain, check_choice, check_whole
from gridcade.sokoban._game import Game
from gridcade.sokoban._level import Level, refusal
from gridcade.sokoban._moves import as_solution
from gridcade.sokoban._solver.limits import MEMORY_LIMIT, MOST_THREADS, TIME_LIMIT, Limits, Signal
from gridcade.sokoban._solver.result import Progress, Result

Metric = Literal["pushes", "moves"]
METRICS = ("pushes", "moves")


def solve(
    position: Level | Game,
    *,
    time_limit: float = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
    optimal: Metric | None = None,
    threads: int = 1,
    cancel: Signal | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Result:
    """Solve a level, or a game from where it stands. The limits are in seconds and MB.

    With `optimal`, the solution has the fewest pushes or moves that there can be. Setting `cancel`,
    such as a `threading.Event`, gives up. `progress` is called about ten times a second.
    Several `threads` share the memory, and may give another solution each time; `optimal` uses one.
    """
    from gridcade.sokoban._solver.attempt import Attempt

    limits = Limits(time_limit, memory_limit, cancel, progress)
    if optimal is not None:
        check_choice("optimal", optimal, METRICS)
    check_whole("threads", threads := as_plain(threads), 1, MOST_THREADS)
    attempt = Attempt(_playable(position), limits, 1 if optimal else threads)
    if isinstance(position, Game) and position.won:
        return attempt.solved("", optimal)
    return attempt.solve(optimal)


def optimize(
    level: Level,
    moves: str,
    *,
    by: Metric = "pushes",
    time_limit: float = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
    cancel: Signal | None = None,
    improved: Callable[[Result], object] | None = None,
) -> Result:
    """Shorten a solution. The result is the best found within the limits, and never a worse one.

    `improved` is called with each new best, as soon as it is found.
    """
    from gridcade.sokoban._solver.attempt import Attempt

    limits = Limits(time_limit, memory_limit, cancel, None)
    check_choice("by", by, METRICS)
    level = _playable(level)
    if not isinstance(moves, str) or (solution := as_solution(level.rows, moves)) is None:
        raise GridcadeError(tr("the moves do not solve the level"))
    return Attempt(level, limits).optimize(solution, by, improved)


def _playable(position: object) -> Level:
    level = position
    if isinstance(position, Game):
        # With a wall at the right, or an open level would narrow as its last column emptied.
        rows = str(position).split("\n")
        level = Level(tuple(row.ljust(position.level.width) + "#" for row in rows))
    if not isinstance(level, Level):
        raise GridcadeError(f"the solver takes a Level or a Game, not {type(level).__name__}")
    if level.error:
        raise refusal(level)
    return level


def hush_slow_warning() -> str:
    """Turns off the warning of an uncompiled solver, and returns its text, or "" if compiled."""
    from gridcade.sokoban._solver.attempt import SLOW

    if SLOW:
        warnings.filterwarnings("ignore", SLOW)
    return SLOW
