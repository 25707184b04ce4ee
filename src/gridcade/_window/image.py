"""Implements the drawing interfaces `Image` and `Toolkit` in pygame. Importing it selects them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat

import pygame
from pygame import Surface

from gridcade._pixels.image import Face, Hole, Image, Shape, Toolkit, colour_of, use_toolkit
from gridcade._pixels.rect import Pixel, Rect, Size
from gridcade._window import fonts


class PygameImage(Image):
    """A pygame surface. It can be used only with other images of its own class.

    Sprites have premultiplied alpha, which is what scaling down on transparent black gives.
    """

    def __init__(self, surface: Surface, is_premultiplied: bool = False) -> None:
        super().__init__(*surface.size)
        self.surface = surface
        self.blend = pygame.BLEND_PREMULTIPLIED if is_premultiplied else 0

    def put(self, sprite: Image, corner: Pixel, part: Rect | None = None) -> None:
        assert type(sprite) is PygameImage
        self.surface.blit(sprite.surface, corner, part, sprite.blend)

    def put_many(self, sprite: Image, corners: Sequence[Pixel]) -> None:
        assert type(sprite) is PygameImage
        self.surface.fblits(zip(repeat(sprite.surface), corners), sprite.blend)

    def put_faded(self, sprite: Image, corner: Pixel, opacity: int) -> None:
        assert type(sprite) is PygameImage
        if sprite.blend:
            faded = sprite.surface.copy()
            faded.fill((opacity,) * 4, None, pygame.BLEND_RGBA_MULT)
            self.surface.blit(faded, corner, None, sprite.blend)
        else:
            sprite.surface.set_alpha(opacity)
            self.surface.blit(sprite.surface, corner)
            sprite.surface.set_alpha(255)

    def fill(self, colour: str, rect: Rect | None = None) -> None:
        # Clipped first, as pygame moves a rectangle that starts off the surface.
        self.surface.fill(colour_of(colour), rect and self.surface.get_rect().clip(rect))

    def lighten(self, colour: str, rect: Rect) -> None:
        self.surface.fill(colour_of(colour), rect.clip(self.rect), pygame.BLEND_RGB_ADD)

    def clear(self) -> None:
        self.surface.fill(0)

    def veil(self, colour: str, rect: Rect, holes: Sequence[Hole]) -> None:
        veil, shade = _spare_surface(rect.size), colour_of(colour)
        veil.fill(shade)
        for centre, radius, opacity in holes:
            pygame.draw.circle(veil, (*shade, opacity), centre, radius)
        self.surface.blit(veil, rect)

    def clip(self, rect: Rect | None) -> None:
        self.surface.set_clip(rect)


@lru_cache(maxsize=1)
def _spare_surface(size: Size) -> Surface:
    return Surface(size, pygame.SRCALPHA)


class PygameToolkit(Toolkit):
    """Makes pygame's images. It needs no display."""

    def opaque(self, size: Size, like: Image | None = None) -> PygameImage:
        if isinstance(like, PygameImage):
            # Rows of an odd length. SDL copies aligned rows past the processor's cache, which for
            # narrow ones takes up to three times as long.
            padded = Surface((size[0] | 1, size[1]), 0, like.surface)
            return PygameImage(padded.subsurface((0, 0), size))
        return PygameImage(Surface(size))

    def transparent(self, size: Size) -> PygameImage:
        return PygameImage(Surface(size, pygame.SRCALPHA), is_premultiplied=True)

    def shapes(self, side: int, unit: float, angle: float, shapes: Sequence[Shape]) -> PygameImage:
        """Draw the shapes enlarged and scale them down, since pygame's have jagged edges."""
        factor = 4 if side <= 140 else 2  # Other factors alter solid colours slightly.
        large = Surface((side * factor, side * factor), pygame.SRCALPHA)
        centre, scale, cos, sin = side * factor / 2, unit * factor, math.cos(angle), math.sin(angle)
        for ink, points, radius in shapes:
            if angle:
                points = [(x * cos - y * sin, x * sin + y * cos) for x, y in points]
            pixels = [(centre + x * scale, centre + y * scale) for x, y in points]
            if radius is None:
                pygame.draw.polygon(large, ink, pixels)
            else:
                pygame.draw.circle(large, ink, pixels[0], max(1.0, radius * scale))
        return PygameImage(pygame.transform.smoothscale(large, (side, side)), is_premultiplied=True)

    def text(self, words: str, size: int, colour: str, face: Face) -> PygameImage:
        return PygameImage(fonts.render(words, size, colour_of(colour), face))

    def measure(self, words: str, size: int, face: Face) -> int:
        return fonts.measure(words, size, face)


use_toolkit(PygameToolkit())
