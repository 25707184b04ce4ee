"""The path in pixels."""

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.painter import PixelPainter
from gridcade._pixels.rect import Rect
from gridcade._pixels.sketch import disc
from gridcade._pixels.viewport import Viewport, viewport

from .board import CoinBoard
from .rules import PATH

GOLD = "#ffc800"
_COLOURS = {"&": "#ffffff", "o": GOLD, ".": "#808080"}


class CoinsInPixels(PixelPainter):
    board: CoinBoard

    def draw(self, canvas: Canvas, area: Rect) -> Viewport:
        view = viewport(area, (len(PATH), 1), area.width // len(PATH), (0, 0))
        for x in range(len(PATH)):
            colour = _COLOURS[self.board.char_at(x)]
            canvas.image.stamp(disc(colour, view.cell * 2 // 3), *view.centre(x, 0))
        return view
