"""Whether every target can still get a box of its own, with the frozen boxes as walls."""

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.frozen import Frozen
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.table import Table

# A set of targets is the bits of one number. Levels with more go without this check.
_MOST_BOXES = 62
_MOST_SETS = 1 << 21


class Coverage:
    """Keeps, for each set of frozen boxes met, the targets that a box on each square can serve."""

    @cython.annotation_typing(True)
    def __init__(self, course: Course) -> None:
        self.course = course
        self.floor = floor = course.floor
        self._known, self._walls = Table(floor.budget), Position(floor)
        self._serves = floor.budget.longs(8 * floor.size)
        self._owner = floor.budget.ints(floor.box_count)
        self._first = self._free = self._tried = 0

    def look(self, frozen: Frozen) -> int:
        """Take these boxes as the walls for `is_live` and `is_short`."""
        if self.floor.box_count > _MOST_BOXES:
            return 0
        key = self.floor.keys[0]
        for i in range(frozen.count):
            key ^= self.floor.keys[frozen.boxes[i]]
        self._first = (self._known.get(key) - 1) * self.floor.size
        if self._first < 0:
            if (self._known.count + 1) * self.floor.size > len(self._serves):
                self._known.clear()
                with cython.gil:
                    self._serves = self.floor.budget.longs(min(4 * len(self._serves), _MOST_SETS))
            self._first = self._known.count * self.floor.size
            self._known.put(key, self._known.count + 1)
            self._find_served(frozen)
        return 0

    def is_live(self, square: int) -> bool:
        if self.floor.box_count > _MOST_BOXES:
            return self.course.nearest[square] < self.course.far
        return self._serves[self._first + square] != 0

    def is_short(self, position: Position) -> bool:
        """Whether no matching gives each box a target."""
        if self.floor.box_count > _MOST_BOXES:
            return False
        self._free = _only(self.floor.box_count) - 1
        for i in range(position.count):
            self._tried = 0
            if not self._place(position.boxes[i]):
                return True
        return False

    def _place(self, box: int) -> bool:
        choices = self._serves[self._first + box]
        free = choices & self._free
        if free:
            free = _lowest(free)
            self._free ^= free
            self._owner[_target_of(free)] = box
            return True
        while choices & ~self._tried:
            bit = _lowest(choices & ~self._tried)
            self._tried |= bit
            if self._place(self._owner[_target_of(bit)]):
                self._owner[_target_of(bit)] = box
                return True
        return False

    def _find_served(self, frozen: Frozen) -> int:
        self._walls.clear()
        for i in range(frozen.count):
            self._walls.add(frozen.boxes[i])
        self.course.back.barriers.survey(self._walls)
        for square in range(self.floor.size):
            self._serves[self._first + square] = 0
        for target in range(self.floor.box_count):
            square = self.course.targets[target]
            self.course.back.clear()
            if self._walls.box_at[square]:
                self.course.back.start(square, 0)
            else:
                self.course.back.start_on_any_side(square)
            self.course.back.spread()
            for i in range(self.course.back.count):
                self._serves[self._first + self.course.back.square[i]] |= _only(target)
        return 0


def _only(target: int) -> int:
    """The set of just that target."""
    first = 1  # A variable has 64 bits in C, where a bare 1 has 32.
    return first << target


def _lowest(targets: int) -> int:
    """The set of just the first of these."""
    return targets & -targets


def _target_of(bit: int) -> int:
    """The target in a set of one."""
    number, half = 0, 32
    while half:
        number += half if bit >> number + half else 0
        half //= 2
    return number
