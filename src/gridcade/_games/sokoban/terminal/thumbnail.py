"""A whole level in a few characters."""

import math

from gridcade._core.geometry import Point
from gridcade._terminal.canvas import Char, chars
from gridcade._terminal.pixels import half_blocks
from gridcade._terminal.theme import Theme
from gridcade.sokoban import Game

_COLOURS = {"#": "wall", "$": "box", "*": "box on goal", ".": "goal", "@": "player", "+": "player"}


def thumbnail(game: Game, theme: Theme, width: int, height: int) -> list[list[Char]]:
    """Of a level that is too large, it shows every second cell, or every third, and so on."""
    level = game.level
    room = 2 * height if theme.pixels else height
    step = math.ceil(max(level.width / width, level.height / room))
    rows = [
        [Point(x, y) for x in range(0, level.width, step)] for y in range(0, level.height, step)
    ]

    def colour(cell: Point) -> str:
        return _COLOURS.get(game.at(cell), "floor" if cell in level.floor else "ground")

    if not theme.pixels:
        return [chars("".join(map(game.at, row)), theme.style("plain")) for row in rows]
    pixels = [[colour(cell) for cell in row] for row in rows]
    if len(pixels) % 2:
        pixels.append(["ground"] * len(pixels[0]))
    return half_blocks(pixels)
