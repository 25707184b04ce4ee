"""Draws the manual's pictures, or every screen into a folder, with contact sheets.

Run it from the top of the repository. For a phone, both ways up:

    python -m scripts.screenshots FOLDER --size 360x640 640x360 --density 2 --touch
"""

import argparse
import math
import os
import tempfile
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from tests.support.window import Window  # isort: skip - it chooses SDL's driver

import pygame

from gridcade._core.language import use_language
from tests.support.tour import screens

SCRATCH = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["USER"] = "Player"
SHEET = 2000, 1500  # The most points that a contact sheet's screens take.
PICTURES = {
    "window": ("home", "snake", "arcade-play", "sokoban-play"),
    "how-it-works": ("arcade-hood", "sokoban-hood"),
    "campaign": ("stages", "stage-play"),
    "learn": ("learn",),
    "lesson": ("lesson",),
}


def contact_sheet(shots, columns, gap=8):
    (width, height), rows = shots[0].size, math.ceil(len(shots) / columns)
    size = columns * (width + gap) - gap, rows * (height + gap) - gap
    sheet = pygame.Surface(size, pygame.SRCALPHA)
    for index, shot in enumerate(shots):
        row, column = divmod(index, columns)
        sheet.blit(shot, (column * (width + gap), row * (height + gap)))
    return sheet


def draw_manual():
    tour = screens(partial(Window, size=(900, 594)), SCRATCH.name)
    shots = {name: window.surface.copy() for name, window in tour}
    for picture, names in PICTURES.items():
        sheet = contact_sheet([shots[name] for name in names], min(2, len(names)))
        pygame.image.save(sheet, f"docs/pictures/{picture}.png")


def draw_tour(options, size):
    width, height = map(int, size.split("x"))
    pixels = round(width * (options.density or 1)), round(height * (options.density or 1))
    make = partial(Window, size=pixels, density=options.density, on_touch=options.touch)
    shots = []
    for name, window in screens(make, SCRATCH.name):
        if any(fnmatch(name, pattern) for pattern in options.only):
            pygame.image.save(window.surface, options.folder / f"{size}-{name}.png")
            shots.append(pygame.transform.smoothscale(window.surface, (width, height)))
    columns, rows = max(1, SHEET[0] // width), max(1, SHEET[1] // height)
    for number, first in enumerate(range(0, len(shots), columns * rows), 1):
        sheet = contact_sheet(shots[first : first + columns * rows], columns)
        pygame.image.save(sheet, options.folder / f"sheet-{size}-{number}.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--size", nargs="+", default=["640x420", "1920x1080"], help="in points")
    parser.add_argument("--density", type=float, default=0, help="lay out as a web page does")
    parser.add_argument("--touch", action="store_true", help="as for a player with no keyboard")
    parser.add_argument("--language", default="en")
    parser.add_argument("--only", nargs="+", default=["*"], help="names, such as 'sokoban-*'")
    options = parser.parse_args()
    use_language(options.language)
    if options.folder is None:
        draw_manual()
        return
    options.folder.mkdir(parents=True, exist_ok=True)
    for size in options.size:
        draw_tour(options, size)


if __name__ == "__main__":
    main()
