"""Patterns of a few boxes with the waste that they force, and their best sum in a position."""

import cython

from gridcade.sokoban._solver.kernel.floor import Floor
from gridcade.sokoban._solver.kernel.position import Position

# A set of boxes is the bits of one number.
MOST_BOXES = 62
_MOST_FOUND, _MOST_TRIES = 256, 40
# The fields of a branch of the trie, and of a pattern. A pattern's region has a bit a square.
_SQUARE, _CHILD, _SIBLING, _PATTERN, _BRANCH_SIZE = 0, 1, 2, 3, 4
_WASTE, _NEXT, _REGION = 0, 1, 2
_BITS = 16
# Waste for each box is counted in sixtieths.
_SCALE = 60


def _only(index: int) -> int:
    """The set of just the box with that index in `Position.boxes`."""
    first = 1  # A variable has 64 bits in C, where a bare 1 has 32.
    return first << index


class Penalties:
    """A pattern holds wherever its boxes stand and the player is in its region.

    The patterns are in a trie, by their squares in rising order. The nth branch is for square n.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.count = self._found = self._best = self._tries = self._steps = 0
        self._used = _BRANCH_SIZE * floor.size
        self._fields = self._store = floor.budget.ints(2 * self._used)
        self._boxes, self._waste = floor.budget.longs(_MOST_FOUND), floor.budget.ints(_MOST_FOUND)
        self._worth = floor.budget.ints(_MOST_FOUND)

    def add(self, position: Position, waste: int) -> int:
        """All the boxes of a flooded position."""
        branch = 0
        for square in range(1, self.floor.size):
            if position.box_at[square]:
                branch = self._child(branch, square) if branch else _BRANCH_SIZE * square
        pattern = self._fields[branch + _PATTERN]
        while pattern and not self._has_square(pattern, position.player):
            pattern = self._fields[pattern + _NEXT]
        if not pattern:
            pattern = self._new(_REGION + self.floor.size // _BITS + 1)
            self._fields[pattern + _NEXT] = self._fields[branch + _PATTERN]
            self._fields[branch + _PATTERN] = pattern
            for i in range(position.reach):
                square = position.queue[i]
                self._fields[pattern + _REGION + square // _BITS] |= 1 << square % _BITS
        self._fields[pattern + _WASTE] = max(self._fields[pattern + _WASTE], waste)
        self.count += 1
        return 0

    def total(self, position: Position, allowed: int) -> int:
        """The waste of some patterns that share no box.

        It looks no further once that is more than `allowed`.
        """
        self._found = self._best = self._steps = 0
        for i in range(position.count):
            self._find(position, _BRANCH_SIZE * position.boxes[i], _only(i), 1, allowed)
            if self._best > allowed:
                break
        self._tries = _MOST_TRIES
        self._combine(0, 0, 0, allowed)
        self.floor.budget.spend(position.count + self._steps // 2)
        return self._best

    def _find(self, position: Position, branch: int, boxes: int, count: int, allowed: int) -> None:
        pattern = self._fields[branch + _PATTERN]
        while pattern:
            if self._has_square(pattern, position.player):
                self._note(boxes, count, self._fields[pattern + _WASTE])
                break
            pattern = self._fields[pattern + _NEXT]
        child = self._fields[branch + _CHILD]
        while child and self._best <= allowed:
            self._steps += 1
            number = position.box_at[self._fields[child + _SQUARE]]
            if number:
                self._find(position, child, boxes | _only(number - 1), count + 1, allowed)
            child = self._fields[child + _SIBLING]

    def _note(self, boxes: int, count: int, waste: int) -> None:
        """Keeps those found in order, with the most waste for each box first."""
        self._best = max(self._best, waste)
        if self._found == _MOST_FOUND:
            return
        i, worth = self._found, _SCALE * waste // count
        self._found += 1
        while i and self._worth[i - 1] < worth:
            self._boxes[i], self._waste[i] = self._boxes[i - 1], self._waste[i - 1]
            self._worth[i] = self._worth[i - 1]
            self._steps += 1
            i -= 1
        self._boxes[i], self._waste[i], self._worth[i] = boxes, waste, worth

    def _combine(self, first: int, boxes: int, waste: int, allowed: int) -> None:
        """Greedily at first, and then in other ways while there are tries left."""
        self._best = max(self._best, waste)
        self._tries -= 1
        self._steps += self._found - first
        for i in range(first, self._found):
            if not boxes & self._boxes[i]:
                if self._best > allowed or self._tries <= 0:
                    return
                self._combine(i + 1, boxes | self._boxes[i], waste + self._waste[i], allowed)

    def _has_square(self, pattern: int, square: int) -> bool:
        return self._fields[pattern + _REGION + square // _BITS] >> square % _BITS & 1 != 0

    def _child(self, branch: int, square: int) -> int:
        child = self._fields[branch + _CHILD]
        while child and self._fields[child + _SQUARE] != square:
            child = self._fields[child + _SIBLING]
        if not child:
            child = self._new(_BRANCH_SIZE)
            self._fields[child + _SQUARE] = square
            self._fields[child + _SIBLING] = self._fields[branch + _CHILD]
            self._fields[branch + _CHILD] = child
        return child

    def _new(self, size: int) -> int:
        if self._used + size > len(self._fields):
            with cython.gil:
                self._grow()
        self._used += size
        return self._used - size

    def _grow(self) -> None:
        self._fields = self.floor.budget.ints(1)
        self.floor.budget.extend(self._store, min(self._used, 1 << 20))
        self._fields = self._store
