"""A* for the fewest pushes or moves."""

import cython

from gridcade.sokoban._solver.kernel.explorer import Explorer
from gridcade.sokoban._solver.kernel.matching import Matching
from gridcade.sokoban._solver.kernel.packing import Packing
from gridcade.sokoban._solver.kernel.queues import Queues
from gridcade.sokoban._solver.kernel.sides import Sides
from gridcade.sokoban._solver.kernel.straight_trips import StraightTrips
from gridcade.sokoban._solver.kernel.vanishing import Vanishing

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import is_note, node_of, pack_move, pack_note

_MOST_LEFT, _MOST_RANK = 0xFFFFF, 0xFFFF
# The work for one position's waste. If that is too little, others get a turn first.
_BOUND_WORK = 2_000_000
_UNSURE_RANK = 512


def _pack_priority(total: int, rank: int, left: int) -> int:
    """Among equal totals, the least rank comes first, and then the least cost left."""
    return total << 36 | rank << 20 | left


def _total_of(priority: int) -> int:
    return priority >> 36


def _rank_of(priority: int) -> int:
    return priority >> 20 & 0xFFFF


def _left_of(priority: int) -> int:
    return priority & 0xFFFFF


class ExactSearch:
    """It needs the tree to itself, whose marks hold 1 + the cost that a node was expanded at.

    A move is queued on a cheap estimate, and queued again if a better one turns out higher. A root
    is queued as a note.
    """

    @cython.annotation_typing(True)
    def __init__(self, explorer: Explorer) -> None:
        self.explorer, self.course, self.floor = explorer, explorer.course, explorer.floor
        self.tree, self.position = explorer.tree, explorer.position
        self._matching, self._queues = Matching(self.course), Queues(self.floor.budget)
        self._knows_sides = self._counts_waste = False
        # No solution costs less.
        self.least = 0
        self._queue = 0
        for root in explorer.roots:
            self._push(pack_note(root, 0), 0, 0, 0)

    @cython.annotation_typing(True)
    def use_sides(self, sides: Sides) -> None:
        """Before the first `run`."""
        self._sides, self._knows_sides = sides, True
        self._matching.use_sides(sides)

    @cython.annotation_typing(True)
    def count_waste(self, vanishing: Vanishing) -> None:
        """Before the first `run`, and only for the fewest pushes from the start.

        The bound is then often exact, so a node's rank says which is likeliest to meet it.
        """
        self._vanishing, self._counts_waste = vanishing, True
        self._packing, self._trips = Packing(vanishing.waste), StraightTrips(vanishing.waste)

    def run(self, work: int) -> bool:
        """Searches until that much work is done or the tree has a meeting. False if all is seen."""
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
        if self._counts_waste:
            # Doubled, which leaves room for an advised push to go before its like.
            queued_rank, rank = rank, 2 * self._packing.rank(self.position) + 1
            if rank > queued_rank:
                return self._push(move, cost, estimate, rank)
            left = self._left_with_waste(estimate)
            if left > estimate:
                return self._push(move, cost, left, rank)
            if not self._vanishing.is_sure:
                return self._push(move, cost, left, min(queued_rank + _UNSURE_RANK, _MOST_RANK))
            self._packing.visit()
        self.tree.marks[node] = cost + 1
        if not is_note(move):
            self.tree.moves[node] = move
            self.tree.set_player(node, self.position.player)
            if self._matching.cost == 0 and self.course.is_home(self.position):
                self.tree.meet(move, 0, self.course.pulls)
        return self._expand(node, cost, estimate, rank)

    def _enter(self, move: int) -> int:
        if not is_note(move):
            return self.explorer.enter(move)
        self.tree.load(node_of(move), self.position)
        self.position.flood()
        return node_of(move)

    def _left_with_waste(self, estimate: int) -> int:
        base = self._vanishing.waste.base(self.position)
        if base > estimate:
            return base
        waste = self._vanishing.bound(self.position, estimate - base, _BOUND_WORK)
        return waste if waste == self.course.far else max(base + waste, estimate)

    def _expand(self, node: int, cost: int, left: int, rank: int) -> int:
        by_steps = self.explorer.counts_steps
        if by_steps:
            self.position.measure_walks()
        # Putting a corral first saves no push, but may cost steps.
        count = self.position.count if by_steps else self.explorer.corrals.narrow(self.position)
        for i in range(count):
            box = self.position.boxes[i] if by_steps else self.explorer.corrals.boxes[i]
            for side in range(4):
                if self.course.can_move(self.position, box, side):
                    way = 4 * box + side
                    stand, end = self.floor.step[way], self.course.end[way]
                    steps = 1 + (self.position.walk[stand] if by_steps else 0)
                    is_advised = self._counts_waste and way == self._vanishing.advice
                    self._push(
                        pack_move(node, box, end, side),
                        cost + steps,
                        max(self._after(box, end, side), left - steps),
                        rank - 1 if is_advised else rank,
                    )
        return self._queue_trips(node, cost, left, rank) if self._counts_waste else 0

    def _queue_trips(self, node: int, cost: int, left: int, rank: int) -> int:
        """A whole trip to a target is a short cut through the single pushes."""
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
        if left < self.course.far:
            left = min(left, _MOST_LEFT)
            priority = _pack_priority(cost + left, rank, left)
            self._queue = self._queues.push(self._queue, priority, move)
        return 0
