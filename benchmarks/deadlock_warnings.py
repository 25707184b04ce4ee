"""How long a Sokoban push takes with deadlock warnings on, from the key to the terminal's frame.

It runs on the real clock, with real threads. The pauses between pushes vary, so some keys come
before the solver's tests have started, some while they run, and some after they have ended. A key's
time counts from when it was due, so it includes any wait for the GIL.
"""

import os
import statistics
import tempfile
import time
from itertools import cycle, islice

from gridcade._games.sokoban.play.screen import SokobanPlay
from gridcade._shell.registry import new_context
from gridcade._terminal.diff import TRUECOLOR, Differ
from gridcade._terminal.display import Display
from gridcade._terminal.theme import Theme
from gridcade._ui.app import App
from gridcade.sokoban import parse_collection

PUSHES = 20
PAUSES = (0.03, 0.05, 0.07, 0.1, 0.2)
# The side of a square hall, and its boxes.
HALLS = ((12, 4), (20, 30), (50, 60), (50, 400), (170, 60), (256, 1000))


def hall(side, boxes):
    rows = [[" "] * (side - 2) for _ in range(side - 2)]
    rows[1][1:5] = "@$ ."
    places = ((x, y) for y in range(3, side - 3, 2) for x in range(1, side - 4, 2))
    for x, y in islice(places, boxes - 1):
        rows[y][x : x + 2] = "$."
    return "\n".join(["#" * side, *(f"#{''.join(row)}#" for row in rows), "#" * side])


def times(text):
    context = new_context(time.perf_counter)
    app = App(SokobanPlay(context, parse_collection(text)))
    display, differ = Display(Theme(ascii=False, colours=TRUECOLOR)), Differ(TRUECOLOR)
    app.press("right")
    # Redo and undo would be quicker than a new push, so the box is pushed to and fro.
    rounds = cycle(
        [("up", "right", "right", "down", "left"), ("up", "left", "left", "down", "right")]
    )
    for pause, (*walk, push) in islice(zip(cycle(PAUSES), rounds), PUSHES):
        for key in walk:
            app.press(key)
        differ.update(display.draw(app.frame(), 80, 24))
        due = time.perf_counter() + pause
        while (left := due - time.perf_counter()) > 0:
            time.sleep(left if app.wait() is None else min(left, app.wait()))
            if app.tick():
                differ.update(display.draw(app.frame(), 80, 24))
        app.press(push)
        differ.update(display.draw(app.frame(), 80, 24))
        yield 1000 * (time.perf_counter() - due)
    assert app.frame().page.board.game.pushes == PUSHES + 1
    app.close()
    context.store.close()


if __name__ == "__main__":
    for side, boxes in HALLS:
        with tempfile.TemporaryDirectory() as os.environ["GRIDCADE_HOME"]:
            took = sorted(times(hall(side, boxes)))
        print(
            f"{side}x{side}, {boxes} boxes: median {statistics.median(took):.1f} ms, "
            f"9 in 10 within {took[len(took) * 9 // 10 - 1]:.1f} ms, worst {took[-1]:.1f} ms"
        )
