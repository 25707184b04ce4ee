"""The least waste in an easier game, where a box vanishes as soon as it reaches a target."""

import cython

from gridcade.sokoban._solver.kernel.corrals import Corrals
from gridcade.sokoban._solver.kernel.frozen import Frozen
from gridcade.sokoban._solver.kernel.penalties import Penalties
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.straight_trips import StraightTrips
from gridcade.sokoban._solver.kernel.table import Table
from gridcade.sokoban._solver.kernel.waste import Waste

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import box_of_push, pack_push

# The waste of a deadlock, and what a search gives when it runs out of work.
_DEAD, _UNSURE = 1 << 20, -2
_MOST_DEPTH = 250
# A pattern's waste is not sought beyond this.
_MOST_PENALTY = 16
_TRIAL_WORK = 300_000


def _pack_rank(boxes: int, waste: int, reach: int) -> int:
    """Least for the fewest boxes, then the most floor in reach, and then the least waste."""
    return ((boxes << 16) - reach << 24) + waste


class Vanishing:
    """A search that is depth first, within an allowance of waste, with a row for each depth.

    In this game fewer boxes never waste more. So a box with a straight trip to a target can be
    taken away at once, and the few boxes to blame for a failure make a penalty that holds anywhere.
    A box that starts on a target stays in the way until it is pushed to one.
    """

    @cython.annotation_typing(True)
    def __init__(self, waste: Waste) -> None:
        self.waste, self.course = waste, waste.course
        self.floor = floor = waste.floor
        budget = floor.budget
        self.penalties, self._trips = Penalties(floor), StraightTrips(waste)
        self._frozen, self._corrals = Frozen(self.course), Corrals(self.course)
        self._position = Position(floor)
        # For a position: waste that it must have, 1 + waste that it is solved with, and how.
        self._least, self._enough, self._first_push = Table(budget), Table(budget), Table(budget)
        self._width = floor.box_count + 2
        self._rows = budget.ints((_MOST_DEPTH + 2) * self._width)
        self._pushes = budget.ints(4 * _MOST_DEPTH * self._width)
        self._ranks = budget.longs(4 * _MOST_DEPTH * self._width)
        self._last_work = 0
        self._solved_with = self.advice = 0
        self.is_sure = True

    def bound(self, position: Position, allowed: int, work: int) -> int:
        """If more than `allowed`, waste that cannot be avoided, or `course.far` for a deadlock.

        Otherwise either `advice` is a push that keeps within it, or that much work was too little,
        and it is not `is_sure`. What it has learnt is kept for the next call.
        """
        self._position.clear()
        self._position.player = position.player
        for i in range(position.count):
            self._position.add(position.boxes[i])
        self._store(0)
        self._last_work = self.floor.budget.work + work
        waste = self._search(0, allowed, True)
        self.is_sure, self.advice = waste != _UNSURE, 0
        if 0 <= waste <= allowed:
            self._load(0)
            self._glance(allowed)
            self.advice = self._first_push.get(self._position.key())
        return self.course.far if waste >= _DEAD else max(waste, 0)

    def _search(self, depth: int, allowed: int, learns: bool) -> int:
        """From `_position`, a solution's waste if within `allowed`, or else a lower bound."""
        least = self._glance(allowed)
        if least > allowed:
            return least
        if self._solved_with <= allowed:
            return self._solved_with
        if depth + 2 >= _MOST_DEPTH or self.floor.budget.work > self._last_work:
            return _UNSURE
        key = self._position.key()
        self.floor.budget.positions += 1
        depth += 1
        self._store(depth)
        known = self.penalties.count
        waste = self._try_pushes(depth, allowed, key)
        if waste > allowed:
            self._least.put(key, waste)
            if learns and not self._is_explained(depth, allowed, known):
                self._learn(depth, allowed, waste)
        return waste

    def _glance(self, allowed: int) -> int:
        """A lower bound with no search. If within `allowed`, it also sets `_solved_with`."""
        least = self.penalties.total(self._position, allowed)
        if least > allowed:
            return least
        self._position.flood()
        self.floor.budget.spend(self._position.reach + 4 * self._position.count + 30)
        self._take_free_boxes()
        self._solved_with = 0
        if self._is_solved():
            return 0
        key = self._position.key()
        least = max(least, self._least.get(key))
        if least > allowed:
            return least
        enough = self._enough.get(key)
        self._solved_with = enough - 1 if enough else _DEAD
        return least

    def _is_solved(self) -> bool:
        for i in range(self._position.count):
            if not self.course.is_target[self._position.boxes[i]]:
                return False
        return True

    def _take_free_boxes(self) -> int:
        """Those with a straight trip to a target. Each that goes may free others."""
        before, is_surveyed = 0, False
        while before != self._position.count:
            before = self._position.count
            for i in range(before - 1, -1, -1):
                box = self._position.boxes[i]
                if not self._trips.start(self._position, box):
                    continue
                if not is_surveyed:
                    self._trips.barriers.survey(self._position)
                    self.floor.budget.spend(4 * self._position.count)
                    is_surveyed = True
                self._trips.barriers.lift(box)
                if self._trips.reach_target(self._position):
                    self._position.remove(box)
                    self._position.spread(box)
                    is_surveyed = False
                self.floor.budget.spend(4 * self._trips.count + 2 * self._position.count)
        return 0

    def _try_pushes(self, depth: int, allowed: int, key: int) -> int:
        """Glances at the outcome of each push, and then searches those left in, best first."""
        first = end = 4 * depth * self._width
        least = _DEAD
        for i in range(first, self._list_pushes(first)):
            push = self._pushes[i]
            waste = cost = self.waste.of_push[push]
            if cost <= allowed:
                self._play(depth, push)
                waste += self._glance(allowed - cost)
            if waste > allowed:
                least = min(least, waste)
            elif cost + self._solved_with <= allowed:
                return self._solved(key, push, cost + self._solved_with)
            else:
                rank = _pack_rank(self._position.count, waste, self._position.reach)
                self._insert(first, end, push, rank)
                end += 1
        for i in range(first, end):
            push, known = self._pushes[i], self.penalties.count
            cost = self.waste.of_push[push]
            self._play(depth, push)
            waste = self._search(depth, allowed - cost, True)
            if waste == _UNSURE:
                return _UNSURE
            if cost + waste <= allowed:
                return self._solved(key, push, cost + waste)
            if self._is_explained(depth, allowed, known):
                return self.penalties.total(self._position, allowed)
            least = min(least, cost + waste)
        return least

    def _list_pushes(self, first: int) -> int:
        """Those worth making in the flooded position go in `_pushes`. Returns where they end."""
        self.floor.budget.spend(self.floor.size + 10 * self._position.count)
        if self._frozen.is_dead(self._position):
            return first
        end, stamp = first, self._position.stamp
        for i in range(self._corrals.narrow(self._position)):
            for side in range(4):
                push = pack_push(self._corrals.boxes[i], side)
                if self._position.seen[self.floor.step[push]] != stamp:
                    continue
                if self._position.seen[self.course.needed[push]] <= stamp:
                    self._pushes[end] = push
                    end += 1
        return end

    def _insert(self, first: int, end: int, push: int, rank: int) -> None:
        while end > first and self._ranks[end - 1] > rank:
            self._pushes[end], self._ranks[end] = self._pushes[end - 1], self._ranks[end - 1]
            end -= 1
        self._pushes[end], self._ranks[end] = push, rank

    def _is_explained(self, depth: int, allowed: int, known: int) -> int:
        """Whether, with the patterns learnt since there were only `known`, it fails at sight."""
        if known == self.penalties.count:
            return False
        self._load(depth)
        return self.penalties.total(self._position, allowed) > allowed

    def _solved(self, key: int, push: int, waste: int) -> int:
        self._enough.put(key, waste + 1)
        self._first_push.put(key, push)
        return waste

    def _learn(self, depth: int, allowed: int, waste: int) -> int:
        """Leaves out each box that the failure does not need. The rest are a pattern."""
        for i in range(self._rows[depth * self._width] - 1, -1, -1):
            self._load(depth)
            self._position.remove(self._position.boxes[i])
            without = self._trial(depth, allowed)
            if without > allowed:
                waste = without
                self._load(depth)
                self._position.remove(self._position.boxes[i])
                self._store(depth)
        while waste <= _MOST_PENALTY:
            self._load(depth)
            more = self._trial(depth, waste)
            if more <= waste:
                break
            waste = more
        self._load(depth)
        if self.penalties.total(self._position, waste - 1) < waste:
            self._position.flood()
            self.penalties.add(self._position, min(waste, _DEAD))
        return 0

    def _trial(self, depth: int, allowed: int) -> int:
        """A search on the side, with little work."""
        last_work = self._last_work
        self._last_work = min(last_work, self.floor.budget.work + _TRIAL_WORK)
        waste = self._search(depth, allowed, False)
        self._last_work = last_work
        return waste

    def _play(self, depth: int, push: int) -> None:
        self._load(depth)
        box, end = box_of_push(push), self.course.end[push]
        if self.course.is_target[end]:
            self._position.remove(box)
        else:
            self._position.move(box, end)
        self._position.player = box

    def _store(self, depth: int) -> None:
        row = depth * self._width
        self._rows[row], self._rows[row + 1] = self._position.count, self._position.player
        for i in range(self._position.count):
            self._rows[row + 2 + i] = self._position.boxes[i]

    def _load(self, depth: int) -> None:
        row = depth * self._width
        self._position.clear()
        self._position.player = self._rows[row + 1]
        for i in range(self._rows[row]):
            self._position.add(self._rows[row + 2 + i])
