"""The line that a snake's body follows: straight through a cell, or a quarter circle in a turn."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gridcade._core.geometry import Direction, Point

STEPS = tuple((way.dx, way.dy) for way in Direction)
_INDEX = {step: index for index, step in enumerate(STEPS)}

# The ways into a cell and out of it, as indexes of Direction.
Bend = tuple[int, int]


class Spot(NamedTuple):
    """A place on the line, in cells from its cell's centre, and the angle that the line runs at."""

    x: float
    y: float
    angle: float


@lru_cache(maxsize=4096)
def spot(bend: Bend, share: float) -> Spot:
    """The place a `share` of the way through a cell."""
    (ix, iy), (ox, oy) = STEPS[bend[0]], STEPS[bend[1]]
    if (bend[0] - bend[1]) % 2 == 0:
        return Spot(ox * (share - 0.5), oy * (share - 0.5), math.atan2(oy, ox))
    sin, cos = math.sin(share * math.pi / 2), math.cos(share * math.pi / 2)
    return Spot(
        (ix * (sin - 1) + ox * (1 - cos)) / 2,
        (iy * (sin - 1) + oy * (1 - cos)) / 2,
        math.atan2(iy * cos + oy * sin, ix * cos + ox * sin),
    )


def ways_in(cells: list[Point], size: tuple[int, int], heading: Direction) -> list[int]:
    """For cells from head to tail, the way that each was entered. The last continues straight."""
    width, height = size
    # A step across a wrapping edge looks like a long one the other way.
    steps = {
        (dx * (1 - width), dy * (1 - height)): way for (dx, dy), way in _INDEX.items()
    } | _INDEX
    # After a jump there is no way, and the heading will do.
    ways = [steps.get((a[0] - b[0], a[1] - b[1]), heading.index) for a, b in pairwise(cells)]
    return [*ways, ways[-1] if ways else heading.index]
