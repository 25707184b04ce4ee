"""How the solver represents a level: its floor, the boxes and the player on it, and a move."""

from __future__ import annotations

from array import array
from hashlib import shake_128

import cython

from gridcade.sokoban._solver.containers import Budget


class Floor:
    """A level as numbered squares. Square 0 stands for every wall, and the player starts on 1.

    Sides are numbered clockwise from the top, and a way is `4 * square + side`.

    `step[way]` is the next square on that side, and `across[way]` the one on the opposite side.
    `ring[8 * square + k]` goes round all eight neighbours, and has `size + n` for a wall of the nth
    island of walls.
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

    def _number_squares(self, board: bytes, width: int, start: int, at: array[int]) -> None:
        self.indexes[1], at[start] = start, 1
        done, self.size = 1, 2
        while done < self.size:
            for side in range(4):
                index = self.indexes[done] + _offset(2 * side, width)
                if at[index] == 0 and board[index] != ord("#"):
                    self.indexes[self.size], at[index] = index, self.size
                    self.size += 1
            done += 1

    def _number_islands(self, width: int, at: array[int], stack: array[int]) -> None:
        """Numbers the islands: groups of walls that touch, if only at a corner."""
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

    def _link(self, width: int, at: array[int]) -> None:
        self.step, self.ring = self.budget.ints(4 * self.size), self.budget.ints(8 * self.size)
        self.across = self.budget.ints(4 * self.size)
        self.rows, self.columns = self.budget.ints(self.size), self.budget.ints(self.size)
        for square in range(1, self.size):
            self.rows[square] = self.indexes[square] // width
            self.columns[square] = self.indexes[square] % width
            for k in range(8):
                self.ring[8 * square + k] = at[self.indexes[square] + _offset(k, width)]
            for side in range(4):
                near = self.ring[8 * square + 2 * side]
                self.step[4 * square + side] = near if near < self.size else 0
                self.across[4 * square + (side + 2) % 4] = self.step[4 * square + side]

    def _find(self, board: bytes, chars: bytes) -> array[int]:
        return array("i", [n for n in range(1, self.size) if board[self.indexes[n]] in chars])


def _offset(k: int, width: int) -> int:
    """The offset from an index of the board to the kth of its eight neighbours."""
    x = 0 if k % 4 == 0 else 1 if k < 4 else -1
    y = 0 if k % 4 == 2 else 1 if 2 < k < 6 else -1
    return x + y * width


_SOLID = 1 << 62


class Position:
    """Where the boxes stand, and the region that the player can reach among them.

    After `flood`, `seen[square]` equals `stamp` where the player can go.

    It is greater on boxes and walls, and less on floor that is shut off. A new stamp for each flood
    spares clearing the array.

    A packing plan lets boxes leave the board. Such a box is on `floor.size` plus the square where
    it left, and is kept in `boxes` after the `count` that are on the board. The first `frozen`
    of them are known never to move again.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.count = self.total = self.frozen = self.player = self.reach = self.least_square = 0
        self.boxes_key = self.stamp = 0
        self.boxes = floor.budget.ints(floor.box_count)
        # For each square, 1 + the index of its box. Those off the board are here too.
        self.box_at = floor.budget.ints(2 * floor.size)
        self.queue = floor.budget.ints(floor.size + 1)
        self.walk, self.area = floor.budget.ints(floor.size), floor.budget.ints(floor.size)
        self.seen = floor.budget.longs(floor.size)
        self.seen[0] = _SOLID

    def clear(self) -> None:
        for i in range(self.count):
            self.seen[self.boxes[i]] = 0
        for i in range(self.total):
            self.box_at[self.boxes[i]] = 0
        self.count = self.total = self.frozen = 0
        self.boxes_key = 0

    def add(self, square: int) -> None:
        """Adds a box. Boxes on the board must be added before those off it."""
        self.boxes[self.total] = square
        self.total += 1
        self.box_at[square] = self.total
        self.boxes_key ^= self.floor.keys[square]
        if square < self.floor.size:
            self.seen[square] = _SOLID
            self.count += 1

    def remove(self, square: int) -> None:
        """Takes a box away. No box may have left the board."""
        self.count = self.total = self.count - 1
        last = self.boxes[self.count]
        self.boxes[self.box_at[square] - 1] = last
        self.box_at[last] = self.box_at[square]
        self.box_at[square] = 0
        self.seen[square] = 0
        self.boxes_key ^= self.floor.keys[square]

    def move(self, start: int, end: int) -> None:
        i = self.box_at[start] - 1
        self.box_at[start] = 0
        self.seen[start] = 0
        self.boxes_key ^= self.floor.keys[start] ^ self.floor.keys[end]
        if end < self.floor.size:
            self.seen[end] = _SOLID
        else:
            self.count -= 1
            if i != self.count:
                self.boxes[i] = self.boxes[self.count]
                self.box_at[self.boxes[i]] = i + 1
                i = self.count
        self.boxes[i] = end
        self.box_at[end] = i + 1

    def freeze(self, box: int) -> None:
        """Adds a box to the frozen ones. The rest keep their order, by which ties are broken."""
        for i in range(self.box_at[box] - 1, self.frozen, -1):
            self.boxes[i] = self.boxes[i - 1]
            self.box_at[self.boxes[i]] = i + 1
        self.boxes[self.frozen] = box
        self.frozen += 1
        self.box_at[box] = self.frozen

    def set_up(self, boxes: array[int], player: int) -> None:
        self.clear()
        for i in range(len(boxes)):
            self.add(boxes[i])
        self.player = player

    def flood(self) -> None:
        self.stamp += 1
        self.reach = 0
        self.least_square = self.player
        self.spread(self.player)

    def spread(self, square: int) -> None:
        """Adds a free square to the player's region, and flood-fills from it."""
        stamp, least_square = self.stamp, self.least_square
        head, tail = self.reach, self.reach + 1
        self.queue[head] = square
        self.seen[square] = stamp
        while head < tail:
            here = self.queue[head]
            head += 1
            least_square = min(least_square, here)
            for side in range(4):
                near = self.floor.step[4 * here + side]
                if self.seen[near] < stamp:
                    self.seen[near], self.queue[tail] = stamp, near
                    tail += 1
        self.reach, self.least_square = tail, least_square

    def measure_regions(self) -> int:
        """Counts the regions of free floor, and sets `area` on those that are shut off.

        Call `flood` first.
        """
        reach, least_square, regions = self.reach, self.least_square, 1
        for square in range(1, self.floor.size):
            self.area[square] = 0
        square = 1
        while self.reach + self.count < self.floor.size - 1:
            while self.seen[square] >= self.stamp:
                square += 1
            first, regions = self.reach, regions + 1
            self.spread(square)
            for i in range(first, self.reach):
                self.area[self.queue[i]] = self.reach - first
        for i in range(reach, self.reach):
            self.seen[self.queue[i]] = 0
        self.reach, self.least_square = reach, least_square
        return regions

    def measure_walks(self) -> None:
        """Measures the player's steps to each square of the region. Call `flood` first."""
        for i in range(self.reach):
            self.walk[self.queue[i]] = self.floor.size
        self.walk[self.player] = 0
        for i in range(self.reach):
            here = self.queue[i]
            for side in range(4):
                near = self.floor.step[4 * here + side]
                self.walk[near] = min(self.walk[near], self.walk[here] + 1)

    def key(self) -> int:
        """A hash that is the same wherever in the region the player stands."""
        return self.boxes_key ^ self.floor.keys[2 * self.floor.size + self.least_square]

    def exact_key(self) -> int:
        return self.boxes_key ^ self.floor.keys[2 * self.floor.size + self.player]


# A move takes one box any distance, and is packed into one number. From the top, its fields are:
#
#     node  29 bits  the node of the tree that it is made from
#     box   16 bits  the square that the box starts on
#     end   16 bits  the square that the box ends on
#     side   2 bits  the side of the box that the player is left on
#
# A bookmark is a move of no box, which tells a search to come back to a node. In place of `end`
# and `side` it has how many of the node's moves are queued already.
#
# A push is `4 * box + side`, for the side that the player is on, so it can index `Floor.step`.


def pack_move(node: int, box: int, end: int, side: int) -> int:
    return node << 34 | box << 18 | end << 2 | side


def node_of(move: int) -> int:
    return move >> 34


def box_of(move: int) -> int:
    return move >> 18 & 0xFFFF


def end_of(move: int) -> int:
    return move >> 2 & 0xFFFF


def side_of(move: int) -> int:
    return move & 3


def pack_bookmark(node: int, queued: int) -> int:
    return pack_move(node, 0, 0, 0) | queued


def is_bookmark(move: int) -> bool:
    return box_of(move) == 0


def queued_of(bookmark: int) -> int:
    return bookmark & 0x3FFFF


def pack_push(box: int, side: int) -> int:
    return 4 * box + side


def box_of_push(push: int) -> int:
    return push >> 2


def side_of_push(push: int) -> int:
    return push & 3
