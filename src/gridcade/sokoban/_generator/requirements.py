"""The targets that a generated Sokoban level must meet, such as floor area and complexity."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridcade.sokoban._generator.rating import Rating

DIFFICULTIES = ("easy", "medium", "hard")
# The least `Rating.complexity` of a hard level with 0 to 4 boxes. Each further box adds two.
_HARD = (2, 4, 12, 22, 30)
_SQUARES_A_BOX = 8
# A player who can walk on fewer squares than this at the start is shut in.
LEAST_REACH = 4
# A warehouse is a level with a goal room and store rooms. A trip is a run of pushes of one box.
# Its solution needs one trip for each box, these extra ones, and one more for every six boxes.
_EXTRA_TRIPS = {"easy": 2, "medium": 4, "hard": 6}


@dataclass(frozen=True)
class Requirements:
    """The size, number of boxes and difficulty asked of a level, and the targets that they set."""

    width: int
    height: int
    boxes: int
    difficulty: str

    @property
    def inside(self) -> int:
        return (self.width - 2) * (self.height - 2)

    @property
    def most_parked(self) -> int:
        """The most boxes that may start on goals."""
        return self.boxes // 5

    @property
    def least_area(self) -> int:
        return 2 * self.boxes - self.most_parked + 1

    @property
    def area(self) -> int:
        """The floor area to aim for. Boxes only get in each other's way in a small one."""
        wanted = max(10 + 4 * self.boxes, min(self.inside * 2 // 5, 10 + 9 * self.boxes))
        return min(wanted, max(self.inside * 4 // 5, self.least_area))

    @property
    def complexity(self) -> range:
        """The values of `Rating.complexity` that suit the difficulty."""
        boxes = min(self.boxes, self.inside // _SQUARES_A_BOX) if self.inside >= 12 else 0
        hard = _HARD[min(boxes, 4)] + 2 * max(0, boxes - 4)
        bands = (hard // 8, hard * 3 // 10), (hard * 4 // 9, hard * 3 // 4), (hard, 100 * hard)
        least, most = bands[DIFFICULTIES.index(self.difficulty)]
        return range(least, most + 1)

    @property
    def is_cramped(self) -> bool:
        """Whether there is too little room to look for a start that is not shut in."""
        return self.inside < 4 * self.boxes + 2 * LEAST_REACH

    @property
    def warehouse_area(self) -> int:
        return 6 * self.boxes + 4

    @property
    def warehouse_trips(self) -> int:
        return self.boxes + _EXTRA_TRIPS[self.difficulty] + self.boxes // 6

    def is_reached_by(self, rating: Rating) -> bool:
        """Whether a level is hard enough. A roomy one must also average three pushes per box."""
        least_pushes = 3 * self.boxes if self.inside >= 12 * self.boxes else 1
        return (
            rating.complexity(self.boxes) >= self.complexity.start and rating.pushes >= least_pushes
        )
