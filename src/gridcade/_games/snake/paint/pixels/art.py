"""Sprites of a snake's parts and of portals. Heads are drawn facing right and then rotated."""

import math

from gridcade._core.colours import darker, is_light, lighter, mix, theme_cache
from gridcade._games.snake.paint.pixels.path import Bend, spot
from gridcade._pixels.image import Image
from gridcade._pixels.rect import XY
from gridcade._pixels.sketch import CLEAR, Ink, Sketch
from gridcade.snake import Shape
from gridcade.snake._facade import PORTAL_COLOURS

GIRTH = 0.37
_RIM = 0.055
_TONGUE = "#ff4f6d"

# How far through its cell a cross-section of the body is, and its radius there.
Section = tuple[float, float]
PLAIN: tuple[Section, ...] = tuple((n / 12, GIRTH) for n in range(13))


@theme_cache(1024)
def tube(bend: Bend, sections: tuple[Section, ...], size: int, colour: str) -> Image:
    """Return the sprite of the part of a round body that lies in one cell."""
    sketch = Sketch(size)
    spots = [spot(bend, share) for share, _ in sections]
    for ink, inset in ((darker(colour, 0.3), 0.0), (colour, _RIM)):
        left: list[XY] = []
        right: list[XY] = []
        for (x, y, angle), (_, girth) in zip(spots, sections, strict=True):
            radius = girth - inset if girth > inset else 0.0
            dx, dy = -math.sin(angle) * radius, math.cos(angle) * radius
            left.append((x + dx, y + dy))
            right.append((x - dx, y - dy))
        sketch.polygon(ink, left + right[::-1])
    return sketch.done()


@theme_cache(256)
def marking(pattern: int, shape: Shape, size: int, colour: str, scale: float) -> Image:
    """Return the mark on a round body's segment: the segment's shape, or the snake's pattern."""
    sketch = Sketch(size * scale, math.ceil(size * 0.6))
    _mark(sketch, {Shape.ROUND: 2, Shape.DIAMOND: 1}.get(shape, pattern), colour)
    return sketch.done()


def _mark(sketch: Sketch, pattern: int, colour: str) -> None:
    """Draw pattern 0 to 7: dot, diamond, ring, plus, square, triangle, X or two dots."""
    ink = lighter(colour, 0.45) if pattern == 0 else darker(colour, 0.45)
    outlines = {
        1: [(0.2, 0.0), (0, 0.2), (-0.2, 0), (0, -0.2)],
        4: [(0.15, 0.15), (-0.15, 0.15), (-0.15, -0.15), (0.15, -0.15)],
        5: [(0.0, -0.21), (0.21, 0.15), (-0.21, 0.15)],
    }
    if pattern in outlines:
        sketch.polygon(ink, outlines[pattern])
    elif pattern in (3, 6):
        x, y = (0.17, 0.0) if pattern == 3 else (0.13, 0.13)
        sketch.stroke(ink, [(-x, -y), (x, y)], 0.1)
        sketch.stroke(ink, [(y, -x), (-y, x)], 0.1)
    elif pattern == 2:
        ring = [(0.16 * math.cos(n / 2), 0.16 * math.sin(n / 2)) for n in range(14)]
        sketch.stroke(ink, ring, 0.09)
    else:
        for at in (0,) if pattern == 0 else (-0.11, 0.11):
            sketch.disc(ink, at, at, 0.115 if pattern == 0 else 0.09)


@theme_cache(64)
def portal(number: int, size: int) -> Image:
    """Return a portal's sprite. Both ends of a pair have the same colour and number of dots."""
    sketch, colour = Sketch(size), PORTAL_COLOURS[number]
    sketch.disc(colour, 0, 0, 0.5)
    sketch.disc(darker(colour, 0.75), 0, 0, 0.38)
    for n in range(number + 1):
        angle, away = n * math.tau / (number + 1), 0.2 if number else 0.0
        sketch.disc(lighter(colour, 0.5), away * math.cos(angle), away * math.sin(angle), 0.09)
    return sketch.done()


@theme_cache(256)
def block(
    style: str, shape: Shape, size: int, colour: str, scale: float, pattern: int | None = None
) -> Image:
    """Return the sprite of one segment, for the body styles that are made of separate pieces."""
    sketch = Sketch(size * scale, size + 2 * math.ceil(size * max(0, scale - 1) / 2))
    _block(sketch, style if pattern is None else "blocks", shape, colour)
    if pattern is not None:
        _mark(sketch, pattern, colour)
    return sketch.done()


def _block(sketch: Sketch, style: str, shape: Shape, colour: str) -> None:
    styles: dict[str, list[tuple[Ink, float]]] = {
        "outlined": [(lighter(colour, 0.55), 0.47), (darker(colour, 0.62), 0.39), (colour, 0.3)],
        "letters": [(colour, 0.48), (CLEAR, 0.28)],
    }
    for ink, r in styles.get(style, [(colour, 0.47)]):
        if shape is Shape.ROUND:
            sketch.disc(ink, 0, 0, r)
        elif shape is Shape.DIAMOND:
            sketch.polygon(ink, [(r, 0), (0, r), (-r, 0), (0, -r)])
        else:
            sketch.box(ink, -r, -r, r, r)


@theme_cache(8)
def bone(size: int, colour: str) -> Image:
    sketch = Sketch(size)
    for side in (-1, 1):
        sketch.stroke(colour, [(-0.3, -0.3 * side), (0.3, 0.3 * side)], 0.18)
    return sketch.done()


@theme_cache(256)
def head(style: str, shape: Shape, size: int, colour: str, degrees: int, mood: str) -> Image:
    """Return the sprite of a head. `mood` is "calm", "hungry", "hurt" or "dead"."""
    sketch = Sketch(size, size * 2 + size % 2, math.radians(degrees))
    if mood == "hungry":
        sketch.stroke(_TONGUE, [(0.4, 0), (0.74, 0), (0.88, -0.11)], 0.08)
        sketch.stroke(_TONGUE, [(0.74, 0), (0.88, 0.11)], 0.08)
    if style == "tube":
        _round_head(sketch, colour)
    else:
        _block(sketch, "blocks" if style == "letters" else style, shape, colour)
    x, y, radius = (0.0, 0.25, 0.185) if style == "tube" else (0.12, 0.22, 0.18)
    for side in (-y, y):
        if is_light(colour):
            sketch.disc(darker(colour, 0.45), x, side, radius + 0.035)
        sketch.disc("#ffffff", x, side, radius)
        if mood == "dead":
            for slope in (-0.09, 0.09):
                sketch.stroke("ink", [(x - 0.09, side - slope), (x + 0.09, side + slope)], 0.06)
        elif mood == "hurt":
            lid = [(x - 0.09, side * 1.3), (x, side * 0.7), (x + 0.09, side * 1.3)]
            sketch.stroke("ink", lid, 0.06)
        else:
            sketch.disc("ink", x + 0.055, side, 0.105)
            sketch.disc("#ffffff", x + 0.085, side - 0.035, 0.032)
    return sketch.done()


def _round_head(sketch: Sketch, colour: str) -> None:
    rim = darker(colour, 0.3)
    for ink, inset in ((rim, 0.0), (colour, _RIM)):
        sketch.disc(ink, -0.44, 0, GIRTH - inset)
        sketch.oval(ink, -0.06, 0, 0.5 - inset, 0.47 - inset)
        sketch.oval(ink, 0.17, 0, 0.38 - inset, 0.36 - inset)
    # The neck, which hides the join with the body.
    sketch.disc(colour, -0.54, 0, GIRTH - _RIM - 0.01)
    for side in (-0.11, 0.11):
        sketch.disc(rim, 0.39, side, 0.035)


@theme_cache(64)
def skin(bend: Bend, ends: tuple[bool, bool], size: int, colour: str) -> Image:
    """Return one cell of a shed skin. `ends` says whether the skin starts and stops there."""
    sketch = Sketch(size)
    first, last = (0.45 if ends[0] else 0.0), (0.55 if ends[1] else 1.0)
    line = [spot(bend, first + (last - first) * n / 8)[:2] for n in range(9)]
    sketch.stroke(darker(colour, 0.35), line, 0.84)
    sketch.stroke(colour, line, 0.72)
    for share in (0.25, 0.75):
        x, y, angle = spot(bend, share)
        cos, sin = math.cos(angle), math.sin(angle)
        vee = [(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in _SCALE]
        sketch.stroke(mix(colour, "ink", 0.3), vee, 0.055)
    return sketch.done()


_SCALE = ((0.06, -0.2), (-0.08, 0), (0.06, 0.2))
