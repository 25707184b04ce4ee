"""The generator's rate in CPU time, and how hard its levels are beside Boxoban's.

python benchmarks/generator.py BOXOBAN_HARD.txt [PYTHON_WITH_GYM_SOKOBAN]
"""

import os
import subprocess
import sys
from statistics import median

from solvable import solve

from gridcade.sokoban import load_collection, parse_collection
from gridcade.sokoban._generator.grid import Puzzle
from gridcade.sokoban._moves import count_pushes

COUNTS = {"easy": 500, "medium": 200, "hard": 60}
WAREHOUSES = ((12, "easy", 20), (12, "medium", 20), (12, "hard", 10), (24, "medium", 10))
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


def generated(words):
    """The levels, and the seconds of CPU time that the command took. Windows does not count it."""
    command = [sys.executable, "-m", "gridcade", "generate", "--seed", "1000", "--jobs", "1"]
    before = os.times()
    out = subprocess.check_output([*command, *words.split()], text=True)
    after = os.times()
    user = after.children_user - before.children_user
    return parse_collection(out), user + after.children_system - before.children_system


def shut_in(levels):
    return sum(1 for level in levels if Puzzle.of(level, "").reach() <= 3)


def compact():
    print(f"{'10x10, 4 boxes':16}{'levels a second':>16}{'median of fewest pushes':>26}  shut in")
    for difficulty, count in COUNTS.items():
        levels, seconds = generated(f"--count {count} --difficulty {difficulty}")
        rate, pushes = count / seconds, fewest_pushes(levels)
        print(f"{difficulty:16}{rate:16.1f}{pushes:26}{shut_in(levels):9}", flush=True)


def warehouses():
    print(f"{'Warehouses':24}{'seconds a level':>16}{'median of pushes':>18}  shut in")
    for boxes, difficulty, count in WAREHOUSES:
        words = f"--style warehouse --boxes {boxes} --difficulty {difficulty} --count {count}"
        levels, seconds = generated(words)
        pushes = median(count_pushes(level.solutions[0]) for level in levels)
        name = f"{count} {difficulty}, {boxes} boxes"
        print(f"{name:24}{seconds / count:16.1f}{pushes:18}{shut_in(levels):9}", flush=True)


def main(boxoban, peer=None):
    warehouses()
    compact()
    print(f"{'Boxoban hard':32}{fewest_pushes(load_collection(boxoban)):26}")
    if peer:
        out = subprocess.check_output([peer, "-c", PEER], text=True, stderr=subprocess.DEVNULL)
        print(f"{'gym-sokoban':16}{float(out.split()[-1]):16.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
