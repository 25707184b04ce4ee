"""Sokoban's tiles at each size, keyed by their XSB character. "-" is outside the level."""

from functools import cache

from gridcade._core.colours import darker
from gridcade._terminal.canvas import Style, chars
from gridcade._terminal.half_blocks import half_blocks
from gridcade._terminal.painting import Tile
from gridcade._terminal.theme import Theme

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
_ORIGINAL = {
    "#": ("##", "w", False),
    "$": ("X ", "B", False),
    "*": ("X ", "G", True),
    ".": ("O ", "o", False),
    "@": ("P ", "p", False),
    "+": ("P ", "o", True),
}


def largest_scale(theme: Theme, size: tuple[int, int], width: int, height: int) -> int:
    """Return the largest tile height at which the level fits. A tile is twice as wide as high."""
    return max(1, min(3 if theme.pixels else 1, width // (2 * size[0]), height // size[1]))


def _colour(pixel: str) -> str:
    return darker(*_PIXELS[pixel])


@cache
def tiles(theme: Theme, scale: int) -> dict[str, Tile]:
    result = {key: [chars("  " * scale, Style(bg=_colour(key)))] * scale for key in "- "}
    if scale == 1:
        for key, (text, colour, reverse) in (_ORIGINAL if theme.ascii else _SMALL).items():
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


@cache
def marked(theme: Theme, scale: int, key: str, mark: str, cursor: bool) -> Tile:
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
