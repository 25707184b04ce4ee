"""The line that a snake's body follows: straight through a cell, or a quarter circle in a turn."""

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import sub

from gridcade._core.geometry import Direction, Point
from gridcade.snake._facade import GameState

STEPS = tuple((way.dx, way.dy) for way in Direction)
_INDEX = {step: index for index, step in enumerate(STEPS)}

# The directions in which the body enters a cell and leaves it, as indexes of Direction.
Bend = tuple[int, int]


@lru_cache(maxsize=4096)
def spot(bend: Bend, share: float) -> tuple[float, float, float]:
    """Return the line's x, y and angle at a fraction `share` of the way through a cell.

    The x and y are in cells from that cell's centre.
    """
    (ix, iy), (ox, oy) = STEPS[bend[0]], STEPS[bend[1]]
    if (bend[0] - bend[1]) % 2 == 0:
        return ox * (share - 0.5), oy * (share - 0.5), math.atan2(oy, ox)
    sin, cos = math.sin(share * math.pi / 2), math.cos(share * math.pi / 2)
    x, y = (ix * (sin - 1) + ox * (1 - cos)) / 2, (iy * (sin - 1) + oy * (1 - cos)) / 2
    return x, y, math.atan2(iy * cos + oy * sin, ix * cos + ox * sin)


def ways_in(cells: Sequence[Point], game: GameState, heading: Direction) -> list[int]:
    """Return the direction in which each cell was entered, from head to tail, as indexes."""

    def leap(cell: Point, before: Point) -> int:
        """Return the direction across an edge or a portal, or the heading if there is none."""
        return next((way for way in Direction if game.beside(before, way) == cell), heading).index

    # With `map`, because a snake may have thousands of cells.
    xs, ys = [cell.x for cell in cells], [cell.y for cell in cells]
    steps = map(_INDEX.get, zip(map(sub, xs, xs[1:]), map(sub, ys, ys[1:]), strict=True))
    ways = [leap(cells[n], cells[n + 1]) if way is None else way for n, way in enumerate(steps)]
    return [*ways, ways[-1] if ways else heading.index]


def glide(game: GameState, start: Point, end: Point, progress: float) -> tuple[float, float]:
    """Return the position at `progress` of a move into `end`. A jump is not animated."""
    step = end.x - start.x, end.y - start.y
    if step not in _INDEX:
        leaps = (STEPS[way.index] for way in Direction if game.beside(start, way) == end)
        step = next(leaps, (0, 0))
    return end.x - step[0] * (1 - progress), end.y - step[1] * (1 - progress)
