"""Draws the manual's pictures, or with a folder every screen, small and large, into that.

Run it from the top of the repository: python -m scripts.screenshots [FOLDER]
"""

import math
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.support.window import Window  # isort: skip - it chooses SDL's driver

import pygame

from tests.support.tour import screens

SCRATCH = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["USER"] = "Player"
PICTURES = {
    "window": ("home", "snake", "arcade-play", "sokoban-play"),
    "how-it-works": ("arcade-hood", "sokoban-hood"),
    "campaign": ("stages", "stage-play"),
    "learn": ("learn",),
}


def main():
    if len(sys.argv) > 1:
        for size in ((640, 420), (1920, 1080)):
            for name, window in screens(partial(Window, size=size), SCRATCH.name):
                pygame.image.save(window.surface, Path(sys.argv[1], f"{size[0]}-{name}.png"))
        return
    width, height, gap = 900, 594, 8
    tour = screens(partial(Window, size=(width, height)), SCRATCH.name)
    shots = {name: window.surface.copy() for name, window in tour}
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
