"""The exhaustive search, which is the only one that may prove a level impossible."""

import cython

from gridcade.sokoban._solver.kernel.explorer import Explorer
from gridcade.sokoban._solver.kernel.queues import Queues

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import pack_move


class ExhaustiveSearch:
    """Makes every single push from every position that it reaches, starting at the roots.

    It has no heuristic and puts no move off, so it can miss only what the explorer proves dead.
    It puts its `mark`, which no node may have yet, on each node that it reaches.
    """

    @cython.annotation_typing(True)
    def __init__(self, explorer: Explorer, mark: int) -> None:
        self.explorer, self.course, self.floor = explorer, explorer.course, explorer.floor
        self.tree, self.position = explorer.tree, explorer.position
        self._queues, self._queue, self._mark = Queues(self.floor.budget), 0, mark
        self._moves = self.floor.budget.longs(4 * self.floor.box_count + 1)
        for root in explorer.roots:
            self._reach(root)

    def run(self, work: int) -> bool:
        """Searches until that much work is done or the tree has a meeting. False if all is seen."""
        self.floor.budget.allow(work)
        with cython.nogil:
            while self._queue and not self.tree.is_met and self.floor.budget.has_work():
                self._queue = self._queues.pop(self._queue)
                self._expand(self._queues.item)
        return self._queue != 0 or self.tree.is_met

    def _expand(self, node: int) -> int:
        for i in range(self._list_moves(node)):
            after = self.explorer.enter(self._moves[i])
            if after != 0 and self._is_won():
                self.tree.meet(self._moves[i], 0, self.course.pulls)
            if self.tree.is_met:
                break
            if after != 0 and self.tree.marks[after] != self._mark:
                self._reach(after)
        return 0

    def _list_moves(self, node: int) -> int:
        """Fills `_moves`, and returns how many there are."""
        self.tree.load(node, self.position)
        self.position.flood()
        count = 0
        for i in range(self.explorer.corrals.narrow(self.position)):
            box = self.explorer.corrals.boxes[i]
            for side in range(4):
                if self.course.can_move(self.position, box, side):
                    self._moves[count] = pack_move(node, box, self.course.end[4 * box + side], side)
                    count += 1
        return count

    def _is_won(self) -> bool:
        for i in range(self.position.count):
            if not self.course.is_target[self.position.boxes[i]]:
                return False
        return self.course.is_home(self.position)

    def _reach(self, node: int) -> int:
        self.tree.marks[node] = self._mark
        self._queue = self._queues.push(self._queue, node, node)
        return 0
