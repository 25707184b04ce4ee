"""Boxes that stand in the way of others."""

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.position import Position

# The table is square, so larger levels go without.
_MOST_SQUARES = 1200


class Hotspots:
    """A box blocks another if, were it a wall, the other could get to no target."""

    @cython.annotation_typing(True)
    def __init__(self, course: Course) -> None:
        self.floor = floor = course.floor
        self._size = size = floor.size if floor.size <= _MOST_SQUARES else 0
        self._blocks, self._load = floor.budget.shorts(size * size), floor.budget.ints(floor.size)
        self.count = self._box_count = 0
        self._boxes, self._is_counted = (
            floor.budget.ints(floor.box_count),
            floor.budget.ints(floor.size),
        )
        self._reached_despite = floor.budget.ints(floor.size)
        position = Position(floor)
        with cython.nogil:
            for blocker in range(1, size):
                if course.nearest[blocker] < course.far and not course.is_target[blocker]:
                    self._trace(course, position, blocker)

    def _trace(self, course: Course, position: Position, blocker: int) -> int:
        position.clear()
        position.add(blocker)
        course.back.barriers.survey(position)
        course.back.clear()
        for i in range(self.floor.box_count):
            course.back.start_on_any_side(course.targets[i])
        course.back.spread()
        for i in range(course.back.count):
            self._reached_despite[course.back.square[i]] = blocker
        for square in range(1, self._size):
            if (
                square != blocker
                and self._reached_despite[square] != blocker
                and course.nearest[square] < course.far
            ):
                self._blocks[blocker * self._size + square] += 1
                self._blocks[square * self._size + blocker] += 1
        return 0

    def look(self, position: Position) -> None:
        """Sets `count` to the pairs in which one box blocks the other."""
        # Few boxes differ from the last position, so only those are counted afresh.
        for i in range(self._box_count):
            if not position.box_at[self._boxes[i]]:
                self._count_in(self._boxes[i], -1)
        self._box_count = position.count
        for i in range(position.count):
            self._boxes[i] = position.boxes[i]
            if not self._is_counted[self._boxes[i]]:
                self._count_in(self._boxes[i], 1)
        self.count = 0
        for i in range(position.count):
            self.count += self._load[position.boxes[i]]
        self.count //= 2

    def _count_in(self, box: int, change: int) -> None:
        size = self._size
        self._is_counted[box] += change
        for square in range(size):
            self._load[square] += change * self._blocks[box * size + square]

    def after(self, start: int, end: int) -> int:
        if end >= self._size:
            return self.count - self._load[start]
        return (
            self.count
            - self._load[start]
            + self._load[end]
            - self._blocks[start * self._size + end]
        )
