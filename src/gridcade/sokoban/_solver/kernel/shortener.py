"""Shortens a solution by finding the best way for a few boxes while the others keep to theirs."""

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.queues import Queues
from gridcade.sokoban._solver.kernel.tree import Tree


class Shortener:
    """The other boxes' pushes are a script of straight lines, to be made in order.

    A* then looks for the cheapest way to fit the free boxes' pushes between those lines. The old
    solution is one such way, so the result is never worse. A node's mark counts the lines made.
    """

    @cython.annotation_typing(True)
    def __init__(self, course: Course, by_moves: bool) -> None:
        self.course = course
        self.floor = floor = course.floor
        self._by_moves = by_moves
        self._tree, self._position = Tree(floor), Position(floor)
        self._queues = Queues(floor.budget)
        self._free, self._ends = (
            floor.budget.ints(floor.box_count),
            floor.budget.ints(floor.box_count),
        )
        self._is_free = floor.budget.ints(floor.box_count)
        self._goal_number = floor.budget.ints(floor.size)
        for i in range(floor.box_count):
            self._goal_number[floor.goals[i]] = i

    def take(self, pushes: list[int]) -> int:
        """Starts from this solution. Boxes are known by their place in `floor.boxes`."""
        budget, count = self.floor.budget, len(pushes)
        self._ways, self._owners = budget.ints(count), budget.ints(count)
        self._script = budget.ints(2 * count)
        self._position.set_up(self.floor.boxes, self.floor.player)
        for i in range(count):
            self._ways[i] = pushes[i]
            way = self._ways[i]
            self._owners[i] = self._position.slot[way >> 2] - 1
            self._position.move(way >> 2, self.floor.step[way ^ 2])
        for box in range(self.floor.box_count):
            self._ends[box] = self._goal_number[self._position.boxes[box]]
        return budget.spend(3 * count + 100)

    def owners(self) -> list[int]:
        """The box of each push."""
        return [self._owners[i] for i in range(len(self._owners))]

    def excess(self) -> list[int]:
        """For each box, the pushes beyond those that it would need on its own."""
        count = self.floor.box_count
        excess = [
            -self.course.distance[self.floor.boxes[b] * count + self._ends[b]] for b in range(count)
        ]
        for i in range(len(self._owners)):
            excess[self._owners[i]] += 1
        return excess

    def improve(self, boxes: list[int], work: int) -> list[int] | None:
        """The best solution with these boxes free, or None if it takes more than that much work."""
        self._free_count = len(boxes)
        for box in range(self.floor.box_count):
            self._is_free[box] = 0
        for i in range(self._free_count):
            self._free[i] = boxes[i]
            self._is_free[self._free[i]] = 1
        self._write_script()
        self._tree.clear()
        self._queues.clear()
        self._queue = self._goal = 0
        self._position.set_up(self.floor.boxes, self.floor.player)
        self.floor.budget.allow(work)
        with cython.nogil:
            root = self._tree.add(self._position, 0, False)
            self._expand(root, 0, 0)
            while self._queue and not self._goal and self.floor.budget.has_work():
                self._step()
        if not self._goal:
            return None
        pushes = []
        for _, start, end, side in reversed(self._tree.trail(self._tree.moves[self._goal])):
            square = start
            while square != end:
                pushes.append(4 * square + side)
                square = self.floor.step[4 * square + (side ^ 2)]
        return pushes

    def _write_script(self) -> int:
        """Each line is its first push and its length."""
        self._lines = self._most_pushes = 0
        for i in range(len(self._ways)):
            way = self._ways[i]
            if self._is_free[self._owners[i]]:
                self._most_pushes += 1
            elif i > 0 and way == 4 * self.floor.step[self._ways[i - 1] ^ 2] + (
                self._ways[i - 1] & 3
            ):
                self._script[2 * self._lines - 1] += 1
            else:
                self._script[2 * self._lines], self._script[2 * self._lines + 1] = way, 1
                self._lines += 1
        # A detour for a box can save steps.
        self._most_pushes += 4 if self._by_moves else 0
        return self.floor.budget.spend(len(self._ways) + 200)

    def _step(self) -> int:
        self._queue = self._queues.pop(self._queue)
        move, priority = self._queues.item, self._queues.priority
        self._tree.play(move, self._position)
        made = self._tree.marks[move >> 34] + 1
        made -= self._is_free[self._position.slot[move >> 2 & 0xFFFF] - 1]
        key = self._position.exact_key() ^ self.floor.keys[self.floor.size + made % self.floor.size]
        key ^= made // self.floor.size << 1
        self.floor.budget.spend(2 * self.floor.box_count + 20)
        if self._tree.table.get(key):
            return 0
        node = self._tree.add(self._position, move, False)
        self._tree.table.put(key, node)
        self._tree.marks[node] = made
        left = self._left(0, 0)
        if made == self._lines and left == 0:
            self._goal = node
            return 0
        first, second = (priority >> 30) - left, priority & 0x3FFFFFFF
        if self._by_moves:
            return self._expand(node, second, first - second)
        return self._expand(node, first, second)

    def _expand(self, node: int, pushes: int, steps: int) -> int:
        """`pushes` are those of the free boxes so far, and `steps` the moves that push nothing."""
        self._position.flood()
        self._position.measure_walks()
        self.floor.budget.spend(2 * self._position.reach + 20)
        made, stamp = self._tree.marks[node], self._position.stamp
        if made < self._lines:
            way = self._script[2 * made]
            stand, end = self.floor.step[way], way >> 2
            for _ in range(self._script[2 * made + 1]):
                end = self.floor.step[4 * end + (way & 3 ^ 2)]
                end = 0 if self._position.slot[end] else end
            if end != 0 and self._position.seen[stand] == stamp:
                move = self._tree.move(node, way >> 2, end, way & 3)
                self._offer(move, pushes, steps + self._position.walk[stand])
        for i in range(self._free_count):
            box = self._position.boxes[self._free[i]]
            for way in range(4 * box, 4 * box + 4):
                stand, end = self.floor.step[way], self.course.end[way]
                if self._position.seen[stand] == stamp and self._position.seen[end] <= stamp:
                    move = self._tree.move(node, box, end, way & 3)
                    self._offer(move, pushes + 1, steps + self._position.walk[stand])
        return 0

    def _offer(self, move: int, pushes: int, steps: int) -> int:
        left = self._left(move >> 18 & 0xFFFF, move >> 2 & 0xFFFF)
        if pushes + left <= self._most_pushes:
            by_moves, by_pushes = pushes + left + steps << 30 | pushes, pushes + left << 30 | steps
            self._queue = self._queues.push(
                self._queue, by_moves if self._by_moves else by_pushes, move
            )
        return 0

    def _left(self, start: int, end: int) -> int:
        """A bound on the free boxes' pushes still to come, were the box on `start` at `end`."""
        left = 0
        for i in range(self._free_count):
            box = self._position.boxes[self._free[i]]
            first = (end if box == start else box) * self.floor.box_count
            least = self.course.distance[first + self._ends[self._free[0]]]
            for other in range(1, self._free_count):
                least = min(least, self.course.distance[first + self._ends[self._free[other]]])
            left += min(least, 0xFFFFFF)
        return left
