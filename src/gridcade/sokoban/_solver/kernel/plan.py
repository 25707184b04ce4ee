"""A packing plan: the order in which to fill the targets, with any parking on the way."""

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.guide import Guide
from gridcade.sokoban._solver.kernel.position import Position

_ZONE, _BOX = 1, 2


class Plan(Guide):
    """Each stage is a set of boxes and a zone for the player, and the last is the solved position.

    From one stage to the next, one box is moved on or is fetched from among the rest. `minor`
    counts the stages left. `major` counts the boxes that are late: they stand where packing will
    cut them off before the plan has a use for them.
    """

    @cython.annotation_typing(True)
    def __init__(
        self, course: Course, stages: list[tuple[list[int], int]], heads_home: bool
    ) -> None:
        self.course, self.is_relaxed, self._heads_home = course, False, heads_home
        self.floor = floor = course.floor
        budget, count = floor.budget, len(stages)
        self.sinks = budget.ints(floor.size)
        self.stages, self._base_count = count, len(stages[0][0])
        self._state = budget.shorts(count * floor.size)
        # The move that leads to each stage. A box that is fetched starts on 0.
        self._start, self._end = budget.ints(count), budget.ints(count)
        # The last stage for which a box can be fetched from each square.
        self._deadline = budget.ints(floor.size)
        self._missing, self._lacks = budget.ints(count), budget.ints(count)
        self._open, self._due, self._tally = (
            budget.ints(count),
            budget.ints(count),
            budget.ints(count),
        )
        self._members, self._first = budget.ints(count * floor.box_count), budget.ints(count + 1)
        self._last_stage = self._last_deadline = self._last_late = -1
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
                self._trace(stage, position)

    def _trace(self, stage: int, position: Position) -> int:
        """Finds where the box that this stage adds can come from."""
        if self._start[stage] or not self._end[stage]:
            return 0
        routes = self.course.back
        routes.barriers.survey(position)
        routes.from_position(position, self._end[stage])
        for i in range(routes.count):
            self._deadline[routes.square[i]] = stage
        return 0

    def look(self, position: Position) -> int:
        """For each stage, how many of its boxes are missing, and the sum of their squares."""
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
        self.lift(position.boxes[0])
        self.put(position.boxes[0], position.player, 0)
        return 0

    def lift(self, box: int) -> None:
        self._lifted, self._open_count, self._last_stage = box, 0, -1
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
        if reached != self._last_stage or self._deadline[square] != self._last_deadline:
            self._last_stage, self._last_deadline = reached, self._deadline[square]
            self._last_late = self._late(reached, square)
        self.major = self._last_late
        self.tie = 200 - pushes
        if self._heads_home:
            self.tie = 200 + self.course.nearest[square] - self.course.nearest[self._lifted]

    def _late(self, reached: int, square: int) -> int:
        """By Hall's theorem: the greatest excess of boxes due by a stage over those fetched."""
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
