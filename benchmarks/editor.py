"""How long the editor takes to paint one cell of a 256x256 level, from the key to the frame.

The clock is wound by hand. A drag paints 20 cells a second, and clicks paint 3. After a long pause
the level's checks have started in the background, and the next cell is painted while they run.
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

from gridcade._editor.opening import open_editor
from gridcade._shell.registry import new_context
from gridcade._terminal.diff import TRUECOLOR, Differ
from gridcade._terminal.display import Display
from gridcade._terminal.theme import Theme
from gridcade._ui.app import App
from gridcade._window.loop import Session
from gridcade._window.system import open_window

CELLS = 30
PAUSES = {"dragging": 0.05, "clicking": 0.33, "during the checks": 1.1}


def large_level():
    """A hall with 16,000 pillars and 63 boxes."""
    rows = ["#" * 256, "#@" + " " * 253 + "#", "# " + "$.  " * 63 + " #"]
    rows += ["# " + ("# " if y % 2 else "  ") * 126 + " #" for y in range(252)]
    return "\n".join([*rows, "#" * 256, ""])


def in_terminal(app):
    display, differ = Display(Theme(ascii=False, colours=TRUECOLOR)), Differ(TRUECOLOR)
    return lambda: differ.update(display.draw(app.frame(), 200, 50))


def in_window(app):
    window = open_window()
    window.size = 1280, 720
    return Session(app, window).draw


def measure(front_end, pause, folder):
    now = 0.0
    file = folder / "large.sok"
    file.write_text(large_level())
    app = App(open_editor(new_context(lambda: now, folder), str(file)))
    draw = front_end(app)
    draw()
    times = []
    for _ in range(CELLS):
        app.press("right")
        start = time.perf_counter()
        app.press("space")
        draw()
        now += pause
        app.tick()
        times.append(1000 * (time.perf_counter() - start))
        time.sleep(min(pause, 0.33))
    app.press("esc")
    app.click("discard")
    app.context.store.close()
    return times


def main():
    for name, front_end in (("terminal 200x50", in_terminal), ("window 1280x720", in_window)):
        for hand, pause in PAUSES.items():
            with tempfile.TemporaryDirectory() as folder:
                times = measure(front_end, pause, Path(folder))
            median, worst = statistics.median(times), max(times)
            print(f"{name}, {hand}: median {median:.1f} ms a cell, worst {worst:.1f} ms")


if __name__ == "__main__":
    main()
