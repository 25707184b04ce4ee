"""How soon the head could get to places, if it were free to wait for the tail to move on."""

from __future__ import annotations

from array import array

from gridcade.snake._bots.kernel.gates import Gates

_NEVER = 1 << 28
_KEPT = 8
# Guesses at the moves to the food: from the head, and from a touch on the way.
_USUAL_TRIP, _TRIP_AFTER_TOUCH = 20, 10


class Arrival:
    """A short way may have a gate that opens late, and a long one none.

    So each cell keeps a few pairs: the steps to the food, and the soonest that way can end.
    """

    def __init__(self, gates: Gates) -> None:
        self.gates = gates
        size, zero = self.gates.size, array("i", [0])
        # The two steps that lead into each cell, and the cells that they come from.
        self._sources, self._source_cells = array("i", [-1]) * (2 * size), zero * (2 * size)
        for cell in range(size):
            for step in range(2 * cell, 2 * cell + 2):
                if self.gates.to[step] >= 0:
                    first = 2 * self.gates.to[step]
                    source = first if self._sources[first] < 0 else first + 1
                    self._sources[source], self._source_cells[source] = step, cell
        self._count, self._offer = zero * size, zero * size
        self._steps, self._waits = zero * (_KEPT * size), zero * (_KEPT * size)
        self._layer, self._next = zero * size, zero * size
        self._times, self._first = zero * size, zero * (3 * size + 4)
        self._link, self._cell = zero * (2 * size + 2), zero * (2 * size + 2)

    def aim(self, foods: array[int], food_count: int, minds_posts: bool) -> None:
        """Works back from the food, one step a layer.

        A way that must not touch a post may instead fill the room that this would cut off. That is
        often quicker than waiting, and a search finds it if the posts are left out here.
        """
        for cell in range(self.gates.size):
            self._count[cell], self._offer[cell] = 0, _NEVER
        for i in range(food_count):
            self._next[i], self._offer[foods[i]] = foods[i], 0
        count, steps = food_count, 0
        while count:
            for i in range(count):
                cell = self._layer[i] = self._next[i]
                # With no room left the last pair gives way, so that the way with no wait is kept.
                pair = _KEPT * cell + min(self._count[cell], _KEPT - 1)
                self._count[cell], self._steps[pair] = min(self._count[cell] + 1, _KEPT), steps
                self._waits[pair], self._times[cell] = self._offer[cell], self._offer[cell]
            layer, count = count, 0
            for i in range(layer):
                cell = self._layer[i]
                wait = max(
                    self._times[cell],
                    self.gates.opens[cell] + steps if self.gates.opens[cell] else 0,
                )
                for source in range(2 * cell, 2 * cell + 2):
                    step = self._sources[source]
                    if step < 0:
                        continue
                    before = self._source_cells[source]
                    offer = max(wait, self._clears(step, _USUAL_TRIP) if minds_posts else 0)
                    offer = offer if offer > steps + 1 else 0
                    if offer < self._offer[before]:
                        last = self._count[before]
                        kept = self._waits[_KEPT * before + last - 1] if last else _NEVER
                        if self._offer[before] == kept:
                            self._next[count] = before
                            count += 1
                        self._offer[before] = offer
            steps += 1

    def estimate(self, cell: int, time: int, earliest: int, wait_cost: int) -> int:
        """In eighths, the move at which a head that is on `cell` at `time` could eat.

        There may be no room to wait in, so a move of waiting counts as `wait_cost` eighths.
        """
        best = _NEVER
        for pair in range(_KEPT * cell, _KEPT * cell + self._count[cell]):
            direct = time + self._steps[pair]
            best = min(
                best, 8 * direct + wait_cost * max(0, max(earliest, self._waits[pair]) - direct)
            )
        return best

    def fewest_steps(self, cell: int) -> int:
        return self._steps[_KEPT * cell]

    def mean_trip(self) -> float:
        """The mean steps from the head to a free cell."""
        size, free = self.gates.size, self.gates.size - self.gates.length
        for cell in range(size):
            self._times[cell] = _NEVER
        last = len(self._first) - 1
        for time in range(last + 1):
            self._first[time] = 0
        # Dijkstra's search, with a linked list of cells for each time.
        self._first[0], self._link[1], self._cell[1] = 1, 0, self.gates.head
        self._times[self.gates.head] = total = time = 0
        used, left = 2, free
        while left > 0 and time < last:
            entry = self._first[time]
            while entry:
                cell, entry = self._cell[entry], self._link[entry]
                if self._times[cell] != time:
                    continue
                if self.gates.opens[cell] == 0:
                    total, left = total + time, left - 1
                for step in range(2 * cell, 2 * cell + 2):
                    after = self.gates.to[step]
                    if after < 0:
                        continue
                    # The meal comes some moves after the touch. Or a room is filled, at a toll.
                    clear = min(
                        self._clears(step, time + _TRIP_AFTER_TOUCH) - _TRIP_AFTER_TOUCH,
                        time + free * 3 // 10,
                    )
                    then = max(time + 1, self.gates.opens[after], clear)
                    if then < min(self._times[after], last):
                        self._times[after], self._cell[used] = then, after
                        self._link[used], self._first[then] = self._first[then], used
                        used += 1
            time += 1
        return 1.0 * total / max(free, 1)

    def _clears(self, step: int, meal: int) -> int:
        return 0 if self.gates.forced[step] > meal else self.gates.clears[step]
