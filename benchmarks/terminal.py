"""The terminal game beside nSnake: bytes a move, idle CPU, drift of the pace, and first frame."""

import shutil
import statistics
import sys
import time

from pty_run import Run
from tour import tour

GRIDCADE = [sys.executable, "-m", "gridcade"]
NSNAKE = shutil.which("nsnake") or shutil.which("/usr/games/nsnake")
# nSnake's speed 8 is a move every 100 ms, as in classic. Teleporting keeps it alive unsteered.
NSNAKE_SETTINGS = {".local/share/nsnake/settings.ini": "[game]\nstarting_speed=8\nteleport=1\n"}
INTERVAL = 0.1
KEYS = dict(zip("uldr", "wasd", strict=True))

# The real program, but for a snake that starts long and lies along the tour.
POSED = """
import sys
from gridcade import Point, _cli
from gridcade import snake
from gridcade.snake._game import posed
body = sys.argv.pop()
import gridcade._games.snake.records.replays
snake.Game = lambda rules, seed: posed(rules, [(Point(0, 0), body)], [Point(0, 1)])
_cli.main()
"""


def classic_moves(length, count):
    """The time and bytes of each move of a snake that is steered round the tour."""
    path = tour(78, 22) * 2
    command = [sys.executable, "-c", POSED, "snake", "classic", path[: length - 1]]
    with Run(command) as run:
        run.until("start")
        run.send("\r")
        run.until("Length")
        run.send(KEYS[path[length - 1]])  # It starts the game, and the notice is rubbed out.
        run.burst()
        moves = []
        for letter in path[length - 1 :][:count]:
            run.send(KEYS[letter])
            moves.append(run.burst())
            assert moves[-1][1].count(b"O") == 1, "that was not one move"
        return moves


def nsnake_moves(count):
    with Run([NSNAKE], NSNAKE_SETTINGS) as run:
        run.until("Arcade Mode")
        run.send("\n")
        run.until("Score")
        return [run.burst() for _ in range(count)]


def sizes(moves):
    lengths = [len(data) for _, data in moves]
    return f"{statistics.mean(lengths):.1f} (most {max(lengths)})"


def drift(moves):
    return f"{100 * ((moves[-1][0] - moves[0][0]) / (INTERVAL * (len(moves) - 1)) - 1):+.3f}%"


def idle(command, ready, keys):
    with Run(command) as run:
        run.until(ready)
        for key in keys:
            run.send(key)
            time.sleep(0.3)
        run.cpu_percent(0.5)
        return f"{run.cpu_percent(10):.2f}%"


def first_frame(command, ready, answers):
    times = []
    for _ in range(15):
        with Run(command, answers=answers) as run:
            times.append(run.until(ready) - run.started)
    return f"{1000 * statistics.median(times):.0f} ms"


def row(name, ours, theirs=None):
    print(f"{name:<36}{ours:>18}{theirs() if NSNAKE and theirs else '-':>18}", flush=True)


def main():
    print(f"{'':<36}{'gridcade':>18}{'nSnake':>18}")
    minute, peer = classic_moves(5, 601), NSNAKE and nsnake_moves(601)
    row("bytes a move, length 5", sizes(minute), lambda: sizes(peer))
    for length in (100, 1600):
        row(f"bytes a move, length {length}", sizes(classic_moves(length, 100)))
    row("drift over a minute", drift(minute), lambda: drift(peer))
    paused = idle([*GRIDCADE, "snake", "classic"], "start", "\rp")
    row("CPU while paused", paused, lambda: idle([NSNAKE], "Arcade Mode", "\np"))
    row("CPU in the menu", idle(GRIDCADE, "quit", ""), lambda: idle([NSNAKE], "Arcade Mode", ""))
    for name, answers in (("first frame", True), ("first frame, silent terminal", False)):
        ours = first_frame(GRIDCADE, "quit", answers)
        row(name, ours, lambda answers=answers: first_frame([NSNAKE], "Quit", answers))


if __name__ == "__main__":
    main()
