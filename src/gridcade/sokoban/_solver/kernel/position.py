"""Where the boxes stand, and the region that the player can reach among them."""

from __future__ import annotations

from array import array

import cython

from gridcade.sokoban._solver.kernel.floor import Floor

_SOLID = 1 << 62


class Position:
    """After `flood`, `seen[square]` equals `stamp` where the player can go.

    It is greater on boxes and walls, and less on floor that is shut off. A new stamp for each
    flood spares clearing the array.

    A packing plan lets boxes leave the board. Such a box is on `floor.size` plus the square where
    it left, and is kept in `boxes` after the `count` that are on the board.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.count = self.total = self.player = self.reach = self.least_square = 0
        self.boxes_key = self.stamp = 0
        self.boxes = floor.budget.ints(floor.box_count)
        # For each square, 1 + the index of its box. Those off the board are here too.
        self.box_at = floor.budget.ints(2 * floor.size)
        self.queue = floor.budget.ints(floor.size + 1)
        self.walk = floor.budget.ints(floor.size)
        self.seen = floor.budget.longs(floor.size)
        self.seen[0] = _SOLID

    def clear(self) -> None:
        for i in range(self.count):
            self.seen[self.boxes[i]] = 0
        for i in range(self.total):
            self.box_at[self.boxes[i]] = 0
        self.count = self.total = 0
        self.boxes_key = 0

    def add(self, square: int) -> None:
        """Boxes on the board must be added before those off it."""
        self.boxes[self.total] = square
        self.total += 1
        self.box_at[square] = self.total
        self.boxes_key ^= self.floor.keys[square]
        if square < self.floor.size:
            self.seen[square] = _SOLID
            self.count += 1

    def remove(self, square: int) -> None:
        """For a position with every box on the board."""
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
        """Add a free square to the region, and all that it leads to."""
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

    def count_regions(self) -> int:
        """After `flood`, which it leaves as it was."""
        reach, least_square, regions = self.reach, self.least_square, 1
        for square in range(1, self.floor.size):
            if self.seen[square] < self.stamp:
                regions += 1
                self.spread(square)
        for i in range(reach, self.reach):
            self.seen[self.queue[i]] = 0
        self.reach, self.least_square = reach, least_square
        return regions

    def measure_walks(self) -> None:
        """After `flood`, the steps from the player to each square of the region."""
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
