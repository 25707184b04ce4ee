"""A direction to solve in: pushing from the start, or pulling from the solved position."""

from array import array

import cython

from gridcade.sokoban._solver.kernel.floor import Floor
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.routes import Routes


class Course:
    """Boxes go from `origins` to `targets`, and the rest of the kernel need not care which way.

    With the player on one side of a box, `end[4 * box + side]` is where the box goes, and
    `needed` is the square that must be free. Both are 0 if that is a wall or a dead square.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor, pulls: bool, hub: list[int] | None = None) -> None:
        """With a `hub`, the targets are those squares, which are only part of the way."""
        self.floor, self.pulls = floor, pulls
        self.origins = floor.goals if pulls else floor.boxes
        self.targets = floor.boxes if pulls else floor.goals
        if hub:
            self.targets = array("i", hub)
        self.back = Routes(floor, not pulls)
        self.far = 1 << 28
        budget = floor.budget
        self.is_target, self.nearest = budget.ints(floor.size), budget.ints(floor.size)
        # Pushes for a lone box, as `distance[square * box_count + target]`, or else `far`.
        self.distance = budget.ints(floor.size * floor.box_count)
        self.end, self.needed = budget.ints(4 * floor.size), budget.ints(4 * floor.size)
        with cython.nogil:
            self._measure()
        for square in range(1, floor.size):
            for side in range(4):
                stand = floor.step[4 * square + side]
                end = stand if pulls else floor.across[4 * square + side]
                needed = floor.step[4 * end + side] if pulls else end
                if stand and needed and self.nearest[end] < self.far:
                    self.end[4 * square + side], self.needed[4 * square + side] = end, needed

    def can_move(self, position: Position, box: int, side: int) -> bool:
        """Whether, in a flooded position, the player can move that box from that side."""
        way = 4 * box + side
        if position.seen[self.floor.step[way]] != position.stamp:
            return False
        return position.seen[self.needed[way]] <= position.stamp

    def is_home(self, position: Position) -> bool:
        """Whether the player could end here. Pulling has to end where the level starts."""
        return not self.pulls or position.seen[self.floor.player] == position.stamp

    def _measure(self) -> int:
        count = self.floor.box_count
        for square in range(self.floor.size):
            self.nearest[square] = self.far
            for target in range(count):
                self.distance[square * count + target] = self.far
            self.floor.budget.spend(count // 4)
        for target in range(count):
            self.is_target[self.targets[target]] = 1
            self.back.clear()
            self.back.start_on_any_side(self.targets[target])
            self.back.spread()
            for i in range(self.back.count - 1, -1, -1):
                square, pushes = self.back.square[i], self.back.pushes[i]
                self.distance[square * count + target] = pushes
                self.nearest[square] = min(self.nearest[square], pushes)
        return 0
