"""The heuristics that tell a feature search how much is left to do in a position."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

import cython

from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.board.position import Position
from gridcade.sokoban._solver.bounds.matching import Matching
from gridcade.sokoban._solver.search.tree import Tree

if not cython.compiled:
    from gridcade.sokoban._solver.board.position import box_of, end_of, node_of


class Heuristic:
    """The base of the heuristics, which score positions and moves. Less is better.

    A position is scored by `major` and then `minor`, and `tie` chooses among equal moves. If it
    `is_relaxed`, a box may leave the board on a square that has room in `sinks`.
    """

    @cython.annotation_typing(True)
    def __init__(self, direction: SearchDirection) -> None:
        self.direction, self.floor = direction, direction.floor
        self.is_relaxed, self.sinks = False, self.floor.budget.ints(self.floor.size)
        self.major = self.minor = self.tie = self._lifted = 0

    def look(self, position: Position) -> None:
        """Scores a position, and makes it the one that `lift` and `put` change."""
        raise NotImplementedError

    def lift(self, box: int) -> None:
        """Takes up a box, in place of any that was lifted before."""
        self._lifted = box

    def put(self, square: int, player: int, pushes: int) -> None:
        """Scores the position with the lifted box on `square`."""


# The pushes are counted in sixes, or hardly two positions would share a cell.
_PUSHES_A_CELL = 6


class DistanceHeuristic(Heuristic):
    """Steers by the matching's lower bound, which suits goals that can be filled in any order.

    `major` counts the boxes off target, and `minor` the pushes.
    """

    @cython.annotation_typing(True)
    def __init__(self, direction: SearchDirection) -> None:
        Heuristic.__init__(self, direction)
        self._matching = Matching(direction)

    def look(self, position: Position) -> None:
        self._matching.update(position)
        self.major = self._off_target = self.direction.count_off_target(position)
        self.minor = min(self._matching.cost // _PUSHES_A_CELL, 0xFFFF)

    def put(self, square: int, player: int, pushes: int) -> None:
        cost = self._matching.after(self._lifted, square)
        self.minor, self.tie = min(cost // _PUSHES_A_CELL, 0xFFFF), cost % _PUSHES_A_CELL
        gain = self.direction.is_target[square] - self.direction.is_target[self._lifted]
        self.major = self._off_target - gain


_FAR_FROM_HOME = 20  # Pushes.


class DiveHeuristic(Heuristic):
    """Steers the boxes away from where they began, wherever that leads, to open the level up.

    `major` counts the boxes on origins, and `minor` the pushes by which all are too near one.
    """

    @cython.annotation_typing(True)
    def __init__(
        self, direction: SearchDirection, opposite: SearchDirection, depth: int, seeks_targets: bool
    ) -> None:
        """A box gains nothing past `depth` pushes. With `seeks_targets`, nearing a target helps."""
        floor = direction.floor
        Heuristic.__init__(self, direction)
        self._is_origin, self._lack = opposite.is_target, floor.budget.ints(floor.size)
        for square in range(floor.size):
            self._lack[square] = max(0, depth - opposite.nearest[square])
            if seeks_targets:
                self._lack[square] += min(direction.nearest[square], _FAR_FROM_HOME) // 2

    def look(self, position: Position) -> None:
        self._total = self._unmoved = 0
        for i in range(position.count):
            self._total += self._lack[position.boxes[i]]
            self._unmoved += self._is_origin[position.boxes[i]]
        self.major, self.minor = self._unmoved, self._total // _PUSHES_A_CELL

    def put(self, square: int, player: int, pushes: int) -> None:
        total = self._total - self._lack[self._lifted] + self._lack[square]
        self.major = self._unmoved - self._is_origin[self._lifted] + self._is_origin[square]
        self.minor, self.tie = total // _PUSHES_A_CELL, 200 - pushes


class ClearingHeuristic(Heuristic):
    """Steers every box off the board. Played in reverse, that gives a packing plan.

    A box leaves the board when it gets to a sink, so it is never in the way again.

    `major` counts the boxes that have yet to leave, and `minor` those still on their origins.
    """

    @cython.annotation_typing(True)
    def __init__(
        self,
        direction: SearchDirection,
        opposite: SearchDirection,
        sinks: dict[int, int],
        clears_all: bool,
    ) -> None:
        """`sinks` says how many boxes may leave on each square."""
        floor = direction.floor
        Heuristic.__init__(self, direction)
        self.is_relaxed, self._depth = True, opposite.nearest
        self._must_leave = floor.budget.ints(floor.size)
        self._must_empty = floor.budget.ints(floor.size)
        for square in range(floor.size):
            is_origin = opposite.is_target[square] != 0
            if clears_all or not is_origin or not direction.is_target[square]:
                self._must_leave[square] = 1
                self._must_empty[square] = 1 if is_origin else 0
        self._capacity = floor.budget.ints(floor.size)
        for square, capacity in sinks.items():
            self._capacity[square] = capacity

    def look(self, position: Position) -> None:
        for square in range(self.floor.size):
            self.sinks[square] = self._capacity[square]
        for i in range(position.count, position.total):
            self.sinks[position.boxes[i] - self.floor.size] -= 1
        self._left = self._unmoved = 0
        for i in range(position.count):
            self._left += self._must_leave[position.boxes[i]]
            self._unmoved += self._must_empty[position.boxes[i]]
        self.major, self.minor = self._left, self._unmoved

    def put(self, square: int, player: int, pushes: int) -> None:
        self.major = self._left - self._must_leave[self._lifted]
        self.minor = self._unmoved - self._must_empty[self._lifted]
        self.tie = pushes
        if square < self.floor.size:
            self.major += self._must_leave[square]
            self.minor += self._must_empty[square]
            self.tie = 200 - min(self._depth[square] - self._depth[self._lifted], 200)


_ZONE, _BOX = 1, 2
_KEPT = 61
# Each stage's boxes and player. In a list, the boxes of a huge level would take megabytes.
Stages = list[tuple[Sequence[int], int]]


class PlanHeuristic(Heuristic):
    """Steers by a packing plan: the order in which to fill the targets, with any parking.

    Each stage is a set of boxes and a zone for the player, and the last is the solved position.

    From one stage to the next, one box is moved on or is fetched from among the rest. `minor`
    counts the stages left. `major` counts the boxes that are late: they stand where packing will
    cut them off before the plan has a use for them.
    """

    @cython.annotation_typing(True)
    def __init__(self, direction: SearchDirection, stages: Stages, seeks_targets: bool) -> None:
        floor = direction.floor
        Heuristic.__init__(self, direction)
        self._seeks_targets = seeks_targets
        budget, count = floor.budget, len(stages)
        self.stages, self._base_count = count, len(stages[0][0])
        self._state = budget.shorts(count * floor.size)
        # The move that leads to each stage. A box that is fetched starts on 0.
        self._start, self._end = budget.ints(count), budget.ints(count)
        # The last stage for which a box can be fetched from each square.
        self._deadline = budget.ints(floor.size)
        self._missing, self._lacks = budget.ints(count), budget.ints(count)
        self._open = budget.ints(count)
        self._due, self._tally = budget.ints(count), budget.ints(count)
        self._members, self._first = budget.ints(count * floor.box_count), budget.ints(count + 1)
        # Many moves of a position leave the same boxes late, so the latest counts are kept.
        self._late_keys, self._late_counts = budget.longs(_KEPT), budget.ints(_KEPT)
        position = Position(floor)
        for stage, (boxes, player) in enumerate(stages):
            position.clear()
            self._first[stage + 1] = self._first[stage] + len(boxes)
            for i, box in enumerate(boxes):
                position.add(box)
                self._members[self._first[stage] + i] = box
            position.player = player
            position.flood()
            budget.spend(2 * floor.size + 20 * len(boxes))
            for square in range(1, floor.size):
                if position.box_at[square]:
                    self._state[stage * floor.size + square] = _BOX
                elif position.seen[square] == position.stamp or stage in (0, count - 1):
                    self._state[stage * floor.size + square] = _ZONE
            if stage:
                before = set(stages[stage - 1][0])
                self._start[stage] = min(before - set(boxes), default=0)
                self._end[stage] = min(set(boxes) - before, default=self._start[stage])
                if self._end[stage] and not self._start[stage]:
                    self._trace(stage, position)

    def _trace(self, stage: int, position: Position) -> None:
        """Finds where the box that this stage fetches can come from."""
        routes = self.direction.back
        routes.barriers.survey(position)
        routes.from_position(position, self._end[stage])
        for i in range(routes.count):
            self._deadline[routes.square[i]] = stage

    def look(self, position: Position) -> None:
        """Records how many boxes each stage lacks, and the sum of their squares' numbers."""
        missing = lacks = 0
        for i in range(self._base_count):
            if not position.box_at[self._members[i]]:
                missing, lacks = missing + 1, lacks + self._members[i]
        for stage in range(self.stages):
            start, end = self._start[stage], self._end[stage]
            if start and not position.box_at[start]:
                missing, lacks = missing - 1, lacks - start
            if end and not position.box_at[end]:
                missing, lacks = missing + 1, lacks + end
            self._missing[stage], self._lacks[stage], self._due[stage] = missing, lacks, 0
        for i in range(position.count):
            self._due[self._deadline[position.boxes[i]]] += 1
        for i in range(_KEPT):
            self._late_keys[i] = 0
        self.lift(position.boxes[0])
        self.put(position.boxes[0], position.player, 0)

    def lift(self, box: int) -> None:
        self._lifted, self._open_count = box, 0
        for stage in range(self.stages - 1, 0, -1):
            state = self._state[stage * self.floor.size + box]
            if self._missing[stage] <= (0 if state == _BOX else 1):
                self._open[self._open_count] = stage
                self._open_count += 1

    def put(self, square: int, player: int, pushes: int) -> None:
        size, reached = self.floor.size, 0
        for i in range(self._open_count):
            stage = self._open[i]
            lacks = self._lacks[stage]
            if self._state[stage * size + self._lifted] == _BOX:
                lacks = self._lifted
            if (lacks == square or not lacks) and self._state[stage * size + player] == _ZONE:
                reached = stage
                break
        self.minor = self.stages - 1 - reached
        if not reached:
            self.minor += self._missing[0]
            if self._state[self._lifted] == _BOX:
                self.minor += 1
            if self._state[square] == _BOX:
                self.minor -= 1
        key = (reached * self.stages + self._deadline[self._lifted]) * self.stages
        key += self._deadline[square] + 1
        if self._late_keys[key % _KEPT] != key:
            self._late_keys[key % _KEPT] = key
            self._late_counts[key % _KEPT] = self._late(reached, square)
        self.major = self._late_counts[key % _KEPT]
        self.tie = 200 - pushes
        if self._seeks_targets:
            self.tie = 200 + self.direction.nearest[square] - self.direction.nearest[self._lifted]

    def _late(self, reached: int, square: int) -> int:
        """Counts late boxes by Hall's theorem: the greatest excess of those due over fetched."""
        if self._base_count == self.floor.box_count:
            return 0
        for stage in range(self.stages):
            self._tally[stage] = self._due[stage]
        self._tally[self._deadline[self._lifted]] -= 1
        self._tally[self._deadline[square]] += 1
        for i in range(self._first[reached], self._first[reached + 1]):
            self._tally[self._deadline[self._members[i]]] -= 1
        late = excess = 0
        for stage in range(self.stages):
            excess += self._tally[stage]
            if stage > reached and not self._start[stage] and self._end[stage] != 0:
                excess -= 1  # This stage fetches a box.
            late = max(late, excess)
        return late


def origin_sinks(direction: SearchDirection) -> dict[int, int]:
    """Sinks, where boxes may leave the board: one on each square where a box really starts."""
    return {square: 1 for square in direction.origins if not direction.is_target[square]}


def basin_sink(direction: SearchDirection, seed: int) -> dict[int, int]:
    """One sink for all boxes, on the square that most can get to once the targets are full."""
    floor, routes = direction.floor, direction.back
    position = Position(floor)
    position.set_up(direction.targets, 0)
    routes.barriers.survey(position)
    sinks, ranks = origin_sinks(direction), []
    for sink in sinks:
        routes.clear()
        routes.start_on_any_side(sink)
        routes.spread()
        basin = set()
        for i in range(routes.count):
            basin.add(routes.square[i])
        # Twelve random bits, which the seed chooses from the square's key.
        tie = floor.keys[sink] >> seed % 48 & 0xFFF
        ranks.append((len(basin.intersection(sinks)), tie, sink))
    return {max(ranks)[2]: floor.box_count} if ranks else {}


def stages(tree: Tree, node: int) -> Stages:
    """A packing plan: the positions from a node back to the root, without a box's stops."""
    found: Stages = []
    position, stop = Position(tree.floor), -1
    while node:
        tree.load(node, position)
        move = tree.moves[node]
        if end_of(move) != stop:
            boxes = array("H", [position.boxes[i] for i in range(position.count)])
            found.append((boxes, position.player))
        node, stop = node_of(move), box_of(move)
    return found
