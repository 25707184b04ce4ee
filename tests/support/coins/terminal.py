"""The path in characters."""

from gridcade._core.geometry import Point, Rect
from gridcade._terminal.canvas import Style, chars
from gridcade._terminal.painting import Painting, TerminalPainter, Tile, tiled
from gridcade._terminal.theme import Theme
from gridcade._ui.camera import Camera

from .board import CoinBoard
from .rules import PATH


class CoinsInTerminal(TerminalPainter):
    def __init__(self, board: CoinBoard) -> None:
        self._board = board

    def paint(self, theme: Theme, camera: Camera, width: int, height: int) -> Painting:
        def tile_at(cell: Point) -> Tile:
            return [chars(self._board.char_at(cell.x) + " ", Style("accent", "ground"))]

        return tiled(Rect(0, 0, len(PATH), 1), 1, tile_at, self._board.focus)
