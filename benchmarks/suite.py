"""Levels of the Large Test Suite that the solver misses, beside another checkout's solver.

python benchmarks/suite.py FOLDER [--against CHECKOUT] [--every 1] [--time-limit 10] [--threads 1]

The two solvers run at once, each in a process of its own. A level whose number divides by three was
held out of all tuning and training, and those are also counted apart. The positions a second are
the median over the levels of 40 boxes or more that ran for a second. Each level's result goes to
standard error as it comes.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median

from solvable import refuse_impossible

from gridcade.sokoban import load_collection, solve

HERE = Path(__file__).resolve().parents[1]
LARGE = 40  # Boxes.


def work(options):
    """Prints each level's seconds, or null for a miss, then the large levels' rates and the MB."""
    levels = [
        (f"{path.stem}:{number}", level)
        for path in sorted(options.folder.glob("*.xsb"))
        for number, level in enumerate(load_collection(path), 1)
    ]
    seconds, rates = {}, []
    for name, level in levels[:: options.every]:
        reports = []
        result = solve(
            level, time_limit=options.time_limit, threads=options.threads, progress=reports.append
        )
        if options.worker == HERE:  # An older solver's wrong answer is only a miss.
            refuse_impossible(result.status, level)
        seconds[name] = result.seconds if result.solution else None
        if len(level.boxes) >= LARGE and reports and reports[-1].seconds >= 1:
            rates.append(reports[-1].positions / reports[-1].seconds)
        sys.stderr.write(f"{options.worker.name} {name} {seconds[name]}\n")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(json.dumps([seconds, rates, megabytes]))


def report(seconds, rates, megabytes, limit):
    parts = {
        "All": seconds,
        "Held out": {n: time for n, time in seconds.items() if int(n.split(":")[1]) % 3 == 0},
        "XSokoban": {n: time for n, time in seconds.items() if n.startswith("XSokoban")},
    }
    for part, times in parts.items():
        missed = sum(time is None for time in times.values())
        late = sum(time is None or time > 1 for time in times.values())
        print(f"  {part}: of {len(times)}, {late} missed in 1 s and {missed} in {limit:g} s")
    print(f"  {median(rates or [0]):,.0f} positions a second on large levels; {megabytes:.0f} MB")
    print("  Missed:", *(name for name, time in seconds.items() if time is None))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--against", type=Path)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--time-limit", type=float, default=10)
    parser.add_argument("--worker", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.worker:
        return work(options)
    workers = {
        checkout: subprocess.Popen(
            [sys.executable, *sys.argv, "--worker", checkout],
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": str(checkout / "src")},
        )
        for checkout in filter(None, [HERE, options.against])
    }
    for checkout, worker in workers.items():
        printed = worker.communicate()[0]
        print(f"{checkout}:{' FAILED' if worker.returncode else ''}")
        if not worker.returncode:
            report(*json.loads(printed), options.time_limit)
    return any(worker.returncode for worker in workers.values())


if __name__ == "__main__":
    sys.exit(main())
