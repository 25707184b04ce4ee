"""Pattern searches, which raise the matching's lower bound where boxes are in each other's way.

A pattern is a few boxes that cannot reach targets without a penalty: pushes beyond those that the
matching counts (Junghanns and Schaeffer, 2001).
"""

import cython

from gridcade.sokoban._solver.board.deadlocks import FreezeDeadlocks
from gridcade.sokoban._solver.board.move_generation import PushFinder
from gridcade.sokoban._solver.board.position import Floor, Position
from gridcade.sokoban._solver.bounds.matching import FreeTrips, ReducedCosts
from gridcade.sokoban._solver.containers import HashTable

if not cython.compiled:
    from gridcade.sokoban._solver.board.position import box_of_push

# A set of boxes is the bits of one number.
MOST_BOXES = 62
_MOST_FOUND, _MOST_TRIES = 256, 40
# The fields of a branch of the trie, and of a pattern. A pattern's region has a bit a square.
_SQUARE, _CHILD, _SIBLING, _PATTERN, _BRANCH_SIZE = 0, 1, 2, 3, 4
_PENALTY, _NEXT, _REGION = 0, 1, 2
_BITS = 16
# The penalty for each box is counted in sixtieths.
_SCALE = 60


def _only(index: int) -> int:
    """The bit set that holds just the box with this index in `Position.boxes`."""
    first = 1  # A variable has 64 bits in C, where a bare 1 has 32.
    return first << index


class PatternTable:
    """Stores patterns with their penalties, and sums those that a position contains.

    A pattern holds wherever its boxes stand and the player is in its region. The patterns are in a
    trie, by their squares in rising order. The nth branch is for square n.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.count = self._found = self._best = self._tries = self._steps = 0
        self._used = _BRANCH_SIZE * floor.size
        self._fields = self._store = floor.budget.ints(2 * self._used)
        self._boxes, self._penalty = floor.budget.longs(_MOST_FOUND), floor.budget.ints(_MOST_FOUND)
        self._worth = floor.budget.ints(_MOST_FOUND)

    def add(self, position: Position, penalty: int) -> None:
        """Stores all the boxes of a flooded position as a pattern."""
        branch = 0
        for square in range(1, self.floor.size):
            if position.box_at[square]:
                branch = self._child(branch, square) if branch else _BRANCH_SIZE * square
        pattern = self._fields[branch + _PATTERN]
        while pattern and not self._has_square(pattern, position.player):
            pattern = self._fields[pattern + _NEXT]
        if not pattern:
            pattern = self._new(_REGION + self.floor.size // _BITS + 1)
            self._fields[pattern + _NEXT] = self._fields[branch + _PATTERN]
            self._fields[branch + _PATTERN] = pattern
            for i in range(position.reach):
                square = position.queue[i]
                self._fields[pattern + _REGION + square // _BITS] |= 1 << square % _BITS
        self._fields[pattern + _PENALTY] = max(self._fields[pattern + _PENALTY], penalty)
        self.count += 1

    def total(self, position: Position, allowed: int) -> int:
        """The sum of the penalties of some patterns that share no box.

        It looks no further once that is more than `allowed`.
        """
        self._found = self._best = self._steps = 0
        for i in range(position.count):
            self._find(position, _BRANCH_SIZE * position.boxes[i], _only(i), 1, allowed)
            if self._best > allowed:
                break
        self._tries = _MOST_TRIES
        self._combine(0, 0, 0, allowed)
        self.floor.budget.spend(position.count + self._steps // 2)
        return self._best

    def _find(self, position: Position, branch: int, boxes: int, count: int, allowed: int) -> None:
        pattern = self._fields[branch + _PATTERN]
        while pattern:
            if self._has_square(pattern, position.player):
                self._note(boxes, count, self._fields[pattern + _PENALTY])
                break
            pattern = self._fields[pattern + _NEXT]
        child = self._fields[branch + _CHILD]
        while child and self._best <= allowed:
            self._steps += 1
            number = position.box_at[self._fields[child + _SQUARE]]
            if number:
                self._find(position, child, boxes | _only(number - 1), count + 1, allowed)
            child = self._fields[child + _SIBLING]

    def _note(self, boxes: int, count: int, penalty: int) -> None:
        """Records a matching pattern, in a list sorted by penalty per box, highest first."""
        self._best = max(self._best, penalty)
        if self._found == _MOST_FOUND:
            return
        i, worth = self._found, _SCALE * penalty // count
        self._found += 1
        while i and self._worth[i - 1] < worth:
            self._boxes[i], self._penalty[i] = self._boxes[i - 1], self._penalty[i - 1]
            self._worth[i] = self._worth[i - 1]
            self._steps += 1
            i -= 1
        self._boxes[i], self._penalty[i], self._worth[i] = boxes, penalty, worth

    def _combine(self, first: int, boxes: int, penalty: int, allowed: int) -> None:
        """Sums patterns that share no box: greedily, and then in other ways while tries last."""
        self._best = max(self._best, penalty)
        self._tries -= 1
        self._steps += self._found - first
        for i in range(first, self._found):
            if not boxes & self._boxes[i]:
                if self._best > allowed or self._tries <= 0:
                    return
                self._combine(i + 1, boxes | self._boxes[i], penalty + self._penalty[i], allowed)

    def _has_square(self, pattern: int, square: int) -> bool:
        return self._fields[pattern + _REGION + square // _BITS] >> square % _BITS & 1 != 0

    def _child(self, branch: int, square: int) -> int:
        child = self._fields[branch + _CHILD]
        while child and self._fields[child + _SQUARE] != square:
            child = self._fields[child + _SIBLING]
        if not child:
            child = self._new(_BRANCH_SIZE)
            self._fields[child + _SQUARE] = square
            self._fields[child + _SIBLING] = self._fields[branch + _CHILD]
            self._fields[branch + _CHILD] = child
        return child

    def _new(self, size: int) -> int:
        if self._used + size > len(self._fields):
            with cython.gil:
                self._grow()
        self._used += size
        return self._used - size

    def _grow(self) -> None:
        self._fields = self.floor.budget.ints(1)
        self.floor.budget.extend(self._store, min(self._used, 1 << 20))
        self._fields = self._store


# The penalty of a deadlock, and what a search gives when it runs out of work.
_DEAD, _UNSURE = 1 << 20, -2
_MOST_DEPTH = 250
# A pattern's penalty is not sought beyond this.
_MOST_PENALTY = 16
_TRIAL_WORK = 300_000


def _pack_rank(boxes: int, penalty: int, reach: int) -> int:
    """A rank that is least for fewest boxes, then most floor in reach, then least penalty."""
    return ((boxes << 16) - reach << 24) + penalty


class PatternSearch:
    """Finds the least penalty in a relaxed game, where a box vanishes when it reaches a target.

    The search is depth first, within an allowed penalty, and keeps a row for each depth. In this
    game fewer boxes never cost more. So a box with a free trip to a target is taken away at once,
    and the few boxes to blame for a failure make a pattern that holds anywhere. A box that starts
    on a target stays in the way until it is pushed to one.
    """

    @cython.annotation_typing(True)
    def __init__(self, costs: ReducedCosts) -> None:
        self.costs, self.direction = costs, costs.direction
        self.floor = floor = costs.floor
        budget = floor.budget
        self.patterns, self._trips = PatternTable(floor), FreeTrips(costs)
        self._frozen, self._finder = FreezeDeadlocks(self.direction), PushFinder(self.direction)
        self._position = Position(floor)
        self._least = HashTable(budget)  # For a position, the least penalty that it can have.
        # For a solved position, 1 + its solution's penalty, and the first push.
        self._enough, self._first_push = HashTable(budget), HashTable(budget)
        self._width = floor.box_count + 2
        self._rows = budget.ints((_MOST_DEPTH + 2) * self._width)
        self._pushes = budget.ints(4 * _MOST_DEPTH * self._width)
        self._ranks = budget.longs(4 * _MOST_DEPTH * self._width)
        self._last_work = 0
        self._solved_with = self.advice = 0
        self.is_sure = True

    def bound(self, position: Position, allowed: int, work: int) -> int:
        """A penalty that the position cannot avoid, or `direction.far` for a deadlock.

        If that is within `allowed`, either `advice` is a push that keeps within it, or the work ran
        out and `is_sure` is false. What it has learnt is kept for the next call.
        """
        self._position.set_up(position.boxes, position.player)
        self._store(0)
        self._last_work = self.floor.budget.work + work
        penalty = self._search(0, allowed, True)
        self.is_sure, self.advice = penalty != _UNSURE, 0
        if 0 <= penalty <= allowed:
            self._load(0)
            self._quick_bound(allowed)
            self.advice = self._first_push.get(self._position.key())
        return self.direction.far if penalty >= _DEAD else max(penalty, 0)

    def _search(self, depth: int, allowed: int, learns: bool) -> int:
        """Searches `_position`. Returns a solution's penalty within `allowed`, or a lower bound."""
        least = self._quick_bound(allowed)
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
        known = self.patterns.count
        penalty = self._try_pushes(depth, allowed, key)
        if penalty > allowed:
            self._least.put(key, penalty)
            if learns and not self._is_explained(depth, allowed, known):
                self._learn(depth, allowed, penalty)
        return penalty

    def _quick_bound(self, allowed: int) -> int:
        """A lower bound with no search. If within `allowed`, it also sets `_solved_with`."""
        least = self.patterns.total(self._position, allowed)
        if least > allowed:
            return least
        self._position.flood()
        self.floor.budget.spend(self._position.reach + 4 * self._position.count + 30)
        self._take_free_boxes()
        self._solved_with = 0
        if self.direction.is_solved(self._position):
            return 0
        key = self._position.key()
        least = max(least, self._least.get(key))
        if least > allowed:
            return least
        enough = self._enough.get(key)
        self._solved_with = enough - 1 if enough else _DEAD
        return least

    def _take_free_boxes(self) -> None:
        """Removes the boxes with a free trip to a target. Each that goes may free others."""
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

    def _try_pushes(self, depth: int, allowed: int, key: int) -> int:
        """Bounds each push's outcome quickly, then searches those not ruled out, best first."""
        self.floor.budget.spend(self.floor.size + 10 * self._position.count)
        if self._frozen.is_dead(self._position):
            return _DEAD
        first = end = 4 * depth * self._width
        least = _DEAD
        for i in range(self._finder.find_useful(self._position)):
            push = self._finder.pushes[i]
            penalty = cost = self.costs.of_push[push]
            if cost <= allowed:
                self._play(depth, push)
                penalty += self._quick_bound(allowed - cost)
            if penalty > allowed:
                least = min(least, penalty)
            elif cost + self._solved_with <= allowed:
                return self._solved(key, push, cost + self._solved_with)
            else:
                rank = _pack_rank(self._position.count, penalty, self._position.reach)
                self._insert(first, end, push, rank)
                end += 1
        for i in range(first, end):
            push, known = self._pushes[i], self.patterns.count
            cost = self.costs.of_push[push]
            self._play(depth, push)
            penalty = self._search(depth, allowed - cost, True)
            if penalty == _UNSURE:
                return _UNSURE
            if cost + penalty <= allowed:
                return self._solved(key, push, cost + penalty)
            if self._is_explained(depth, allowed, known):
                return self.patterns.total(self._position, allowed)
            least = min(least, cost + penalty)
        return least

    def _insert(self, first: int, end: int, push: int, rank: int) -> None:
        while end > first and self._ranks[end - 1] > rank:
            self._pushes[end], self._ranks[end] = self._pushes[end - 1], self._ranks[end - 1]
            end -= 1
        self._pushes[end], self._ranks[end] = push, rank

    def _is_explained(self, depth: int, allowed: int, known: int) -> int:
        """Whether new patterns, beyond the first `known`, take the penalty over `allowed`."""
        if known == self.patterns.count:
            return False
        self._load(depth)
        return self.patterns.total(self._position, allowed) > allowed

    def _solved(self, key: int, push: int, penalty: int) -> int:
        self._enough.put(key, penalty + 1)
        self._first_push.put(key, push)
        return penalty

    def _learn(self, depth: int, allowed: int, penalty: int) -> None:
        """Stores a failed position as a pattern, less the boxes that the failure does not need."""
        for i in range(self._rows[depth * self._width] - 1, -1, -1):
            self._load(depth)
            self._position.remove(self._position.boxes[i])
            without = self._trial(depth, allowed)
            if without > allowed:
                penalty = without
                self._load(depth)
                self._position.remove(self._position.boxes[i])
                self._store(depth)
        while penalty <= _MOST_PENALTY:
            self._load(depth)
            more = self._trial(depth, penalty)
            if more <= penalty:
                break
            penalty = more
        self._load(depth)
        if self.patterns.total(self._position, penalty - 1) < penalty:
            self._position.flood()
            self.patterns.add(self._position, min(penalty, _DEAD))

    def _trial(self, depth: int, allowed: int) -> int:
        """Searches `_position` with only a little work."""
        last_work = self._last_work
        self._last_work = min(last_work, self.floor.budget.work + _TRIAL_WORK)
        penalty = self._search(depth, allowed, False)
        self._last_work = last_work
        return penalty

    def _play(self, depth: int, push: int) -> None:
        self._load(depth)
        box, end = box_of_push(push), self.direction.end[push]
        if self.direction.is_target[end]:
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
