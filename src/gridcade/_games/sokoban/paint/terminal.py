"""Sokoban in the terminal: a level in play, its thumbnail, and a drawing in the editor.

The tiles of each size are keyed by their XSB character, and "-" is outside the level.
"""

from functools import cache

from gridcade._core.colours import darker
from gridcade._core.geometry import Point
from gridcade._editor.terminal import DrawingInTerminal, letter
from gridcade._games.sokoban.board import SokobanBoard
from gridcade._terminal.canvas import Rows, Style, chars, half_blocks
from gridcade._terminal.painting import Painting, TerminalPainter, Tile, tiled
from gridcade._terminal.theme import Theme
from gridcade._ui.camera import Camera

_COLOURS = {"#": "wall", "$": "box", "*": "box on goal", ".": "goal", "@": "player", "+": "player"}

# For each letter in the art: its theme colour, and how much to darken it.
_PIXELS = {
    "-": ("ground", 0),
    " ": ("floor", 0),
    "w": ("wall", 0),
    "m": ("wall", 0.28),
    "b": ("box", 0.3),
    "B": ("box", 0),
    "g": ("box on goal", 0.35),
    "G": ("box on goal", 0),
    "o": ("goal", 0),
    "p": ("player", 0),
    "f": ("#ffe3c8", 0),
}
_ORDER = "#$*.@+"
_ART = {
    2: """
        wwwm|bbbb|gggg| o  | ff |offo
        mmmm|bBBb|gGfg|ooo |pppp|pppp
        wmww|bBBb|gfGg| o  | pp | pp
        mmmm|bbbb|gggg|    |p  p|poop
    """,
    3: """
        wwwwwm|bbbbbb|gggggg|      |  ff  |o ff o
        wwwwwm|bBBBBb|gGGGGg|  oo  |  ff  |  ff
        mmmmmm|bBBBBb|gGffGg| o  o | pppp | pppp
        wwmwww|bBBBBb|gGffGg| o  o |f pp f|f pp f
        wwmwww|bBBBBb|gGGGGg|  oo  |  pp  |  pp
        mmmmmm|bbbbbb|gggggg|      | p  p |op  po
    """,
}
# Text, colour and whether it is reversed, which shows even where colour does not.
_SMALL = {
    "#": ("██", "w", False),
    "$": ("[]", "B", True),
    "*": ("><", "G", True),
    ".": ("()", "o", False),
    "@": ("@@", "p", True),
    "+": ("@)", "p", True),
}
_SMALL_ASCII = {
    "#": ("##", "w", False),
    "$": ("X ", "B", False),
    "*": ("X ", "G", True),
    ".": ("O ", "o", False),
    "@": ("P ", "p", False),
    "+": ("P ", "o", True),
}
_MARKS = {
    "lost": ("!!", "o"),
    "picked": ("**", "p"),
    "target": ("::", "p"),
    "aim": ("++", "p"),
    "start": ("@@", "p"),
    "up": ("^^", "p"),
    "down": ("vv", "p"),
    "left": ("<<", "p"),
    "right": (">>", "p"),
    "dead": ("xx", "o"),
    "both": (":x", "o"),
    "first": ("11", "f"),
    "second": ("22", "f"),
}


class SokobanInTerminal(TerminalPainter):
    """Paints a level in play, with the largest tiles that fit."""

    def __init__(self, board: SokobanBoard) -> None:
        self._board = board

    def paint(self, theme: Theme, camera: Camera, width: int, height: int) -> Painting:
        board = self._board
        game, level = board.shown, board.shown.level
        scale = largest_scale(theme, (level.width, level.height), width, height)
        room = width // (scale * 2), height // scale
        view = camera.follow(board, board.focus, (level.width, level.height), room)
        art = tiles(theme, scale)

        def tile_at(cell: Point) -> Tile:
            key = game.at(cell)
            key = "-" if key == " " and cell not in level.floor else key
            mark = board.marks.get(cell) or board.overlay.get(cell, "")
            if mark or cell == board.cursor:
                return _marked_tile(theme, scale, key, mark, cell == board.cursor)
            return art[key]

        focus = Point(
            (board.focus.x - view.x) * scale * 2, (board.focus.y - view.y) * scale + scale // 2
        )
        return tiled(view, scale, tile_at, focus)

    def paint_thumbnail(self, theme: Theme, width: int, height: int) -> Rows:
        """Draw a whole level in a few characters, skipping rows and columns evenly if needed."""
        game, level = self._board.game, self._board.game.level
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


class LevelDrawingInTerminal(DrawingInTerminal):
    """Paints a level in the editor."""

    blank = " "

    def scale(self, theme: Theme, size: tuple[int, int], width: int, height: int) -> int:
        return largest_scale(theme, size, width, height)

    def tile(self, theme: Theme, scale: int, char: str) -> Tile:
        is_known = char in "#$*.@+ "
        tile = [row.copy() for row in tiles(theme, scale)[char if is_known else " "]]
        if not is_known:
            tile[scale // 2][:2] = letter(char, "good")
        return tile


def _spread(length: int, scale: float) -> list[int]:
    """Pick evenly spaced indexes below `length`, always with both ends (the outer walls)."""
    gaps = max(1, round(length * scale) - 1)
    return [round(n * (length - 1) / gaps) for n in range(gaps + 1)]


def largest_scale(theme: Theme, size: tuple[int, int], width: int, height: int) -> int:
    """Return the largest tile height at which the level fits. A tile is twice as wide as high."""
    return max(1, min(3 if theme.pixels else 1, width // (2 * size[0]), height // size[1]))


def _colour(pixel: str) -> str:
    return darker(*_PIXELS[pixel])


@cache
def tiles(theme: Theme, scale: int) -> dict[str, Tile]:
    result = {key: [chars("  " * scale, Style(bg=_colour(key)))] * scale for key in "- "}
    if scale == 1:
        for key, (text, colour, reverse) in (_SMALL_ASCII if theme.ascii else _SMALL).items():
            ground = _colour(colour) if text == "██" else "floor"
            if text == "██" and not theme.coloured:
                text = "░░"  # Solid walls would hide the boxes, which are reversed.
            result[key] = [chars(text, Style(_colour(colour), ground, key != "#", reverse))]
        return result
    rows = [line.strip().split("|") for line in _ART[scale].strip().splitlines()]
    for index, key in enumerate(_ORDER):
        pixels = [[_colour(pixel) for pixel in row[index].ljust(scale * 2)] for row in rows]
        result[key] = half_blocks(pixels)
    return result


@cache
def _marked_tile(theme: Theme, scale: int, key: str, mark: str, cursor: bool) -> Tile:
    """A tile with a mark in its middle, and the cursor's brackets at its sides."""
    tile = [row.copy() for row in tiles(theme, scale)[key]]
    row = tile[scale // 2]
    if mark:
        text, colour = _MARKS[mark]
        reverse = mark in ("lost", "picked", "aim", "first", "second")
        style = Style(_colour(colour), "floor", bold=True, reverse=reverse)
        # On the smallest tiles the mark covers only half, so that a goal or the player still shows.
        start = 1 if scale == 1 and key != " " else scale - 1
        row[start : scale + 1] = chars(text[: scale + 1 - start], style)
        if mark == "aim" and scale > 1:  # It fills its square, so that it cannot be missed.
            for each in tile:
                each[:] = chars(text * scale, style)
    if cursor:
        row[0], row[-1] = chars("{}", Style("accent", "ground", bold=True, reverse=True))
    return tile
