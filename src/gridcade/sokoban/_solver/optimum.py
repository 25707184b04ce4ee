"""The search for a solution that is proved to be the shortest."""

from collections import deque
from collections.abc import Iterator

from gridcade.sokoban._solver.kernel.budget import OutOfMemoryError
from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.exact_search import ExactSearch
from gridcade.sokoban._solver.kernel.explorer import Explorer
from gridcade.sokoban._solver.kernel.notation import Notation
from gridcade.sokoban._solver.kernel.penalties import MOST_BOXES
from gridcade.sokoban._solver.kernel.sides import MOST_SQUARES, Sides
from gridcade.sokoban._solver.kernel.tree import Tree
from gridcade.sokoban._solver.kernel.vanishing import Vanishing
from gridcade.sokoban._solver.kernel.waste import Waste

# The work of a turn. The search with the highest bound is the likeliest to finish, and gets more.
_TURN, _LEADERS_TURN = 300_000, 2_000_000


def find_optimum(course: Course, by_moves: bool, work: float = float("inf")) -> list[int] | None:
    """The pushes, or None if there is no solution or it takes more than that much work.

    Several searches take turns, since one is often far the easiest. Each is exact on its own.
    """
    budget = course.floor.budget
    last = budget.work + work
    # Each is set up only when its turn comes, as a small level needs just the first.
    unstarted = _searches(course, by_moves)
    started: deque[ExactSearch] = deque()
    while budget.work <= last:
        try:
            search = next(unstarted, None) or started.popleft()
            leads = search.least >= max([other.least for other in started], default=1)
            goes_on = search.run(_LEADERS_TURN if leads else _TURN)
        except OutOfMemoryError:
            # The others may yet get there, with its memory.
            if not started:
                raise
            continue
        if search.tree.is_met:
            return Notation(course.floor).pushes(search.tree)
        if not goes_on:
            break
        started.append(search)
    return None


def _searches(course: Course, by_moves: bool) -> Iterator[ExactSearch]:
    floor = course.floor
    yield plain_search(course, by_moves)
    if by_moves:
        return
    if not floor.starts_solved:
        yield plain_search(Course(floor, pulls=True))
    if floor.size <= MOST_SQUARES and floor.box_count <= MOST_BOXES:
        yield waste_search(course)


def plain_search(course: Course, by_moves: bool = False) -> ExactSearch:
    """With the matching as its only bound."""
    search = ExactSearch(_explorer(course, by_moves))
    if course.floor.size <= MOST_SQUARES:
        search.use_sides(Sides(course))
    return search


def waste_search(course: Course) -> ExactSearch:
    """With a far better bound, which costs far more."""
    search, sides = ExactSearch(_explorer(course, by_moves=False)), Sides(course)
    search.use_sides(sides)
    search.count_waste(Vanishing(Waste(sides)))
    return search


def _explorer(course: Course, by_moves: bool) -> Explorer:
    explorer = Explorer(course, Tree(course.floor))
    explorer.counts_steps = by_moves
    if not course.pulls:
        explorer.seek_corral_deadlocks()
    explorer.add_roots()
    return explorer
