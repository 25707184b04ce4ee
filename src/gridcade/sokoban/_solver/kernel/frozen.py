"""The boxes that can never move again."""

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.position import Position

_SHUT, _OPEN, _SOLID = 0, 1, 2


class Frozen:
    """Takes away each box that the player could move, and lets the player into the space.

    That is kinder than any real move, so the boxes that are left are as good as walls.
    """

    @cython.annotation_typing(True)
    def __init__(self, course: Course) -> None:
        self.course = course
        self.floor = floor = course.floor
        self.count = 0
        self.boxes = floor.budget.ints(floor.box_count)
        self._state, self._stack = floor.budget.ints(floor.size), floor.budget.ints(floor.size + 1)

    def is_dead(self, position: Position) -> bool:
        """Finds the frozen boxes of a flooded position, and whether one is off target."""
        stamp = position.stamp
        for square in range(self.floor.size):
            seen = position.seen[square]
            self._state[square] = _SOLID if seen > stamp else _OPEN if seen == stamp else _SHUT
        for i in range(position.count):
            self.boxes[i] = position.boxes[i]
        before, count = 0, position.count
        while count != before:
            before, count = count, 0
            for i in range(before):
                box = self.boxes[i]
                if self._can_move(box):
                    self._open(box)
                else:
                    self.boxes[count] = box
                    count += 1
        self.count = count
        for i in range(count):
            if not self.course.is_target[self.boxes[i]]:
                return True
        # Pulling must also end where the player starts.
        return self.course.pulls and self._state[self.floor.player] != _OPEN

    def is_shut(self, square: int) -> bool:
        """Whether a square is free, and walled off by frozen boxes."""
        return self._state[square] == _SHUT

    def _can_move(self, box: int) -> bool:
        for way in range(4 * box, 4 * box + 4):
            is_reached = self._state[self.floor.step[way]] == _OPEN
            if is_reached and self._state[self.course.needed[way]] != _SOLID:
                return True
        return False

    def _open(self, square: int) -> None:
        self._state[square], self._stack[0], top = _OPEN, square, 1
        while top:
            top -= 1
            here = self._stack[top]
            for side in range(4):
                near = self.floor.step[4 * here + side]
                if self._state[near] == _SHUT:
                    self._state[near], self._stack[top] = _OPEN, near
                    top += 1
