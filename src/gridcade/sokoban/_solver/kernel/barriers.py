"""Which sides of a box the player can walk between, without searching for the way.

Walls and boxes that touch, if only at a corner, form a barrier. A box parts two of its sides just
when one barrier touches it on both ways round, for then the two close a ring.
"""

from array import array
from itertools import combinations

import cython

from gridcade.sokoban._solver.kernel.floor import Floor
from gridcade.sokoban._solver.kernel.position import Position


def _bit(number: int, is_set: bool) -> int:
    return 1 << number if is_set else 0


def _pack_alike(a: int, b: int, c: int, d: int) -> int:
    """From the barriers at four corners, a bit for each pair that one barrier touches."""
    alike = 0
    if a:
        alike |= _bit(0, a == b) | _bit(1, a == c) | _bit(2, a == d)
    if b:
        alike |= _bit(3, b == c) | _bit(4, b == d)
    if c:
        alike |= _bit(5, c == d)
    return alike


def _pack_together(alike: int) -> int:
    """Four bits a side for the sides that it is joined to, and above them the count of groups."""
    pairs = enumerate(combinations(range(4), 2))
    rings = [pair for number, pair in pairs if alike & _bit(number, True)]
    masks = [
        sum([1 << b for b in range(4) if all((p < a <= q) == (p < b <= q) for p, q in rings)])
        for a in range(4)
    ]
    return sum([mask << 4 * side for side, mask in enumerate(masks)]) | len(set(masks)) << 16


def _sides_joined_to(together: int, side: int) -> int:
    return together >> 4 * side & 15


def _groups_of(together: int) -> int:
    return together >> 16


_TOGETHER = array("i", map(_pack_together, range(64)))


class Barriers:
    """`group` is 0 on free squares, and at least `floor.size` in a barrier that has a wall."""

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.group = floor.budget.ints(floor.size + floor.islands)
        self._whole = floor.budget.ints(floor.size + floor.islands)
        self.group[0] = floor.size
        self._boxes = floor.budget.ints(floor.box_count)
        # Each pair of a box and a box or island that touch, as two numbers.
        self._contacts, self._contacts_end = floor.budget.ints(16 * floor.box_count), 0
        self._count = self._lifted = self._lifted_group = 0
        self._is_split = False
        # How many of the ways round islands of wall the boxes have closed.
        self.closed_loops = 0
        self.pieces = self.joins = 0
        self._join_up(0)

    def survey(self, position: Position) -> None:
        for i in range(self._count):
            self.group[self._boxes[i]] = 0
        self._count, end = position.count, 0
        for i in range(self._count):
            self._boxes[i] = box = position.boxes[i]
            last = 0
            for k in range(8 * box, 8 * box + 8):
                other = self.floor.ring[k]
                if other != last and self.group[other] != 0:
                    self._contacts[end], self._contacts[end + 1] = box, other
                    end, last = end + 2, other
            self.group[box] = box
        self._contacts_end = end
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
            if is_free and self._corner(box, side) != 0:
                runs += 1
        # With one run of obstacles round it, the box holds no barrier together.
        self._lifted, self._lifted_group, self._is_split = box, self.group[box], runs > 1
        if self._is_split:
            for i in range(len(self.group)):
                self._whole[i] = self.group[i]
            self._join_up(box)
        self.group[box] = 0

    def sides(self, square: int, side: int) -> int:
        """For a box put on `square`, a bit for each side that is joined to `side`.

        Sets `pieces` to the regions round that box, and `joins` to the loops that it closes.
        """
        a, b = self._corner(square, 0), self._corner(square, 1)
        c, d = self._corner(square, 2), self._corner(square, 3)
        together = _TOGETHER[_pack_alike(a, b, c, d)]
        pieces = _groups_of(together)
        for each in range(4):
            pieces -= 1 if self.group[self.floor.ring[8 * square + 2 * each]] else 0
        size = self.floor.size
        walls = 1 if a >= size else 0
        walls += 1 if b != a and b >= size else 0
        walls += 1 if c != a and c != b and c >= size else 0
        walls += 1 if d != a and d != b and d != c and d >= size else 0
        self.pieces, self.joins = pieces, max(walls - 1, 0)
        return _sides_joined_to(together, side)

    def _corner(self, square: int, corner: int) -> int:
        """The barrier that touches `square` between the side `corner` and the next."""
        first = self.group[self.floor.ring[8 * square + 2 * corner]]
        between = self.group[self.floor.ring[8 * square + 2 * corner + 1]]
        # All three touch each other, so those that are not 0 are equal.
        return first | between | self.group[self.floor.ring[8 * square + (2 * corner + 2) % 8]]

    def _join_up(self, without: int) -> None:
        """Union-find, with the greatest member as the root, so that a wall is if there is one."""
        size = self.floor.size
        for island in range(size, size + self.floor.islands):
            self.group[island] = island
        for i in range(self._count):
            self.group[self._boxes[i]] = self._boxes[i]
        self.closed_loops = 0
        for i in range(0, self._contacts_end, 2):
            box, other = self._contacts[i], self._contacts[i + 1]
            if box != without and other != without:
                box, other = self._root(box), self._root(other)
                if box != other and min(box, other) >= size:
                    self.closed_loops += 1
                self.group[min(box, other)] = max(box, other)
        for island in range(size, size + self.floor.islands):
            self.group[island] = self._root(island)
        for i in range(self._count):
            self.group[self._boxes[i]] = self._root(self._boxes[i])

    def _root(self, member: int) -> int:
        while self.group[member] != member:
            self.group[member] = self.group[self.group[member]]
            member = self.group[member]
        return member
