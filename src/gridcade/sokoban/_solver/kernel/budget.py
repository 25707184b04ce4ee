"""Counts work and hands out memory, so that the limits hold in every part of the kernel."""

from __future__ import annotations

import weakref
from array import array
from collections.abc import Callable

import cython

COMPILED: bool = cython.compiled
_INT, _LONG, _SHORT = array("i", [0]), array("q", [0]), array("H", [0])
# Arrays with fewer items are not worth counting.
_LARGE = 4096


class OutOfMemoryError(Exception):
    pass


class Budget:
    """Work stands in for time, so a search takes the same course on every machine.

    `watch` gets the count of `positions` about once a millisecond, and stops the solver by raising.
    """

    def __init__(self, memory: int, watch: Callable[[int], None]) -> None:
        self.work = self.positions = self._turn_ends = 0
        self._stride = self._next_look = 200_000 if COMPILED else 2_000
        self._memory, self.is_called_off = memory, False
        self._watch = watch
        self._large: list[weakref.ref[array[int]]] = []

    def spend(self, work: int) -> int:
        """One unit is about the cost of visiting one square."""
        self.work += work
        if self.work >= self._next_look:
            self._next_look = self.work + self._stride
            with cython.gil:
                self._watch(self.positions)
        return 0

    def allow(self, work: int) -> None:
        """Starts a turn of that much work."""
        self._turn_ends = self.work + work

    def has_work(self) -> bool:
        """Another thread may set `is_called_off`, which ends the turn with all in good order."""
        return self.work < self._turn_ends and not self.is_called_off

    def ints(self, count: int) -> array[int]:
        return self._new(_INT, count)

    def longs(self, count: int) -> array[int]:
        return self._new(_LONG, count)

    def shorts(self, count: int) -> array[int]:
        return self._new(_SHORT, count)

    def extend(self, items: array[int], count: int) -> None:
        """Lengthen an array in place, which spares holding it twice. No view may be open on it."""
        self._make_sure_of(count * items.itemsize)
        if len(items) < _LARGE <= len(items) + count:
            self._large.append(weakref.ref(items))
        for done in range(0, count, _LARGE):
            items.frombytes(bytes(min(_LARGE, count - done) * items.itemsize))

    def _new(self, zero: array[int], count: int) -> array[int]:
        if count < _LARGE:
            return zero * count
        self._make_sure_of(count * zero.itemsize)
        items = zero * count
        self._large.append(weakref.ref(items))
        return items

    def _make_sure_of(self, size: int) -> None:
        alive = [items for items in [ref() for ref in self._large] if items is not None]
        self._large = [weakref.ref(items) for items in alive]
        if size + sum([len(items) * items.itemsize for items in alive]) > self._memory:
            raise OutOfMemoryError
