"""Smooth shapes at any size: drawn several times too large, then scaled down.

Sprites have premultiplied alpha, which is what scaling down from clear black gives. Blit them
with `stamp` or with the flag OVER.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import pygame
from pygame import Surface, draw

from gridcade._core.colours import rgb, theme_cache

OVER = pygame.BLEND_PREMULTIPLIED
XY = tuple[float, float]
Ink = str | tuple[int, int, int, int]
CLEAR = (0, 0, 0, 0)
SHADOW = (0, 0, 0, 70)

colour_of = theme_cache(None)(rgb)


class Sketch:
    """Coordinates are in units of `unit` pixels from the centre, turned by `angle` radians."""

    def __init__(self, unit: float, size: int | None = None, angle: float = 0.0) -> None:
        self._size = size = max(1, round(unit) if size is None else size)
        over = 4 if size <= 140 else 2  # Other factors leave solid colours a shade off.
        self._scale = unit * over
        self._centre = size * over / 2
        self._cos, self._sin = math.cos(angle), math.sin(angle)
        self._surface = Surface((size * over, size * over), pygame.SRCALPHA)

    def disc(self, ink: Ink, x: float, y: float, radius: float) -> None:
        draw.circle(self._surface, _ink(ink), self._at(x, y), max(1.0, radius * self._scale))

    def oval(self, ink: Ink, x: float, y: float, rx: float, ry: float, tilt: float = 0.0) -> None:
        cos, sin = math.cos(tilt), math.sin(tilt)
        rim = ((rx * a, ry * b) for a, b in _CIRCLE)
        self.polygon(ink, [(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in rim])

    def polygon(self, ink: Ink, points: Iterable[XY]) -> None:
        draw.polygon(self._surface, _ink(ink), [self._at(x, y) for x, y in points])

    def stroke(self, ink: Ink, points: Sequence[XY], width: float) -> None:
        """A line through `points` with round ends and joins."""
        for (x0, y0), (x1, y1) in pairwise(points):
            length = math.hypot(x1 - x0, y1 - y0) or 1
            nx, ny = (y0 - y1) / length * width / 2, (x1 - x0) / length * width / 2
            corners = [
                (x0 + nx, y0 + ny),
                (x1 + nx, y1 + ny),
                (x1 - nx, y1 - ny),
                (x0 - nx, y0 - ny),
            ]
            self.polygon(ink, corners)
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

    def done(self) -> Surface:
        return pygame.transform.smoothscale(self._surface, (self._size, self._size))

    def _at(self, x: float, y: float) -> XY:
        return (
            self._centre + (x * self._cos - y * self._sin) * self._scale,
            self._centre + (x * self._sin + y * self._cos) * self._scale,
        )


_CIRCLE = [(math.cos(n * math.tau / 48), math.sin(n * math.tau / 48)) for n in range(48)]
_QUARTERS = [(_CIRCLE * 2)[n : n + 13 : 2] for n in range(0, 48, 12)]


def _ink(ink: Ink) -> tuple[int, ...]:
    return colour_of(ink) if isinstance(ink, str) else ink


def stamp(surface: Surface, sprite: Surface, x: float, y: float) -> None:
    """Draw `sprite` with its centre at (x, y)."""
    surface.blit(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), None, OVER)


@theme_cache(256)
def disc(colour: str, diameter: int) -> Surface:
    sketch = Sketch(diameter)
    sketch.disc(colour, 0, 0, 0.5)
    return sketch.done()


def plate(surface: Surface, colour: str, rect: pygame.Rect, radius: float) -> None:
    """A rounded rectangle. Only its corners need smoothing, so it is quick at any size."""
    if 0 < rect.width < 200 and 0 < rect.height < 60:
        surface.blit(_small_plate(colour, rect.size, radius), rect, None, OVER)
    else:
        _plate(surface, colour, rect, radius)


@theme_cache(128)
def _small_plate(colour: str, size: tuple[int, int], radius: float) -> Surface:
    sprite = Surface(size, pygame.SRCALPHA)
    _plate(sprite, colour, sprite.get_rect(), radius)
    return sprite


def _plate(surface: Surface, colour: str, rect: pygame.Rect, radius: float) -> None:
    r = max(0, min(round(radius), rect.width // 2, rect.height // 2))
    if r:
        round_part = disc(colour, 2 * r)
        for x, sx in ((rect.left, 0), (rect.right - r, r)):
            for y, sy in ((rect.top, 0), (rect.bottom - r, r)):
                surface.blit(round_part, (x, y), (sx, sy, r, r), OVER)
    fill(surface, colour, rect.inflate(0, -2 * r))
    for y in (rect.top, rect.bottom - r):
        fill(surface, colour, pygame.Rect(rect.left + r, y, rect.width - 2 * r, r))


def fill(surface: Surface, colour: str, rect: pygame.Rect) -> None:
    # Clipped first, as pygame moves a rectangle that starts off the surface.
    surface.fill(colour_of(colour), rect.clip(surface.get_rect()))
