"""How many levels the solver proves optimal, and how soon.

python benchmarks/optima.py FILE [--time-limit 10] [--by pushes] [--level N...] [--best TSV]

The levels are solved one at a time in this process, and timed by its CPU time. The TSV file has the
columns level, fewest_moves and fewest_pushes. An optimum above one of those is reported as wrong.
"""

import argparse
import csv
import resource
import sys
import time
from pathlib import Path

from solvable import solve

from gridcade.sokoban import Status, load_collection

MARKS = (0.1, 2, 10, 60)  # seconds


def best_known(path, by):
    with path.open() as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {int(row["level"]): int(row[f"fewest_{by}"]) for row in rows}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--time-limit", type=float, default=10)
    parser.add_argument("--by", choices=["pushes", "moves"], default="pushes")
    parser.add_argument("--level", type=int, nargs="+", help="counted from 1; all by default")
    parser.add_argument("--best", type=Path, help="the shortest solutions that are known")
    parser.add_argument("--verbose", action="store_true", help="print a line for each level")
    options = parser.parse_args()
    levels = load_collection(options.file).levels
    best = best_known(options.best, options.by) if options.best else {}
    numbers, proved, wrong = options.level or range(1, len(levels) + 1), {}, []
    for number in numbers:
        start = time.process_time()
        result = solve(levels[number - 1], optimal=options.by, time_limit=options.time_limit)
        seconds, count = time.process_time() - start, getattr(result, options.by)
        if result.status is Status.SOLVED:
            proved[number] = seconds
        if number in best and (count or 0) > best[number]:
            wrong.append(number)
        if options.verbose:
            print(f"{number:5} {seconds:6.2f} s  {count or result.reason}", flush=True)
    for mark in sorted({min(mark, options.time_limit) for mark in (*MARKS, options.time_limit)}):
        print(f"In {mark:g} s: {sum(each <= mark for each in proved.values())} of {len(numbers)}")
    print(f"Those proved took {sum(proved.values()):.2f} s in all.")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB")
    print("Not proved:", *(number for number in numbers if number not in proved))
    if wrong:
        sys.exit(f"Wrong: {' '.join(map(str, wrong))}")


if __name__ == "__main__":
    main()
