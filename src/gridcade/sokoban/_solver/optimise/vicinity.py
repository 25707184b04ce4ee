"""Vicinity search: shortens a solution by a beam search through positions like its own."""

from __future__ import annotations

from array import array
from typing import NamedTuple

import cython

from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.board.position import Position
from gridcade.sokoban._solver.bounds.matching import Matching
from gridcade.sokoban._solver.containers import PriorityQueues
from gridcade.sokoban._solver.search.tree import Explorer, Tree

if not cython.compiled:
    from gridcade.sokoban._solver.board.position import (
        box_of_push,
        pack_move,
        pack_push,
        side_of_push,
    )

# How many milestones are in view at once.
_AHEAD = 128
_MOST_UNLIKENESS = 0x7FFF


class Milestones:
    """Finds the position of a solution that another is most like, and counts the stray boxes.

    Milestone n is the solution's position after n pushes. Those in view are kept in a ring. An
    unlikeness is `_AHEAD` for each stray box, plus a little that is least for the latest milestone.
    It is summed for all milestones at once, which a C compiler does many at a time.
    """

    @cython.annotation_typing(True)
    def __init__(self, position: Position, starts: array[int], ends: array[int]) -> None:
        """The solution starts at `position`, and its move i takes `starts[i]` to `ends[i]`."""
        self.floor = floor = position.floor
        self.first = self.nearest = self.strays = 0
        self._latest = Position(floor)
        # `_has_box[square * _AHEAD + slot]` is `_AHEAD` where that milestone has a box, or else 0.
        self._has_box = floor.budget.shorts(floor.size * _AHEAD)
        self._unlikeness, self._lateness = floor.budget.shorts(_AHEAD), floor.budget.shorts(_AHEAD)
        self._boxes = floor.budget.ints(floor.box_count * _AHEAD)
        self._starts, self._ends, self._last = starts, ends, len(starts)
        self._latest.set_up(position.boxes, position.player)
        for number in range(_AHEAD):
            self._bring_into_view(number)
        self._set_first(0)

    def pass_one(self) -> None:
        self._bring_into_view(self.first + _AHEAD)
        self._set_first(self.first + 1)

    def compare(self, position: Position) -> None:
        for slot in range(_AHEAD):
            self._unlikeness[slot] = self._lateness[slot]
        for i in range(position.count):
            row = position.boxes[i] * _AHEAD
            for slot in range(_AHEAD):
                self._unlikeness[slot] += _AHEAD - self._has_box[row + slot]

    def find_nearest(self, start: int, end: int) -> None:
        """Sets `nearest` and `strays` for the position compared, once that box has moved."""
        left, taken = start * _AHEAD, end * _AHEAD
        least = _MOST_UNLIKENESS
        for slot in range(_AHEAD):
            unlikeness = self._unlikeness[slot] + self._has_box[left + slot]
            unlikeness -= self._has_box[taken + slot]
            least = min(least, unlikeness)
        # Hundreds of strays overflow. That spoils only the choice of milestone.
        least = max(least, 0)
        self.strays = least // _AHEAD
        self.nearest = min(self.first + _AHEAD - 1 - least % _AHEAD, self._last)

    def _bring_into_view(self, number: int) -> None:
        """Loads a milestone into the window of those ahead. Past the end, it repeats the last."""
        if 0 < number <= self._last:
            self._latest.move(self._starts[number - 1], self._ends[number - 1])
        slot, count = number % _AHEAD, self.floor.box_count
        for i in range(count):
            self._has_box[self._boxes[slot * count + i] * _AHEAD + slot] = 0
        for i in range(count):
            self._boxes[slot * count + i] = self._latest.boxes[i]
            self._has_box[self._latest.boxes[i] * _AHEAD + slot] = _AHEAD
        self.floor.budget.spend(count)

    def _set_first(self, first: int) -> None:
        self.first = first
        for ahead in range(_AHEAD):
            self._lateness[(first + ahead) % _AHEAD] = _AHEAD - 1 - ahead
        self.floor.budget.spend(_AHEAD // 2)


_MOST_COST = 0x3FFFFFFF


class Beam(NamedTuple):
    """The settings of one vicinity search."""

    # How many positions to expand for each milestone and each count of strays.
    width: int
    # Positions with more strays than this share a queue with those that have this many.
    strays: int
    push_cost: int
    step_cost: int
    # What a push still to come counts for when ranking. More than its cost favours progress.
    estimate_cost: int
    # Whether positions differ by where in its region the player stands.
    counts_steps: bool
    # A box adds up to this much to a rank, by its square and the seed, so that searches differ.
    noise: int
    seed: int


def _pack_priority(rank: int, cost: int) -> int:
    return rank << 30 | cost


def _cost_of(priority: int) -> int:
    return priority & _MOST_COST


class Vicinity:
    """A beam search that queues each position by its nearest milestone and its stray boxes.

    The search goes from milestone to milestone, and expands the best few of each queue. So it is
    thorough close to the solution, and further off it follows only what promises a saving. Every
    milestone is entered too, so there is always a way on. A node's mark is 1 more than its cost.
    """

    @cython.annotation_typing(True)
    def __init__(self, direction: SearchDirection, pushes: list[int], beam: Beam) -> None:
        self.direction = direction
        self.floor = floor = direction.floor
        self._width, self._strays = beam.width, beam.strays
        self._push_cost, self._step_cost = beam.push_cost, beam.step_cost
        self._estimate_cost = beam.estimate_cost
        self._noise = floor.budget.ints(floor.size)
        self._scatter_noise(beam.noise, beam.seed & 0xFFFFFF)
        self._tree, self._queues = Tree(floor), PriorityQueues(floor.budget)
        self._explorer, self._matching = Explorer(direction, self._tree), Matching(direction)
        self._explorer.counts_steps = beam.counts_steps
        self._position = self._explorer.position
        self._read(pushes)
        self._milestones = Milestones(self._position, self._starts, self._ends)
        # For each count of strays, each later milestone has a stack of moves, and this one a queue.
        self._later = PriorityQueues(floor.budget)
        self._stacks = floor.budget.longs(_AHEAD * (beam.strays + 1))
        self._waiting = floor.budget.longs(beam.strays + 1)
        self._room = floor.budget.ints(beam.strays + 1)
        self._on_path = self._finish = 0

    def search(self, ends_anywhere: bool) -> list[int]:
        """The cheapest pushes found. Unless it `ends_anywhere`, the player ends as before."""
        self._ends_anywhere = ends_anywhere or self.direction.pulls
        if self._bound > _MOST_COST // 2:
            return []
        with cython.nogil:
            self._position.flood()
            self._on_path = self._explorer.admit(0)
            self._enter_milestone(0, 0)
            while self._milestones.first < len(self._starts):
                self._expand_best()
                self._pass_milestone()
            self._expand_best()
        trail = self._tree.trail(self._tree.moves[self._finish or self._on_path])
        if self.direction.pulls:
            return [pack_push(end, side) for _, _, end, side in trail]
        return [pack_push(box, side) for _, box, _, side in reversed(trail)]

    def _scatter_noise(self, noise: int, seed: int) -> None:
        for square in range(self.floor.size):
            self._noise[square] = ((self.floor.keys[square] & 0xFFFFFF) * seed >> 16) % noise

    def _read(self, pushes: list[int]) -> None:
        """Lists the moves in the order of the search, and leaves `_position` where they start."""
        budget, count, position = self.floor.budget, len(pushes), self._position
        self._starts, self._ends = budget.ints(count), budget.ints(count)
        self._sides = budget.ints(count)
        self._bound = self._push_cost * count
        position.set_up(self.floor.boxes, self.floor.player)
        for i in range(count):
            push = pushes[i]
            box, end = box_of_push(push), self.floor.across[push]
            if position.player != self.floor.step[push]:
                position.flood()
                self._bound += self._cost_of_walk(self.floor.step[push])
            position.move(box, end)
            position.player = box
            if self.direction.pulls:
                i = count - 1 - i
                box, end = end, box
            self._starts[i], self._ends[i], self._sides[i] = box, end, side_of_push(push)
        if not self.direction.pulls:
            position.set_up(self.floor.boxes, self.floor.player)

    def _cost_of_walk(self, square: int) -> int:
        """The cost of walking to a square in the flooded position."""
        self._position.measure_walks()
        self.floor.budget.spend(2 * self._position.reach + 20)
        return self._step_cost * self._position.walk[square]

    def _stack_of(self, milestone: int, strays: int) -> int:
        return milestone % _AHEAD * (self._strays + 1) + strays

    def _pass_milestone(self) -> None:
        number = self._milestones.first
        self._milestones.pass_one()
        self._tree.load(self._on_path, self._position)
        self._position.flood()
        box, side = self._starts[number], self._sides[number]
        cost = self._tree.marks[self._on_path] - 1 + self._push_cost
        cost += self._cost_of_walk(self.floor.step[4 * box + side])
        move = pack_move(self._on_path, box, self._ends[number], side)
        self._on_path = self._explorer.enter(move)
        self._enter_milestone(move, cost)

    def _enter_milestone(self, move: int, cost: int) -> None:
        self._queues.clear()
        for strays in range(self._strays + 1):
            self._room[strays] = self._width if strays else self.floor.size
            self._waiting[strays] = 0
            stack = self._stack_of(self._milestones.first, strays)
            while self._stacks[stack]:
                self._stacks[stack] = self._later.pop(self._stacks[stack])
                self._queue(strays, self._later.priority, self._later.item)
        if self._is_cheaper(self._on_path, cost):
            self._matching.update(self._position)
            self._settle(self._on_path, move, cost)

    def _queue(self, strays: int, priority: int, move: int) -> int:
        self._waiting[strays] = self._queues.push(self._waiting[strays], priority, move)
        return self.floor.budget.spend(5)

    def _expand_best(self) -> None:
        goes_on = True
        while goes_on:
            goes_on = False
            for strays in range(self._strays + 1):
                if self._waiting[strays] and self._room[strays] > 0:
                    self._take_from(strays)
                    goes_on = True

    def _take_from(self, strays: int) -> int:
        self._waiting[strays] = self._queues.pop(self._waiting[strays])
        move, cost = self._queues.item, _cost_of(self._queues.priority)
        node = self._explorer.enter(move)
        if not self._is_cheaper(node, cost):
            return 0
        self._matching.update(self._position)
        if not self._can_win(cost, self._matching.cost):
            return 0
        priority = self._priority(cost, self._matching.cost, self._noise_here())
        if priority > self._queues.priority:
            # It was queued on a bound that turns out too hopeful.
            return self._queue(strays, priority, move)
        self._room[strays] -= 1
        return self._settle(node, move, cost)

    def _is_cheaper(self, node: int, cost: int) -> bool:
        return node != 0 and (self._tree.marks[node] == 0 or cost + 1 < self._tree.marks[node])

    def _settle(self, node: int, move: int, cost: int) -> int:
        self._tree.marks[node], self._tree.moves[node] = cost + 1, move
        self._tree.set_player(node, self._position.player)
        is_solved = self._matching.cost == 0 and self.direction.lets_player_end(self._position)
        if is_solved and move and self._ends_anywhere:
            total = cost + (self._cost_of_walk(self.floor.player) if self.direction.pulls else 0)
            if total <= self._bound:
                self._bound, self._finish = total, node
        return self._expand(node, cost)

    def _expand(self, node: int, cost: int) -> int:
        self._position.measure_walks()
        self._milestones.compare(self._position)
        noise = self._noise_here()
        for i in range(self._explorer.finder.find_all(self._position)):
            push = self._explorer.finder.pushes[i]
            box, end = box_of_push(push), self.direction.end[push]
            steps = self._position.walk[self.floor.step[push]]
            after = cost + self._push_cost + self._step_cost * steps
            change = self._noise[end] - self._noise[box]
            self._offer(self.direction.move_of(node, push), box, end, after, noise + change)
        return self.floor.budget.spend(self._position.reach + 8 * self._position.count)

    def _offer(self, move: int, box: int, end: int, cost: int, noise: int) -> int:
        self.floor.budget.spend(self._position.count // 2 + 25)
        self._milestones.find_nearest(box, end)
        strays = min(self._milestones.strays, self._strays)
        is_now = self._milestones.nearest == self._milestones.first
        if is_now and self._room[strays] <= 0:
            return 0
        left = self._matching.after(box, end)
        if not self._can_win(cost, left):
            return 0
        priority = self._priority(cost, left, noise)
        if is_now:
            return self._queue(strays, priority, move)
        stack = self._stack_of(self._milestones.nearest, strays)
        self._stacks[stack] = self._later.put_on_top(self._stacks[stack], priority, move)
        return 0

    def _can_win(self, cost: int, left: int) -> bool:
        return cost + left * self._push_cost <= self._bound

    def _priority(self, cost: int, left: int, noise: int) -> int:
        return _pack_priority(cost + left * self._estimate_cost + noise, cost)

    def _noise_here(self) -> int:
        noise = 0
        for i in range(self._position.count):
            noise += self._noise[self._position.boxes[i]]
        return noise
