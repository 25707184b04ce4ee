"""Sokoban's tiles at each size, keyed by their XSB character. "-" is outside the level."""

from functools import cache

from gridcade._terminal.canvas import Char, Style, chars
from gridcade._terminal.pixels import half_blocks
from gridcade._terminal.theme import GROUND, Theme

Tile = list[list[Char]]

_FLOOR = "#232b39"
_COLOURS = {
    "-": GROUND,
    " ": _FLOOR,
    "w": "#7d8798",
    "m": "#59616f",
    "b": "#a86a24",
    "B": "#f0b04a",
    "g": "#2a8f46",
    "G": "#7ee787",
    "o": "#ff6b62",
    "p": "#58a6ff",
    "f": "#ffe3c8",
}
_ORDER = "#$*.@+"
_ART = {
    2: """
        wwwm|bbbb|gggg|    | ff |offo
        mmmm|bBBb|gGfg| oo |pppp|pppp
        wmww|bBBb|gfGg| oo | pp | pp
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
    "+": ("P ", "o", False),
}


def largest_scale(theme: Theme, size: tuple[int, int], width: int, height: int) -> int:
    """Rows a tile, for a level of `size`. Twice as many columns make it look square."""
    return max(1, min(3 if theme.pixels else 1, width // (2 * size[0]), height // size[1]))


@cache
def tiles(theme: Theme, scale: int) -> dict[str, Tile]:
    result = {key: [chars("  " * scale, Style(bg=_COLOURS[key]))] * scale for key in "- "}
    if scale == 1:
        for key, (text, colour, reverse) in (_ORIGINAL if theme.ascii else _SMALL).items():
            ground = _COLOURS[colour] if text == "██" else _FLOOR
            if text == "██" and not theme.coloured:
                text = "░░"  # Solid walls would hide the boxes, which are reversed.
            # Green alone marks a box on its goal, unless there is no colour to do it.
            reverse = reverse and not (theme.ascii and theme.coloured)
            result[key] = [chars(text, Style(_COLOURS[colour], ground, key != "#", reverse))]
        return result
    rows = [line.strip().split("|") for line in _ART[scale].strip().splitlines()]
    for index, key in enumerate(_ORDER):
        pixels = [[_COLOURS[pixel] for pixel in row[index].ljust(scale * 2)] for row in rows]
        result[key] = half_blocks(pixels)
    return result


_MARKS = {"lost": ("!!", "o"), "picked": ("**", "p"), "target": ("::", "p"), "dead": ("xx", "o")}


@cache
def marked(theme: Theme, scale: int, key: str, mark: str, cursor: bool) -> Tile:
    """A tile with a mark in its middle, and the cursor's brackets at its sides."""
    tile = [row.copy() for row in tiles(theme, scale)[key]]
    row = tile[scale // 2]
    if mark:
        text, colour = _MARKS[mark]
        style = Style(_COLOURS[colour], _FLOOR, bold=True, reverse=mark in ("lost", "picked"))
        # On the smallest tiles only half is taken, so that a goal or the player still shows.
        start = 1 if scale == 1 and key != " " else scale - 1
        row[start : scale + 1] = chars(text[: scale + 1 - start], style)
    if cursor:
        row[0], row[-1] = chars("{}", Style("#ffd23f", GROUND, bold=True, reverse=True))
    return tile
