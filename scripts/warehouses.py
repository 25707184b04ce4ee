"""Makes candidates like those from which the bundled warehouses were chosen, as SOK.

python -m scripts.warehouses [FIRST [COUNT]]. A candidate takes 5 to 20 seconds. Run `gridcade
optimize` on those that you keep.
"""

import dataclasses
import sys

from gridcade._core.rng import Rng
from gridcade.sokoban import Collection
from gridcade.sokoban._formats.sok_writer import write_sok
from gridcade.sokoban._generator.grid import LevelGrid
from gridcade.sokoban._generator.making import rated_level
from gridcade.sokoban._generator.warehouse import WarehouseClimb, finished

BOXES = (10, 12, 14, 16, 11, 18, 13, 20, 10, 15, 12, 22, 17, 14, 24)
WORK_A_BOX = 100_000_000
MOST_IDLE = 500
DOUBTED_EXTRA_TRIPS = 8


def candidate(number):
    """Unlike `gridcade generate`, it does not stop when a level is hard enough."""
    rng, boxes = Rng(number), BOXES[number % len(BOXES)]
    area, rows = 6 * boxes + rng.below(8), 7 + boxes // 4 + rng.below(3)
    climb = WarehouseClimb(
        LevelGrid(2 + 2 * area // rows, 2 + rows), area, boxes, boxes + DOUBTED_EXTRA_TRIPS, rng
    )
    found = list(climb.warehouses(WORK_A_BOX * boxes, MOST_IDLE))
    if not found:
        return None
    # Of equals the last is the tidiest.
    best = max(reversed(found), key=lambda solved: solved.trips)
    level = rated_level(*finished(best), fills_grid=False)
    return dataclasses.replace(level, title=f"N{number}: {boxes} boxes, {best.trips} trips")


if __name__ == "__main__":
    first, count = [*map(int, sys.argv[1:]), *(0, 15)[len(sys.argv) - 1 :]]
    for number in range(first, first + count):
        if level := candidate(number):
            print(write_sok(Collection((level,))), flush=True)
