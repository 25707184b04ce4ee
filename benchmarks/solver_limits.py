"""How closely the solver keeps to its limits, on a file's levels that strain them.

python benchmarks/solver_limits.py FILE [--level 3,7-9]
"""

import json
import os
import subprocess
import sys

from solvable import refuse_impossible

from gridcade._cli.commands.solve import chosen_levels
from gridcade.sokoban import load_collection

LIMITS = [(0.05, 480), (0.5, 40), (2, 60), (3, 150)]
MODES = [[], ["--optimal", "pushes"], ["--optimal", "moves"]]


def run(file, number, seconds, megabytes, mode):
    limits = ["--time-limit", str(seconds), "--memory-limit", str(megabytes)]
    words = ["solve", file, "--level", str(number), "--jobs", "1", "--json", *limits, *mode]
    process = subprocess.Popen([sys.executable, "-m", "gridcade", *words], stdout=subprocess.PIPE)
    row = json.loads(process.stdout.read())
    refuse_impossible(row["status"], f"level {number} of {file}")
    return row["seconds"], os.wait4(process.pid, 0)[2].ru_maxrss * 1024 / 1e6


def main(file, flag=None, levels=None):
    numbers = chosen_levels(levels, len(load_collection(file)))
    print(f"{'Limits':>16}{'Longest':>10}{'Peak':>9}")
    for seconds, megabytes in LIMITS:
        runs = [run(file, n, seconds, megabytes, mode) for n in numbers for mode in MODES]
        longest, peak = map(max, zip(*runs, strict=True))
        print(f"{seconds:6} s {megabytes:4} MB{longest:8.3f} s{peak:6.0f} MB", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
