"""A whole level in a few characters."""

from gridcade._core.geometry import Point
from gridcade._terminal.canvas import Char, chars
from gridcade._terminal.pixels import half_blocks
from gridcade._terminal.theme import Theme
from gridcade.sokoban import Game

_COLOURS = {"#": "wall", "$": "box", "*": "box on goal", ".": "goal", "@": "player", "+": "player"}


def thumbnail(game: Game, theme: Theme, width: int, height: int) -> list[list[Char]]:
    """A whole level in a few characters. A large one loses rows and columns, evenly."""
    level = game.level
    room = 2 * height if theme.pixels else height
    scale = min(1, width / level.width, room / level.height)
    columns = _spread(level.width, scale)
    rows = [[Point(x, y) for x in columns] for y in _spread(level.height, scale)]

    def colour(cell: Point) -> str:
        return _COLOURS.get(game.at(cell), "floor" if cell in level.floor else "ground")

    if not theme.pixels:
        return [chars("".join(map(game.at, row)), theme.style("plain")) for row in rows]
    pixels = [[colour(cell) for cell in row] for row in rows]
    if len(pixels) % 2:
        pixels.append(["ground"] * len(pixels[0]))
    return half_blocks(pixels)


def _spread(length: int, scale: float) -> list[int]:
    """The first and the last are always among them, as they are the outer walls."""
    gaps = max(1, round(length * scale) - 1)
    return [round(n * (length - 1) / gaps) for n in range(gaps + 1)]
