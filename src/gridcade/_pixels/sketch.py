"""Antialiased shapes: `Sketch` builds a sprite of any size, and `plate` draws a rounded box."""

import math
from collections.abc import Sequence
from itertools import pairwise

from gridcade._core.colours import theme_cache
from gridcade._pixels.image import RGBA, Image, Shape, colour_of, toolkit
from gridcade._pixels.rect import XY, Rect

Ink = str | RGBA
CLEAR = (0, 0, 0, 0)
SHADOW = (0, 0, 0, 70)


class Sketch:
    """A square sprite being drawn, shape by shape. Each shape replaces what is under it.

    Coordinates are in units of `unit` pixels from the centre, turned by `angle` radians. The sprite
    is `size` pixels wide, or else one unit.
    """

    def __init__(self, unit: float, size: int | None = None, angle: float = 0.0) -> None:
        self._size = max(1, round(unit) if size is None else size)
        self._unit, self._angle = unit, angle
        self._shapes: list[Shape] = []

    def disc(self, ink: Ink, x: float, y: float, radius: float) -> None:
        self._shapes.append((_rgba(ink), [(x, y)], radius))

    def oval(self, ink: Ink, x: float, y: float, rx: float, ry: float, tilt: float = 0.0) -> None:
        cos, sin = math.cos(tilt), math.sin(tilt)
        rim = ((rx * a, ry * b) for a, b in _CIRCLE)
        self.polygon(ink, [(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in rim])

    def polygon(self, ink: Ink, points: Sequence[XY]) -> None:
        self._shapes.append((_rgba(ink), points, None))

    def stroke(self, ink: Ink, points: Sequence[XY], width: float) -> None:
        """Draw a line through `points` with round ends and joins."""
        for (x0, y0), (x1, y1) in pairwise(points):
            length = math.hypot(x1 - x0, y1 - y0) or 1
            nx, ny = (y0 - y1) / length * width / 2, (x1 - x0) / length * width / 2
            one_side = [(x0 + nx, y0 + ny), (x1 + nx, y1 + ny)]
            self.polygon(ink, [*one_side, (x1 - nx, y1 - ny), (x0 - nx, y0 - ny)])
        for x, y in points:
            self.disc(ink, x, y, width / 2)

    def box(self, ink: Ink, x0: float, y0: float, x1: float, y1: float, radius: float = 0) -> None:
        left, top, right, bottom = x0 + radius, y0 + radius, x1 - radius, y1 - radius
        centres = ((right, bottom), (left, bottom), (left, top), (right, top))
        points = [
            (x + radius * a, y + radius * b)
            for (x, y), arc in zip(centres, _QUARTERS, strict=True)
            for a, b in (arc if radius else arc[:1])
        ]
        self.polygon(ink, points)

    def done(self) -> Image:
        return toolkit().shapes(self._size, self._unit, self._angle, self._shapes)


_CIRCLE = [(math.cos(n * math.tau / 48), math.sin(n * math.tau / 48)) for n in range(48)]
_QUARTERS = [(_CIRCLE * 2)[n : n + 13 : 2] for n in range(0, 48, 12)]


def _rgba(ink: Ink) -> RGBA:
    return (*colour_of(ink), 255) if isinstance(ink, str) else ink


@theme_cache(256)
def disc(colour: str, diameter: int) -> Image:
    sketch = Sketch(diameter)
    sketch.disc(colour, 0, 0, 0.5)
    return sketch.done()


def plate(image: Image, colour: str, rect: Rect, radius: float) -> None:
    """Draw a rounded rectangle. Only its corners need antialiasing, so any size is quick."""
    if 0 < rect.width < 200 and 0 < rect.height < 60:
        image.put(_small_plate(colour, rect.size, radius), rect.topleft)
    else:
        _plate(image, colour, rect, radius)


@theme_cache(128)
def _small_plate(colour: str, size: tuple[int, int], radius: float) -> Image:
    sprite = toolkit().transparent(size)
    _plate(sprite, colour, sprite.rect, radius)
    return sprite


def _plate(image: Image, colour: str, rect: Rect, radius: float) -> None:
    r = max(0, min(round(radius), rect.width // 2, rect.height // 2))
    if r:
        round_part = disc(colour, 2 * r)
        for x, sx in ((rect.x, 0), (rect.right - r, r)):
            for y, sy in ((rect.y, 0), (rect.bottom - r, r)):
                image.put(round_part, (x, y), Rect(sx, sy, r, r))
    image.fill(colour, rect.inflate(0, -2 * r))
    for y in (rect.y, rect.bottom - r):
        image.fill(colour, Rect(rect.x + r, y, rect.width - 2 * r, r))


def outline(image: Image, colour: str, rect: Rect, width: int) -> None:
    """Draw a border just inside `rect`."""
    for y in (rect.y, rect.bottom - width):
        image.fill(colour, Rect(rect.x, y, rect.width, width).clip(rect))
    for x in (rect.x, rect.right - width):
        image.fill(colour, Rect(x, rect.y, width, rect.height).clip(rect))
