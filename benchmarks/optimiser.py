"""How close the optimiser gets to the best known solutions, starting from the solver's.

python benchmarks/optimiser.py FILE BEST.tsv [--seconds 5] [--by pushes] [--level N...]

The levels are taken one at a time in this process, and each gets that much of its CPU time. The TSV
file has the columns level, fewest_moves and fewest_pushes. The levels are by default those measured
on XSokoban: every fifth from 2, without 47, whose board differs between copies.
"""

import argparse
import csv
import json
import resource
import time
from pathlib import Path

from solvable import solve

from gridcade.sokoban import Game, load_collection, optimize

LEVELS = [number for number in range(2, 91, 5) if number != 47]


class CpuLimit:
    """Unlike the wall clock, it is little disturbed by other processes."""

    def __init__(self, seconds):
        self._end = time.process_time() + seconds

    def is_set(self):
        return time.process_time() > self._end


def starts(levels, numbers, path):
    found = json.loads(path.read_text()) if path and path.exists() else {}
    for number in numbers:
        found[str(number)] = found.get(str(number)) or solve(levels[number - 1]).solution
    if path:
        path.write_text(json.dumps(found))
    return {number: found[str(number)] for number in numbers}


def counted(level, solution, by):
    game = Game(level)
    game.play(solution)
    assert game.won
    return len(solution) if by == "moves" else sum(map(str.isupper, game.lurd))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("best", type=Path)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--by", choices=["pushes", "moves"], nargs="+", default=["pushes", "moves"])
    parser.add_argument("--level", type=int, nargs="+", default=LEVELS, help="counted from 1")
    parser.add_argument("--starts", type=Path, help="a JSON file to keep the solver's solutions in")
    options = parser.parse_args()
    levels = load_collection(options.file).levels
    with options.best.open() as file:
        best = {int(row["level"]): row for row in csv.DictReader(file, delimiter="\t")}
    solutions = starts(levels, options.level, options.starts)
    for by in options.by:
        print(f"{'By ' + by:9}{'Before':>8}{'After':>8}{'Best':>8}{'CPU':>8}")
        rows = []
        for number, solution in solutions.items():
            if solution is None:
                print(f"{number:9}  not solved, and left out")
                continue
            level, started = levels[number - 1], time.process_time()
            limits = {"time_limit": float("inf"), "cancel": CpuLimit(options.seconds)}
            shorter = optimize(level, solution, by=by, **limits).solution
            seconds, known = time.process_time() - started, int(best[number][f"fewest_{by}"])
            rows.append((counted(level, solution, by), counted(level, shorter, by), known))
            print(f"{number:9}", *(f"{n:7}" for n in rows[-1]), f"{seconds:5.1f} s", flush=True)
        before, after, known = (sum(row[column] for row in rows) for column in range(3))
        print(f"{'Ratio':>9}{before / known:8.3f}{after / known:8.3f}\n")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
