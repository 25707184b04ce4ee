"""Sprites for what lies on a Snake field: food, poison, crates, exits and so on."""

import math
from collections.abc import Callable

from gridcade._core.colours import darker, lighter, mix, theme_cache
from gridcade._games.snake.paint.things import Thing
from gridcade._pixels.image import Image
from gridcade._pixels.sketch import CLEAR, SHADOW, Sketch

_PINK = "#ff9db4"


@theme_cache(128)
def item(kind: Thing | str, size: int, colour: str, scale: float = 1.0) -> Image:
    """Return the sprite of a twist's object, of a food by its name in the look, or of "bonus"."""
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


def _square(sketch: Sketch, colour: str) -> None:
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


def _goal(sketch: Sketch, colour: str) -> None:
    """Draw a crate's goal: four corner marks round a small ring."""
    for x in (-1, 1):
        for y in (-1, 1):
            corner = [(0.42 * x, 0.18 * y), (0.42 * x, 0.42 * y), (0.18 * x, 0.42 * y)]
            sketch.stroke(colour, corner, 0.11)
    sketch.disc(colour, 0, 0, 0.2)
    sketch.disc(CLEAR, 0, 0, 0.1)


def _poison(sketch: Sketch, colour: str) -> None:
    """Draw a skull and crossbones."""
    for side in (-1, 1):
        sketch.stroke(colour, [(-0.42, -0.4 * side), (0.42, 0.4 * side)], 0.18)
    for ink, rim in ((darker(colour, 0.3), 0.06), (lighter(colour, 0.6), 0.0)):
        sketch.oval(ink, 0, -0.08, 0.33 + rim, 0.3 + rim)
        sketch.box(ink, -0.18 - rim, 0, 0.18 + rim, 0.36 + rim, 0.06)
    for side in (-1, 1):
        sketch.disc("ink", 0.14 * side, -0.05, 0.1)
        sketch.stroke("ink", [(0.06 * side, 0.24), (0.06 * side, 0.35)], 0.035)


def _berry(sketch: Sketch, colour: str) -> None:
    """Draw a berry with a minus sign, since it shrinks the snake."""
    sketch.oval(SHADOW, 0, 0.4, 0.3, 0.09)
    for side in (-1, 1):
        sketch.oval("#6fd35c", 0.13 * side, -0.37, 0.15, 0.07, -0.5 * side)
    sketch.disc(darker(colour, 0.3), 0, 0.06, 0.38)
    sketch.disc(colour, 0, 0.03, 0.34)
    sketch.stroke("ink", [(-0.17, 0.04), (0.17, 0.04)], 0.12)


def _crate(sketch: Sketch, colour: str) -> None:
    sketch.box(darker(colour, 0.42), -0.47, -0.44, 0.47, 0.48, 0.08)
    sketch.box(lighter(colour, 0.18), -0.47, -0.47, 0.47, 0.39, 0.08)
    sketch.box(darker(colour, 0.3), -0.34, -0.34, 0.34, 0.26)
    for side in (-1, 1):
        sketch.stroke(lighter(colour, 0.18), [(-0.33 * side, -0.33), (0.33 * side, 0.25)], 0.12)


def _arch(sketch: Sketch, colour: str, inside: str) -> None:
    for ink, radius in ((colour, 0.5), (inside, 0.37)):
        sketch.disc(ink, 0, 0, radius)
        sketch.box(ink, -radius, 0, radius, 0.5)


def _shut_exit(sketch: Sketch, colour: str) -> None:
    """Draw an arch with bars across it."""
    _arch(sketch, colour, "ink")
    for x in (-0.14, 0.14):
        sketch.box(colour, x - 0.045, -0.38, x + 0.045, 0.5)
    for y in (-0.04, 0.28):
        sketch.box(colour, -0.4, y - 0.04, 0.4, y + 0.04)


def _open_exit(sketch: Sketch, colour: str) -> None:
    """Draw an arch with light shining out of it, and an arrow leading in."""
    for n in range(7):
        x, y = math.cos(n * math.pi / 6), -math.sin(n * math.pi / 6)
        sketch.stroke(colour, [(0.6 * x, 0.6 * y), (0.7 * x, 0.7 * y)], 0.08)
    _arch(sketch, colour, lighter(colour, 0.85))
    sketch.polygon(darker(colour, 0.5), [(0, -0.24), (0.25, 0.1), (-0.25, 0.1)])
    sketch.box(darker(colour, 0.5), -0.09, 0.05, 0.09, 0.4)


_KINDS: dict[Thing | str, Callable[[Sketch, str], None]] = {
    "apple": _apple,
    "raspberry": _raspberry,
    "mouse": _mouse,
    "block": _square,
    "bonus": _bonus,
    Thing.GOAL: _goal,
    Thing.POISON: _poison,
    Thing.BERRY: _berry,
    Thing.CRATE: _crate,
    Thing.SHUT_EXIT: _shut_exit,
    Thing.OPEN_EXIT: _open_exit,
}


@theme_cache(8)
def stripes(size: int, colour: str, ground: str) -> Image:
    """Return a tile of hazard stripes, which join up from cell to cell."""
    sketch = Sketch(size)
    sketch.box(mix(ground, colour, 0.12), -1, -1, 1, 1)
    for x in (-1, 0, 1):
        sketch.stroke(mix(ground, colour, 0.6), [(x - 1, 1), (x + 1, -1)], 0.26)
    return sketch.done()


@theme_cache(8)
def sparkle(size: int) -> Image:
    sketch = Sketch(size)
    reaches = enumerate((0.3, 0.07) * 4)
    star = [(r * math.cos(n * math.pi / 4), r * math.sin(n * math.pi / 4)) for n, r in reaches]
    sketch.polygon("#ffffff", star)
    return sketch.done()


@theme_cache(16)
def ghost(size: int, colour: str, is_head: bool) -> Image:
    """Return one cell of the ghost snake: a thin ring, with eyes if it is the head."""
    sketch, radius = Sketch(size), 0.42 if is_head else 0.27
    sketch.disc(colour, 0, 0, radius)
    sketch.disc(CLEAR, 0, 0, radius - max(0.06, 1 / size))
    for x in (-0.13, 0.13) if is_head else ():
        sketch.oval(colour, x, -0.04, 0.06, 0.1)
    return sketch.done()
