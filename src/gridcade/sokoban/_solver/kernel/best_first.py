"""A* over single pushes, with the matching as its estimate."""

import cython

from gridcade.sokoban._solver.kernel.explorer import Explorer
from gridcade.sokoban._solver.kernel.matching import Matching
from gridcade.sokoban._solver.kernel.queues import Queues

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
    """The estimate counts `estimate_weight` times as much as the cost so far.

    With a `mark` of 0 the search is exact and needs the tree to itself, whose marks then hold
    costs. Otherwise it puts that mark on each node that it expands.
    """

    @cython.annotation_typing(True)
    def __init__(self, explorer: Explorer, mark: int, estimate_weight: int) -> None:
        self.explorer, self.course, self.floor = explorer, explorer.course, explorer.floor
        self.tree, self.position = explorer.tree, explorer.position
        self._matching, self._queues = Matching(self.course), Queues(self.floor.budget)
        self._mark, self._estimate_weight = mark, estimate_weight
        self._queue = 0
        for root in explorer.roots:
            self.tree.load(root, self.position)
            self.position.flood()
            self._matching.update(self.position)
            self.tree.marks[root] = mark or 1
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
        marks = self.tree.marks[node]
        if node == 0 or (marks == self._mark if self._mark else 0 < marks <= cost + 1):
            return 0
        self._matching.update(self.position)
        left = self._matching.cost
        if left > estimate:
            return self._push(move, cost, left)
        self.tree.marks[node] = self._mark if self._mark else cost + 1
        if not self._mark:
            self.tree.moves[node] = move
            self.tree.set_player(node, self.position.player)
        if left == 0 and self.course.is_home(self.position):
            self.tree.meet(move, 0, self.course.pulls)
        return self._expand(node, cost)

    def _expand(self, node: int, cost: int) -> int:
        by_steps = self.explorer.counts_steps
        if by_steps:
            self.position.measure_walks()
        # Putting a corral first saves no push, but may cost steps.
        count = self.position.count if by_steps else self.explorer.corrals.narrow(self.position)
        for i in range(count):
            box = self.position.boxes[i] if by_steps else self.explorer.corrals.boxes[i]
            for side in range(4):
                way = 4 * box + side
                stand, end = self.floor.step[way], self.course.end[way]
                if self.position.seen[stand] != self.position.stamp:
                    continue
                if self.position.seen[self.course.needed[way]] <= self.position.stamp:
                    self._push(
                        pack_move(node, box, end, side),
                        cost + 1 + (self.position.walk[stand] if by_steps else 0),
                        self._matching.after(box, end),
                    )
        return 0

    def _push(self, move: int, cost: int, left: int) -> int:
        self.floor.budget.spend(self.position.count // 2 + 15)
        if left < self.course.far:
            left = min(left, _MOST_LEFT)
            priority = _pack_priority(cost + left * self._estimate_weight, left)
            self._queue = self._queues.push(self._queue, priority, move)
        return 0
