"""A guide for levels with no order to their goals: the pushes that the matching needs."""

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.guide import Guide
from gridcade.sokoban._solver.kernel.matching import Matching
from gridcade.sokoban._solver.kernel.position import Position

# The pushes are counted in fours, or hardly two positions would share a cell.
_PUSHES_A_CELL = 4


class Distance(Guide):
    """`major` counts the boxes off target, and `minor` the pushes."""

    @cython.annotation_typing(True)
    def __init__(self, course: Course) -> None:
        self.course, self._matching = course, Matching(course)
        self.is_relaxed, self.sinks = False, course.floor.budget.ints(course.floor.size)

    def look(self, position: Position) -> int:
        self._matching.update(position)
        self._off_target = position.count
        for i in range(position.count):
            if self.course.is_target[position.boxes[i]]:
                self._off_target -= 1
        self.major, self.minor = (
            self._off_target,
            min(self._matching.cost // _PUSHES_A_CELL, 0xFFFF),
        )
        return 0

    def lift(self, box: int) -> None:
        self._lifted = box

    def put(self, square: int, player: int, pushes: int) -> None:
        cost = self._matching.after(self._lifted, square)
        self.minor, self.tie = min(cost // _PUSHES_A_CELL, 0xFFFF), cost % _PUSHES_A_CELL
        self.major = self._off_target
        if self.course.is_target[self._lifted]:
            self.major += 1
        if self.course.is_target[square]:
            self.major -= 1
