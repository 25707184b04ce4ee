"""Draws the manual's pictures, or with a folder every screen, small and large, into that.

Run it from the top of the repository: python -m scripts.screenshots [FOLDER]
"""

import math
import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from tests.support.window import Window  # isort: skip - it chooses SDL's driver

import pygame

from gridcade._core.geometry import BY_LETTER
from gridcade._games.snake.campaign import play
from gridcade._games.snake.campaign.chapters import places
from gridcade._shell.home import HomeScreen
from gridcade.snake import VARIANTS
from tests.games.snake.test_stages import WINS
from tests.support.evening import network_screens
from tests.support.player import level_screen, title_screen

SCRATCH = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["USER"] = "Player"
STAGE = 24
PICTURES = {
    "window": ("home", "arcade-play", "molt-play", "sokoban-play"),
    "hood": ("arcade-hood", "sokoban-hood"),
    "campaign": ("stages", "stage-play"),
    "learn": ("learn",),
}


def stage_in_play(size):
    """Halfway through the win that the tests replay, in a home of its own as it saves the game."""
    stage = places()[STAGE - 1].stage
    win = WINS[stage.id]
    with patch.dict(os.environ, GRIDCADE_HOME=tempfile.mkdtemp(dir=SCRATCH.name)):
        with patch.object(play, "fresh_seed", lambda: win["seed"]):
            window = Window(lambda context: play.new_stage(context, stage), size).press("enter")
        for letter in win["moves"][: len(win["moves"]) // 2]:
            window.press(BY_LETTER[letter].value).move()
    return window.wait(0.05)


def screens(size):
    os.environ["GRIDCADE_HOME"] = tempfile.mkdtemp(dir=SCRATCH.name)
    window = Window(HomeScreen, size)
    yield "home", window
    yield "learn", window.click("learn").press(*["enter"] * 12).wait(3)
    yield "stages", window.press("esc").click("stages").wait(0.3)
    yield "stage-play", stage_in_play(size)
    for name in VARIANTS:
        window = Window(title_screen(name, seed=8), size)
        yield f"{name}-title", window
        window.press("enter").hunt(lambda w=window: w.game.snake.eaten == 16)
        steps = window.game.steps
        window.hunt(lambda w=window, steps=steps: w.game.steps == steps + 3).wait(0.06)
        yield f"{name}-play", window
        yield f"{name}-hood", window.press("/", ".").wait(0.3)
        window.press("/")
        if name == "molt":
            for key, dialog in (("p", "pause"), ("space", "speed"), ("?", "help"), ("esc", "quit")):
                yield dialog, window.press(key).wait(0.3)
                window.press("p" if key == "p" else "esc")
        if name in ("arcade", "classic"):
            yield f"{name}-end", window.wait(20)
    window = Window(level_screen(index=103), size)
    solution = window.game.level.solutions[0].lower().translate(str.maketrans("ulrd", "wads"))
    yield "sokoban-play", window.press(*solution[:52]).wait(0.99).press(solution[52]).wait(0.05)
    yield "sokoban-hood", window.wait(0.3).press("/")
    yield "sokoban-menu", window.press("/", "tab")
    yield "sokoban-browser", window.press("enter")
    yield "sokoban-solutions", window.press("esc", ";")
    yield "sokoban-pointing", window.press("esc", "enter", "left", "enter")
    window.press("esc", "esc")
    yield "sokoban-won", window.press(*solution[53:]).wait(0.9)
    window = Window(HomeScreen, size)
    yield "continue", window
    for page in ("endless", "levels", "saved", "scores", "settings"):
        yield page, window.click(page)
        window.press("esc")
    yield "replay", window.click("scores").press("enter", "pgdn", "pgdn", "pgdn").wait(0.3)
    yield "name", window.press("esc", "esc").click("settings").press("enter").wait(0.3)
    yield "keys", window.press("esc").click("keys")
    yield "network", Window(HomeScreen, size).click("versus").click("network").wait(0.3)
    for name, window in network_screens(lambda screen: Window(screen, size)):
        window.session.draw()
        window.now += 0.2  # For a dialog to open.
        window.session.draw()
        yield name, window


def main():
    if len(sys.argv) > 1:
        for size in ((640, 420), (1920, 1080)):
            for name, window in screens(size):
                pygame.image.save(window.surface, Path(sys.argv[1], f"{size[0]}-{name}.png"))
        return
    width, height, gap = 900, 594, 8
    shots = {name: window.surface.copy() for name, window in screens((width, height))}
    for picture, names in PICTURES.items():
        columns, rows = min(2, len(names)), math.ceil(len(names) / 2)
        size = columns * (width + gap) - gap, rows * (height + gap) - gap
        sheet = pygame.Surface(size, pygame.SRCALPHA)
        for index, name in enumerate(names):
            row, column = divmod(index, 2)
            sheet.blit(shots[name], (column * (width + gap), row * (height + gap)))
        pygame.image.save(sheet, f"docs/pictures/{picture}.png")


if __name__ == "__main__":
    main()
