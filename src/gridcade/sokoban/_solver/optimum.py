"""The search for a solution that is proved to be the shortest."""

from itertools import cycle

from gridcade.sokoban._solver.kernel.best_first import BestFirst
from gridcade.sokoban._solver.kernel.budget import OutOfMemoryError
from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.explorer import Explorer
from gridcade.sokoban._solver.kernel.notation import Notation
from gridcade.sokoban._solver.kernel.tree import Tree

_TURN = 500_000


def find_optimum(course: Course, by_moves: bool, work: float = float("inf")) -> list[int] | None:
    """The pushes, or None if there is no solution or it takes more than that much work.

    The fewest pushes are sought from both ends in turn, since one is often far the easier.
    """
    floor = course.floor
    courses = [course]
    if not by_moves and not floor.starts_solved:
        courses.append(Course(floor, pulls=True))
    searches = [_search(each, by_moves) for each in courses]
    last = floor.budget.work + work
    for turn in cycle(range(2)):
        tree, search = searches[turn % len(searches)]
        try:
            goes_on = search.run(_TURN)
        except OutOfMemoryError:
            # The other direction may yet get there, with all the memory to itself.
            searches.remove((tree, search))
            if not searches:
                raise
            continue
        if tree.is_met:
            return Notation(floor).pushes(tree)
        if not goes_on or floor.budget.work > last:
            break
    return None


def _search(course: Course, by_moves: bool) -> tuple[Tree, BestFirst]:
    explorer = Explorer(course, Tree(course.floor))
    explorer.counts_steps = by_moves
    if not course.pulls:
        explorer.seek_corral_deadlocks()
    explorer.add_roots()
    return explorer.tree, BestFirst(explorer, 0, 1)
