"""This checkout beside another, in alternating runs: first frame, solver, engine and window.

    python benchmarks/against.py OTHER_CHECKOUT XSOKOBAN_FILE

The kernels of both must have been compiled in place, with `setup.py build_ext --inplace`.
"""

import os
import statistics
import subprocess
import sys
from pathlib import Path

from pty_run import Run

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.support.xvfb import Xvfb

HERE = Path(__file__).resolve().parents[1]
SOLVER = """
from gridcade.sokoban import load_collection, solve
levels = load_collection(sys.argv[1]).levels[:9]
start = time.process_time()
assert all(solve(level).solution for level in levels)
"""
ENGINE = """
import engine
start = time.process_time()
engine.whole_games()
"""
WINDOW = """
import window_frames
session, times = window_frames.loop.Session, []
draw = session.draw
session.draw = lambda self: (draw(self), times.append(time.process_time()))
window_frames.FRAMES = 220
window_frames.main(sys.argv[1])
start = time.process_time() - (times[219] - times[19])  # Without set-up, imports and closing.
"""


def first_frame(checkout):
    command = [sys.executable, "-m", "gridcade"]
    with Run(command, env={"PYTHONPATH": str(checkout / "src")}) as run:
        return run.until("quit") - run.started


def cpu_time_of(code, argument="", env=os.environ):
    """A measure that runs `code` in a checkout, and gives its CPU time from `start`."""
    code = f"import sys, time\n{code}\nprint(time.process_time() - start)"

    def measure(checkout):
        output = subprocess.check_output(
            [sys.executable, "-c", code, argument],
            cwd=checkout / "benchmarks",
            env={**env, "PYTHONPATH": str(checkout / "src")},
        )
        return float(output.split()[-1])

    return measure


def compare(name, measure, other, rounds):
    """Each goes first in half of the rounds. The ratio is the median over the rounds."""
    theirs, ours = [], []
    for number in range(rounds):
        turns = [(other, theirs), (HERE, ours)]
        for checkout, times in turns if number % 2 else reversed(turns):
            times.append(measure(checkout))
    ratio = statistics.median(a / b for a, b in zip(ours, theirs, strict=True))
    before, now = 1000 * statistics.median(theirs), 1000 * statistics.median(ours)
    print(f"{name:<24}{before:>8.0f} ms{now:>8.0f} ms{ratio:>8.3f}", flush=True)


def main(other, levels):
    print(f"{'':<24}{'other':>11}{'this':>11}{'ratio':>8}")
    compare("terminal's first frame", first_frame, other, 10)
    compare("solver", cpu_time_of(SOLVER, str(levels)), other, 10)
    compare("engine", cpu_time_of(ENGINE), other, 10)
    with Xvfb() as x:
        for scene in ("fill", "sokoban"):
            env = {**x.env, "SDL_AUDIODRIVER": "dummy"}
            compare(f"window, {scene}", cpu_time_of(WINDOW, scene, env), other, 6)


if __name__ == "__main__":
    main(*(Path(name).resolve() for name in sys.argv[1:3]))
