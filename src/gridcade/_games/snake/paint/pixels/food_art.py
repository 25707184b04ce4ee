"""Sprites for each kind of food in Snake."""

import math

from gridcade._core.colours import darker, lighter, theme_cache
from gridcade._pixels.image import Image
from gridcade._pixels.sketch import SHADOW, Sketch

_PINK = "#ff9db4"


@theme_cache(128)
def food(kind: str, size: int, colour: str, scale: float = 1.0) -> Image:
    sketch = Sketch(size * scale, size + 2 * math.ceil(size * 0.25))
    _KINDS[kind](sketch, colour)
    return sketch.done()


def _apple(sketch: Sketch, colour: str) -> None:
    sketch.oval(SHADOW, 0, 0.42, 0.34, 0.1)
    sketch.stroke("#8a5a34", [(0, -0.22), (-0.04, -0.46)], 0.08)
    for ink, drop in ((darker(colour, 0.22), 0.04), (colour, 0.0)):
        for side in (-1, 1):
            sketch.oval(ink, 0.12 * side, 0.05 + drop, 0.29, 0.37, 0.2 * side)
    sketch.oval("#6fd35c", 0.17, -0.42, 0.17, 0.085, -0.45)
    sketch.oval(lighter(colour, 0.6), -0.2, -0.08, 0.06, 0.11, 0.4)


def _raspberry(sketch: Sketch, colour: str) -> None:
    """Draw a berry in the shape of an asterisk, which is the food in the terminal."""
    tips = [(0.38 * math.sin(n * math.pi / 3), 0.38 * math.cos(n * math.pi / 3)) for n in range(6)]
    for x, y in tips:
        sketch.stroke(colour, [(0, 0), (x, y)], 0.17)
        sketch.disc(colour, x, y, 0.15)
    sketch.disc(lighter(colour, 0.55), 0, 0, 0.14)


def _mouse(sketch: Sketch, colour: str) -> None:
    sketch.oval(SHADOW, 0, 0.34, 0.42, 0.1)
    tail = [(-0.36 - 0.2 * math.sin(n / 3), 0.2 - n * 0.055) for n in range(10)]
    sketch.stroke(_PINK, tail, 0.06)
    for x in (-0.2, 0.14):
        sketch.oval(_PINK, x, 0.33, 0.09, 0.05)
    sketch.disc(darker(colour, 0.25), 0.3, -0.17, 0.14)
    sketch.oval(darker(colour, 0.12), -0.08, 0.07, 0.34, 0.26)
    sketch.oval(colour, 0.25, 0.08, 0.28, 0.18, 0.25)
    sketch.disc(colour, 0.08, -0.18, 0.18)
    sketch.disc(_PINK, 0.08, -0.18, 0.11)
    sketch.disc("ink", 0.32, 0.04, 0.045)
    sketch.disc(_PINK, 0.52, 0.15, 0.055)


def _block(sketch: Sketch, colour: str) -> None:
    sketch.box(colour, -0.47, -0.47, 0.47, 0.47)


def _bonus(sketch: Sketch, colour: str) -> None:
    """Draw the bonus food, a pear."""
    sketch.stroke("#8a5a34", [(0, -0.3), (0.05, -0.54)], 0.07)
    for ink, drop in ((darker(colour, 0.25), 0.04), (colour, 0.0)):
        sketch.disc(ink, 0, 0.16 + drop, 0.35)
        sketch.disc(ink, 0, -0.22 + drop, 0.19)
        sketch.polygon(ink, [(-0.19, -0.22), (0.19, -0.22), (0.31, drop), (-0.31, drop)])
    sketch.oval("#6fd35c", -0.14, -0.48, 0.15, 0.075, 0.45)
    sketch.oval(lighter(colour, 0.7), -0.16, 0.1, 0.055, 0.11, 0.3)


_KINDS = {
    "apple": _apple,
    "raspberry": _raspberry,
    "mouse": _mouse,
    "block": _block,
    "bonus": _bonus,
}
