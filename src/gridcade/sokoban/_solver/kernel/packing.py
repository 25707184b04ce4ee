"""How promising the order is in which the targets are being filled."""

import cython

from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.straight_trips import StraightTrips
from gridcade.sokoban._solver.kernel.table import Table
from gridcade.sokoban._solver.kernel.waste import Waste

# Visits before a set of full targets, or a count of them, starts to lose its promise.
_SET_VISITS, _COUNT_VISITS = 4, 16


def _doublings(number: int) -> int:
    count = 0
    while number >> count:
        count += 1
    return count


class Packing:
    """Only a guess, to choose among positions with the same bound."""

    @cython.annotation_typing(True)
    def __init__(self, waste: Waste) -> None:
        self.course, self.floor = waste.course, waste.floor
        self._trips, self._filled = StraightTrips(waste), Position(self.floor)
        # For each set of full targets, 1 + the empty ones that they are in the way of.
        self._blocked = Table(self.floor.budget)
        self._set_visits = Table(self.floor.budget)
        self._count_visits = self.floor.budget.ints(self.floor.box_count + 1)
        self._key = self._packed = 0

    def rank(self, position: Position) -> int:
        """Least for the most targets full and the fewest blocked.

        It rises with visits, since a packing that looks right and leads nowhere is likely wrong.
        """
        self._key, self._packed = self.floor.keys[0], 0
        for i in range(position.count):
            if self.course.is_target[position.boxes[i]]:
                self._key ^= self.floor.keys[position.boxes[i]]
                self._packed += 1
        if not self._blocked.get(self._key):
            self._unpack(position)
            self._blocked.put(self._key, 1 + self._filled.count - self._packed)
        rank = self.floor.box_count - self._packed + 2 * (self._blocked.get(self._key) - 1)
        rank += _doublings(self._set_visits.get(self._key) // _SET_VISITS)
        return rank + 2 * _doublings(self._count_visits[self._packed] // _COUNT_VISITS)

    def visit(self) -> int:
        """Counts a visit to the position that was last ranked."""
        self._count_visits[self._packed] += 1
        return self._set_visits.put(self._key, self._set_visits.get(self._key) + 1)

    def _unpack(self, position: Position) -> int:
        """Fills every target, and takes away each new box that could come in last with no waste."""
        self._filled.set_up(self.course.targets, 0)
        before = 0
        while self._packed < self._filled.count != before:
            before = self._filled.count
            self._trips.barriers.survey(self._filled)
            self._trips.clear()
            for i in range(self.floor.box_count):
                box = self.course.origins[i]
                for side in range(4):
                    stand = self.floor.step[4 * box + side]
                    if not self._filled.box_at[box] and not self._filled.box_at[stand]:
                        self._trips.push(self._filled, box, side, 1)
            while self._trips.reach_target(self._filled):
                pass
            for i in range(before - 1, -1, -1):
                box = self._filled.boxes[i]
                if self._trips.has_bumped(box) and not position.box_at[box]:
                    self._filled.remove(box)
            self.floor.budget.spend(5 * self._trips.count + 10 * self.floor.box_count)
        return 0
