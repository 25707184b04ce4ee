"""A level with independent parts is searched part by part, and as a whole, in turns.

Taking the other parts' boxes away only helps, so a part that is impossible makes the level so.
"""

from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.board.position import Floor
from gridcade.sokoban._solver.search.portfolio import (
    ImpossibleError,
    Portfolio,
    pushes_of,
    try_quickly,
)
from gridcade.sokoban._solver.search.solutions import interleave, parts_of

_INTERLEAVING = 20_000_000  # An amount of work.


def solve_apart_or_whole(direction: SearchDirection, whole: Portfolio) -> list[int] | None:
    """Solves the parts and `whole` in turns. Returns the pushes, or None if `whole` ends first."""
    floor, solutions = direction.floor, []
    unsolved: list[Portfolio] = []
    for part in _unsolved_parts(direction):
        if part.box_count != len(part.goals):
            raise ImpossibleError
        pushing = SearchDirection(part, pulls=False)
        if pushes := try_quickly(pushing):
            solutions.append(pushes)
        else:
            unsolved.append(Portfolio(pushing))
    while unsolved:
        for portfolio in list(unsolved):
            portfolio.try_next()
            if floor.budget.is_called_off:
                return None
            if pushes := pushes_of(portfolio.tree):
                solutions.append(pushes)
                unsolved.remove(portfolio)
        if unsolved and whole.try_next():
            return None
    if solutions and (pushes := interleave(floor, solutions, _INTERLEAVING)):
        return pushes
    while not whole.try_next():
        pass
    return None


def _unsolved_parts(direction: SearchDirection) -> list[Floor]:
    """The parts to solve, or [] if there is only one. Immovable boxes stay in every part."""
    floor, parts = direction.floor, parts_of(direction)
    if len(parts) < 2:
        return []
    stuck = set(floor.boxes).difference(*parts)
    astray = set(floor.boxes).difference(floor.goals)
    return [floor.only(squares | stuck) for squares in parts if squares & astray]
