"""Where a box can be pushed with no waste, while the others stay."""

import cython

from gridcade.sokoban._solver.kernel.barriers import Barriers
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.waste import Waste


def _has_side(sides: int, side: int) -> bool:
    return sides >> side & 1 != 0


class StraightTrips:
    """Each of `count` stops has a `square`, the player's `side` of it, and the `pushes` to it."""

    @cython.annotation_typing(True)
    def __init__(self, waste: Waste) -> None:
        self.waste, self.course, self.floor = waste, waste.course, waste.floor
        budget, ways = self.floor.budget, 4 * self.floor.size
        self.barriers = Barriers(self.floor)
        self.count = self.stop = self._top = 0
        self._stamp = 0
        self.square, self.side = budget.ints(ways), budget.ints(ways)
        self.pushes, self._stack = budget.ints(ways), budget.ints(ways)
        self._tried, self._bumped = budget.longs(ways), budget.longs(self.floor.size)

    def clear(self) -> None:
        self.count = self._top = 0
        self._stamp += 1

    def start(self, position: Position, box: int) -> bool:
        """Makes the first pushes of a box in a flooded position. False if there is none."""
        self.clear()
        for side in range(4):
            if position.seen[self.floor.step[4 * box + side]] == position.stamp:
                self.push(position, box, side, 1)
        return self.count > 0

    def push(self, position: Position, box: int, side: int, pushes: int) -> None:
        way = 4 * box + side
        if self.waste.of_push[way] or self._tried[way] == self._stamp:
            return
        self._tried[way] = self._stamp
        end = self.course.end[way]
        if position.box_at[end]:
            self._bumped[end] = self._stamp
            return
        self.square[self.count], self.side[self.count] = end, side
        self.pushes[self.count], self._stack[self._top] = pushes, self.count
        self.count += 1
        self._top += 1

    def reach_target(self, position: Position) -> bool:
        """Goes on to the next stop that is a target, and leaves it in `stop`.

        `barriers` must have surveyed the position, and lifted the box.
        """
        while self._top:
            self._top -= 1
            self.stop = stop = self._stack[self._top]
            box = self.square[stop]
            sides = self.barriers.sides(box, self.side[stop])
            for side in range(4):
                if (
                    _has_side(sides, side)
                    and not self.barriers.group[self.floor.step[4 * box + side]]
                ):
                    self.push(position, box, side, self.pushes[stop] + 1)
            if self.course.is_target[box]:
                return True
        return False

    def has_bumped(self, box: int) -> bool:
        """Whether a trip would have gone on to this square, but for the box on it."""
        return self._bumped[box] == self._stamp
