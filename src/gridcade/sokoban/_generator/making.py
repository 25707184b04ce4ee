"""Makes one level of either style: runs its hill climb until the requirements are met."""

import dataclasses
from math import comb

from gridcade._core.rng import Rng
from gridcade.sokoban._generator.compact import ClimbSettings, CompactClimb
from gridcade.sokoban._generator.compact_rooms import SYMMETRIES
from gridcade.sokoban._generator.grid import LevelGrid, Puzzle
from gridcade.sokoban._generator.rating import Rating
from gridcade.sokoban._generator.requirements import LEAST_REACH, Requirements
from gridcade.sokoban._generator.warehouse import WarehouseClimb, finished
from gridcade.sokoban._level import Level, solution_snapshot

# Amounts of work. A million take about a third of a second.
_FIRST_TRY = 150_000
_MOST_WORK = 16_000_000
_POSITIONS = 60_000
_MOST_IDLE = 120
# For each box, in the solver's work.
_MOST_WAREHOUSE_WORK = 800_000_000
_MOST_WAREHOUSE_IDLE = 300


def make_compact(wanted: Requirements, rng: Rng, fills_size: bool) -> Level | None:
    # Symmetry is pretty, but it makes a level slower to find, so it gets one short try.
    tries = [(rng.choice(SYMMETRIES), _FIRST_TRY), ("none", _MOST_WORK)]
    # A start that is shut in is better than no level.
    for least_reach in (1,) if wanted.is_cramped else (LEAST_REACH, 1):
        climb = CompactClimb(_settings(wanted, least_reach))
        for symmetry, work in tries:
            for draft in climb.drafts(symmetry, rng, work):
                done = climb.finish(draft) if wanted.is_reached_by(draft.rating) else None
                if not done:
                    continue
                # Boxes that were set out a few at a time can only be judged as they were set out.
                if not climb.is_exact or done.rating.complexity(wanted.boxes) in wanted.complexity:
                    return rated_level(done.puzzle, done.rating, fills_size)
    return None


def make_warehouse(wanted: Requirements, rng: Rng) -> Level | None:
    grid = LevelGrid(wanted.width, wanted.height)
    climb = WarehouseClimb(grid, wanted.warehouse_area, wanted.boxes, wanted.warehouse_trips, rng)
    for solved in climb.warehouses(_MOST_WAREHOUSE_WORK * wanted.boxes, _MOST_WAREHOUSE_IDLE):
        if solved.trips >= wanted.warehouse_trips:
            puzzle, rating = finished(solved)
            if puzzle.reach() >= LEAST_REACH:
                return rated_level(puzzle, rating, fills_grid=False)
    return None


def _settings(wanted: Requirements, least_reach: int) -> ClimbSettings:
    return ClimbSettings(
        LevelGrid(wanted.width, wanted.height),
        wanted.boxes,
        group=_group(wanted),
        area=wanted.area,
        most_complexity=wanted.complexity[-1],
        most_parked=wanted.most_parked,
        positions=_POSITIONS,
        most_idle=_MOST_IDLE,
        least_reach=least_reach,
    )


def _group(wanted: Requirements) -> int:
    """How many boxes one survey can handle. About three squares in five can take a box."""
    live, boxes = wanted.area * 3 // 5, wanted.boxes
    too_many = (count for count in range(1, boxes + 1) if comb(live, count) > _POSITIONS)
    return max(min(2, boxes), next(too_many, boxes + 1) - 1)


def rated_level(puzzle: Puzzle, rating: Rating, fills_grid: bool) -> Level:
    """The puzzle as a level, with its solution and its difficulty."""
    level = dataclasses.replace(
        puzzle.level(fills_grid),
        notes=f"Difficulty: {rating.difficulty(puzzle):.1f}",
        snapshots=(solution_snapshot(puzzle.lurd(), ""),),
    )
    if level.error or not level.solutions:
        raise AssertionError(f"the generator made a level that it cannot solve:\n{level}")
    return level
