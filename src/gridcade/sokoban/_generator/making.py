"""One level for an order: from its seed to a level whose solution has been replayed."""

import dataclasses
from math import comb

from gridcade._core.rng import Rng
from gridcade.sokoban._generator.climb import Climb, Draft, Recipe
from gridcade.sokoban._generator.grid import Grid
from gridcade.sokoban._generator.order import Order
from gridcade.sokoban._generator.rooms import SYMMETRIES
from gridcade.sokoban._level import Level, solution_snapshot

# Amounts of work. A million take about a third of a second.
_FIRST_TRY = 150_000
_MOST_WORK = 16_000_000
_POSITIONS = 60_000
_PATIENCE = 120


def make_level(order: Order, number: int) -> Level | None:
    rng, knots = Rng(Rng(order.seed).bits() + Rng(number).bits()), order.knots
    grid, limits = Grid(order.width, order.height), (knots[-1], order.most_parked)
    climb = Climb(
        Recipe(grid, order.boxes, _group(order), order.area, *limits, _POSITIONS, _PATIENCE)
    )
    # Symmetry is pretty, but it makes a level slower to find, so it gets one short try.
    for symmetry, work in (rng.choice(SYMMETRIES), _FIRST_TRY), ("none", _MOST_WORK):
        for draft in climb.drafts(symmetry, rng, work):
            done = climb.finish(draft) if order.is_reached_by(draft.rating) else None
            # Boxes that were set out a few at a time can only be judged as they were set out.
            if done and (done.rating.knots(order.boxes) in knots or not climb.is_exact):
                return dressed(done, order.fills_size)
    return None


def _group(order: Order) -> int:
    """As many boxes as one survey can hold. About three squares in five can take a box."""
    live, boxes = order.area * 3 // 5, order.boxes
    too_many = (count for count in range(1, boxes + 1) if comb(live, count) > _POSITIONS)
    return max(min(2, boxes), next(too_many, boxes + 1) - 1)


def dressed(draft: Draft, fills_grid: bool) -> Level:
    """With its solution and its difficulty."""
    level = dataclasses.replace(
        draft.puzzle.level(fills_grid),
        notes=f"Difficulty: {draft.rating.difficulty(draft.puzzle):.1f}",
        snapshots=(solution_snapshot(draft.puzzle.lurd(), ""),),
    )
    if level.error or not level.solutions:
        raise AssertionError(f"the generator made a level that it cannot solve:\n{level}")
    return level
