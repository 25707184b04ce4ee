"""A beam search for ways to the food that leave the snake able to fill the board."""

from __future__ import annotations

from array import array

from gridcade.snake._bots.kernel.arrival import Arrival

_MOST_ENDS, _SLACK = 64, 2


def _word_of(bit: int) -> int:
    """A way's cells and posts are a set of bits, 30 to a word so that a word is never negative."""
    return bit // 30


def _mask_of(bit: int) -> int:
    return 1 << bit % 30


class Beam:
    """All ways grow one step at a time, and the best few are kept, at most one on each cell.

    A way never touches a post twice. If it touches one of the body's, it must not eat before some
    move, its `earliest`. A strict search touches none of those, and then always finds a way.
    """

    def __init__(self, arrival: Arrival, width: int) -> None:
        self.arrival = arrival
        self.gates = self.arrival.gates
        size, zero = self.gates.size, array("i", [0])
        self.width, self.wait_cost = width, 8
        # What each step is to cost, to tell apart ways that are equally quick.
        self.costs, self.is_food = zero * (2 * size), zero * size
        self.ends = zero * _MOST_ENDS
        # Nodes, each the end of a way.
        nodes = (size + 2) * width + _MOST_ENDS
        self._cell, self._parent = zero * nodes, zero * nodes
        self._earliest, self._cost = zero * nodes, zero * nodes
        # For each way of this move and the next: a node, and bits for the cells and posts used.
        self._words = _word_of(2 * size - 1) + 1
        self._live, self._bits = zero * (2 * width), zero * (2 * width * self._words)
        self._offer_from, self._offer_step = zero * (2 * width), zero * (2 * width)
        self._offer_key, self._offer_earliest = zero * (2 * width), zero * (2 * width)
        self._offer_cost, self._tally = zero * (2 * width), zero * (2 * width)
        self._offer_at = zero * size

    def search(self, is_strict: bool) -> None:
        """Leaves in `ends` the nodes on food, up to `_SLACK` moves after the first."""
        head, size = self.gates.head, self.gates.size
        self._is_strict, self.end_count, self._best_end = is_strict, 0, 4 * size
        self._cell[0], self._parent[0], self._earliest[0], self._cost[0] = head, -1, 0, 0
        self._live[0], self._count, self._used = 0, 1, 1
        for word in range(self._words):
            self._bits[word] = 0
        self._set(0, head)
        self._set(0, size + self.gates.centre[head])
        self._set(0, size + self.gates.corner[head])
        time = 0
        while self._count > 0 and time < size:
            self._offers = 0
            for row in range(self._count):
                self._offer_steps(time % 2 * self.width + row, time + 1)
            time += 1
            self._advance(time)

    def trace(self, node: int, trail: array[int], first: int) -> int:
        """Writes a way's cells after the head into `trail` from `first` on. Returns how many."""
        count, at = 0, node
        while at > 0:
            count, at = count + 1, self._parent[at]
        for i in range(count):
            trail[first + count - 1 - i], node = self._cell[node], self._parent[node]
        return count

    def _offer_steps(self, row: int, time: int) -> None:
        node = self._live[row]
        cell = self._cell[node]
        partner = self.gates.partner[cell]
        # Going back alongside its own way, it touches nothing new.
        is_forced = partner < 0 or self._has(row, partner)
        for step in range(2 * cell, 2 * cell + 2):
            after = self.gates.to[step]
            if after < 0 or self.gates.opens[after] > time or self._has(row, after):
                continue
            if not is_forced and self._has(row, self.gates.size + self.gates.post[step]):
                continue
            earliest = self._earliest[node]
            until = time + 1 if self._is_strict else self.gates.clears[step]
            if not is_forced and self.gates.forced[step] < until:
                earliest = max(earliest, self.gates.clears[step])
            if earliest > time and (self._is_strict or self.is_food[after] != 0):
                continue
            soonest = max(earliest, time + self.arrival.fewest_steps(after))
            if soonest > self._best_end + _SLACK:
                continue
            cost = self._cost[node] + self.costs[step]
            key = 8 * self.arrival.estimate(after, time, earliest, self.wait_cost) + cost
            offer = self._offer_at[after]
            if offer >= self._offers or self.gates.to[self._offer_step[offer]] != after:
                offer = self._offer_at[after] = self._offers
                self._offers += 1
            elif key >= self._offer_key[offer]:
                continue
            self._offer_from[offer], self._offer_step[offer] = row, step
            self._offer_key[offer], self._offer_cost[offer] = key, cost
            self._offer_earliest[offer] = earliest

    def _advance(self, time: int) -> None:
        worst, first = self._threshold(), time % 2 * self.width
        self._count = 0
        for offer in range(self._offers):
            step, source = self._offer_step[offer], self._offer_from[offer]
            cell, node = self.gates.to[step], self._used
            if self.is_food[cell]:
                if self.end_count == _MOST_ENDS:
                    continue
                self.ends[self.end_count] = node
                self.end_count += 1
                self._best_end = min(self._best_end, time)
            elif self._offer_key[offer] <= worst and self._count < self.width:
                row = first + self._count
                self._count += 1
                self._live[row] = node
                words = self._words
                for word in range(words):
                    self._bits[row * words + word] = self._bits[source * words + word]
                self._set(row, cell)
                self._set(row, self.gates.size + self.gates.post[step])
            else:
                continue
            self._used += 1
            self._cell[node], self._parent[node] = cell, self._live[source]
            self._earliest[node] = self._offer_earliest[offer]
            self._cost[node] = self._offer_cost[offer]

    def _threshold(self) -> int:
        """The greatest key among the best `width` offers, by quickselect."""
        if self._offers <= self.width:
            return 1 << 30
        for i in range(self._offers):
            self._tally[i] = self._offer_key[i]
        low, high, wanted = 0, self._offers - 1, self.width - 1
        while low < high:
            pivot, i, j = self._tally[wanted], low, high
            while i <= j:
                while self._tally[i] < pivot:
                    i += 1
                while self._tally[j] > pivot:
                    j -= 1
                if i <= j:
                    self._tally[i], self._tally[j] = self._tally[j], self._tally[i]
                    i, j = i + 1, j - 1
            low, high = i if j < wanted else low, j if wanted < i else high
        return self._tally[wanted]

    def _has(self, row: int, bit: int) -> bool:
        return self._bits[row * self._words + _word_of(bit)] & _mask_of(bit) != 0

    def _set(self, row: int, bit: int) -> None:
        self._bits[row * self._words + _word_of(bit)] |= _mask_of(bit)
