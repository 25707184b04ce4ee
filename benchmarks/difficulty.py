"""How well each measure follows the order of a collection's levels, as Spearman's correlation.

python benchmarks/difficulty.py COLLECTION...
"""

import sys
from statistics import correlation

from solvable import solve

from gridcade.sokoban import load_collection
from gridcade.sokoban._generator.grid import Puzzle
from gridcade.sokoban._generator.rating import rate, survey_for


def measures(level):
    """With the fewest pushes where a second is enough to find them."""
    solution = solve(level, optimal="pushes", time_limit=1).solution or solve(level).solution
    puzzle = Puzzle.of(level, solution)
    rating = rate(puzzle, survey_for(puzzle.grid, len(puzzle.floor), len(puzzle.boxes), 500_000))
    return {
        "difficulty": rating.difficulty(puzzle),
        "moves": len(solution),
        "pushes": rating.pushes,
        "trips": rating.trips,
    }


def ranks(values):
    order = sorted(values)
    return [order.index(value) + (order.count(value) - 1) / 2 for value in values]


for file in sys.argv[1:]:
    rows = [measures(level) for level in load_collection(file)]
    found = {
        key: correlation(range(len(rows)), ranks([row[key] for row in rows])) for key in rows[0]
    }
    print(file, ", ".join(f"{key} {value:.2f}" for key, value in found.items()))
    print(
        "  quartiles of difficulty:",
        [round(sorted(r["difficulty"] for r in rows)[(len(rows) - 1) * n // 4]) for n in range(5)],
    )
