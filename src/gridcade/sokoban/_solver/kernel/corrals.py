"""PI-corral pruning: where one fence of boxes has to be pushed in some time, do that first."""

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.position import Position


class Corrals:
    """A corral is floor that the player cannot reach, with the boxes round it.

    Suppose that it is not solved, that its boxes can only go inwards, and that the player can make
    every such push now. Then no push elsewhere can help, and making one of these first costs none.
    """

    @cython.annotation_typing(True)
    def __init__(self, course: Course) -> None:
        self.course = course
        self.floor = floor = course.floor
        self.count = self._size = 0
        self._stamp = 0
        # With some boxes left out, this is the one target that is known to be empty.
        self.hole = 0
        self.boxes = floor.budget.ints(floor.box_count)
        self._members, self._in = floor.budget.ints(floor.size), floor.budget.longs(floor.size)

    def narrow(self, position: Position) -> int:
        """Sets `boxes` to those worth moving in a flooded position, and returns how many."""
        self.count = position.count
        for i in range(position.count):
            self.boxes[i] = position.boxes[i]
        if self.course.pulls or position.reach + position.count == self.floor.size - 1:
            return self.count
        fewest, before = 4 * position.count, self._stamp
        for square in range(1, self.floor.size):
            if position.seen[square] >= position.stamp or self._in[square] > before:
                continue
            pushes = self._pushes_into(position, square)
            if 0 <= pushes < fewest:
                fewest, self.count = pushes, 0
                for i in range(self._size):
                    if position.box_at[self._members[i]]:
                        self.boxes[self.count] = self._members[i]
                        self.count += 1
        return self.count

    def _pushes_into(self, position: Position, square: int) -> int:
        """Grows a corral from a square until it is of that kind. -1 if it cannot be."""
        self._stamp += 1
        self._in[0], self._size = self._stamp, 0
        self._take(square)
        done = pushes = unsolved = leaks = 0
        while done < self._size:
            here = self._members[done]
            done += 1
            is_box = position.box_at[here] != 0
            if is_box:
                unsolved += 0 if self.course.is_target[here] else 1
            elif position.count == self.floor.box_count or here == self.hole:
                unsolved += 1 if self.course.is_target[here] else 0
            for way in range(4 * here, 4 * here + 4):
                stand, end = self.floor.step[way], self.course.end[way]
                if not is_box or (end and position.seen[stand] != position.stamp):
                    self._take(stand)
                elif end and position.seen[end] == position.stamp:
                    leaks += 1
                elif end:
                    self._take(end)
                    pushes += 0 if position.box_at[end] else 1
        return pushes if unsolved and not leaks else -1

    def _take(self, square: int) -> None:
        if self._in[square] != self._stamp:
            self._in[square], self._members[self._size] = self._stamp, square
            self._size += 1
