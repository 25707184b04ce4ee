"""Feature-space search (FESS; Shoham and Schaeffer, 2020)."""

from array import array

import cython

from gridcade.sokoban._solver.kernel.cells import Cells
from gridcade.sokoban._solver.kernel.features import Features
from gridcade.sokoban._solver.kernel.novelty import Novelty

# The fields of a score that have an advisor: major, minor, regions, and boxes in the way.
_FIELDS = array("q", [255 << 42, 2047 << 31, 127 << 24, 255 << 10])
_HEAVIEST = 8191
# How many of its favourites an advisor may find to be dead or known before it passes.
_TRIES = 4


class FeatureSearch:
    """Positions fall into cells by their features, and in its turn a cell plays its lightest move.

    A move weighs as much as the one before it if an advisor picked it, and else one more. A novel
    position starts again from no weight. So every kind of progress gets followed up, and no dead
    end can hold the search for long. It puts its `mark` on each node that it expands.
    """

    @cython.annotation_typing(True)
    def __init__(self, features: Features, mark: int, counts_regions: bool) -> None:
        self.explorer, self.floor = features.explorer, features.floor
        self.tree, self._features = features.explorer.tree, features
        self._cells, self._novelty = Cells(self.floor.budget), Novelty(self.floor)
        self._mark, self._counts_regions, self._is_cleared = mark, counts_regions, False
        self._order = self.floor.budget.ints(len(features.moves))
        self.best, self._best_score = 0, 1 << 60
        for root in self.explorer.roots:
            self._expand(root, 0)

    def run(self, work: int) -> bool:
        """Searches until that much work is done or it has got there. False if all is seen."""
        self.floor.budget.allow(work)
        with cython.nogil:
            while self._cells.waiting and self.floor.budget.has_work():
                if self.tree.is_met or self._is_cleared:
                    break
                self._step()
        return self._cells.waiting != 0

    def _step(self) -> int:
        cell = self._cells.choose()
        while not self.tree.is_met and self._cells.pop(cell):
            move, weight = self._cells.queues.item, self._cells.queues.priority >> 50
            if not move >> 18 & 0xFFFF:
                self._features.list_moves(move >> 34)
                self._deal(move >> 34, move & 0x3FFFF, cell, weight)
                continue
            node = self.explorer.enter(move)
            if node != 0 and self.tree.marks[node] != self._mark:
                return self._expand(node, weight)
        return 0

    def _expand(self, node: int, weight: int) -> int:
        self.tree.marks[node] = self._mark
        self._features.list_moves(node)
        score = self._features.score
        if score < self._best_score:
            self.best, self._best_score = node, score
            self._is_cleared = self._features.guide.is_relaxed and score >> 42 == 0
        regions = score >> 24 & 127 if self._counts_regions else 0
        cell = self._cells.find(score >> 42, score >> 31 & 2047, regions)
        if self._novelty.is_new(self._features, cell):
            weight = 0
        for advisor in range(len(_FIELDS)):
            self._advise(_FIELDS[advisor], cell, weight)
        return self._deal(node, 0, cell, min(weight + 1, _HEAVIEST))

    def _advise(self, field: int, cell: int, weight: int) -> int:
        """Queues, at no extra weight, the best live move that improves one field."""
        now = self._features.score & field
        for _ in range(_TRIES):
            best, least = -1, _FIELDS[0] << 1
            for i in range(self._features.count):
                score = self._features.scores[i]
                if score & field < now and score < least and self._features.moves[i] != 0:
                    best, least = i, score
            self.floor.budget.spend(self._features.count // 4)
            if best < 0 or self.tree.is_met:
                break
            move = self._features.moves[best]
            node = self.explorer.enter(move)
            if node != 0 and self.tree.marks[node] != self._mark:
                return self._cells.push(cell, weight << 50 | least, move)
            self._features.moves[best] = 0
        return 0

    def _deal(self, node: int, dealt: int, cell: int, weight: int) -> int:
        """Queues a node's next few moves, and a note to come back for the rest.

        Most moves never get their turn, and listing them again is cheaper than storing them. The
        note is a move of no box, with the number dealt so far.
        """
        count, last = self._features.count, 3 * dealt + 4
        for i in range(count):
            self._order[i] = i
        for i in range(count // 2 - 1, -1, -1):
            self._sift(i, count)
        self.floor.budget.spend(2 * count + 8 * min(count, last))
        for rank in range(count):
            move, priority = self._features.moves[self._order[0]], weight << 50 | self._score(0)
            if rank == last:
                return self._cells.push(cell, priority, self.tree.move(node, 0, 0, 0) | rank)
            if rank >= dealt and move != 0:
                self._cells.push(cell, priority, move)
            self._order[0] = self._order[count - 1 - rank]
            self._sift(0, count - 1 - rank)
        return 0

    def _sift(self, at: int, count: int) -> None:
        """`_order` is a binary heap of the moves."""
        item, score = self._order[at], self._score(at)
        while 2 * at + 1 < count:
            child = 2 * at + 1
            if child + 1 < count:
                child += self._score(child + 1) < self._score(child)
            if self._score(child) >= score:
                break
            self._order[at], at = self._order[child], child
        self._order[at] = item

    def _score(self, rank: int) -> int:
        return self._features.scores[self._order[rank]]
