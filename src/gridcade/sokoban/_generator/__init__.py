"""New Sokoban levels: the request for them, the search for them, and their rating.

It may import `_core`, Sokoban's rules and the solver. It counts work and never reads a clock, so a
seed gives the same levels everywhere. The kernel is loaded on first use, to keep importing the
library quick.
"""

from collections.abc import Iterator
from typing import Literal

from gridcade._core.rng import fresh_seed
from gridcade.sokoban._generator.order import Order, distinct
from gridcade.sokoban._level import Level


def generate(
    *,
    width: int = 10,
    height: int = 10,
    boxes: int = 4,
    difficulty: Literal["easy", "medium", "hard"] = "medium",
    seed: int | None = None,
) -> Iterator[Level]:
    """Level after level, no two alike, each with a solution. A seed gives the same on any machine.

    An impossible request raises at once, and one that has nothing more to give raises then.
    """
    order = Order(width, height, boxes, difficulty, fresh_seed() if seed is None else seed)
    return distinct(order, map(order.attempt, range(1 << 62)))
