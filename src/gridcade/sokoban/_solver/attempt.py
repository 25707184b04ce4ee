"""Runs the solver or the optimiser once on one level, and checks the answer by replaying it."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from gridcade._core.language import later, tr
from gridcade.sokoban._level import Level
from gridcade.sokoban._moves import as_solution
from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.board.position import Floor
from gridcade.sokoban._solver.containers import COMPILED, Budget, OutOfMemoryError
from gridcade.sokoban._solver.limits import GiveUpError, Limits
from gridcade.sokoban._solver.optimise.optimiser import Optimiser
from gridcade.sokoban._solver.optimise.quick_pass import QuickPass
from gridcade.sokoban._solver.result import Result, Status
from gridcade.sokoban._solver.search.optimum import find_optimum
from gridcade.sokoban._solver.search.portfolio import (
    ImpossibleError,
    Portfolio,
    pushes_of,
    try_quickly,
)
from gridcade.sokoban._solver.search.splitting import solve_apart_or_whole

if TYPE_CHECKING:
    from gridcade.sokoban._solver.search.threads import ThreadTeam

# The kernel keeps a square, doubled, in 16 bits.
MOST_SQUARES = 32_000
# With less, a thread could not hold even the tables of a middling level.
_LEAST_BYTES_A_THREAD = 16_000_000
# What to tell the user, or "" if the kernel is compiled.
SLOW = (
    ""
    if COMPILED
    else later(
        "the solver is running slowly, as plain Python; "
        "install a C compiler and then gridcade again to make it far faster"
    )
)


def floor_of(level: Level, budget: Budget) -> Floor:
    """The level as the solver sees it, with a wall added all round in case it is open."""
    width = max(map(len, level.rows)) + 2
    rows = "".join([f"#{row.ljust(width - 2)}#" for row in level.rows])
    return Floor(("#" * width + rows + "#" * width).encode(), width, budget)


def _why_impossible(floor: Floor) -> str:
    if floor.starts_solved:
        return tr("it starts solved, but a win needs a push, and no push leads to one")
    return tr("every way ends in a deadlock")


class Attempt:
    """One run on one level, within its limits."""

    def __init__(self, level: Level, limits: Limits, threads: int = 1) -> None:
        if SLOW:
            warnings.warn(SLOW, RuntimeWarning, stacklevel=3)
        self._level, self._limits = level, limits
        self._budget, self._team = Budget(limits.kernel_bytes, limits.check), None
        threads = min(threads, limits.kernel_bytes // _LEAST_BYTES_A_THREAD)
        if threads > 1:
            # Late, as most runs have one thread.
            from gridcade.sokoban._solver.search.threads import ThreadTeam

            self._team = ThreadTeam(threads, limits, self._direction_on)
            self._budget = self._team.budgets[0]

    def solve(self, optimal: str | None) -> Result:
        try:
            direction = self._direction()
            pushes = find_optimum(direction, optimal == "moves") if optimal else None
            if pushes is None:
                # Also where no optimum was found, as only this search can prove that there is none.
                pushes, optimal = find_any(direction, self._team), None
            if pushes is None:
                return self._unsolved(Status.IMPOSSIBLE, _why_impossible(direction.floor))
            best = QuickPass(direction, pushes, by_moves=optimal == "moves")
        except GiveUpError as stop:
            return self._unsolved(Status.GAVE_UP, str(stop))
        except (OutOfMemoryError, MemoryError):
            megabytes = self._limits.megabytes
            reason = tr("the memory limit of {megabytes:g} MB was reached", megabytes=megabytes)
            return self._unsolved(Status.GAVE_UP, reason)
        with suppress(GiveUpError, OutOfMemoryError, MemoryError):
            best.run()
        return self._replayed(best.lurd, optimal)

    def optimize(
        self, solution: str, by: str, improved: Callable[[Result], object] | None = None
    ) -> Result:
        def report(lurd: str) -> None:
            if improved and (result := self._replayed(lurd, None)).solution:
                improved(result)

        best = None
        with suppress(GiveUpError, OutOfMemoryError, MemoryError):
            best = Optimiser(self._direction(), solution, by == "moves", report)
            best.run()
        if best is None:
            return self._replayed(solution, None)
        return self._replayed(best.lurd, by if best.is_proved else None)

    def solved(self, solution: str, optimal: str | None) -> Result:
        return Result(Status.SOLVED, solution, self._limits.elapsed(), optimal=optimal)

    def _unsolved(self, status: Status, reason: str) -> Result:
        return Result(status, None, self._limits.elapsed(), reason)

    def _replayed(self, solution: str, optimal: str | None) -> Result:
        """Builds the result, after checking the solution with the game's own, separate rules."""
        if as_solution(self._level.rows, solution) != solution:
            return self._unsolved(Status.GAVE_UP, tr("the solution that was found does not replay"))
        return self.solved(solution, optimal)

    def _direction(self) -> SearchDirection:
        self._limits.check(0)
        return self._direction_on(self._budget)

    def _direction_on(self, budget: Budget) -> SearchDirection:
        floor = floor_of(self._level, budget)
        if floor.size - 1 > MOST_SQUARES:
            raise GiveUpError(
                tr(
                    "the level has {size:,} squares of floor; the solver takes {most_squares:,}",
                    size=floor.size - 1,
                    most_squares=MOST_SQUARES,
                )
            )
        return SearchDirection(floor, pulls=False)


def find_any(direction: SearchDirection, team: ThreadTeam | None = None) -> list[int] | None:
    """The pushes of a solution, or None if there is proved to be none."""
    try:
        if pushes := try_quickly(direction):
            return pushes
        if team:
            return team.search(direction)
        whole = Portfolio(direction)
        return solve_apart_or_whole(direction, whole) or pushes_of(whole.tree)
    except ImpossibleError:
        return None
