"""A lower bound on the pushes left: the cheapest way to give each box a target of its own."""

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.sides import Sides


class Matching:
    """The Hungarian method. Only the boxes that differ from the last position are assigned anew."""

    @cython.annotation_typing(True)
    def __init__(self, course: Course) -> None:
        self.course = course
        self._count = count = course.floor.box_count
        budget = course.floor.budget
        self.cost = 0
        self._distance, self._knows_sides = course.distance, False
        # Each row has a box, and a target that is -1 until it is assigned.
        self._box, self._target = budget.ints(count), budget.ints(count)
        self._row_at, self._row_of = budget.ints(course.floor.size), budget.ints(count)
        self._row_price, self.price = budget.longs(count), budget.longs(count)
        self._slack, self._before = budget.longs(count), budget.ints(count)
        # Where each row's distances are: at its box's square, or with `Sides` at its place.
        self._order, self._place = budget.ints(count), budget.ints(count)
        for i in range(count):
            self._target[i], self._row_of[i] = i, i

    def use_sides(self, sides: Sides) -> None:
        """For a better bound. Call it before the first `update`."""
        self._sides, self._distance, self._knows_sides = sides, sides.distance, True

    def update(self, position: Position) -> int:
        """Sets `cost`, to `course.far` or more if there is no such way."""
        new = 0
        for row in range(self._count):
            if not position.box_at[self._box[row]]:
                while self._box[self._row_at[position.boxes[new]]] == position.boxes[new]:
                    new += 1
                self._box[row] = position.boxes[new]
                self._row_at[self._box[row]] = row
            place = self._box[row]
            if self._knows_sides:
                place = self._sides.place(place, position.player)
            if place != self._place[row]:
                self._place[row] = place
                self._row_of[self._target[row]] = -1
                self._target[row] = -1
        for row in range(self._count):
            if self._target[row] < 0:
                self._assign(row)
        self.cost = 0
        for row in range(self._count):
            self.cost += self._distance[self._place[row] * self._count + self._target[row]]
        return 0

    def after(self, start: int, end: int) -> int:
        """A bound on the cost once one box has moved, from the prices alone.

        With `Sides`, `end` is a place.
        """
        first = end * self._count
        least = self._distance[first] - self.price[0]
        for target in range(1, self._count):
            least = min(least, self._distance[first + target] - self.price[target])
        return max(self.cost - self._row_price[self._row_at[start]] + least, 0)

    def _assign(self, row: int) -> int:
        """Dijkstra's search for the cheapest chain of swaps that ends on a free target."""
        count, first = self._count, self._place[row] * self._count
        for target in range(count):
            self._order[target], self._before[target] = target, row
            self._slack[target] = self._distance[first + target] - self.price[target]
        done = 0
        while True:
            best = done
            for i in range(done + 1, count):
                a, b = self._order[i], self._order[best]
                # A tie goes to a target that is free, which ends the search.
                if self._slack[a] < self._slack[b] or (
                    self._slack[a] == self._slack[b] and self._row_of[a] < 0
                ):
                    best = i
            target = self._order[best]
            self._order[best], self._order[done] = self._order[done], target
            done += 1
            owner = self._row_of[target]
            if owner < 0:
                break
            first, base = self._place[owner] * count, self._slack[target] - self._row_price[owner]
            for i in range(done, count):
                other = self._order[i]
                slack = base + self._distance[first + other] - self.price[other]
                if slack < self._slack[other]:
                    self._slack[other], self._before[other] = slack, owner
        self._row_price[row] = total = self._slack[target]
        for i in range(done - 1):
            other = self._order[i]
            self.price[other] -= total - self._slack[other]
            self._row_price[self._row_of[other]] += total - self._slack[other]
        while target >= 0:
            owner = self._row_of[target] = self._before[target]
            target, self._target[owner] = self._target[owner], target
        return self.course.floor.budget.spend(done * count // 2 + 5)
