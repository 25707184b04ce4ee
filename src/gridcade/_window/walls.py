"""Walls that join up."""

from collections.abc import Set

from pygame import Surface

from gridcade._core.colours import darker, lighter, theme_cache
from gridcade._core.geometry import Direction, Point
from gridcade._window.sketch import Sketch


def wall(walls: Set[Point], cell: Point, size: int, colour: str, bricks: bool = False) -> Surface:
    x, y = cell
    joins = tuple((x + way.dx, y + way.dy) in walls for way in _WAYS)
    return _wall(joins, size, colour, bricks and size >= 14)


_WAYS = tuple(Direction)


@theme_cache(128)
def _wall(joins: tuple[bool, ...], size: int, colour: str, bricks: bool) -> Surface:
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
