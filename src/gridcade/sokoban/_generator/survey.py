"""Retrograde analysis: finds every position of a room that can be won, by pulling from the goals.

A square is its number in reading order. A position is the boxes and the player's region, and
positions are numbered in the order in which they are found.
"""

from __future__ import annotations

from array import array

import cython

from gridcade._core.rng import Rng


def _pack_cost(away: int, changes: int) -> int:
    """Packs pushes away from goals and, to break ties, changes of box. Costs can be added."""
    return away << 12 | changes


def _away_of(cost: int) -> int:
    return cost >> 12


def _pack_pull(square: int, way: int) -> int:
    """Packs the square that a box was pulled to, and the direction."""
    return square << 2 | way


def _square_of(pull: int) -> int:
    return pull >> 2


def _way_of(pull: int) -> int:
    return pull & 3


def _word_of(square: int) -> int:
    """The word of a region's bit set that holds `square`. There are 16 bits to a word."""
    return square >> 4


def _mask_of(square: int) -> int:
    return 1 << (square & 15)


class Survey:
    """The positions of a room that can be won, each with the pushes and trips that it needs.

    It holds up to `most` of them, and is used again for room after room of one size.
    """

    def __init__(self, width: int, height: int, boxes: int, most: int) -> None:
        squares, rng, zero = width * height, Rng(0), array("i", [0])
        self.boxes, self.most, self.count, self.is_whole = boxes, most, 0, True
        self._words = _word_of(squares) + 1
        self._steps = array("i", [-width, 1, width, -1])
        self._square_keys = array("q", [rng.bits() >> 2 for _ in range(squares)])
        self._queue = zero * (4 * squares + 1)
        # One spare position holds the goals.
        self._squares = array("H", [0]) * ((most + 1) * boxes)
        self._keys = array("q", [0]) * (most + 1)
        self._regions = array("H", [0]) * (most * self._words)
        self._followed = array("B", [0]) * (most * boxes)
        self._leads = zero * (most * boxes * 4)
        self._next, self._parent, self._pull = zero * most, zero * most, zero * most
        self._pushes, self._trips, self._cost = zero * most, zero * most, zero * most
        self._order, self._sizes = zero * most, zero * most

    def run(self, distances: list[int], goals: list[int], ends: list[int]) -> None:
        """Finds the winnable positions.

        `distances` has each square's pushes to a goal, and -1 for a wall.
        The player may finish on any of `ends`.
        """
        self._distance = array("i", distances)
        # How much each square adds to a flood: 1 if it is free and not yet reached.
        self._open = array("i", [1 if distance >= 0 else 0 for distance in distances])
        buckets = 1 << min(self.most // 2, 16_000 + 2 * self.count).bit_length()
        self._buckets, self._mask = array("i", [-1]) * buckets, buckets - 1
        self.count, self.is_whole = 0, True
        self._keys[self.most] = 0
        for box in range(self.boxes):
            self._squares[self.most * self.boxes + box] = goals[box]
            self._keys[self.most] ^= self._square_keys[self._squares[self.most * self.boxes + box]]
        for end in ends:
            root = self._reach(self.most, 0, goals[0], end)
            if root >= 0:
                self._pushes[root] = self._cost[root] = 0
                self._parent[root] = self._pull[root] = -1
        position = 0
        with cython.nogil:
            while position < self.count:
                self._expand(position)
                position += 1
            self._count_trips()

    def best(self, most_points: int, most_parked: int, square_worth: int, least_reach: int) -> int:
        """The position that is worth most, or -1. A trip is two points and a push away is one.

        `square_worth` is for each square that the player can walk to, and there must be at least
        `least_reach` of those.
        """
        chosen, highest = -1, -1_000_000
        for position in range(self.count):
            points = 2 * self._trips[position] + _away_of(self._cost[position])
            worth = 2 * points + self._pushes[position] + square_worth * self._sizes[position]
            is_roomy = self._sizes[position] >= least_reach
            if worth > highest and is_roomy and 0 < points <= most_points:
                parked = self._parked(position)
                worth -= 4 * parked + 40 * max(0, parked - most_parked)
                if worth > highest:
                    chosen, highest = position, worth
        return chosen

    def position_of(self, boxes: list[int], player: int) -> int:
        """The number of a position, or -1 if it was not found."""
        key = 0
        for square in boxes:
            key ^= self._square_keys[square]
        return self._find(key, player)

    def needs(self, position: int) -> tuple[int, int, int]:
        """The fewest pushes; the fewest trips; and with those pushes, the fewest away."""
        return self._pushes[position], self._trips[position], _away_of(self._cost[position])

    def boxes_of(self, position: int) -> list[int]:
        return [self._squares[position * self.boxes + box] for box in range(self.boxes)]

    def region_of(self, position: int) -> list[int]:
        return [square for square in range(len(self._open)) if self._can_stand(position, square)]

    def solution_of(self, position: int) -> list[tuple[int, int]]:
        """Each push of a shortest solution, as the box's square and the square it goes to."""
        pushes = []
        while self._parent[position] >= 0:
            square, way = _square_of(self._pull[position]), _way_of(self._pull[position])
            pushes.append((square, square - self._steps[way]))
            position = self._parent[position]
        return pushes

    def _expand(self, position: int) -> None:
        for box in range(self.boxes):
            square = self._squares[position * self.boxes + box]
            for way in range(4):
                near, child = square + self._steps[way], -1
                if self._can_stand(position, near):
                    beyond = near + self._steps[way]
                    if self._can_stand(position, beyond):
                        child = self._reach(position, box, near, beyond)
                self._leads[(position * self.boxes + box) * 4 + way] = child
                if child >= 0 and self._pushes[child] > self._pushes[position]:
                    self._offer(position, child, square, way)

    def _offer(self, parent: int, child: int, square: int, way: int) -> None:
        near, cost = square + self._steps[way], self._cost[parent]
        if self._distance[square] > self._distance[near]:
            cost += _pack_cost(1, 0)
        if _square_of(self._pull[parent]) != square:
            cost += _pack_cost(0, 1)
        if self._pushes[child] == self.most or cost < self._cost[child]:
            self._pushes[child], self._cost[child] = self._pushes[parent] + 1, cost
            self._parent[child], self._pull[child] = parent, _pack_pull(near, way)

    def _reach(self, parent: int, box: int, square: int, player: int) -> int:
        """The position with one box moved to `square`, or -1 if it is new and there is no room."""
        boxes = self.boxes
        left = self._squares[parent * boxes + box]
        key = self._keys[parent] ^ self._square_keys[left] ^ self._square_keys[square]
        child = self._find(key, player)
        if child >= 0:
            return child
        if self.count == self.most:
            self.is_whole = False
            return -1
        child = self.count
        self.count += 1
        for other in range(boxes):
            self._squares[child * boxes + other] = self._squares[parent * boxes + other]
        self._squares[child * boxes + box] = square
        self._keys[child], self._pushes[child] = key, self.most
        self._next[child] = self._buckets[key & self._mask]
        self._buckets[key & self._mask] = child
        self._flood(child, player)
        return child

    def _find(self, key: int, player: int) -> int:
        """Looks up a position, or returns -1. Regions are stored, so no flood fill is needed."""
        found = self._buckets[key & self._mask]
        while found >= 0 and not (self._keys[found] == key and self._can_stand(found, player)):
            found = self._next[found]
        return found

    def _flood(self, position: int, player: int) -> None:
        for box in range(self.boxes):
            self._open[self._squares[position * self.boxes + box]] = 0
        self._queue[0], self._open[player] = player, 0
        done, size = 0, 1
        while done < size:
            square = self._queue[done]
            done += 1
            for way in range(4):
                # With no branch, which the processor could not foresee.
                near = square + self._steps[way]
                self._queue[size] = near
                size += self._open[near]
                self._open[near] = 0
        self._sizes[position] = size
        for word in range(self._words):
            self._regions[position * self._words + word] = 0
        for done in range(size):
            square = self._queue[done]
            self._open[square] = 1
            self._regions[position * self._words + _word_of(square)] |= _mask_of(square)
        for box in range(self.boxes):
            self._open[self._squares[position * self.boxes + box]] = 1

    def _can_stand(self, position: int, square: int) -> bool:
        return self._regions[position * self._words + _word_of(square)] & _mask_of(square) != 0

    def _count_trips(self) -> None:
        """Counts trips by breadth-first search, with any run of pulls of one box as one step."""
        known = 0
        for position in range(self.count):
            self._trips[position] = -1
            for box in range(self.boxes):
                self._followed[position * self.boxes + box] = 0
            if self._pushes[position] == 0:
                self._trips[position], self._order[known] = 0, position
                known += 1
        for index in range(self.count):
            position = self._order[index]
            for box in range(self.boxes):
                if not self._followed[position * self.boxes + box]:
                    known = self._follow(position, box, known)

    def _follow(self, start: int, box: int, known: int) -> int:
        """Appends to `_order` all that one more trip of this box reaches. Returns its length."""
        self._queue[0], waiting = start * self.boxes + box, 1
        self._followed[self._queue[0]] = 1
        while waiting:
            waiting -= 1
            place = self._queue[waiting]
            for way in range(4):
                child = self._leads[place * 4 + way]
                if child < 0:
                    continue
                square = self._squares[place] + self._steps[way]
                onward = child * self.boxes + self._box_on(child, square)
                if not self._followed[onward]:
                    self._followed[onward], self._queue[waiting] = 1, onward
                    waiting += 1
                if self._trips[child] < 0:
                    self._trips[child], self._order[known] = self._trips[start] + 1, child
                    known += 1
        return known

    def _box_on(self, position: int, square: int) -> int:
        found = 0
        for box in range(self.boxes):
            if self._squares[position * self.boxes + box] == square:
                found = box
        return found

    def _parked(self, position: int) -> int:
        parked = 0
        for box in range(self.boxes):
            if self._distance[self._squares[position * self.boxes + box]] == 0:
                parked += 1
        return parked
