"""Two sure signs that a level can no longer be won: a box on a dead square, and a frozen box."""

from collections.abc import Set
from functools import lru_cache

from gridcade._core.geometry import Direction, Point
from gridcade.sokoban._level import Level


@lru_cache(maxsize=4)
def dead_squares(level: Level) -> frozenset[Point]:
    """The floor from which a box cannot reach any goal, even with no other box in its way."""
    floor = level.floor
    alive = set(level.goals & floor)
    queue = list(alive)
    for cell in queue:
        for way in Direction:
            near = cell.step(way)
            if near not in alive and near in floor and near.step(way) in floor:
                alive.add(near)
                queue.append(near)
    return floor - alive


def lost_boxes(level: Level, boxes: Set[Point]) -> set[Point]:
    """Boxes that can never reach a goal."""
    floor, dead = level.floor, dead_squares(level)
    # Suppose that all are frozen, and free each one that could move, until none can.
    frozen: set[tuple[int, int]] = set(boxes & floor)
    queue = list(frozen)
    while queue:
        x, y = box = queue.pop()
        axes = ((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1))
        for a, b in axes if box in frozen else ():
            is_clear = a in floor and b in floor and a not in frozen and b not in frozen
            if is_clear and not (a in dead and b in dead):
                frozen.remove(box)
                queue += frozen.intersection(axes[0] + axes[1])
                break
    return {box for box in boxes if box in dead or (box in frozen and box not in level.goals)}
