"""The easier problem that a packing plan comes from: get every box off the board, in reverse."""

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.guide import Guide
from gridcade.sokoban._solver.kernel.position import Position


class Clearing(Guide):
    """A box leaves the board when it gets to a sink, so it is never in the way again.

    `major` counts the boxes that have yet to leave, and `minor` those still on their origins.
    """

    @cython.annotation_typing(True)
    def __init__(
        self, course: Course, opposite: Course, sinks: dict[int, int], clears_all: bool
    ) -> None:
        """`sinks` says how many boxes may leave on each square."""
        self.course, self.is_relaxed = course, True
        self.floor = floor = course.floor
        self._depth = opposite.nearest
        self._must_leave, self._must_empty = (
            floor.budget.ints(floor.size),
            floor.budget.ints(floor.size),
        )
        for square in range(floor.size):
            is_origin = opposite.is_target[square] != 0
            if clears_all or not is_origin or not course.is_target[square]:
                self._must_leave[square] = 1
                self._must_empty[square] = 1 if is_origin else 0
        self.sinks, self._capacity = floor.budget.ints(floor.size), floor.budget.ints(floor.size)
        for square, capacity in sinks.items():
            self._capacity[square] = capacity

    def look(self, position: Position) -> int:
        for square in range(self.floor.size):
            self.sinks[square] = self._capacity[square]
        for i in range(position.count, position.total):
            self.sinks[position.boxes[i] - self.floor.size] -= 1
        self._left = self._unmoved = 0
        for i in range(position.count):
            self._left += self._must_leave[position.boxes[i]]
            self._unmoved += self._must_empty[position.boxes[i]]
        self.major, self.minor = self._left, self._unmoved
        return 0

    def lift(self, box: int) -> None:
        self._lifted = box

    def put(self, square: int, player: int, pushes: int) -> None:
        self.major = self._left - self._must_leave[self._lifted]
        self.minor = self._unmoved - self._must_empty[self._lifted]
        self.tie = pushes
        if square < self.floor.size:
            self.major += self._must_leave[square]
            self.minor += self._must_empty[square]
            self.tie = 200 - min(self._depth[square] - self._depth[self._lifted], 200)
