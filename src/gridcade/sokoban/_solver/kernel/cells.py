"""The feature space: a queue of moves for each mix of features, and whose turn it is."""

import cython

from gridcade.sokoban._solver.kernel.budget import Budget
from gridcade.sokoban._solver.kernel.queues import Queues
from gridcade.sokoban._solver.kernel.table import Table

_MOST_CELLS = 2048


def _key_of(major: int, minor: int, regions: int) -> int:
    """Even and not 0, as `Table` needs, and with all three features mixed into its low bits."""
    packed = major << 20 | regions << 12 | minor
    return 2 * (packed ^ major << 6 ^ regions << 3) + 2


class Cells:
    """Turns go to the cells in inverse proportion to how far their `minor` is behind the best.

    A new cell thus gets a run of turns to catch up. Every eighth turn simply goes round.
    """

    @cython.annotation_typing(True)
    def __init__(self, budget: Budget) -> None:
        self.queues, self._numbers = Queues(budget), Table(budget)
        self._tops, self._turns = budget.longs(_MOST_CELLS), budget.longs(_MOST_CELLS)
        self._minor = budget.ints(_MOST_CELLS)
        self._count = self._turn = 0
        self._least_minor = 1 << 20
        self.waiting = self._ticks = 0

    def find(self, major: int, minor: int, regions: int) -> int:
        key = _key_of(major, minor, regions)
        if not self._numbers.get(key):
            if self._count == _MOST_CELLS:
                return self._turn
            self._least_minor = min(self._least_minor, minor)
            self._minor[self._count] = minor
            self._count += 1
            self._numbers.put(key, self._count)
        return self._numbers.get(key) - 1

    def choose(self) -> int:
        """Some cell must have a move waiting."""
        cell = (self._turn + 1) % self._count
        while not self._tops[cell]:
            cell = (cell + 1) % self._count
        self._ticks += 1
        if self._ticks % 8 == 0:
            self._turn = cell
        else:
            least = self._turns[cell] * (self._minor[cell] + 1 - self._least_minor)
            for other in range(self._count):
                had = self._turns[other] * (self._minor[other] + 1 - self._least_minor)
                if had < least and self._tops[other] != 0:
                    cell, least = other, had
        self._turns[cell] += 1
        return cell

    def push(self, cell: int, priority: int, move: int) -> int:
        self._tops[cell] = self.queues.push(self._tops[cell], priority, move)
        self.waiting += 1
        return 0

    def pop(self, cell: int) -> bool:
        """Leaves the move in `queues`. False if the cell has none."""
        if not self._tops[cell]:
            return False
        self._tops[cell] = self.queues.pop(self._tops[cell])
        self.waiting -= 1
        return True
