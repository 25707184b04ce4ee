"""Chooses, among the safe ways to the food, the one that leaves the next food nearest."""

from array import array
from collections.abc import Sequence

from gridcade.snake._bots.kernel.arrival import Arrival
from gridcade.snake._bots.kernel.beam import Beam
from gridcade.snake._bots.kernel.gates import Gates

_WIDTH = 10
# On a field of up to this many cells there is time for three times as many searches.
_SMALL = 200
# How many steps now it is worth to save one on the way to the next food.
_NEXT_TRIP_WEIGHT = 1.25


class Planner:
    """It runs several searches, each with its own prices for steps, and weighs what they find."""

    def __init__(self, *lanes: Sequence[int]) -> None:
        self._now, self._then = Gates(lanes), Gates(lanes)
        self._arrival, self._next_arrival = Arrival(self._now), Arrival(self._then)
        size, zero = self._now.size, array("i", [0])
        self._beam, self._tries = Beam(self._arrival, _WIDTH), 12 if size <= _SMALL else 4
        self._trail, self._best, self._foods = zero * (2 * size + 2), zero * size, zero * size
        self._tried = zero * 256
        self._random_state, self._best_value = 1, 0.0

    def route(self, body: list[int], foods: list[int]) -> list[int]:
        """The cells up to the first food. The body, from head to tail, must keep to the lanes."""
        length = len(body)
        for i in range(length):
            self._trail[length - 1 - i] = body[i]
        self._now.lay(self._trail, 0, length)
        for i in range(len(foods)):
            self._foods[i] = foods[i]
            self._beam.is_food[self._foods[i]] = 1
        self._best_count = self._tried_count = 0
        for attempt in range(self._tries):
            if attempt == 0 or attempt == self._tries // 2:
                self._arrival.aim(self._foods, len(foods), attempt == 0)
            self._price_steps(attempt)
            self._beam.search(False)
            self._weigh_ends()
        if not self._best_count:
            self._tried_count = 0
            self._beam.search(True)
            self._weigh_ends()
        for i in range(len(foods)):
            self._beam.is_food[self._foods[i]] = 0
        return [self._best[i] for i in range(self._best_count)]

    def _price_steps(self, attempt: int) -> None:
        """In 64ths of a move. A step alongside the body is free, and one into the open is not."""
        self._beam.wait_cost = 24 if attempt % 2 else 12
        round_block = 48 if attempt % 3 == 1 else 0 if attempt % 3 == 2 else 8
        to_next_block = 48 if attempt % 3 == 2 else 0 if attempt % 3 == 1 else 8
        for cell in range(self._now.size):
            for step in range(2 * cell, 2 * cell + 2):
                noise = self._noise()
                self._beam.costs[step] = noise if attempt else 0
            partner = self._now.partner[cell]
            if partner >= 0 and self._now.opens[partner] == 0:
                self._beam.costs[2 * cell] += round_block
                self._beam.costs[2 * cell + 1] += to_next_block

    def _noise(self) -> int:
        """A random number below 16: the top bits of a 31-bit linear congruential generator."""
        self._random_state = self._random_state * 1103515245 + 12345 & 0x7FFFFFFF
        return self._random_state >> 27

    def _weigh_ends(self) -> None:
        length = self._now.length
        for end in range(self._beam.end_count):
            count = self._beam.trace(self._beam.ends[end], self._trail, length)
            if not self._is_new(count):
                continue
            self._then.lay(self._trail, count - 1, length + 1)
            value = count + _NEXT_TRIP_WEIGHT * self._next_arrival.mean_trip()
            if self._best_count == 0 or value < self._best_value:
                self._best_count, self._best_value = count, value
                for i in range(count):
                    self._best[i] = self._trail[length + i]

    def _is_new(self, count: int) -> bool:
        """The searches often find the same way, and weighing one is the slow part."""
        digest = count
        for i in range(count):
            digest = digest * 31 + self._trail[self._now.length + i] & 0xFFFFFFF
        for i in range(self._tried_count):
            if self._tried[i] == digest:
                return False
        if self._tried_count < len(self._tried):
            self._tried[self._tried_count] = digest
            self._tried_count += 1
        return True
