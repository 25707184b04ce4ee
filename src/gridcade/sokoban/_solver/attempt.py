"""One run of the solver on one level: from rows to the kernel, and back to a checked answer."""

import warnings
from contextlib import suppress

from gridcade._core.language import later, tr
from gridcade.sokoban._level import Level
from gridcade.sokoban._moves import as_solution
from gridcade.sokoban._solver.finding import find_any
from gridcade.sokoban._solver.kernel.budget import COMPILED, Budget, OutOfMemoryError
from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.floor import Floor
from gridcade.sokoban._solver.limits import GiveUpError, Limits
from gridcade.sokoban._solver.optimiser import Optimiser
from gridcade.sokoban._solver.optimum import find_optimum
from gridcade.sokoban._solver.result import Result, Status
from gridcade.sokoban._solver.shortening import Shortening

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
    """A level that is not enclosed ends at the edge of its rectangle, so that gets a wall."""
    width = max(map(len, level.rows)) + 2
    rows = "".join([f"#{row.ljust(width - 2)}#" for row in level.rows])
    return Floor(("#" * width + rows + "#" * width).encode(), width, budget)


def _why_impossible(floor: Floor) -> str:
    if floor.starts_solved:
        return tr("it starts solved, but a win needs a push, and no push leads to one")
    return tr("every way ends in a deadlock")


class Attempt:
    def __init__(self, level: Level, limits: Limits, threads: int = 1) -> None:
        if SLOW:
            warnings.warn(SLOW, RuntimeWarning, stacklevel=3)
        self._level, self._limits = level, limits
        self._budget, self._team = Budget(limits.kernel_bytes, limits.check), None
        threads = min(threads, limits.kernel_bytes // _LEAST_BYTES_A_THREAD)
        if threads > 1:
            from gridcade.sokoban._solver.team import Team  # Late, as most runs have one thread.

            self._team = Team(threads, limits, self._course_on)
            self._budget = self._team.budgets[0]

    def solve(self, optimal: str | None) -> Result:
        try:
            course = self._course()
            pushes = find_optimum(course, optimal == "moves") if optimal else None
            if pushes is None:
                # Also where no optimum was found, as only this search can prove that there is none.
                pushes, optimal = find_any(course, self._team), None
            if pushes is None:
                return self._unsolved(Status.IMPOSSIBLE, _why_impossible(course.floor))
            best = Shortening(course, pushes, by_moves=optimal == "moves")
        except GiveUpError as stop:
            return self._unsolved(Status.GAVE_UP, str(stop))
        except (OutOfMemoryError, MemoryError):
            return self._unsolved(
                Status.GAVE_UP,
                tr(
                    "the memory limit of {megabytes:g} MB was reached",
                    megabytes=self._limits.megabytes,
                ),
            )
        with suppress(GiveUpError, OutOfMemoryError, MemoryError):
            best.quickly()
        return self._replayed(best.lurd, optimal)

    def optimize(self, solution: str, by: str) -> Result:
        best = None
        with suppress(GiveUpError, OutOfMemoryError, MemoryError):
            best = Optimiser(self._course(), solution, by_moves=by == "moves")
            best.run()
        if best is None:
            return self._replayed(solution, None)
        return self._replayed(best.lurd, by if best.is_proved else None)

    def solved(self, solution: str, optimal: str | None) -> Result:
        return Result(Status.SOLVED, solution, self._limits.elapsed(), optimal=optimal)

    def _unsolved(self, status: Status, reason: str) -> Result:
        return Result(status, None, self._limits.elapsed(), reason)

    def _replayed(self, solution: str, optimal: str | None) -> Result:
        """Checked by code that shares nothing with the kernel."""
        if as_solution(self._level.rows, solution) != solution:
            return self._unsolved(Status.GAVE_UP, tr("the solution that was found does not replay"))
        return self.solved(solution, optimal)

    def _course(self) -> Course:
        self._limits.check(0)
        return self._course_on(self._budget)

    def _course_on(self, budget: Budget) -> Course:
        floor = floor_of(self._level, budget)
        if floor.size - 1 > MOST_SQUARES:
            raise GiveUpError(
                tr(
                    "the level has {size:,} squares of floor; the solver takes {most_squares:,}",
                    size=floor.size - 1,
                    most_squares=MOST_SQUARES,
                )
            )
        return Course(floor, pulls=False)
