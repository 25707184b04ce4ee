"""How long a class's contest takes: python benchmarks/class_contest.py [STUDENTS] [--keep FOLDER]

It writes the students' folders, and times `gridcade tournament arcade --bot FOLDER` on them with
default options. A third of the bots search the field, and eight are broken or slow, unless --sound
is given. The target is under 120 s for 25 students on two cores.

With --check it times `gridcade learn --check` instead, on a class that has all the worked answers.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
LESSONS = EXAMPLES.parent / "src/gridcade/_content/lessons"
GREEDY = (EXAMPLES / "my_bot.py").read_text("utf-8")
MINIMAX = (EXAMPLES / "minimax_bot.py").read_text("utf-8")
FIRST_SAFE = "def choose(view):\n    return (view.safe_turns or ['up'])[0]\n"
SEARCH = """\
from gridcade.snake import Cell

def choose(view):
    queue = [(view.beside(view.me.head, turn), turn) for turn in view.safe_turns]
    seen = set()
    for cell, first in queue:
        if view.at(cell) == Cell.FOOD:
            return first
        if cell not in seen and view.at(cell) == Cell.GROUND:
            seen.add(cell)
            for way in ("up", "right", "down", "left"):
                queue.append((view.beside(cell, way), first))
    return (view.safe_turns or ["up"])[0]
"""
TROUBLES = {
    "typo": "def choose(view)\n    return 'up'\n",
    "raises": "def choose(view):\n    return view.safe_turns[0]\n",
    "loops at import": "while True:\n    pass\n" + FIRST_SAFE,
    "loops in a move": "def choose(view):\n    while True:\n        pass\n",
    "asks": "def choose(view):\n    return input('Which way? ')\n",
    "floods": "def choose(view):\n    for n in range(99999):\n        print(n)\n    return 'up'\n",
    "sleeps": "import time\ndef choose(view):\n    time.sleep(0.05)\n    return 'up'\n",
    "minimax": MINIMAX,
}


def write_class(folder: Path, students: int, is_sound: bool) -> None:
    bots = {} if is_sound else dict(TROUBLES)
    kinds = [("search", SEARCH), ("greedy", GREEDY), ("first safe", FIRST_SAFE)]
    for number in range(students - len(bots)):
        kind, text = kinds[number % len(kinds)]
        bots[f"{kind} {number}"] = text
    for name, text in bots.items():
        (folder / name).mkdir(parents=True)
        (folder / name / "lesson1_two_lists.py").write_text("def move(xs, ys:\n", "utf-8")
        (folder / name / "lesson6_bot.py").write_text(text, "utf-8")


def time_marking(students: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(students):
            (work := Path(folder, "class", f"student {number}")).mkdir(parents=True)
            for answer in LESSONS.glob("*/answer.py"):
                shutil.copyfile(answer, work / f"{answer.parent.name}.py")
        command = [sys.executable, "-m", "gridcade", "learn", "--check", "class"]
        started = time.perf_counter()
        subprocess.check_call(command, cwd=folder, env=os.environ | {"GRIDCADE_HOME": folder})
        seconds, times = time.perf_counter() - started, os.times()
    used = times.children_user + times.children_system
    print(f"{students} students, {seconds:.0f} s, {used:.0f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description="Times a class's contest.")
    parser.add_argument("students", nargs="?", type=int, default=25)
    parser.add_argument("--sound", action="store_true", help="no bot is broken or slow")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="only write the class there")
    parser.add_argument("--check", action="store_true", help="time the marking instead")
    options = parser.parse_args()
    if options.check:
        time_marking(options.students)
        return
    if options.keep:
        write_class(options.keep, options.students, options.sound)
        return
    with tempfile.TemporaryDirectory() as folder:
        write_class(Path(folder, "class"), options.students, options.sound)
        command = [sys.executable, "-m", "gridcade", "tournament", "arcade", "--bot", "class"]
        started = time.perf_counter()
        output = subprocess.check_output(
            [*command, "--json"], cwd=folder, env=os.environ | {"GRIDCADE_HOME": folder}
        )
        seconds = time.perf_counter() - started
    rows = [json.loads(line) for line in output.splitlines()]
    games = [row["won"] + row["drawn"] + row["lost"] for row in rows]
    for row, count in zip(rows, games, strict=True):
        print(f"{row['bot']:16} {row['rating'] or '-':>7} {count:4} games {row['mean_ms']:9.2f} ms")
    rated = sum(row["rating"] is not None for row in rows)
    print(f"{len(rows)} students, {rated} rated, {sum(games) // 2} games, {seconds:.0f} s")


if __name__ == "__main__":
    main()
