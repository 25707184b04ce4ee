"""How hard a warehouse is. It has too many positions to try them all, so the solver is asked."""

from typing import NamedTuple

from gridcade.sokoban._generator.grid import Puzzle
from gridcade.sokoban._generator.kernel.merger import Merger
from gridcade.sokoban._solver.attempt import floor_of
from gridcade.sokoban._solver.kernel.budget import Budget
from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.notation import Notation
from gridcade.sokoban._solver.portfolio import Portfolio
from gridcade.sokoban._solver.styles import STYLES, Style

# Each has its own blind spots, and a level must not count as hard for one of those.
_FIRST_STYLES = (
    Style("basin", pulls=False),
    Style("basin", pulls=True),
    Style("own", pulls=False, heads_home=True),
)
# Amounts of the solver's work. The last is what a puzzle costs in Python.
_WORK_A_BOX = 150_000
_WORK_A_PUZZLE = 200_000
_MEMORY = 1_000_000_000


class Verdict(NamedTuple):
    puzzle: Puzzle  # With the pushes that solve it.
    trips: int  # The fewest that were found.


class Judge:
    def __init__(self, doubted_trips: int) -> None:
        """A count of that many trips or more is checked with every style that the solver has."""
        self._doubted_trips, self.work = doubted_trips, 0

    def can_solve(self, puzzle: Puzzle) -> bool:
        """With a fraction of the work that a verdict may take."""
        course = _course(puzzle)
        pushes = _search(course, _FIRST_STYLES[0], 1, _WORK_A_BOX // 3)
        self.work += course.floor.budget.work + _WORK_A_PUZZLE
        return pushes is not None

    def verdict(self, puzzle: Puzzle, least_trips: int) -> Verdict | None:
        """None if the first style cannot solve it, or if any can in fewer than that many trips."""
        course = _course(puzzle)
        found = _fewest_trips(course, least_trips, self._doubted_trips)
        self.work += course.floor.budget.work + _WORK_A_PUZZLE
        if found is None:
            return None
        trips, pushes = found
        return Verdict(puzzle.solved_by(Notation(course.floor).lurd(pushes)), trips)


def _course(puzzle: Puzzle) -> Course:
    budget = Budget(_MEMORY, lambda positions: None)
    return Course(floor_of(puzzle.level(fills_grid=False), budget), pulls=False)


def _fewest_trips(course: Course, least: int, doubted: int) -> tuple[int, list[int]] | None:
    found: list[tuple[int, list[int]]] = []
    merger = Merger(course.floor)
    for seed, style in enumerate((*_FIRST_STYLES, *STYLES), 1):
        if seed > len(_FIRST_STYLES) and min(found)[0] < doubted:
            break
        pushes = _search(course, style, seed, _WORK_A_BOX)
        if pushes:
            trips = merger.trips_of(pushes)
            if len(trips) < least or len(trips := merger.merged(trips)) < least:
                return None
            found.append((len(trips), pushes))
        elif not found:
            return None
    return min(found)


def _search(course: Course, style: Style, seed: int, work_a_box: int) -> list[int] | None:
    portfolio, work = Portfolio(course), work_a_box * course.floor.box_count
    portfolio.start(style, seed, work).run(work)
    return Notation(course.floor).pushes(portfolio.tree) if portfolio.tree.is_met else None
