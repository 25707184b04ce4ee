"""Improves a solution by rerouting a few boxes while the others keep to their pushes."""

from __future__ import annotations

import cython

from gridcade.sokoban._solver.board.move_generation import Routes, SearchDirection
from gridcade.sokoban._solver.board.position import Floor, Position
from gridcade.sokoban._solver.containers import PriorityQueues
from gridcade.sokoban._solver.search.tree import Tree

if not cython.compiled:
    from gridcade.sokoban._solver.board.position import (
        box_of,
        box_of_push,
        end_of,
        node_of,
        pack_move,
        pack_push,
        side_of_push,
    )


def _pack_priority(first: int, second: int) -> int:
    """Packs two costs into one priority, in which the second only breaks ties."""
    return first << 30 | second


def _first_of(priority: int) -> int:
    return priority >> 30


def _second_of(priority: int) -> int:
    return priority & 0x3FFFFFFF


class Shortener:
    """Finds the best way for a few free boxes, while the others keep to their pushes.

    The other boxes' pushes are a script of straight lines, to be made in order. A* then looks for
    the cheapest way to fit the free boxes' pushes between those lines. The old solution is one such
    way, so the result is never worse. A node's mark counts the lines made.
    """

    @cython.annotation_typing(True)
    def __init__(self, direction: SearchDirection, by_moves: bool) -> None:
        self.direction = direction
        self.floor = floor = direction.floor
        self._by_moves = by_moves
        self._tree, self._position = Tree(floor), Position(floor)
        self._queues = PriorityQueues(floor.budget)
        budget = floor.budget
        self._free, self._is_free = budget.ints(floor.box_count), budget.ints(floor.box_count)
        self._ends, self._goal_number = budget.ints(floor.box_count), budget.ints(floor.size)
        for i in range(floor.box_count):
            self._goal_number[floor.goals[i]] = i

    def take(self, pushes: list[int]) -> None:
        """Starts from this solution. Boxes are known by their place in `floor.boxes`."""
        budget, count = self.floor.budget, len(pushes)
        self._ways, self._owners = budget.ints(count), budget.ints(count)
        self._script = budget.ints(2 * count)
        self._position.set_up(self.floor.boxes, self.floor.player)
        for i in range(count):
            self._ways[i] = pushes[i]
            start = box_of_push(self._ways[i])
            self._owners[i] = self._position.box_at[start] - 1
            self._position.move(start, self.floor.across[self._ways[i]])
        for box in range(self.floor.box_count):
            self._ends[box] = self._goal_number[self._position.boxes[box]]
        budget.spend(3 * count + 100)

    def owners(self) -> list[int]:
        """The box of each push."""
        return [self._owners[i] for i in range(len(self._owners))]

    def excess(self) -> list[int]:
        """For each box, the pushes beyond those that it would need on its own."""
        count, excess = self.floor.box_count, []
        for box in range(count):
            excess.append(-self.direction.distance[self.floor.boxes[box] * count + self._ends[box]])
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
                pushes.append(pack_push(square, side))
                square = self.floor.across[4 * square + side]
        return pushes

    def _write_script(self) -> None:
        """Lists the other boxes' straight lines, each as its first push and its length."""
        self._lines = self._most_pushes = 0
        for i in range(len(self._ways)):
            way = self._ways[i]
            if self._is_free[self._owners[i]]:
                self._most_pushes += 1
            elif i > 0 and way == self._straight_on(self._ways[i - 1]):
                self._script[2 * self._lines - 1] += 1
            else:
                self._script[2 * self._lines], self._script[2 * self._lines + 1] = way, 1
                self._lines += 1
        # A detour for a box can save steps.
        self._most_pushes += 4 if self._by_moves else 0
        self.floor.budget.spend(len(self._ways) + 200)

    def _straight_on(self, push: int) -> int:
        """The next push of the same box in the same direction."""
        return pack_push(self.floor.across[push], side_of_push(push))

    def _step(self) -> int:
        self._queue = self._queues.pop(self._queue)
        move, priority = self._queues.item, self._queues.priority
        self._tree.play(move, self._position)
        made = self._tree.marks[node_of(move)]
        if not self._is_free[self._position.box_at[end_of(move)] - 1]:
            made += 1
        key = self._position.exact_key() ^ self._key_of(made)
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
        first, second = _first_of(priority) - left, _second_of(priority)
        if self._by_moves:
            return self._expand(node, second, first - second)
        return self._expand(node, first, second)

    def _key_of(self, made: int) -> int:
        """Hashes the count of lines made. It is doubled, as `HashTable` ignores the lowest bit."""
        size = self.floor.size
        return self.floor.keys[size + made % size] ^ 2 * (made // size)

    def _expand(self, node: int, pushes: int, steps: int) -> int:
        """Queues the moves from a node.

        `pushes` are those of the free boxes so far, and `steps` the moves that push nothing.
        """
        self._position.flood()
        self._position.measure_walks()
        self.floor.budget.spend(2 * self._position.reach + 20)
        made, stamp = self._tree.marks[node], self._position.stamp
        if made < self._lines:
            way = self._script[2 * made]
            box, side = box_of_push(way), side_of_push(way)
            stand, end = self.floor.step[way], box
            for _ in range(self._script[2 * made + 1]):
                end = self.floor.across[4 * end + side]
                end = 0 if self._position.box_at[end] else end
            if end != 0 and self._position.seen[stand] == stamp:
                move = pack_move(node, box, end, side)
                self._offer(move, pushes, steps + self._position.walk[stand])
        for i in range(self._free_count):
            box = self._position.boxes[self._free[i]]
            for side in range(4):
                way = 4 * box + side
                stand, end = self.floor.step[way], self.direction.end[way]
                if self._position.seen[stand] == stamp and self._position.seen[end] <= stamp:
                    move = pack_move(node, box, end, side)
                    self._offer(move, pushes + 1, steps + self._position.walk[stand])
        return 0

    def _offer(self, move: int, pushes: int, steps: int) -> None:
        left = self._left(box_of(move), end_of(move))
        if pushes + left <= self._most_pushes:
            if self._by_moves:
                priority = _pack_priority(pushes + left + steps, pushes)
            else:
                priority = _pack_priority(pushes + left, steps)
            self._queue = self._queues.push(self._queue, priority, move)

    def _left(self, start: int, end: int) -> int:
        """A lower bound on the free boxes' remaining pushes if the box on `start` goes to `end`."""
        left = 0
        for i in range(self._free_count):
            box = self._position.boxes[self._free[i]]
            first = (end if box == start else box) * self.floor.box_count
            least = self.direction.distance[first + self._ends[self._free[0]]]
            for other in range(1, self._free_count):
                least = min(least, self.direction.distance[first + self._ends[self._free[other]]])
            left += min(least, 0xFFFFFF)
        return left


# The squares that a box starts and ends on, and the one that the player is left on.
Trip = tuple[int, int, int]


class TripMerger:
    """Joins two trips of a box into one wherever it can. A trip is a run of pushes of one box.

    A search often moves a box aside for nothing, which would make a generated level look harder
    than it is.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self._position, self._routes = Position(floor), Routes(floor, False)

    def trips_of(self, pushes: list[int]) -> list[Trip]:
        """Groups pushes into trips."""
        trips: list[Trip] = []
        for push in pushes:
            box = box_of_push(push)
            start = trips.pop()[0] if trips and trips[len(trips) - 1][1] == box else box
            trips.append((start, self.floor.across[push], box))
        return trips

    def merged(self, trips: list[Trip]) -> list[Trip]:
        """Makes one trip of a box's two, wherever the solution still works."""
        before = 0
        while len(trips) != before:
            before = len(trips)
            for first in range(before - 2, -1, -1):
                trips = self._merged_at(trips, first) or trips
        return trips

    def _merged_at(self, trips: list[Trip], first: int) -> list[Trip]:
        """The trips with `first` joined to the box's next trip, or [] if that does not work."""
        start, stop, _ = trips[first]
        for second in range(first + 1, len(trips)):
            if trips[second][0] == stop:
                _, end, player = trips[second]
                whole = [(start, end, player)] if start != end else []
                done, between, after = trips[:first], trips[first + 1 : second], trips[second + 1 :]
                late = self._played(done, between + whole + after)
                return late or self._played(done, whole + between + after)
        return []

    def _played(self, done: list[Trip], rest: list[Trip]) -> list[Trip]:
        """`done + rest` if the trips in `rest` can be played after those `done`, or else []."""
        self._position.set_up(self.floor.boxes, self.floor.player)
        for start, end, player in done:
            self._position.move(start, end)
            self._position.player = player
        played = list(done)
        for start, end, player in rest:
            if not self._play(start, end, player):
                return []
            played.append((start, end, self._position.player))
        return played

    def _play(self, start: int, end: int, player: int) -> int:
        """Whether the box can be taken there. It leaves `player` in reach, if any way does."""
        position, routes = self._position, self._routes
        if not position.box_at[start] or (position.box_at[end] and end != start):
            return False
        position.flood()
        routes.barriers.survey(position)
        routes.from_position(position, start)
        self.floor.budget.spend(position.reach + 10 * position.count)
        position.move(start, end)
        found = 0
        for i in range(1, routes.count):
            if routes.square[i] == end:
                found = position.player = self.floor.step[4 * end + routes.side[i]]
                position.flood()
                if position.seen[player] == position.stamp:
                    break
        return found != 0
