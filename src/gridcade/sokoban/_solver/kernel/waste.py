"""Splits the pushes left into a sum over the boxes, and the waste of each push on top of that."""

import cython

from gridcade.sokoban._solver.kernel.matching import Matching
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.sides import Sides


class Waste:
    """The prices of the start's matching give each place a height: its least distance less price.

    A push wastes nothing if it takes a box one lower. Any solution costs at least `base` plus the
    waste of its pushes, so the waste that separate groups of boxes cannot avoid may be added up.
    """

    @cython.annotation_typing(True)
    def __init__(self, sides: Sides) -> None:
        self.sides, self.course, self.floor = sides, sides.course, sides.floor
        self._height = self.floor.budget.longs(4 * self.floor.size)
        # For each push, or `course.far` if it is no use.
        self.of_push = self.floor.budget.ints(4 * self.floor.size)
        self._prices = 0
        self._measure_heights(self._first_matching())
        for box in range(1, self.floor.size):
            for side in range(4):
                self.of_push[4 * box + side] = self._of(box, side)

    def base(self, position: Position) -> int:
        total = self._prices
        for i in range(position.count):
            total += self._height[self.sides.place(position.boxes[i], position.player)]
        return total

    def _first_matching(self) -> Matching:
        """Prices that start as the colours of a chessboard make all waste even."""
        matching, position = Matching(self.course), Position(self.floor)
        position.player = self.floor.player
        position.flood()
        position.measure_walks()
        for target in range(self.floor.box_count):
            matching.price[target] = position.walk[self.course.targets[target]] % 2
        position.set_up(self.course.origins, self.floor.player)
        matching.use_sides(self.sides)
        matching.update(position)
        return matching

    def _measure_heights(self, matching: Matching) -> int:
        count = self.floor.box_count
        for target in range(count):
            self._prices += matching.price[target]
        for place in range(4 * self.floor.size):
            self._height[place] = self.course.far
            for target in range(count):
                pushes = self.sides.distance[place * count + target]
                if pushes < self.course.far:
                    self._height[place] = min(self._height[place], pushes - matching.price[target])
        return self.floor.budget.spend(self.floor.size * count)

    def _of(self, box: int, side: int) -> int:
        end = self.course.end[4 * box + side]
        after = self._height[self.sides.place_on(end, side)]
        if not end or after == self.course.far:
            return self.course.far
        return min(1 + after - self._height[self.sides.place_on(box, side)], self.course.far)
