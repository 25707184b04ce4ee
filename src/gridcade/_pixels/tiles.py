"""Sprites for a cell of any board: marks, such as the cursor, and walls that join up."""

from collections.abc import Set

from gridcade._core.colours import darker, lighter, theme_cache
from gridcade._core.geometry import Direction, Point
from gridcade._pixels.image import Image
from gridcade._pixels.sketch import CLEAR, Sketch

_CURSOR = "#ffd23f"
_WAYS = {way.value: way for way in Direction}
_DIGITS = {
    "first": [(-0.37, -0.36), (-0.31, -0.42), (-0.31, -0.19)],
    "second": [(-0.38, -0.41), (-0.27, -0.41), (-0.26, -0.33), (-0.38, -0.19), (-0.25, -0.19)],
}


@theme_cache(16)
def mark(size: int, kind: str) -> Image:
    sketch = Sketch(size)
    if kind in ("cursor", "picked"):
        sketch.box(_CURSOR if kind == "cursor" else "player", -0.5, -0.5, 0.5, 0.5, 0.14)
        sketch.box(CLEAR, -0.42, -0.42, 0.42, 0.42, 0.08)
    elif kind == "aim":
        sketch.box(_CURSOR, -0.5, -0.5, 0.5, 0.5, 0.14)
        sketch.box(CLEAR, -0.37, -0.37, 0.37, 0.37, 0.06)
        sketch.disc("ink", 0, 0, 0.26)
        sketch.disc(_CURSOR, 0, 0, 0.2)
    elif kind == "start":
        sketch.stroke("plain", [(-0.16, 0.3), (-0.16, -0.3)], 0.07)
        sketch.polygon(lighter("player", 0.3), [(-0.13, -0.33), (0.3, -0.15), (-0.13, 0.03)])
    elif kind in _WAYS:
        dx, dy = _WAYS[kind].dx / 6, _WAYS[kind].dy / 6
        arrow = [(dy - dx / 2, dx - dy / 2), (dx / 2, dy / 2), (-dy - dx / 2, -dx - dy / 2)]
        sketch.stroke("ink", arrow, 0.16)
        sketch.stroke(_CURSOR, arrow, 0.09)
    elif kind == "lost":
        sketch.disc("#e03a30", 0, -0.04, 0.24)
        sketch.stroke("#ffffff", [(0, -0.17), (0, -0.03)], 0.07)
        sketch.disc("#ffffff", 0, 0.09, 0.042)
    elif kind in ("first", "second"):
        sketch.box("plain", -0.5, -0.5, 0.5, 0.5, 0.1)
        sketch.box(CLEAR, -0.45, -0.45, 0.45, 0.45, 0.06)
        sketch.box("plain", -0.5, -0.5, -0.14, -0.1, 0.1)
        sketch.stroke("ink", _DIGITS[kind], 0.05)
    elif kind == "both":
        sketch.disc(lighter("player", 0.3), 0, 0, 0.11)
        for side in (-0.2, 0.2):
            sketch.stroke("goal", [(-0.2, side), (0.2, -side)], 0.05)
    elif kind == "dead":
        for side in (-0.09, 0.09):
            sketch.stroke("goal", [(-0.09, side), (0.09, -side)], 0.06)
    else:
        sketch.disc(lighter("player", 0.3), 0, 0, 0.11)
    return sketch.done()


def wall(walls: Set[Point], cell: Point, size: int, colour: str, bricks: bool = False) -> Image:
    x, y = cell
    joins = tuple((x + way.dx, y + way.dy) in walls for way in _WAYS.values())
    return _wall(joins, size, colour, bricks and size >= 14)


@theme_cache(128)
def _wall(joins: tuple[bool, ...], size: int, colour: str, bricks: bool) -> Image:
    # A side that joins runs on past the tile, which takes its rounded corners out of sight.
    top, right, bottom, left = (1.0 if joined else 0.5 for joined in joins)
    sketch = Sketch(size)
    sketch.box(darker(colour, 0.38), -left, -top, right, bottom, 0.2)
    face = bottom if joins[2] else 0.3
    sketch.box(lighter(colour, 0.2), -left, -top, right, face, 0.2)
    sketch.box(colour, -left, -top + 0.06, right, face, 0.2)
    if bricks:
        mortar, half = darker(colour, 0.17), 0.018
        for y in (-0.1, 0.4) if joins[2] else (-0.1,):
            sketch.box(mortar, -0.5, y - half, 0.5, y + half)
        sketch.box(mortar, -0.22 - half, -0.1, -0.22 + half, min(face, 0.4))
        sketch.box(mortar, 0.22 - half, -top + 0.06, 0.22 + half, -0.1)
        if joins[2]:
            sketch.box(mortar, 0.22 - half, 0.4, 0.22 + half, 0.5)
    return sketch.done()
