"""The path in pixels."""

import pygame

from gridcade._window.canvas import Canvas
from gridcade._window.painter import WindowPainter
from gridcade._window.viewport import Viewport, viewport

from .board import CoinBoard
from .rules import PATH

GOLD = (255, 200, 0)
_COLOURS = {"&": (255, 255, 255), "o": GOLD, ".": (128, 128, 128)}


class CoinsInWindow(WindowPainter):
    board: CoinBoard

    def __init__(self, board: CoinBoard) -> None:
        self.board = board

    def draw(self, canvas: Canvas, area: pygame.Rect) -> Viewport:
        view = viewport(area, (len(PATH), 1), area.width // len(PATH), (0, 0))
        for x in range(len(PATH)):
            colour = _COLOURS[self.board.char_at(x)]
            pygame.draw.circle(canvas.surface, colour, view.centre(x, 0), view.cell / 3)
        return view
