"""Levels of the Large Test Suite that the solver misses, beside another checkout's solver.

python benchmarks/suite.py FOLDER [--against CHECKOUT] [--every 6] [--first 0] [--threads 1]

It takes every nth level of those that FOLDER/slow-for-87362da.tsv lists, and every nth of the rest.
The two solvers run at once, each in a process of its own. With --first 1 it takes the sample that
the solver was tuned on.
"""

import argparse
import csv
import json
import os
import resource
import subprocess
import sys
from pathlib import Path

from solvable import solve

from gridcade.sokoban import load_collection


def sample(options):
    with (options.folder / "slow-for-87362da.tsv").open() as file:
        slow = [(row["file"], int(row["level"])) for row in csv.DictReader(file, delimiter="\t")]
    levels = {
        (path.name, number): level
        for path in sorted(options.folder.glob("*.xsb"))
        for number, level in enumerate(load_collection(path), 1)
    }
    quick = [name for name in levels if name not in slow]
    names = slow[options.first :: options.every] + quick[options.first :: options.every]
    return {f"{file.removesuffix('.xsb')}:{number}": levels[file, number] for file, number in names}


def work(options):
    """Prints each level's seconds, or null for a miss."""
    threads = {"threads": options.threads} if options.threads > 1 else {}
    seconds = {}
    for name, level in sample(options).items():
        result = solve(level, time_limit=options.time_limit, **threads)
        seconds[name] = result.seconds if result.solution else None
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(json.dumps([seconds, megabytes]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--against", type=Path)
    parser.add_argument("--every", type=int, default=6)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--time-limit", type=float, default=10)
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.worker:
        return work(options)
    command = [sys.executable, *sys.argv, "--worker"]
    checkouts = filter(None, [Path(__file__).parents[1], options.against])
    workers = {
        checkout: subprocess.Popen(
            command, stdout=subprocess.PIPE, env=os.environ | {"PYTHONPATH": str(checkout / "src")}
        )
        for checkout in checkouts
    }
    for checkout, worker in workers.items():
        printed = worker.communicate()[0]
        if worker.returncode:
            print(f"{checkout}: FAILED")
            continue
        seconds, megabytes = json.loads(printed)
        missed = [name for name, time in seconds.items() if time is None]
        late = [name for name, time in seconds.items() if time is None or time > 1]
        print(
            f"{checkout}: of {len(seconds)}, {len(late)} missed in 1 s and {len(missed)} in "
            f"{options.time_limit:g} s, in {megabytes:.0f} MB:",
            *missed,
        )
    return any(worker.returncode for worker in workers.values())


if __name__ == "__main__":
    sys.exit(main())
