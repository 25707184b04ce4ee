"""Trains the network that ranks the solver's moves, and writes its weights into the package.

    python -m scripts.ranking FOLDER [--solve SECONDS]

FOLDER has the Large Test Suite's .xsb files. A level whose number divides by three is held out, and
never used. The network learns from solutions.txt.xz, which has our solver's solutions of the other
levels, so a run gives the same weights until the clues or the legal moves change. With --solve,
the solver first tries the levels that have no solution there, and those that it solves are added.
"""

import argparse
import lzma
from pathlib import Path

from gridcade.sokoban import load_collection, solve
from gridcade.sokoban._solver.attempt import floor_of
from gridcade.sokoban._solver.containers import Budget
from scripts.ranking.examples import examples_from
from scripts.ranking.network import fit
from scripts.ranking.tidying import tidied

SOLUTIONS = Path(__file__).with_name("solutions.txt.xz")
WEIGHTS = Path(__file__).parents[2] / "src/gridcade/_content/ranking"


def is_held_out(number):
    return number % 3 == 0


def tuning_levels(folder):
    return {
        f"{path.stem}:{number}": level
        for path in sorted(folder.glob("*.xsb"))
        for number, level in enumerate(load_collection(path), 1)
        if not is_held_out(number)
    }


def read_solutions():
    """Each line is a level's name, as in `tuning_levels`, and its moves."""
    return dict(map(str.split, lzma.decompress(SOLUTIONS.read_bytes()).decode().splitlines()))


def add_solutions(levels, seconds):
    solutions = read_solutions()
    for name, level in levels.items():
        if name not in solutions and (moves := solve(level, time_limit=seconds).solution):
            solutions[name] = moves
    lines = [f"{name} {moves}\n" for name, moves in solutions.items()]
    SOLUTIONS.write_bytes(lzma.compress("".join(lines).encode()))


def train(levels, solutions):
    """The weights, by the name of their file."""
    examples = {"pushes.bin": [], "pulls.bin": []}
    for name, level in levels.items():
        floor = floor_of(level, Budget(1 << 30, lambda positions: None))
        if name in solutions and not floor.starts_solved:
            pushing, pulling = tidied(floor, solutions[name])
            examples["pushes.bin"] += examples_from(pushing)
            examples["pulls.bin"] += examples_from(pulling)
    return {name: fit(each) for name, each in examples.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--solve", type=float, metavar="SECONDS")
    options = parser.parse_args()
    levels = tuning_levels(options.folder)
    if not levels.keys() >= read_solutions().keys():
        parser.error(f"{options.folder} lacks some of the Large Test Suite's files")
    if options.solve:
        add_solutions(levels, options.solve)
    for name, weights in train(levels, read_solutions()).items():
        (WEIGHTS / name).write_bytes(weights)


if __name__ == "__main__":
    main()
