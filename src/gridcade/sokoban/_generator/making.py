"""One level: from a seed to a level whose solution has been replayed."""

import dataclasses
from math import comb

from gridcade._core.rng import Rng
from gridcade.sokoban._generator.climb import Climb, ClimbSettings, Draft
from gridcade.sokoban._generator.grid import Grid
from gridcade.sokoban._generator.requirements import Requirements
from gridcade.sokoban._generator.rooms import SYMMETRIES
from gridcade.sokoban._level import Level, solution_snapshot

# Amounts of work. A million take about a third of a second.
_FIRST_TRY = 150_000
_MOST_WORK = 16_000_000
_POSITIONS = 60_000
_MOST_IDLE = 120


def make_level(wanted: Requirements, rng: Rng, fills_size: bool) -> Level | None:
    knots = wanted.knots
    settings = ClimbSettings(
        Grid(wanted.width, wanted.height),
        wanted.boxes,
        group=_group(wanted),
        area=wanted.area,
        most_knots=knots[-1],
        most_parked=wanted.most_parked,
        positions=_POSITIONS,
        most_idle=_MOST_IDLE,
    )
    climb = Climb(settings)
    # Symmetry is pretty, but it makes a level slower to find, so it gets one short try.
    for symmetry, work in (rng.choice(SYMMETRIES), _FIRST_TRY), ("none", _MOST_WORK):
        for draft in climb.drafts(symmetry, rng, work):
            done = climb.finish(draft) if wanted.is_reached_by(draft.rating) else None
            # Boxes that were set out a few at a time can only be judged as they were set out.
            if done and (done.rating.knots(wanted.boxes) in knots or not climb.is_exact):
                return rated_level(done, fills_size)
    return None


def _group(wanted: Requirements) -> int:
    """As many boxes as one survey can hold. About three squares in five can take a box."""
    live, boxes = wanted.area * 3 // 5, wanted.boxes
    too_many = (count for count in range(1, boxes + 1) if comb(live, count) > _POSITIONS)
    return max(min(2, boxes), next(too_many, boxes + 1) - 1)


def rated_level(draft: Draft, fills_grid: bool) -> Level:
    """With its solution and its difficulty."""
    level = dataclasses.replace(
        draft.puzzle.level(fills_grid),
        notes=f"Difficulty: {draft.rating.difficulty(draft.puzzle):.1f}",
        snapshots=(solution_snapshot(draft.puzzle.lurd(), ""),),
    )
    if level.error or not level.solutions:
        raise AssertionError(f"the generator made a level that it cannot solve:\n{level}")
    return level
