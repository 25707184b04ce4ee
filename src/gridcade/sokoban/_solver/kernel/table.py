"""A hash table from keys that are already random to small numbers."""

from __future__ import annotations

from array import array

import cython

from gridcade.sokoban._solver.kernel.budget import Budget


def _stored(key: int) -> int:
    """With its lowest bit set, so that 0 can mean an empty slot."""
    return key | 1


class Table:
    """Open addressing. Keys that differ only in their lowest bit count as the same."""

    @cython.annotation_typing(True)
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.count = 0
        self._mask = 511
        self._keys, self._values = budget.longs(512), budget.ints(512)

    def get(self, key: int) -> int:
        """0 if there is none."""
        slot = self._find(key)
        return self._values[slot] if self._keys[slot] else 0

    def put(self, key: int, value: int) -> int:
        slot = self._find(key)
        if not self._keys[slot]:
            self.count += 1
        self._keys[slot], self._values[slot] = _stored(key), value
        if 4 * self.count > 3 * self._mask:
            with cython.gil:
                self._move_in(self._keys, self._values)
        return 0

    def clear(self) -> None:
        self.count = 0
        for slot in range(self._mask + 1):
            self._keys[slot] = 0

    def _find(self, key: int) -> int:
        slot = key >> 1 & self._mask
        while self._keys[slot] and self._keys[slot] != _stored(key):
            slot = slot + 1 & self._mask
        return slot

    def _move_in(self, keys: array[int], values: array[int]) -> int:
        old_keys, old_values = keys, values
        size = 2 * len(old_keys)
        self._keys, self._values = self.budget.longs(size), self.budget.ints(size)
        self._mask = size - 1
        with cython.nogil:
            for old in range(len(old_keys)):
                if old_keys[old]:
                    slot = self._find(old_keys[old])
                    self._keys[slot], self._values[slot] = old_keys[old], old_values[old]
                    self.budget.spend(1)
        return 0
