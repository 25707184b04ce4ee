"""The bot that measures the campaign's stages."""

import math
from collections import deque

from gridcade._core.geometry import Direction
from gridcade.snake import Cell
from gridcade.snake._engine.crates import pushes_to
from gridcade.snake._facade import make_bot


class KeenBot:
    """`medium`, which keeps out of traps; but it never wanders off, and it plans its pushes."""

    def __init__(self):
        self._medium = make_bot("medium")
        self._medium._ignores_food = 0
        self._plan = deque()  # Of where the head should be, and the way to go from there.

    def choose(self, view):
        if view.foods or not view.extras.crates:
            self._plan.clear()
        elif not self._is_on_plan(view):
            self._plan = deque(_way_to_open(view, view.extras.crates[0]))
        return self._plan.popleft()[1] if self._plan else self._medium.choose(view)

    def _is_on_plan(self, view):
        if not self._plan:
            return False
        head, way = self._plan[0]
        return head == view.me.head and way in view.safe_turns


def _way_to_open(view, crate):
    """The fewest moves that push this crate onto a goal, by pushes that each bring it nearer."""
    field = view._field
    start = field.cell(crate)
    pushes = pushes_to(field, map(field.cell, view.extras.goals))
    floor = {cell for cell, what in enumerate(field.grid) if what in (Cell.GROUND, Cell.BODY)}
    floor.add(start)
    queue, seen = deque([(tuple(view.me._body), start, ())]), set()
    while queue and start in pushes:
        body, crate, plan = queue.popleft()
        if pushes[crate] == 0:
            return plan
        for way, beside in zip(Direction, field.exits, strict=True):
            head = beside[body[0]]
            moved = beside[crate] if head == crate else crate
            if (head, moved) in seen or head not in floor or head in body or moved in body:
                continue
            if moved == crate or pushes.get(moved, math.inf) < pushes[crate]:
                seen.add((head, moved))
                queue.append(((head, *body[:-1]), moved, (*plan, (field.points[body[0]], way))))
    return ()
