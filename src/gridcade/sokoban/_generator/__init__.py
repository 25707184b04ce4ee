"""New Sokoban levels: the request for them, the search for them, and their rating.

It may import `_core`, Sokoban's rules and the solver. It counts work and never reads a clock, so a
seed gives the same levels everywhere. The kernel is loaded on first use, to keep importing the
library quick.
"""

from collections.abc import Iterator
from typing import Literal

from gridcade._core.options import as_plain
from gridcade.sokoban._generator.request import LevelRequest, distinct
from gridcade.sokoban._level import Level


def generate(
    *,
    width: int | None = None,
    height: int | None = None,
    boxes: int | None = None,
    difficulty: Literal["easy", "medium", "hard"] = "medium",
    seed: int | None = None,
    style: Literal["compact", "warehouse"] = "compact",
) -> Iterator[Level]:
    """Yields distinct levels, each with a solution. A seed gives the same on any machine.

    A compact level is 10x10 with 4 boxes unless told, and a warehouse is within 24x16 with 12.
    An impossible request raises at once, and one that has nothing more to give raises then.
    """
    width, height, boxes, seed = map(as_plain, (width, height, boxes, seed))
    request = LevelRequest.of_style(style, width, height, boxes, difficulty, seed)
    return distinct(request, map(request.attempt, range(1 << 62)))
