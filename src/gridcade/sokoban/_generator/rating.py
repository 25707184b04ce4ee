"""How hard a level is. docs/levels.md gives the measure and how well it does."""

from itertools import pairwise
from math import comb, log2
from typing import NamedTuple

from gridcade.sokoban._generator.grid import LevelGrid, Puzzle
from gridcade.sokoban._generator.survey import Survey


class Rating(NamedTuple):
    """What a level's solution needs, from which its difficulty is worked out."""

    pushes: int
    trips: int  # Runs of pushes of one box.
    away: int  # Pushes that take a box farther from the nearest goal.

    def complexity(self, boxes: int) -> int:
        """Two points for each trip beyond one a box, and one for each push away from a goal."""
        return 2 * (self.trips - boxes) + self.away

    def difficulty(self, puzzle: Puzzle) -> float:
        """The decisions to make, times the bits needed to say where the boxes are."""
        return (self.trips + self.away / 2) * log2(comb(len(puzzle.floor), len(puzzle.boxes))) / 10


def survey_for(grid: LevelGrid, area: int, boxes: int, most: int) -> Survey:
    """Makes a `Survey` no larger than rooms of this area are likely to need."""
    return Survey(*grid, boxes, min(most, 4 * comb(area + 6, boxes)))


def rate(puzzle: Puzzle, survey: Survey) -> Rating:
    """Rates by the best solution, or by the puzzle's own if it has too many positions to try."""
    distances = puzzle.grid.distances(puzzle.floor, puzzle.goals)
    survey.run(distances, sorted(puzzle.goals), sorted(puzzle.floor - puzzle.goals))
    position = survey.position_of(sorted(puzzle.boxes), puzzle.player)
    if survey.is_whole and position >= 0:
        return Rating(*survey.needs(position))
    return rate_solution(puzzle)


def rate_solution(puzzle: Puzzle) -> Rating:
    pushes, distances = puzzle.pushes, puzzle.grid.distances(puzzle.floor, puzzle.goals)
    changes = sum(1 for (_, target), (box, _) in pairwise(pushes) if box != target)
    away = sum(1 for box, target in pushes if distances[target] > distances[box])
    return Rating(len(pushes), changes + 1, away)
