"""Moves set aside for later, in any number of numbered bins."""

import cython

from gridcade.sokoban._solver.kernel.budget import Budget


class Bins:
    """Each bin is a linked list. An entry is three fields: priority, move and next entry."""

    @cython.annotation_typing(True)
    def __init__(self, budget: Budget, count: int) -> None:
        self.budget = budget
        self._first = budget.longs(count)
        self._fields = self._store = budget.longs(3 * 1024)
        self._used, self._spare = 3, 0
        self.priority = self.move = 0

    def put(self, number: int, priority: int, move: int) -> int:
        entry = self._spare
        if entry:
            self._spare = self._fields[entry + 2]
        else:
            if self._used == len(self._fields):
                with cython.gil:
                    self._grow()
            entry = self._used
            self._used += 3
        self._fields[entry], self._fields[entry + 1] = priority, move
        self._fields[entry + 2], self._first[number] = self._first[number], entry
        return 0

    def take(self, number: int) -> bool:
        """False if the bin is empty. Leaves what came out in `priority` and `move`."""
        entry = self._first[number]
        if not entry:
            return False
        self.priority, self.move = self._fields[entry], self._fields[entry + 1]
        self._first[number] = self._fields[entry + 2]
        self._fields[entry + 2], self._spare = self._spare, entry
        return True

    def _grow(self) -> None:
        self._fields = self.budget.longs(3)
        self.budget.extend(self._store, min(self._used, 3 << 17))
        self._fields = self._store
