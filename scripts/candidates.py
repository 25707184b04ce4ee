"""Makes candidates like those from which the campaign's levels were chosen, as SOK.

python -m scripts.candidates TIER [FIRST [COUNT]], with a tier from 0 to 5. A candidate takes from a
fraction of a second in tier 0 to about half a minute in tier 5.
"""

import dataclasses
import sys

from gridcade._core.rng import Rng
from gridcade.sokoban import Collection
from gridcade.sokoban._formats.sok_writer import write_sok
from gridcade.sokoban._generator.compact import ClimbSettings, CompactClimb
from gridcade.sokoban._generator.compact_rooms import SYMMETRIES
from gridcade.sokoban._generator.grid import LevelGrid
from gridcade.sokoban._generator.making import rated_level
from gridcade.sokoban._generator.requirements import LEAST_REACH

# Numbers of boxes, the least and most squares of floor, the most complexity, and millions of work.
TIERS = (
    ((2, 2, 3), 15, 28, 12, 0.4),
    ((2, 3, 3), 20, 46, 26, 1.5),
    ((3, 4, 4), 24, 52, 60, 6),
    ((4, 5, 5), 28, 46, 999, 12),
    ((5, 6, 6), 28, 38, 999, 24),
    ((6, 7, 8), 29, 37, 999, 40),
)
ROWS = (3, 4, 4, 5, 5, 6, 6, 7, 8, 9)


def candidate(tier, number):
    rng = Rng(1000 * tier + number)
    counts, least, most, complexity, work = TIERS[tier]
    boxes, area = rng.choice(counts), least + rng.below(most - least + 1)
    rows = rng.choice(ROWS[1:] if tier > 2 else ROWS)
    grid = LevelGrid(2 + max(4, round(area * (1.4 + rng.below(6) / 10) / rows)), 2 + rows)
    parked = rng.choice([0, 1, boxes // 2, boxes - 1])
    climb = CompactClimb(
        ClimbSettings(grid, boxes, boxes, area, complexity, parked, 50_000, 500, LEAST_REACH)
    )
    drafts = climb.drafts(rng.choice([*SYMMETRIES, "none", "mirror"]), rng, int(work * 1e6))
    ranked = sorted(drafts, key=lambda draft: -draft.worth)
    best = next(filter(None, map(climb.finish, ranked[:50])), None)
    if best is None:
        return None
    level = rated_level(best.puzzle, best.rating, fills_grid=False)
    return dataclasses.replace(level, title=f"T{tier} N{number}")


if __name__ == "__main__":
    tier, first, count = [*map(int, sys.argv[1:]), *(0, 40)[len(sys.argv) - 2 :]]
    for number in range(first, first + count):
        if level := candidate(tier, number):
            print(write_sok(Collection((level,))), flush=True)
