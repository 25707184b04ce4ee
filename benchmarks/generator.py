"""The generator's rate on one core, and how hard its levels are beside Boxoban's.

python benchmarks/generator.py BOXOBAN_HARD.txt [PYTHON_WITH_GYM_SOKOBAN]
"""

import subprocess
import sys
import time
from statistics import median

from gridcade.sokoban import load_collection, parse_collection, solve

COUNTS = {"easy": 500, "medium": 200, "hard": 60}
PEER = """
import time
from gym_sokoban.envs.room_utils import generate_room
started, made = time.perf_counter(), 0
while made < 10:
    try:
        generate_room(dim=(10, 10), num_steps=34, num_boxes=4)
        made += 1
    except (RuntimeError, RuntimeWarning):
        pass
print(made / (time.perf_counter() - started))
"""


def fewest_pushes(levels):
    return median(solve(level, optimal="pushes").pushes for level in levels)


def main(boxoban, peer=None):
    print(f"{'10x10, 4 boxes':16}{'levels a second':>16}{'median of fewest pushes':>26}")
    for difficulty, count in COUNTS.items():
        order = f"generate --count {count} --difficulty {difficulty} --seed 1000 --jobs 1"
        started = time.perf_counter()
        out = subprocess.check_output([sys.executable, "-m", "gridcade", *order.split()], text=True)
        rate = count / (time.perf_counter() - started)
        print(f"{difficulty:16}{rate:16.1f}{fewest_pushes(parse_collection(out)):26}", flush=True)
    print(f"{'Boxoban hard':32}{fewest_pushes(load_collection(boxoban)):26}")
    if peer:
        out = subprocess.check_output([peer, "-c", PEER], text=True, stderr=subprocess.DEVNULL)
        print(f"{'gym-sokoban':16}{float(out.split()[-1]):16.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
