"""One frame being drawn: its surface, scale and time, and what can be clicked in it."""

import pygame
from pygame import Surface

from gridcade._core.geometry import Rect
from gridcade._ui.pointer import Region
from gridcade._ui.view import Id
from gridcade._window import text

# Layouts are written for a window of this size, and scaled from it.
_DESIGN = (1000, 660)


class Canvas:
    def __init__(
        self,
        surface: Surface,
        now: float,
        mouse: tuple[int, int] = (-1, -1),
        scale: float = 0,
        is_calm: bool = False,
    ) -> None:
        self.surface = surface
        self.rect = surface.get_rect()
        self.now = now
        self.is_calm = is_calm  # Reduced motion: everything is drawn where it ends up.
        self.pace = 1.0  # Of what slides after a key, against its usual speed.
        self.mouse = mouse
        self.regions: list[Region] = []
        self.caret: pygame.Rect | None = None  # Where text is being typed.
        self.moving = False  # Set by whatever will look different in the next frame.
        self.scale = scale or max(0.5, min(surface.width / _DESIGN[0], surface.height / _DESIGN[1]))

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def write(
        self,
        words: str,
        size: float,
        tone: str = "plain",
        bold: bool = False,
        **at: tuple[int, int],
    ) -> pygame.Rect:
        """`at` places the text as `Surface.get_rect` would. `tone` may also be a colour."""
        image = text.render(words, self.px(size), tone, bold)
        rect = image.get_rect(**at)
        self.surface.blit(image, rect)
        return rect

    def measure(self, words: str, size: float, bold: bool = False) -> int:
        return text.measure(words, self.px(size), bold)

    def cut(self, words: str, size: float, width: int, bold: bool = False) -> str:
        return text.cut(words, self.px(size), width, bold)

    def wrap(self, words: str, size: float, width: int) -> tuple[str, ...]:
        return text.wrap(words, self.px(size), width)

    def clickable(self, rect: pygame.Rect, action: Id = "", focus: Id = "") -> bool:
        """Returns whether the mouse is over it."""
        self.regions.append(Region(Rect(*rect), action, focus))
        return rect.collidepoint(self.mouse)
