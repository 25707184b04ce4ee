"""The hash tables and priority queues of the Sokoban solver, and its work and memory budget."""

from __future__ import annotations

import weakref
from array import array
from collections.abc import Callable

import cython

COMPILED: bool = cython.compiled
_INT, _LONG, _SHORT = array("i", [0]), array("q", [0]), array("H", [0])
# Arrays with fewer items are not worth counting.
_LARGE = 4096
# Larger blocks go back to the system when they are freed.
_MOST_GAPS = 32_000_000


class OutOfMemoryError(Exception):
    """The search needs more memory than its budget allows."""


class Budget:
    """Counts a search's work and allocates its arrays, so that it keeps to its limits.

    Searches measure work in place of time, so they do the same on every machine. `watch` gets the
    count of `positions` about once a millisecond, and stops the solver by raising.
    """

    def __init__(self, memory: int, watch: Callable[[int], None]) -> None:
        self.work = self.positions = self._turn_ends = 0
        self._stride = self._next_look = 200_000 if COMPILED else 2_000
        self._memory, self.is_called_off = memory, False
        self._watch = watch
        self._large: list[weakref.ref[array[int]]] = []
        self._granted = self._gaps = 0

    def spend(self, work: int) -> int:
        """Counts work. One unit is about the cost of visiting one square."""
        self.work += work
        if self.work >= self._next_look:
            self._next_look = self.work + self._stride
            with cython.gil:
                self._watch(self.positions)
        return 0

    def allow(self, work: int) -> None:
        """Lets the search do this much more work before `has_work` turns false."""
        self._turn_ends = self.work + work

    def has_work(self) -> bool:
        """Whether the search may go on. Another thread may stop it by setting `is_called_off`."""
        return self.work < self._turn_ends and not self.is_called_off

    def ints(self, count: int) -> array[int]:
        return self._new(_INT, count)

    def longs(self, count: int) -> array[int]:
        return self._new(_LONG, count)

    def shorts(self, count: int) -> array[int]:
        return self._new(_SHORT, count)

    def extend(self, items: array[int], count: int) -> None:
        """Adds `count` zeros to an array in place. No memoryview of it may be open."""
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
        used = sum([len(items) * items.itemsize for items in alive])
        # Freed arrays leave gaps that the process keeps, and that a new array may not fit. Two of
        # the largest size are allowed for.
        freed = self._granted - used
        self._gaps = max(self._gaps, min(2 * freed, _MOST_GAPS, self._memory // 3))
        if size + used + self._gaps > self._memory:
            raise OutOfMemoryError
        self._granted = size + used


def _stored(key: int) -> int:
    """The key with its lowest bit set, so that 0 can mean an empty slot."""
    return key | 1


class HashTable:
    """A hash table from keys that are already random to small numbers, by open addressing.

    Keys that differ only in their lowest bit count as the same.
    """

    @cython.annotation_typing(True)
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.count = 0
        self._mask = 511
        self._keys, self._values = budget.longs(512), budget.ints(512)

    def get(self, key: int) -> int:
        """The value for a key, or 0 if it has none."""
        slot = self._find(key)
        return self._values[slot] if self._keys[slot] else 0

    def put(self, key: int, value: int) -> None:
        slot = self._find(key)
        if not self._keys[slot]:
            self.count += 1
        self._keys[slot], self._values[slot] = _stored(key), value
        if 4 * self.count > 3 * self._mask:
            with cython.gil:
                self._move_in(self._keys, self._values)

    def clear(self) -> None:
        self.count = 0
        for slot in range(self._mask + 1):
            self._keys[slot] = 0

    def _find(self, key: int) -> int:
        slot = key >> 1 & self._mask
        while self._keys[slot] and self._keys[slot] != _stored(key):
            slot = slot + 1 & self._mask
        return slot

    def _move_in(self, keys: array[int], values: array[int]) -> None:
        """Doubles the table's size, and inserts the old keys and values again."""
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


# An entry of a transposition table is 0 for an unknown position, `DEAD` for a deadlock, or else
# says which thread found the position, and whether by pushing or by pulling.
DEAD = 1
# A slot holds the entry in these low bits, and the rest of the position's key above them.
_ENTRY = 0xFF


def entry_for(thread: int, pulls: bool) -> int:
    """The table entry for a position that this thread found by pulling or by pushing."""
    return 2 + 2 * thread + (1 if pulls else 0)


def thread_of(entry: int) -> int:
    return entry // 2 - 1


def was_pulled(entry: int) -> bool:
    return entry % 2 == 1


class TranspositionTable:
    """A table of positions that threads share, so that none repeats another's work.

    It needs no lock: a slot is written all at once, and a lost entry only costs time.
    """

    @cython.annotation_typing(True)
    def __init__(self, slots: int) -> None:
        """`slots` must be a power of two above `_ENTRY`.

        A slot's index then holds the bits of the key that the entry overwrites.
        """
        self._slots, self._mask = array("q", [0]) * slots, slots - 1

    def read(self, key: int) -> int:
        slot = self._slots[key & self._mask]
        return slot & _ENTRY if slot & ~_ENTRY == key & ~_ENTRY else 0

    def write(self, key: int, entry: int) -> None:
        self._slots[key & self._mask] = key & ~_ENTRY | entry

    def forget(self, thread: int) -> None:
        """Removes a thread's entries, once it has dropped its tree."""
        for index in range(self._mask + 1):
            entry = self._slots[index] & _ENTRY
            if entry > DEAD and thread_of(entry) == thread:
                self._slots[index] = 0


class PriorityQueues:
    """Any number of priority queues, kept as pairing heaps in one array.

    A queue is the index of its top entry, or 0 if it is empty. Each change returns the new one.

    An entry is four fields: priority, item, first child and next sibling. The least priority comes
    out first.
    """

    @cython.annotation_typing(True)
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._fields = self._store = budget.longs(1024)
        self._used, self._spare = 4, 0
        self.priority = self.item = 0

    def clear(self) -> None:
        self._used, self._spare = 4, 0

    def push(self, queue: int, priority: int, item: int) -> int:
        return self._meld(self.put_on_top(0, priority, item), queue)

    def put_on_top(self, queue: int, priority: int, item: int) -> int:
        """Adds an entry that comes out next whatever its priority, so the queue is a stack."""
        entry = self._spare
        if entry:
            self._spare = self._fields[entry + 3]
        else:
            if self._used == len(self._fields):
                with cython.gil:
                    self._grow()
            entry = self._used
            self._used += 4
        self._fields[entry], self._fields[entry + 1] = priority, item
        self._fields[entry + 2], self._fields[entry + 3] = queue, 0
        return entry

    def pop(self, queue: int) -> int:
        """Takes out the top entry, and leaves its fields in `priority` and `item`."""
        self.priority, self.item = self._fields[queue], self._fields[queue + 1]
        child = self._fields[queue + 2]
        self._fields[queue + 3], self._spare = self._spare, queue
        pairs = queue = 0
        while child:
            second = self._fields[child + 3]
            after = self._fields[second + 3]
            pair = self._meld(child, second)
            self._fields[pair + 3] = pairs
            pairs, child = pair, after
        while pairs:
            after = self._fields[pairs + 3]
            queue = self._meld(pairs, queue)
            pairs = after
        return queue

    def _meld(self, a: int, b: int) -> int:
        if not b:
            return a
        if self._fields[b] < self._fields[a]:
            a, b = b, a
        self._fields[b + 3], self._fields[a + 2] = self._fields[a + 2], b
        return a

    def _grow(self) -> None:
        self._fields = self.budget.longs(4)  # Releases the memoryview, so that `_store` can grow.
        self.budget.extend(self._store, min(self._used, 1 << 19))
        self._fields = self._store
