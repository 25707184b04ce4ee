"""Which position of a solution another one is most like, and how many boxes it has out of place."""

from __future__ import annotations

from array import array

import cython

from gridcade.sokoban._solver.kernel.position import Position

# How many milestones are in view at once.
_AHEAD = 128
_MOST_UNLIKENESS = 0x7FFF


class Milestones:
    """Milestone n is the solution's position after n pushes. Those in view are kept in a ring.

    An unlikeness is `_AHEAD` for each stray box, plus a little that is least for the latest
    milestone. It is summed for all milestones at once, which a C compiler does many at a time.
    """

    @cython.annotation_typing(True)
    def __init__(self, position: Position, starts: array[int], ends: array[int]) -> None:
        """The solution goes from this position, and takes a box from each start to its end."""
        self.floor = floor = position.floor
        self.first = self.nearest = self.strays = 0
        self.in_view = _AHEAD
        self._latest = Position(floor)
        # `_has_box[square * _AHEAD + slot]` is `_AHEAD` where that milestone has a box, or else 0.
        self._has_box = floor.budget.shorts(floor.size * _AHEAD)
        self._unlikeness, self._lateness = floor.budget.shorts(_AHEAD), floor.budget.shorts(_AHEAD)
        self._boxes = floor.budget.ints(floor.box_count * _AHEAD)
        self._starts, self._ends, self._last = starts, ends, len(starts)
        self._latest.set_up(position.boxes, position.player)
        for number in range(_AHEAD):
            self._bring_into_view(number)
        self._set_first(0)

    def pass_one(self) -> int:
        self._bring_into_view(self.first + _AHEAD)
        return self._set_first(self.first + 1)

    def compare(self, position: Position) -> None:
        for slot in range(_AHEAD):
            self._unlikeness[slot] = self._lateness[slot]
        for i in range(position.count):
            row = position.boxes[i] * _AHEAD
            for slot in range(_AHEAD):
                self._unlikeness[slot] += _AHEAD - self._has_box[row + slot]

    def find_nearest(self, start: int, end: int) -> None:
        """Sets `nearest` and `strays` for the position compared, once that box has moved."""
        left, taken = start * _AHEAD, end * _AHEAD
        least = _MOST_UNLIKENESS
        for slot in range(_AHEAD):
            unlikeness = self._unlikeness[slot] + self._has_box[left + slot]
            unlikeness -= self._has_box[taken + slot]
            least = min(least, unlikeness)
        # Hundreds of strays overflow. That spoils only the choice of milestone.
        least = max(least, 0)
        self.strays = least // _AHEAD
        self.nearest = min(self.first + _AHEAD - 1 - least % _AHEAD, self._last)

    def _bring_into_view(self, number: int) -> int:
        """Past the end, the last milestone is repeated."""
        if 0 < number <= self._last:
            self._latest.move(self._starts[number - 1], self._ends[number - 1])
        slot, count = number % _AHEAD, self.floor.box_count
        for i in range(count):
            self._has_box[self._boxes[slot * count + i] * _AHEAD + slot] = 0
        for i in range(count):
            self._boxes[slot * count + i] = self._latest.boxes[i]
            self._has_box[self._latest.boxes[i] * _AHEAD + slot] = _AHEAD
        return self.floor.budget.spend(count)

    def _set_first(self, first: int) -> int:
        self.first = first
        for ahead in range(_AHEAD):
            self._lateness[(first + ahead) % _AHEAD] = _AHEAD - 1 - ahead
        return self.floor.budget.spend(_AHEAD // 2)
