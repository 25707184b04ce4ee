"""A game of Coins, as its painters show it."""

from gridcade import Point
from gridcade._ui.board import Board

from .rules import PATH, places


class CoinBoard(Board):
    terminal_painter = f"{__package__}.terminal:CoinsInTerminal"
    pixel_painter = f"{__package__}.pixels:CoinsInPixels"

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
