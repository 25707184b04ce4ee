"""The search for any solution, from the quick try on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.portfolio import ImpossibleError, Portfolio, try_quickly
from gridcade.sokoban._solver.splitting import pushes_of, solve_apart_or_whole

if TYPE_CHECKING:
    from gridcade.sokoban._solver.team import Team


def find_any(course: Course, team: Team | None = None) -> list[int] | None:
    """The pushes of a solution, or None if there is proved to be none."""
    try:
        if tree := try_quickly(course):
            return pushes_of(tree)
        if team:
            return team.search(course)
        whole = Portfolio(course)
        return solve_apart_or_whole(course, whole) or pushes_of(whole.tree)
    except ImpossibleError:
        return None
