"""A game of Coins, as its painters show it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade import Point
from gridcade._ui.board import Board

from .rules import PATH, places

if TYPE_CHECKING:
    from gridcade._pixels.painter import PixelPainter
    from gridcade._terminal.painting import TerminalPainter


class CoinBoard(Board):
    def __init__(self, moves: str = "") -> None:
        super().__init__()
        self.moves = moves

    @property
    def focus(self) -> Point:
        return Point(places(self.moves)[-1], 0)

    def char_at(self, x: int) -> str:
        if x == self.focus.x:
            return "&"
        return "." if x in places(self.moves) else PATH[x]

    def terminal_painter(self) -> TerminalPainter:
        from .terminal import CoinsInTerminal

        return CoinsInTerminal(self)

    def window_painter(self, behind: str = "ground", whole: bool = False) -> PixelPainter:
        from .window import CoinsInWindow

        return CoinsInWindow(self)
