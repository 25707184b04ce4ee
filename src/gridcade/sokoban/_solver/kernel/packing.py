"""Whether the targets are being filled in an order that lets the rest be filled with no waste."""

import cython

from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.straight_trips import StraightTrips
from gridcade.sokoban._solver.kernel.table import Table
from gridcade.sokoban._solver.kernel.waste import Waste


class Packing:
    """Only a guess, to choose among positions with the same bound."""

    @cython.annotation_typing(True)
    def __init__(self, waste: Waste) -> None:
        self.course, self.floor = waste.course, waste.floor
        self._trips, self._filled = StraightTrips(waste), Position(self.floor)
        self._known = Table(self.floor.budget)
        self.packed = 0

    def count_blocked(self, position: Position) -> int:
        """The empty targets that the full ones are in the way of. Those full are `packed`."""
        key, self.packed = self.floor.keys[0], 0
        for i in range(position.count):
            if self.course.is_target[position.boxes[i]]:
                key ^= self.floor.keys[position.boxes[i]]
                self.packed += 1
        if not self._known.get(key):
            self._unpack(position)
            self._known.put(key, 1 + self._filled.count - self.packed)
        return self._known.get(key) - 1

    def _unpack(self, position: Position) -> int:
        """Fills every target, and takes away each new box that could have been the last in."""
        self._filled.set_up(self.course.targets, 0)
        before = 0
        while self.packed < self._filled.count != before:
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
