"""Under the hood: a game's own structures, shown beside its board."""

from collections.abc import Iterable

from gridcade._ui.board import Board
from gridcade._ui.view import Exhibit


class Hood:
    def __init__(self) -> None:
        self.is_open = False

    def toggle(self, board: Board) -> None:
        self.is_open = not self.is_open
        self.watch(board)

    def watch(self, board: Board) -> None:
        board.watch(self.is_open)

    def exhibits(self, board: Board) -> tuple[Exhibit, ...]:
        return board.exhibits() if self.is_open else ()


def cell_list(cells: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"({x},{y})" for x, y in cells)
