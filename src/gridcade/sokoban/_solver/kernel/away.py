"""A guide for a dive: get every box well away from where the boxes began, wherever that leads."""

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.guide import Guide
from gridcade.sokoban._solver.kernel.position import Position

_PUSHES_A_CELL = 4
_FAR_FROM_HOME = 20  # Pushes.


class Away(Guide):
    """`major` counts the boxes on origins, and `minor` the pushes by which all are too near one."""

    @cython.annotation_typing(True)
    def __init__(self, course: Course, opposite: Course, depth: int, heads_home: bool) -> None:
        """A box gains nothing past `depth` pushes, unless it `heads_home` and so nears a target."""
        floor = course.floor
        self.is_relaxed, self.sinks = False, floor.budget.ints(floor.size)
        self._is_origin, self._lack = opposite.is_target, floor.budget.ints(floor.size)
        for square in range(floor.size):
            self._lack[square] = max(0, depth - opposite.nearest[square])
            if heads_home:
                self._lack[square] += min(course.nearest[square], _FAR_FROM_HOME) // 2

    def look(self, position: Position) -> int:
        self._total = self._unmoved = 0
        for i in range(position.count):
            self._total += self._lack[position.boxes[i]]
            self._unmoved += self._is_origin[position.boxes[i]]
        self.major, self.minor = self._unmoved, self._total // _PUSHES_A_CELL
        return 0

    def lift(self, box: int) -> None:
        self._lifted = box

    def put(self, square: int, player: int, pushes: int) -> None:
        total = self._total - self._lack[self._lifted] + self._lack[square]
        self.major = self._unmoved - self._is_origin[self._lifted] + self._is_origin[square]
        self.minor, self.tie = total // _PUSHES_A_CELL, 200 - pushes
