"""What a game's painter does for the window."""

from abc import ABC, abstractmethod

import pygame
from pygame import Surface

from gridcade._core.colours import theme_cache
from gridcade._ui.board import Board
from gridcade._window.canvas import Canvas
from gridcade._window.sketch import colour_of
from gridcade._window.viewport import Viewport


class WindowPainter(ABC):
    """It lasts as long as its board is shown, so it can keep sprites and effects."""

    board: Board

    @abstractmethod
    def draw(self, canvas: Canvas, area: pygame.Rect) -> Viewport: ...

    def zoom(self, notches: int) -> bool:
        """In or out, or with 0 back to the usual size. Returns whether it zooms at all."""
        return False

    def pan(self, dx: int, dy: int) -> bool:
        """Drag the view by so many pixels. Returns whether it can be dragged at all."""
        return False

    def tool_sprites(self, char: str, size: int) -> list[Surface]:
        return []


@theme_cache(64)  # Enough for a page of thumbnails.
def picture(board: Board, size: tuple[int, int], behind: str, scale: float) -> Surface:
    """A still of a whole board."""
    surface = Surface(size)
    surface.fill(colour_of(behind))
    board.window_painter(behind, whole=True).draw(
        Canvas(surface, 0.0, scale=scale), pygame.Rect((0, 0), size)
    )
    return surface
