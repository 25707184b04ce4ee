"""Feature-space search (FESS; Shoham and Schaeffer, 2020)."""

from array import array

import cython

from gridcade.sokoban._solver.kernel.cells import Cells
from gridcade.sokoban._solver.kernel.features import Features
from gridcade.sokoban._solver.kernel.novelty import Novelty

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import is_note, node_of, pack_note, queued_of
    from gridcade.sokoban._solver.kernel.scores import (
        ABOVE_ANY_SCORE,
        MOST_WEIGHT,
        advised_fields,
        major_of,
        minor_of,
        regions_of,
        weight_of,
        with_weight,
    )

_FIELDS = array("q", advised_fields())
# How many of its favourites an advisor may find to be dead or known before it passes.
_TRIES = 4


def _rank_as_hub(score: int) -> int:
    """Less is better. For being reached from the other end, open floor counts the most."""
    return 12 * regions_of(score) + 4 * major_of(score) + minor_of(score)


class FeatureSearch:
    """Positions fall into cells by their features, and in its turn a cell plays its lightest move.

    A move weighs as much as the one before it if an advisor picked it, and else one more. A novel
    position starts again from no weight. So every kind of progress gets followed up, and no dead
    end can hold the search for long. It puts its `mark` on each node that it expands.

    `best` is the node with the best score so far, and `hub` the best for the other end to aim at.
    """

    @cython.annotation_typing(True)
    def __init__(self, features: Features, mark: int, counts_regions: bool, relay: int = 0) -> None:
        """It starts from the roots, and also from the node `relay`, if that is not 0."""
        self.explorer, self.floor = features.explorer, features.floor
        self.tree, self._features = features.explorer.tree, features
        self._cells, self._novelty = Cells(self.floor.budget), Novelty(self.floor)
        self._mark, self._counts_regions, self._is_cleared = mark, counts_regions, False
        self._order = self.floor.budget.ints(len(features.moves))
        self.best, self._best_score = 0, ABOVE_ANY_SCORE
        self.hub, self._hub_rank = 0, ABOVE_ANY_SCORE
        for root in self.explorer.roots:
            self._expand(root, 0)
        if relay and self.tree.marks[relay] != mark:
            self._expand(relay, 0)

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
            move, weight = self._cells.queues.item, weight_of(self._cells.queues.priority)
            if is_note(move):
                self._features.list_moves(node_of(move))
                self._queue_more(node_of(move), queued_of(move), cell, weight)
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
            self._is_cleared = self._features.guide.is_relaxed and major_of(score) == 0
        if _rank_as_hub(score) < self._hub_rank:
            self.hub, self._hub_rank = node, _rank_as_hub(score)
        regions = regions_of(score) if self._counts_regions else 0
        cell = self._cells.find(major_of(score), minor_of(score), regions)
        if self._novelty.is_new(self._features, cell):
            weight = 0
        for advisor in range(len(_FIELDS)):
            self._advise(_FIELDS[advisor], cell, weight)
        return self._queue_more(node, 0, cell, min(weight + 1, MOST_WEIGHT))

    def _advise(self, field: int, cell: int, weight: int) -> int:
        """Queues, at no extra weight, the best live move that improves one field."""
        now = self._features.score & field
        for _ in range(_TRIES):
            best, least = -1, ABOVE_ANY_SCORE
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
                return self._cells.push(cell, with_weight(least, weight), move)
            self._features.moves[best] = 0
        return 0

    def _queue_more(self, node: int, queued: int, cell: int, weight: int) -> int:
        """Queues a node's next few moves, and a note to come back for the rest.

        Most moves never get their turn, and listing them again is cheaper than storing them. A
        guide may rank them differently each time, so the last listing queues every one.
        """
        count, last = self._features.count, 3 * queued + 4
        first = queued if count > last else 0
        for i in range(count):
            self._order[i] = i
        for i in range(count // 2 - 1, -1, -1):
            self._sift(i, count)
        self.floor.budget.spend(2 * count + 8 * min(count, last))
        for rank in range(count):
            move, priority = (
                self._features.moves[self._order[0]],
                with_weight(self._score(0), weight),
            )
            if rank == last:
                return self._cells.push(cell, priority, pack_note(node, rank))
            if rank >= first and move != 0:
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
                child += 1 if self._score(child + 1) < self._score(child) else 0
            if self._score(child) >= score:
                break
            self._order[at], at = self._order[child], child
        self._order[at] = item

    def _score(self, rank: int) -> int:
        return self._features.scores[self._order[rank]]
