"""The search for a solution that is proved to be the shortest."""

from collections import deque
from collections.abc import Iterator

from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.bounds.matching import MOST_SQUARES, ReducedCosts, SideDistances
from gridcade.sokoban._solver.bounds.patterns import MOST_BOXES, PatternSearch
from gridcade.sokoban._solver.containers import OutOfMemoryError
from gridcade.sokoban._solver.search.portfolio import pushes_of
from gridcade.sokoban._solver.search.push_searches import ExactSearch
from gridcade.sokoban._solver.search.tree import Explorer, Tree

# The units of work (see `Budget`) that a search may do in one turn. The search with the highest
# lower bound is the likeliest to finish, so it gets more.
_TURN, _LEADERS_TURN = 300_000, 2_000_000


def find_optimum(
    direction: SearchDirection, by_moves: bool, work: float = float("inf")
) -> list[int] | None:
    """A shortest solution's pushes, or None if there is none or it needs more than `work` units.

    Several searches take turns, since one is often far the easiest. Each is exact on its own.
    """
    budget = direction.floor.budget
    last = budget.work + work
    # Each is set up only when its turn comes, as a small level needs just the first.
    unstarted = _searches(direction, by_moves)
    started: deque[ExactSearch] = deque()
    while budget.work <= last:
        try:
            search = next(unstarted, None) or started.popleft()
            leads = search.least >= max([other.least for other in started], default=1)
            goes_on = search.run(_LEADERS_TURN if leads else _TURN)
        except OutOfMemoryError:
            # Drop this search. The others may still finish with the memory that it frees.
            if not started:
                raise
            continue
        if search.tree.is_met or not goes_on:
            return pushes_of(search.tree)
        started.append(search)
    return None


def _searches(direction: SearchDirection, by_moves: bool) -> Iterator[ExactSearch]:
    floor = direction.floor
    yield plain_search(direction, by_moves)
    if by_moves:
        return
    if not floor.starts_solved:
        yield plain_search(SearchDirection(floor, pulls=True))
    if floor.size <= MOST_SQUARES and floor.box_count <= MOST_BOXES:
        yield pattern_search(direction)


def plain_search(direction: SearchDirection, by_moves: bool = False) -> ExactSearch:
    """An exact search whose lower bound is a minimum-cost matching of boxes to targets."""
    explorer = _explorer(direction, by_moves)
    sides = SideDistances(direction) if direction.floor.size <= MOST_SQUARES else None
    return ExactSearch(explorer, sides)


def pattern_search(direction: SearchDirection) -> ExactSearch:
    """An exact search that adds pattern penalties to the bound, which is slower but far tighter."""
    explorer, sides = _explorer(direction, by_moves=False), SideDistances(direction)
    return ExactSearch(explorer, sides, PatternSearch(ReducedCosts(sides)))


def _explorer(direction: SearchDirection, by_moves: bool) -> Explorer:
    explorer = Explorer(direction, Tree(direction.floor), tests_corrals=not direction.pulls)
    explorer.counts_steps = by_moves
    explorer.add_roots()
    return explorer
