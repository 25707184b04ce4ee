"""Any number of priority queues, as pairing heaps in one array."""

import cython

from gridcade.sokoban._solver.kernel.budget import Budget


class Queues:
    """A queue is the index of its top entry, or 0 if it is empty. Each change returns the new one.

    An entry is four cells: priority, item, first child and next sibling. The least priority comes
    out first.
    """

    @cython.annotation_typing(True)
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._cells = self._store = budget.longs(1024)
        self._used, self._spare = 4, 0
        self.priority = self.item = 0

    def clear(self) -> None:
        self._used, self._spare = 4, 0

    def push(self, queue: int, priority: int, item: int) -> int:
        entry = self._spare
        if entry:
            self._spare = self._cells[entry + 3]
        else:
            if self._used == len(self._cells):
                with cython.gil:
                    self._grow()
            entry = self._used
            self._used += 4
        self._cells[entry], self._cells[entry + 1] = priority, item
        self._cells[entry + 2] = self._cells[entry + 3] = 0
        return self._meld(entry, queue)

    def pop(self, queue: int) -> int:
        """Leaves what came out in `priority` and `item`."""
        self.priority, self.item = self._cells[queue], self._cells[queue + 1]
        child = self._cells[queue + 2]
        self._cells[queue + 3], self._spare = self._spare, queue
        pairs = queue = 0
        while child:
            second = self._cells[child + 3]
            after = self._cells[second + 3]
            pair = self._meld(child, second)
            self._cells[pair + 3] = pairs
            pairs, child = pair, after
        while pairs:
            after = self._cells[pairs + 3]
            queue = self._meld(pairs, queue)
            pairs = after
        return queue

    def _meld(self, a: int, b: int) -> int:
        if not b:
            return a
        if self._cells[b] < self._cells[a]:
            a, b = b, a
        self._cells[b + 3], self._cells[a + 2] = self._cells[a + 2], b
        return a

    def _grow(self) -> None:
        self._cells = self.budget.longs(4)
        self.budget.extend(self._store, min(self._used, 1 << 19))
        self._cells = self._store
