"""The benchmarks use only levels that have a solution, so "impossible" is always a wrong answer."""

import sys

from gridcade import sokoban


def refuse_impossible(status, level):
    """Stops the benchmark, whose figures would mean nothing."""
    if status == "impossible":
        sys.exit(f"WRONG: the solver called a level with a known solution impossible:\n{level}")


def solve(level, **options):
    result = sokoban.solve(level, **options)
    refuse_impossible(result.status, level)
    return result
