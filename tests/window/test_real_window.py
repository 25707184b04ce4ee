import os
import shutil
import subprocess

import pytest

from tests.support.terminal import GRIDCADE

HAS_TOOLS = shutil.which("Xvfb") and shutil.which("xdotool")


@pytest.mark.skipif(
    not HAS_TOOLS and not os.environ.get("GRIDCADE_TEST_X11"), reason="needs Xvfb and xdotool"
)
def test_a_sokoban_win_and_a_snake_death_in_a_real_window():
    from tests.support.xvfb import Xvfb

    with Xvfb() as x:
        game = x.start(*GRIDCADE, "--window", stderr=subprocess.PIPE, stdout=subprocess.PIPE)
        x.wait("ground")
        window = x.xdotool("search", "--sync", "--onlyvisible", "--class", "gridcade")
        x.xdotool("mousemove", "--window", window, 5, 300, "windowfocus", "--sync", window)
        x.xdotool("key", "--delay", 80, "Right", "Return", "Return")
        x.wait("wall", 50_000)
        assert x.count("good") == 0
        x.xdotool("key", "--delay", 80, "question")
        x.wait("surface", 150_000)  # The help, and not the hood, which is on the same key.
        x.xdotool("key", "--delay", 80, "Escape")
        x.xdotool("key", "--delay", 12, "d", "d", "d")
        x.wait("good")  # "Level solved!"
        x.xdotool("key", "--delay", 80, "Escape", "Escape", "Left", "Return", "Return")
        x.wait("#4a7fd0", 10_000)  # Arcade's wall.
        assert x.count("bad") == 0
        x.xdotool("key", "--delay", 80, "Right")
        x.wait("bad")  # "Game over"
        x.wait("accent", 2000)  # The button to play again.
        x.xdotool("key", "--delay", 80, "n", "Escape", "Escape", "y")
        assert game.communicate(timeout=20) == (b"", b"")
        assert game.returncode == 0
