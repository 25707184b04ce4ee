"""Any number of priority queues, as pairing heaps in one array."""

import cython

from gridcade.sokoban._solver.kernel.budget import Budget


class Queues:
    """A queue is the index of its top entry, or 0 if it is empty. Each change returns the new one.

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
        self._fields[entry + 2] = self._fields[entry + 3] = 0
        return self._meld(entry, queue)

    def pop(self, queue: int) -> int:
        """Leaves what came out in `priority` and `item`."""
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
        self._fields = self.budget.longs(4)
        self.budget.extend(self._store, min(self._used, 1 << 19))
        self._fields = self._store
