"""Listing 100,000 Boxoban-sized levels, beside sokoenginepy if a Python that has it is given.

python benchmarks/levels.py [PYTHON_WITH_SOKOENGINEPY]
"""

import os
import random
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

from gridcade._games.sokoban.library.collections import Collections
from gridcade._games.sokoban.library.level_browser import LevelBrowser
from gridcade._games.sokoban.library.opening import OpenedFile
from gridcade._games.sokoban.records import best_solutions
from gridcade._games.sokoban.records.replays import SokobanReplay
from gridcade._shell.registry import new_context
from gridcade._ui.actions import Action
from gridcade.sokoban import Level, load_collection

PEER = "import sys, sokoenginepy.io as io; io.Collection().load(sys.argv[1])"


def write_levels(path, count, seed=1):
    dice = random.Random(seed)
    with path.open("w") as file:
        for number in range(count):
            cells = dice.sample("@$$$$...." + "#" * 6 + " " * 49, 64)
            rows = ["#" + "".join(cells[n : n + 8]) + "#" for n in range(0, 64, 8)]
            print(f"; {number}", "#" * 10, *rows, "#" * 10, "", sep="\n", file=file)


def measure(name, *command):
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds, code = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
    print(f"{name:<34}{seconds:6.2f} s {usage.ru_maxrss / 1000:5.0f} MB   exit {code}")


def browse(path, folder):
    levels, context = load_collection(path), new_context(folder=folder)
    best_solutions.offer(context.store, SokobanReplay(Level(("#@$.#",)), "R"))  # To be looked for.
    context.store.writer.flush(timeout=10)
    browser = LevelBrowser(context, levels, lambda: 0, lambda index: None)
    steps = {"open": browser.resume, "turn a page": lambda: browser.act(Action.RIGHT)}
    for name, step in {**steps, "search": lambda: browser._search("999")}.items():
        start = time.perf_counter()
        step()
        print(f"browser: {name:<25}{1000 * (time.perf_counter() - start):6.0f} ms")
    browser._search("")
    ticks = []
    while browser.deadline is not None:
        ticks.append(1000 * timeit.timeit(browser.tick, number=1))
    print(f"browser: counts in {sum(ticks):.0f} ms, in steps of at most {max(ticks):.0f} ms")


def list_collections(folder):
    """Levels, with 100 files of 500 levels each."""
    context = new_context(folder=folder)
    for number in range(100):
        write_levels(folder / f"{number}.txt", 500, seed=number)
        OpenedFile(context, str(folder / f"{number}.txt"))
    context.store.writer.flush(timeout=60)
    screen = Collections(context)
    for name, step in {"open": screen.resume, "search": lambda: screen._search("499")}.items():
        print(f"100 collections: {name:<17}{1000 * timeit.timeit(step, number=1):6.0f} ms")
    context.store.close()


def main():
    with tempfile.TemporaryDirectory() as folder:
        path, ours = Path(folder, "levels.txt"), [sys.executable, "-m", "gridcade", "levels"]
        for count in (10_000, 100_000):
            write_levels(path, count)
            measure(f"{count:,} levels", *ours, path)
            measure(f"{count:,} levels, --json", *ours, path, "--json")
            # The peer's time grows faster than the file, and is minutes for the larger one.
            for python in sys.argv[1:] if count == 10_000 else []:
                measure(f"{count:,} levels, sokoenginepy", python, "-c", PEER, path)
        bomb = Path(folder, "bomb.txt")
        for name, text in {
            "20,000 unclosed tags": "<html>" + "<a " * 20_000,
            "20 million empty lines": "\n" * 20_000_000,
            "20 million lines of text": "a\n" * 20_000_000,
        }.items():
            bomb.write_text(f"{text}\n#####\n#@$.#\n#####\n")
            measure(name, *ours, bomb)
        bomb.write_text("250(#@250$#|)\n\n" * 10_000)
        measure("a run-length bomb", *ours, bomb)
        os.truncate(bomb, 201_000_000)
        measure("a file of 201 MB", *ours, bomb)
        browse(path, Path(folder))
        list_collections(Path(folder))


if __name__ == "__main__":
    main()
