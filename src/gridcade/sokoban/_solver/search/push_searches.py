"""The searches that make one push at a time: weighted A*, exhaustive search and exact A*."""

import cython

from gridcade.sokoban._solver.bounds.matching import FreeTrips, Matching, PackingRank, SideDistances
from gridcade.sokoban._solver.bounds.patterns import PatternSearch
from gridcade.sokoban._solver.containers import HashTable, PriorityQueues
from gridcade.sokoban._solver.search.tree import Explorer

if not cython.compiled:
    from gridcade.sokoban._solver.board.position import (
        is_bookmark,
        node_of,
        pack_bookmark,
        pack_move,
    )

_MOST_WEIGHTED_LEFT = 0xFFFFFF


def _pack_weighted(total: int, left: int) -> int:
    """Packs a priority. Among equal totals, the fewest pushes left comes first."""
    return total << 24 | left


def _weighted_total_of(priority: int) -> int:
    return priority >> 24


def _weighted_left_of(priority: int) -> int:
    return priority & 0xFFFFFF


class BestFirst:
    """Weighted A*, which finds some solution quickly. Its estimate is the matching's lower bound.

    The estimate counts `estimate_weight` times as much as the pushes so far. It keeps its own
    record of what it has expanded, so other searches can use the tree between its turns.
    """

    @cython.annotation_typing(True)
    def __init__(self, explorer: Explorer, estimate_weight: int) -> None:
        self.explorer, self.direction, self.floor = explorer, explorer.direction, explorer.floor
        self.tree, self.position = explorer.tree, explorer.position
        self._matching, self._queues = Matching(self.direction), PriorityQueues(self.floor.budget)
        self._expanded, self._estimate_weight = HashTable(self.floor.budget), estimate_weight
        self._queue = 0
        for root in explorer.roots:
            self.tree.load(root, self.position)
            self.position.flood()
            self._matching.update(self.position)
            if not self.floor.starts_solved or self.direction.pulls:
                self._expanded.put(self.position.key(), root)
            self._expand(root, 0)

    def run(self, work: int) -> bool:
        """Searches until the work is spent or it is solved. False if nothing is left to search."""
        self.floor.budget.allow(work)
        with cython.nogil:
            while self._queue and not self.tree.is_met and self.floor.budget.has_work():
                self._step()
        return self._queue != 0

    def _step(self) -> int:
        self._queue = self._queues.pop(self._queue)
        move, estimate = self._queues.item, _weighted_left_of(self._queues.priority)
        cost = _weighted_total_of(self._queues.priority) - estimate * self._estimate_weight
        node = self.explorer.enter(move)
        if node == 0 or self._expanded.get(self.position.key()):
            return 0
        self._matching.update(self.position)
        left = self._matching.cost
        if left > estimate:
            return self._push(move, cost, left)
        self._expanded.put(self.position.key(), node)
        if left == 0 and self.direction.is_home(self.position):
            self.tree.meet(move, 0, self.direction.pulls)
        return self._expand(node, cost)

    def _expand(self, node: int, cost: int) -> int:
        for i in range(self.explorer.corrals.narrow(self.position)):
            box = self.explorer.corrals.boxes[i]
            for side in range(4):
                if self.direction.can_move(self.position, box, side):
                    end = self.direction.end[4 * box + side]
                    move = pack_move(node, box, end, side)
                    self._push(move, cost + 1, self._matching.after(box, end))
        return 0

    def _push(self, move: int, cost: int, left: int) -> int:
        self.floor.budget.spend(self.position.count // 2 + 15)
        if left < self.direction.far:
            left = min(left, _MOST_WEIGHTED_LEFT)
            priority = _pack_weighted(cost + left * self._estimate_weight, left)
            self._queue = self._queues.push(self._queue, priority, move)
        return 0


class ExhaustiveSearch:
    """Makes every push from every position. Only this search may prove a level impossible.

    It has no heuristic and puts no move off, so it can miss only what the explorer proves dead. It
    puts its `mark`, which no node may have yet, on each node that it reaches.
    """

    @cython.annotation_typing(True)
    def __init__(self, explorer: Explorer, mark: int) -> None:
        self.explorer, self.direction, self.floor = explorer, explorer.direction, explorer.floor
        self.tree, self.position = explorer.tree, explorer.position
        self._queues, self._queue, self._mark = PriorityQueues(self.floor.budget), 0, mark
        self._moves = self.floor.budget.longs(4 * self.floor.box_count + 1)
        for root in explorer.roots:
            self._reach(root)

    def run(self, work: int) -> bool:
        """Searches until the work is spent or it is solved. False if nothing is left to search."""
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
                self.tree.meet(self._moves[i], 0, self.direction.pulls)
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
                if self.direction.can_move(self.position, box, side):
                    self._moves[count] = pack_move(
                        node, box, self.direction.end[4 * box + side], side
                    )
                    count += 1
        return count

    def _is_won(self) -> bool:
        for i in range(self.position.count):
            if not self.direction.is_target[self.position.boxes[i]]:
                return False
        return self.direction.is_home(self.position)

    def _reach(self, node: int) -> int:
        self.tree.marks[node] = self._mark
        self._queue = self._queues.push(self._queue, node, node)
        return 0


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


class ExactSearch:
    """A* for the fewest pushes or moves.

    It needs the tree to itself, whose marks hold 1 + the cost that a node was expanded at. A move
    is queued on a cheap estimate, and queued again if a better one turns out higher. A root is
    queued as a bookmark.
    """

    @cython.annotation_typing(True)
    def __init__(self, explorer: Explorer) -> None:
        self.explorer, self.direction, self.floor = explorer, explorer.direction, explorer.floor
        self.tree, self.position = explorer.tree, explorer.position
        self._matching, self._queues = Matching(self.direction), PriorityQueues(self.floor.budget)
        self._knows_sides = self._adds_penalties = False
        # No solution costs less.
        self.least = 0
        self._queue = 0
        for root in explorer.roots:
            self._push(pack_bookmark(root, 0), 0, 0, 0)

    @cython.annotation_typing(True)
    def use_sides(self, sides: SideDistances) -> None:
        """Switches to distances that allow for the player's side. Call it before `run`."""
        self._sides, self._knows_sides = sides, True
        self._matching.use_sides(sides)

    @cython.annotation_typing(True)
    def add_penalties(self, pattern_search: PatternSearch) -> None:
        """Adds penalties to the bound. Call it before `run`, for a pushing search by pushes.

        The bound is then often exact, so a node's rank says which is likeliest to meet it.
        """
        self._pattern_search, self._adds_penalties = pattern_search, True
        self._packing, self._trips = (
            PackingRank(pattern_search.costs),
            FreeTrips(pattern_search.costs),
        )

    def run(self, work: int) -> bool:
        """Searches until the work is spent or it is solved. False if nothing is left to search."""
        self.floor.budget.allow(work)
        with cython.nogil:
            while self._queue and not self.tree.is_met and self.floor.budget.has_work():
                self._step()
        return self._queue != 0

    def _step(self) -> int:
        self._queue = self._queues.pop(self._queue)
        move, priority = self._queues.item, self._queues.priority
        estimate, rank = _left_of(priority), _rank_of(priority)
        self.least = _total_of(priority)
        cost = self.least - estimate
        node = self._enter(move)
        if node == 0 or 0 < self.tree.marks[node] <= cost + 1:
            return 0
        self._matching.update(self.position)
        if self._matching.cost > estimate:
            return self._push(move, cost, self._matching.cost, rank)
        if self._adds_penalties:
            # Doubled, which leaves room for an advised push to go before its like.
            queued_rank, rank = rank, 2 * self._packing.rank(self.position) + 1
            if rank > queued_rank:
                return self._push(move, cost, estimate, rank)
            left = self._left_with_penalty(estimate)
            if left > estimate:
                return self._push(move, cost, left, rank)
            if not self._pattern_search.is_sure:
                return self._push(move, cost, left, min(queued_rank + _UNSURE_RANK, _MOST_RANK))
            self._packing.visit()
        self.tree.marks[node] = cost + 1
        if not is_bookmark(move):
            self.tree.moves[node] = move
            self.tree.set_player(node, self.position.player)
            if self._matching.cost == 0 and self.direction.is_home(self.position):
                self.tree.meet(move, 0, self.direction.pulls)
        return self._expand(node, cost, estimate, rank)

    def _enter(self, move: int) -> int:
        if not is_bookmark(move):
            return self.explorer.enter(move)
        self.tree.load(node_of(move), self.position)
        self.position.flood()
        return node_of(move)

    def _left_with_penalty(self, estimate: int) -> int:
        base = self._pattern_search.costs.base(self.position)
        if base > estimate:
            return base
        penalty = self._pattern_search.bound(self.position, estimate - base, _BOUND_WORK)
        return penalty if penalty == self.direction.far else max(base + penalty, estimate)

    def _expand(self, node: int, cost: int, left: int, rank: int) -> int:
        by_steps = self.explorer.counts_steps
        if by_steps:
            self.position.measure_walks()
        # Putting a corral first saves no push, but may cost steps.
        count = self.position.count if by_steps else self.explorer.corrals.narrow(self.position)
        for i in range(count):
            box = self.position.boxes[i] if by_steps else self.explorer.corrals.boxes[i]
            for side in range(4):
                if self.direction.can_move(self.position, box, side):
                    way = 4 * box + side
                    stand, end = self.floor.step[way], self.direction.end[way]
                    steps = 1 + (self.position.walk[stand] if by_steps else 0)
                    is_advised = self._adds_penalties and way == self._pattern_search.advice
                    self._push(
                        pack_move(node, box, end, side),
                        cost + steps,
                        max(self._after(box, end, side), left - steps),
                        rank - 1 if is_advised else rank,
                    )
        return self._queue_trips(node, cost, left, rank) if self._adds_penalties else 0

    def _queue_trips(self, node: int, cost: int, left: int, rank: int) -> int:
        """Queues each box's whole trips to targets, as short cuts past the single pushes."""
        self._trips.barriers.survey(self.position)
        for i in range(self.position.count):
            box = self.position.boxes[i]
            if not self._trips.start(self.position, box):
                continue
            self._trips.barriers.lift(box)
            while self._trips.reach_target(self.position):
                stop = self._trips.stop
                end, side = self._trips.square[stop], self._trips.side[stop]
                pushes = self._trips.pushes[stop]
                self._push(
                    pack_move(node, box, end, side),
                    cost + pushes,
                    max(self._after(box, end, side), left - pushes),
                    max(rank - 2, 1),
                )
            self.floor.budget.spend(4 * self._trips.count + 2 * self.position.count)
        return 0

    def _after(self, box: int, end: int, side: int) -> int:
        place = self._sides.place_on(end, side) if self._knows_sides else end
        return self._matching.after(box, place)

    def _push(self, move: int, cost: int, left: int, rank: int) -> int:
        self.floor.budget.spend(self.position.count // 2 + 15)
        if left < self.direction.far:
            left = min(left, _MOST_LEFT)
            priority = _pack_priority(cost + left, rank, left)
            self._queue = self._queues.push(self._queue, priority, move)
        return 0
