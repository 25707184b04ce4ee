"""Distances for a lone box that know which side of it the player is on."""

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.position import Position

# The table of sides grows as the square of the floor.
MOST_SQUARES = 1000


class Sides:
    """A box in a doorway may have to be pushed away from its target before the player gets round.

    A place is `4 * box + side`, for the first side that the player could walk to with no other box
    about. Only moving that box can change its place.
    """

    @cython.annotation_typing(True)
    def __init__(self, course: Course) -> None:
        self.course = course
        self.floor = floor = course.floor
        self._places = floor.budget.shorts(floor.size * floor.size)
        # As `distance[place * box_count + target]`, or else `course.far`.
        self.distance = floor.budget.ints(4 * floor.size * floor.box_count)
        self._queue = floor.budget.ints(4 * floor.size)
        self._find_places(Position(floor))
        for target in range(floor.box_count):
            self._measure(target)

    def place(self, box: int, player: int) -> int:
        return self._places[box * self.floor.size + player]

    def place_on(self, box: int, side: int) -> int:
        return self.place(box, self.floor.step[4 * box + side])

    def _find_places(self, position: Position) -> int:
        for box in range(1, self.floor.size):
            position.clear()
            position.add(box)
            for way in range(4 * box, 4 * box + 4):
                position.player = self.floor.step[way]
                if position.player and not self.place(box, position.player):
                    position.flood()
                    for i in range(position.reach):
                        self._places[box * self.floor.size + position.queue[i]] = way
            self.floor.budget.spend(self.floor.size)
        return 0

    def _measure(self, target: int) -> int:
        """Breadth first, back from the target."""
        count, square = self.floor.box_count, self.course.targets[target]
        for place in range(4 * self.floor.size):
            self.distance[place * count + target] = self.course.far
        head = tail = 0
        for place in range(4 * square, 4 * square + 4):
            if not self.course.pulls or place == self.place(square, self.floor.player):
                self.distance[place * count + target], self._queue[tail] = 0, place
                tail += 1
        while head < tail:
            place = self._queue[head]
            head += 1
            end, pushes = place // 4, self.distance[place * count + target] + 1
            for side in range(4):
                way = 4 * end + side
                box = self.floor.across[way] if self.course.pulls else self.floor.step[way]
                if self.course.end[4 * box + side] == end and self.place_on(end, side) == place:
                    before = self.place_on(box, side)
                    if self.distance[before * count + target] > pushes:
                        self.distance[before * count + target], self._queue[tail] = pushes, before
                        tail += 1
        return self.floor.budget.spend(self.floor.size + 4 * tail)
