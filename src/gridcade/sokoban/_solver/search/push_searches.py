"""The searches that make one push at a time: weighted A*, exhaustive search and exact A*.

`cost` is what a position took to reach, and `left` is a lower bound on the rest. A move is one int
that holds a node and a push from it, and a bookmark is a move with no push (see `board.position`).
"""

import cython

from gridcade.sokoban._solver.bounds.matching import FreeTrips, Matching, PackingRank, SideDistances
from gridcade.sokoban._solver.bounds.patterns import PatternSearch
from gridcade.sokoban._solver.containers import HashTable, PriorityQueues
from gridcade.sokoban._solver.search.tree import Explorer

if not cython.compiled:
    from gridcade.sokoban._solver.board.position import (
        box_of,
        end_of,
        is_bookmark,
        node_of,
        pack_bookmark,
        pack_move,
        side_of,
    )


class PushSearch:
    """The base of these searches, which take the best item from one queue until they are done."""

    @cython.annotation_typing(True)
    def __init__(self, explorer: Explorer) -> None:
        self.explorer, self.direction, self.floor = explorer, explorer.direction, explorer.floor
        self.tree, self.position, self.finder = explorer.tree, explorer.position, explorer.finder
        self._queues, self._queue = PriorityQueues(self.floor.budget), 0

    def run(self, work: int) -> bool:
        """Searches until the work is spent or it is solved. False if it ran out of moves."""
        self.floor.budget.allow(work)
        with cython.nogil:
            while self._queue and not self.tree.is_met and self.floor.budget.has_work():
                self._queue = self._queues.pop(self._queue)
                self._step(self._queues.item, self._queues.priority)
        return self._queue != 0 or self.tree.is_met

    def _step(self, item: int, priority: int) -> int:
        raise NotImplementedError


_MOST_WEIGHTED_LEFT = 0xFFFFFF


def _pack_weighted(total: int, left: int) -> int:
    """Packs a priority. Among equal totals, the fewest pushes left comes first."""
    return total << 24 | left


def _weighted_total_of(priority: int) -> int:
    return priority >> 24


def _weighted_left_of(priority: int) -> int:
    return priority & 0xFFFFFF


class BestFirst(PushSearch):
    """Weighted A*, which finds some solution quickly. Its estimate is the matching's lower bound.

    The estimate counts `estimate_weight` times as much as the pushes so far. It keeps its own
    record of what it has expanded, so other searches can use the tree between its turns.
    """

    @cython.annotation_typing(True)
    def __init__(self, explorer: Explorer, estimate_weight: int) -> None:
        PushSearch.__init__(self, explorer)
        self._matching, self._expanded = Matching(self.direction), HashTable(self.floor.budget)
        self._estimate_weight = estimate_weight
        for root in explorer.roots:
            self.explorer.visit(root)
            self._matching.update(self.position)
            if not self.floor.starts_solved or self.direction.pulls:
                self._expanded.put(self.position.key(), root)
            self._expand(root, 0)

    def _step(self, move: int, priority: int) -> int:
        estimate = _weighted_left_of(priority)
        cost = _weighted_total_of(priority) - estimate * self._estimate_weight
        node = self.explorer.enter(move)
        if node == 0 or self._expanded.get(self.position.key()):
            return 0
        self._matching.update(self.position)
        left = self._matching.cost
        if left > estimate:
            return self._push(move, cost, left)
        self._expanded.put(self.position.key(), node)
        if left == 0 and self.direction.lets_player_end(self.position):
            self.tree.meet(move, 0, self.direction.pulls)
        return self._expand(node, cost)

    def _expand(self, node: int, cost: int) -> int:
        for i in range(self.finder.find_useful(self.position)):
            move = self.direction.move_of(node, self.finder.pushes[i])
            self._push(move, cost + 1, self._matching.after(box_of(move), end_of(move)))
        return 0

    def _push(self, move: int, cost: int, left: int) -> int:
        self.floor.budget.spend(self.position.count // 2 + 15)
        if left < self.direction.far:
            left = min(left, _MOST_WEIGHTED_LEFT)
            priority = _pack_weighted(cost + left * self._estimate_weight, left)
            self._queue = self._queues.push(self._queue, priority, move)
        return 0


class ExhaustiveSearch(PushSearch):
    """Makes every push from every position. Only this search may prove a level impossible.

    It has no heuristic and puts no move off, so it can miss only what the explorer proves dead. It
    puts its `mark`, which no node may have yet, on each node that it reaches.
    """

    @cython.annotation_typing(True)
    def __init__(self, explorer: Explorer, mark: int) -> None:
        PushSearch.__init__(self, explorer)
        self._mark = mark
        for root in explorer.roots:
            self._reach(root)

    def _step(self, node: int, priority: int) -> int:
        self.explorer.visit(node)
        for i in range(self.finder.find_useful(self.position)):
            move = self.direction.move_of(node, self.finder.pushes[i])
            after = self.explorer.enter(move)
            if after != 0 and self.direction.is_solved(self.position):
                self.tree.meet(move, 0, self.direction.pulls)
            if self.tree.is_met:
                break
            if after != 0 and self.tree.marks[after] != self._mark:
                self._reach(after)
        return 0

    def _reach(self, node: int) -> None:
        self.tree.marks[node] = self._mark
        self._queue = self._queues.push(self._queue, node, node)


_MOST_LEFT, _MOST_RANK = 0xFFFFF, 0xFFFF
# The work for one position's penalty. If that is too little, others get a turn first.
_BOUND_WORK = 2_000_000
_UNSURE_RANK = 512


def _pack_priority(total: int, rank: int, left: int) -> int:
    """Packs a priority: by total, then by rank, and then by the cost left."""
    return total << 36 | rank << 20 | left


def _total_of(priority: int) -> int:
    return priority >> 36


def _rank_of(priority: int) -> int:
    return priority >> 20 & 0xFFFF


def _left_of(priority: int) -> int:
    return priority & 0xFFFFF


class ExactSearch(PushSearch):
    """A* for the fewest pushes or moves.

    It needs the tree to itself, whose marks hold 1 + the cost that a node was expanded at. A move
    is queued on a cheap estimate, and queued again if a better one turns out higher. A root is
    queued as a bookmark.
    """

    @cython.annotation_typing(True)
    def __init__(
        self,
        explorer: Explorer,
        sides: SideDistances | None = None,
        penalties: PatternSearch | None = None,
    ) -> None:
        """`penalties` tighten the bound of a pushing search by pushes.

        The bound is then often exact, so a node's rank says which is likeliest to meet it.
        """
        PushSearch.__init__(self, explorer)
        self._sides, self._penalties = sides, penalties
        self._matching = Matching(self.direction, sides)
        if penalties is not None:
            self._packing, self._trips = PackingRank(penalties.costs), FreeTrips(penalties.costs)
        self.least = 0  # No solution costs less.
        for root in explorer.roots:
            self._push(pack_bookmark(root, 0), 0, 0, 0)

    def _step(self, move: int, priority: int) -> int:
        estimate, rank = _left_of(priority), _rank_of(priority)
        self.least = _total_of(priority)
        cost = self.least - estimate
        node = self._enter(move)
        if node == 0 or 0 < self.tree.marks[node] <= cost + 1:
            return 0
        self._matching.update(self.position)
        if self._matching.cost > estimate:
            return self._push(move, cost, self._matching.cost, rank)
        if self._penalties is not None:
            # Doubled, which leaves room for an advised push to go before its like.
            queued_rank, rank = rank, 2 * self._packing.rank(self.position) + 1
            if rank > queued_rank:
                return self._push(move, cost, estimate, rank)
            left = self._left_with(self._penalties, estimate)
            if left > estimate:
                return self._push(move, cost, left, rank)
            if not self._penalties.is_sure:
                return self._push(move, cost, left, min(queued_rank + _UNSURE_RANK, _MOST_RANK))
            self._packing.visit()
        self.tree.marks[node] = cost + 1
        if not is_bookmark(move):
            self.tree.moves[node] = move
            self.tree.set_player(node, self.position.player)
            if self._matching.cost == 0 and self.direction.lets_player_end(self.position):
                self.tree.meet(move, 0, self.direction.pulls)
        return self._expand(node, cost, estimate, rank)

    def _enter(self, move: int) -> int:
        if not is_bookmark(move):
            return self.explorer.enter(move)
        self.explorer.visit(node_of(move))
        return node_of(move)

    def _left_with(self, penalties: PatternSearch, estimate: int) -> int:
        base = penalties.costs.base(self.position)
        if base > estimate:
            return base
        penalty = penalties.bound(self.position, estimate - base, _BOUND_WORK)
        return penalty if penalty == self.direction.far else max(base + penalty, estimate)

    def _expand(self, node: int, cost: int, left: int, rank: int) -> int:
        by_steps = self.explorer.counts_steps
        if by_steps:
            self.position.measure_walks()
            # Putting a corral first saves no push, but may cost steps.
            count = self.finder.find_all(self.position)
        else:
            count = self.finder.find_useful(self.position)
        for i in range(count):
            push = self.finder.pushes[i]
            move = self.direction.move_of(node, push)
            steps = 1 + (self.position.walk[self.floor.step[push]] if by_steps else 0)
            is_advised = self._penalties is not None and push == self._penalties.advice
            self._offer(move, cost + steps, left - steps, rank - 1 if is_advised else rank)
        if self._penalties is not None:
            self._queue_trips(node, cost, left, rank)
        return 0

    def _queue_trips(self, node: int, cost: int, left: int, rank: int) -> None:
        """Queues each box's whole trips to targets, as short cuts past the single pushes."""
        self._trips.barriers.survey(self.position)
        for i in range(self.position.count):
            box = self.position.boxes[i]
            if not self._trips.start(self.position, box):
                continue
            self._trips.barriers.lift(box)
            while self._trips.reach_target(self.position):
                stop = self._trips.stop
                move = pack_move(node, box, self._trips.square[stop], self._trips.side[stop])
                pushes = self._trips.pushes[stop]
                self._offer(move, cost + pushes, left - pushes, max(rank - 2, 1))
            self.floor.budget.spend(4 * self._trips.count + 2 * self.position.count)

    def _offer(self, move: int, cost: int, left: int, rank: int) -> None:
        """Queues a new move, with `left` raised to the matching's quick bound."""
        end = end_of(move)
        place = end if self._sides is None else self._sides.place_on(end, side_of(move))
        self._push(move, cost, max(self._matching.after(box_of(move), place), left), rank)

    def _push(self, move: int, cost: int, left: int, rank: int) -> int:
        self.floor.budget.spend(self.position.count // 2 + 15)
        if left < self.direction.far:
            left = min(left, _MOST_LEFT)
            priority = _pack_priority(cost + left, rank, left)
            self._queue = self._queues.push(self._queue, priority, move)
        return 0
