"""Which sides of a box the player can walk between, without searching for the way.

Walls and boxes that touch, if only at a corner, form a barrier. A box parts two of its sides just
when one barrier touches it on both ways round, for then the two close a ring.
"""

from array import array
from itertools import combinations

import cython

from gridcade.sokoban._solver.kernel.floor import Floor
from gridcade.sokoban._solver.kernel.position import Position


def _together(alike: int) -> int:
    """Four bits a side for the sides that it is joined to, and above them the count of groups.

    `alike` has a bit for each pair of corners that one barrier touches.
    """
    rings = [pair for bit, pair in enumerate(combinations(range(4), 2)) if alike >> bit & 1]
    masks = [
        sum([1 << b for b in range(4) if all((p < a <= q) == (p < b <= q) for p, q in rings)])
        for a in range(4)
    ]
    return sum([mask << 4 * side for side, mask in enumerate(masks)]) | len(set(masks)) << 16


_TOGETHER = array("i", map(_together, range(64)))


class Barriers:
    """`group` is 0 on free squares, and at least `floor.size` in a barrier that has a wall."""

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.group = floor.budget.ints(floor.size + floor.islands)
        self._whole = floor.budget.ints(floor.size + floor.islands)
        self.group[0] = floor.size
        self._boxes = floor.budget.ints(floor.box_count)
        self._count = self._lifted = self._lifted_group = 0
        self._is_split = False
        # How many of the ways round islands of wall the boxes have closed.
        self.closed_loops = 0
        self.pieces = self.joins = 0
        self._join_up(0)

    def survey(self, position: Position) -> None:
        for i in range(self._count):
            self.group[self._boxes[i]] = 0
        self._count = position.count
        for i in range(self._count):
            self._boxes[i] = position.boxes[i]
        self._lifted, self._is_split = 0, False
        self._join_up(0)

    def lift(self, box: int) -> None:
        """Take one box off the board, and put back the one lifted before."""
        if self._is_split:
            for i in range(len(self.group)):
                self.group[i] = self._whole[i]
        elif self._lifted:
            self.group[self._lifted] = self._lifted_group
        runs = 0
        for side in range(4):
            is_free = not self.group[self.floor.step[4 * box + side]]
            runs += is_free and self._corner(box, side) != 0
        # With one run of obstacles round it, the box holds no barrier together.
        self._lifted, self._lifted_group, self._is_split = box, self.group[box], runs > 1
        if self._is_split:
            for i in range(len(self.group)):
                self._whole[i] = self.group[i]
            self._join_up(box)
        self.group[box] = 0

    def sides(self, square: int) -> int:
        """For a box put on `square`, four bits a side for the sides that it is joined to.

        Sets `pieces` to the regions round that box, and `joins` to the loops that it closes.
        """
        size = self.floor.size
        a, b = self._corner(square, 0), self._corner(square, 1)
        c, d = self._corner(square, 2), self._corner(square, 3)
        alike = (a == b) | (a == c) << 1 | (a == d) << 2 if a else 0
        alike |= (b == c) << 3 | (b == d) << 4 if b else 0
        alike |= (c == d) << 5 if c else 0
        together = _TOGETHER[alike]
        self.pieces = together >> 16
        for side in range(4):
            self.pieces -= self.group[self.floor.ring[8 * square + 2 * side]] != 0
        walls = (a >= size) + ((b >= size) & (b != a)) + ((c >= size) & (c != a) & (c != b))
        walls += (d >= size) & (d != a) & (d != b) & (d != c)
        self.joins = max(walls - 1, 0)
        return together

    def _corner(self, square: int, corner: int) -> int:
        """The barrier that touches `square` between the side `corner` and the next."""
        first = self.group[self.floor.ring[8 * square + 2 * corner]]
        between = self.group[self.floor.ring[8 * square + 2 * corner + 1]]
        # All three touch each other, so those that are not 0 are equal.
        return first | between | self.group[self.floor.ring[8 * square + (2 * corner + 2 & 7)]]

    def _join_up(self, without: int) -> None:
        """Union-find, with the greatest member as the root, so that a wall is if there is one."""
        size = self.floor.size
        for island in range(size, size + self.floor.islands):
            self.group[island] = island
        for i in range(self._count):
            self.group[self._boxes[i]] = 0
        self.closed_loops = 0
        for i in range(self._count):
            box = self._boxes[i]
            if box == without:
                continue
            self.group[box] = root = box
            for k in range(8):
                other = self.group[self.floor.ring[8 * box + k]]
                if other != 0 and other != root:
                    other = self._root(other)
                    self.closed_loops += other != root and min(other, root) >= size
                    self.group[min(other, root)] = max(other, root)
                    root = max(other, root)
        for island in range(size, size + self.floor.islands):
            self.group[island] = self._root(island)
        for i in range(self._count):
            if self._boxes[i] != without:
                self.group[self._boxes[i]] = self._root(self._boxes[i])

    def _root(self, member: int) -> int:
        while self.group[member] != member:
            self.group[member] = self.group[self.group[member]]
            member = self.group[member]
        return member
