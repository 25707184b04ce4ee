"""A level as numbered squares. Square 0 stands for every wall, and the player starts on 1."""

from __future__ import annotations

from array import array
from hashlib import shake_128

import cython

from gridcade.sokoban._solver.kernel.budget import Budget


class Floor:
    """Sides are numbered clockwise from the top, and a way is `4 * square + side`.

    `step[way]` is the next square on that side, and `across[way]` the one on the opposite side.
    `ring[8 * square + k]` goes round all eight neighbours, and has `size + n` for a wall of the
    nth island of walls.
    """

    @cython.annotation_typing(True)
    def __init__(self, board: bytes, width: int, budget: Budget) -> None:
        """`board` is XSB rows of one width, end to end, with walls all round."""
        self.budget, self._board, self._width = budget, board, width
        at, self.indexes = budget.ints(len(board)), budget.ints(len(board))
        self._number_squares(board, width, max(board.find(b"@"), board.find(b"+")), at)
        self._number_islands(width, at, budget.ints(len(board)))
        self._link(width, at)
        self.boxes, self.goals = self._find(board, b"$*"), self._find(board, b".*+")
        self.player, self.box_count = 1, len(self.boxes)
        self.starts_solved = not self._find(board, b"$")
        # Random numbers to hash with: for a box, a box that has left, and the player.
        self.keys = array("q", shake_128(b"gridcade").digest(24 * self.size))

    def only(self, squares: set[int]) -> Floor:
        """The same floor, with only the boxes and goals that are on these squares."""
        board = bytearray(self._board)
        for square in range(1, self.size):
            if square not in squares:
                board[self.indexes[square]] = ord("@") if square == self.player else ord(" ")
        return Floor(bytes(board), self._width, self.budget)

    def _number_squares(self, board: bytes, width: int, start: int, at: array[int]) -> int:
        self.indexes[1], at[start] = start, 1
        done, self.size = 1, 2
        while done < self.size:
            for side in range(4):
                index = self.indexes[done] + _offset(2 * side, width)
                if at[index] == 0 and board[index] != ord("#"):
                    self.indexes[self.size], at[index] = index, self.size
                    self.size += 1
            done += 1
        return 0

    def _number_islands(self, width: int, at: array[int], stack: array[int]) -> int:
        """Walls that touch, if only at a corner, are one island."""
        self.islands = 0
        for first in range(len(at)):
            if at[first]:
                continue
            at[first], stack[0], top = self.size + self.islands, first, 1
            self.islands += 1
            while top:
                top -= 1
                middle = stack[top]
                for k in range(8):
                    index = middle + _offset(k, width)
                    if 0 <= index < len(at) and at[index] == 0:
                        at[index], stack[top] = at[first], index
                        top += 1
        return 0

    def _link(self, width: int, at: array[int]) -> int:
        self.step, self.ring = self.budget.ints(4 * self.size), self.budget.ints(8 * self.size)
        self.across = self.budget.ints(4 * self.size)
        for square in range(1, self.size):
            for k in range(8):
                self.ring[8 * square + k] = at[self.indexes[square] + _offset(k, width)]
            for side in range(4):
                near = self.ring[8 * square + 2 * side]
                self.step[4 * square + side] = near if near < self.size else 0
                self.across[4 * square + (side + 2) % 4] = self.step[4 * square + side]
        return 0

    def _find(self, board: bytes, chars: bytes) -> array[int]:
        return array("i", [n for n in range(1, self.size) if board[self.indexes[n]] in chars])


def _offset(k: int, width: int) -> int:
    """From an index of the board to the kth of its eight neighbours."""
    x = 0 if k % 4 == 0 else 1 if k < 4 else -1
    y = 0 if k % 4 == 2 else 1 if 2 < k < 6 else -1
    return x + y * width
