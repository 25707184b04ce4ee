"""The solver on level files, beside YASS and Festival if their programs are given.

python benchmarks/solver.py FILE... [--yass PATH] [--festival PATH] [--time-limit 10] [--batch]

Each level gets a process of its own on one core, and its CPU time includes the start-up. With
--batch each file gets one process. Every solution is replayed.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from solvable import refuse_impossible

from gridcade.sokoban import Level, Snapshot, load_collection

# A process that starts from this one would otherwise inherit its peak memory.
LAUNCHER = """
import os, subprocess, sys, threading
child = subprocess.Popen(sys.argv[3:], stdin=subprocess.DEVNULL, stdout=open(sys.argv[2], "w"))
timer = threading.Timer(float(sys.argv[1]), child.kill)
timer.start()
usage = os.wait4(child.pid, 0)[2]
timer.cancel()
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)
"""


class Run(NamedTuple):
    pushes: list  # For each level, None if it was not solved.
    seconds: float
    megabytes: float


def commands(options):
    limit = options.time_limit
    ours = [sys.executable, "-m", "gridcade", "solve", "in.sok", "--jobs", "1", "--json"]
    yield "gridcade", [*ours, "--time-limit", str(limit)]
    if options.yass:
        yield "YASS", [options.yass.resolve(), "in.sok", "-maxtime", str(int(limit))]
    if options.festival:
        seconds = str(options.festival_time or int(limit))
        files = ["-out_dir", ".", "-out_file", "out.sok"]
        yield (
            "Festival",
            [options.festival.resolve(), "in.sok", "-time", seconds, "-cores", "1", *files],
        )


def run(command, levels, limit):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        boards = (f"Level {n}\n\n{level}\n\n" for n, level in enumerate(levels, 1))
        (folder / "in.sok").write_text("".join(boards))
        launch = [sys.executable, "-S", "-c", LAUNCHER, str(limit * len(levels) + 0.5), "printed"]
        usage = subprocess.check_output([*launch, *command], cwd=folder, text=True)
        return Run(pushes_of(levels, list(answers(folder, levels))), *map(float, usage.split()))


def answers(folder, levels):
    for line in (folder / "printed").read_text(errors="replace").splitlines():
        if line.startswith('{"number"'):
            row = json.loads(line)
            refuse_impossible(row["status"], levels[row["number"] - 1])
            yield row["solution"] or ""
    for path in set(folder.glob("*.sok")) - {folder / "in.sok"}:
        yield from re.findall(r"(?m)^(?:[lurdLURD]+\n)+", path.read_text(errors="replace"))


def pushes_of(levels, found):
    """Answers come in the levels' order, but some may be missing and some may be wrong."""
    pushes, found = [], list(filter(None, found))
    for level in levels:
        tries = (Level(level.rows, snapshots=(Snapshot(moves),)).solutions for moves in found[:20])
        used, solutions = next(((n, each) for n, each in enumerate(tries, 1) if each), (0, ()))
        pushes.append(sum(map(str.isupper, solutions[0])) if solutions else None)
        del found[:used]
    return pushes


def by_level(levels, options):
    runs = {name: [] for name, _ in commands(options)}
    for number, level in enumerate(levels, 1):
        for name, command in commands(options):
            each = run(command, [level], options.time_limit)
            runs[name].append(
                each if each.seconds <= options.time_limit else each._replace(pushes=[None])
            )
        if options.verbose:
            cells = (
                f"{name} {r[-1].seconds:5.2f} s {r[-1].pushes[0] or '-':>5}"
                for name, r in runs.items()
            )
            print(f"{number:>5}", *cells, sep="   ", flush=True)
    print(f"{'':10}{'Solved':>8}{'In 1 s':>8}{'CPU s':>8}{'Peak MB':>9}{'Pushes':>8}  Not solved")
    for name, rows in runs.items():
        solved = [row for row in rows if row.pushes[0]]
        pairs = zip(rows, runs["gridcade"], strict=True)
        ratios = [a.pushes[0] / b.pushes[0] for a, b in pairs if a.pushes[0] and b.pushes[0]]
        print(
            f"{name:10}{len(solved):8}{sum(row.seconds <= 1 for row in solved):8}"
            f"{sum(row.seconds for row in rows):8.1f}{max(row.megabytes for row in rows):9.0f}"
            f"{geometric_mean(ratios or [1]):8.2f} ",
            *(number for number, row in enumerate(rows, 1) if not row.pushes[0]),
        )


def in_one_batch(levels, options):
    print(f"{'':10}{'Solved':>8}{'CPU s':>8}{'A second':>10}{'Peak MB':>9}{'Pushes':>8}")
    for name, command in commands(options):
        pushes, seconds, megabytes = run(command, levels, options.time_limit)
        solved = list(filter(None, pushes))
        rate = len(solved) / seconds
        print(f"{name:10}{len(solved):8}{seconds:8.2f}{rate:10.0f}{megabytes:9.0f}{sum(solved):8}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--yass", type=Path)
    parser.add_argument("--festival", type=Path)
    parser.add_argument("--festival-time", type=int, help="its -time, if not the time limit")
    parser.add_argument("--time-limit", type=float, default=10)
    parser.add_argument("--batch", action="store_true")
    parser.add_argument("--verbose", action="store_true", help="print a line for each level")
    options = parser.parse_args()
    for file in options.files:
        levels = [level for level in load_collection(file) if not level.error]
        print(f"{Path(file).name}: {len(levels)} levels", flush=True)
        (in_one_batch if options.batch else by_level)(levels, options)


if __name__ == "__main__":
    main()
