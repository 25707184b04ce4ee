"""Weighted A* over single pushes, with the matching as its estimate."""

import cython

from gridcade.sokoban._solver.kernel.explorer import Explorer
from gridcade.sokoban._solver.kernel.matching import Matching
from gridcade.sokoban._solver.kernel.queues import Queues
from gridcade.sokoban._solver.kernel.table import Table

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import pack_move

_MOST_LEFT = 0xFFFFFF


def _pack_priority(total: int, left: int) -> int:
    """Among equal totals, the move with the fewest pushes left comes first."""
    return total << 24 | left


def _total_of(priority: int) -> int:
    return priority >> 24


def _left_of(priority: int) -> int:
    return priority & 0xFFFFFF


class BestFirst:
    """The estimate counts `estimate_weight` times as much as the pushes so far.

    It keeps its own record of what it has expanded, so other searches can use the tree between its
    turns.
    """

    @cython.annotation_typing(True)
    def __init__(self, explorer: Explorer, estimate_weight: int) -> None:
        self.explorer, self.course, self.floor = explorer, explorer.course, explorer.floor
        self.tree, self.position = explorer.tree, explorer.position
        self._matching, self._queues = Matching(self.course), Queues(self.floor.budget)
        self._expanded, self._estimate_weight = Table(self.floor.budget), estimate_weight
        self._queue = 0
        for root in explorer.roots:
            self.tree.load(root, self.position)
            self.position.flood()
            self._matching.update(self.position)
            if not self.floor.starts_solved or self.course.pulls:
                self._expanded.put(self.position.key(), root)
            self._expand(root, 0)

    def run(self, work: int) -> bool:
        """Searches until that much work is done or the tree has a meeting. False if all is seen."""
        self.floor.budget.allow(work)
        with cython.nogil:
            while self._queue and not self.tree.is_met and self.floor.budget.has_work():
                self._step()
        return self._queue != 0

    def _step(self) -> int:
        self._queue = self._queues.pop(self._queue)
        move, estimate = self._queues.item, _left_of(self._queues.priority)
        cost = _total_of(self._queues.priority) - estimate * self._estimate_weight
        node = self.explorer.enter(move)
        if node == 0 or self._expanded.get(self.position.key()):
            return 0
        self._matching.update(self.position)
        left = self._matching.cost
        if left > estimate:
            return self._push(move, cost, left)
        self._expanded.put(self.position.key(), node)
        if left == 0 and self.course.is_home(self.position):
            self.tree.meet(move, 0, self.course.pulls)
        return self._expand(node, cost)

    def _expand(self, node: int, cost: int) -> int:
        for i in range(self.explorer.corrals.narrow(self.position)):
            box = self.explorer.corrals.boxes[i]
            for side in range(4):
                if self.course.can_move(self.position, box, side):
                    end = self.course.end[4 * box + side]
                    move = pack_move(node, box, end, side)
                    self._push(move, cost + 1, self._matching.after(box, end))
        return 0

    def _push(self, move: int, cost: int, left: int) -> int:
        self.floor.budget.spend(self.position.count // 2 + 15)
        if left < self.course.far:
            left = min(left, _MOST_LEFT)
            priority = _pack_priority(cost + left * self._estimate_weight, left)
            self._queue = self._queues.push(self._queue, priority, move)
        return 0
