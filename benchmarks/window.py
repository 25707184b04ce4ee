"""The window under Xvfb, beside GNOME Nibbles: frame times, start-up, CPU and memory."""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from pty_run import cpu_seconds

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.support.xvfb import Xvfb

GRIDCADE = [sys.executable, "-m", "gridcade", "--window"]
NIBBLES = shutil.which("gnome-nibbles") or shutil.which("/usr/games/gnome-nibbles")
FRAMES = Path(__file__).with_name("window_frames.py")


def first_frame(command, last_colour=None):
    """Seconds until something shows on the black screen, and until `last_colour` does too."""
    with Xvfb() as x:
        black = x.count("#000000")
        started = time.perf_counter()
        x.start(*command, stderr=subprocess.DEVNULL)
        while x.count("#000000") > black - 5000:
            assert time.perf_counter() < started + 20, "nothing was drawn"
            time.sleep(0.005)
        first = time.perf_counter() - started
        if last_colour:
            x.wait(last_colour)
        return first, time.perf_counter() - started


def at_rest(command):
    with Xvfb() as x:
        x.env["SDL_AUDIODRIVER"] = "dummy"  # So that the mixer runs, as it would on a desktop.
        pid = x.start(*command, stderr=subprocess.DEVNULL).pid
        time.sleep(4)
        before = cpu_seconds(pid)
        time.sleep(10)
        cpu = (cpu_seconds(pid) - before) * 10
        peak = Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]
        return cpu, int(peak) / 1000


def main():
    # The home screen's pictures come a frame after its words. The blue is Arcade's wall.
    programs = ("gridcade", GRIDCADE, "#4a7fd0"), ("GNOME Nibbles", NIBBLES and [NIBBLES], None)
    programs = [program for program in programs if program[1]]
    # In turns, so that a slow moment of the machine's falls on both.
    rounds = [[first_frame(*program[1:]) for program in programs] for _ in range(15)]
    for (name, command, _), runs in zip(programs, zip(*rounds, strict=True), strict=True):
        first, whole = map(statistics.median, zip(*runs, strict=True))
        cpu, memory = at_rest(command)
        print(
            f"{name:<14} first frame {first:.3f} s, whole {whole:.3f} s,",
            f"still {cpu:.2f}% CPU, {memory:.0f} MB",
        )
    for scene in ("fill", "wrap", "sokoban", "sokoban-whole"):
        with Xvfb() as x:
            x.env["SDL_AUDIODRIVER"] = "dummy"
            x.start(sys.executable, str(FRAMES), scene).wait()


if __name__ == "__main__":
    main()
