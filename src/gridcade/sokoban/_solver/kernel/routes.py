"""Every square that one box can be moved to while the others stay, by the fewest pushes."""

import cython

from gridcade.sokoban._solver.kernel.barriers import Barriers
from gridcade.sokoban._solver.kernel.floor import Floor
from gridcade.sokoban._solver.kernel.position import Position

_ALL_SIDES = 0b1111


def _with_side(sides: int, side: int) -> int:
    """A set of sides has one bit for each."""
    return sides | 1 << side


def _has_side(sides: int, side: int) -> bool:
    return sides >> side & 1 != 0


class Routes:
    """A breadth-first search over the box's square and the side that the player is on.

    Route `i` ends on `square[i]`, with the player on `side[i]` of the box. The first routes are
    the starts, with no pushes.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor, pulls: bool) -> None:
        self.floor, self.pulls = floor, pulls
        self.barriers = Barriers(floor)
        self.count = 0
        budget, most = floor.budget, 4 * floor.size
        self.allowed = budget.ints(floor.size)
        for square in range(1, floor.size):
            self.allowed[square] = 1
        self.square, self.side = budget.ints(most), budget.ints(most)
        self.pushes, self.previous = budget.ints(most), budget.ints(most)
        self.pieces, self.joins = budget.ints(most), budget.ints(most)
        self._sides, self._done = budget.ints(most), budget.ints(floor.size)

    def from_position(self, position: Position, box: int) -> int:
        """The position must have been flooded, and surveyed by `barriers`."""
        sides = 0
        for side in range(4):
            if position.seen[self.floor.step[4 * box + side]] == position.stamp:
                sides = _with_side(sides, side)
        self.barriers.lift(box)
        self.clear()
        self.start(box, sides)
        return self.spread()

    def clear(self) -> None:
        for i in range(self.count):
            self._done[self.square[i]] = 0
        self.count = 0

    def start_on_any_side(self, square: int) -> None:
        self.start(square, _ALL_SIDES)

    def start(self, square: int, sides: int) -> None:
        """`sides` is the set of those that the player may be on."""
        i = self.count
        self.count += 1
        self.barriers.sides(square, 0)
        self.square[i], self.pushes[i] = square, 0
        self.pieces[i], self.joins[i] = self.barriers.pieces, self.barriers.joins
        self._sides[i] = self._done[square] = sides

    def spread(self) -> int:
        i = 0
        while i < self.count:
            here = self.square[i]
            for side in range(4):
                stand = self.floor.step[4 * here + side]
                if not _has_side(self._sides[i], side) or self.barriers.group[stand]:
                    continue
                end = stand if self.pulls else self.floor.across[4 * here + side]
                needed = self.floor.step[4 * end + side] if self.pulls else end
                if _has_side(self._done[end], side) or self.barriers.group[needed]:
                    continue
                if not self.allowed[end]:
                    continue
                new = self.count
                self.count += 1
                self._sides[new] = self.barriers.sides(end, side)
                self._done[end] |= self._sides[new]
                self.square[new], self.side[new] = end, side
                self.pushes[new], self.previous[new] = self.pushes[i] + 1, i
                self.pieces[new], self.joins[new] = self.barriers.pieces, self.barriers.joins
            i += 1
        return self.floor.budget.spend(5 * self.count + 30)
