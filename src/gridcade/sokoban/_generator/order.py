"""A request for levels: its checks, and what it takes for a level to meet it."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.options import check_choice, check_whole
from gridcade._core.rng import SEEDS
from gridcade.sokoban._level import Level
from gridcade.sokoban._symmetry import twins

if TYPE_CHECKING:
    from gridcade.sokoban._generator.rating import Rating

DIFFICULTIES = ("easy", "medium", "hard")
MOST_SIDE, MOST_BOXES = 32, 40
# The knots that make a level of so many boxes hard. Each further box adds two.
_HARD = (2, 4, 12, 22, 30)
_SQUARES_A_BOX = 8
_MOST_REPEATS = 50


@dataclass(frozen=True)
class Order:
    width: int
    height: int
    boxes: int
    difficulty: str
    seed: int
    fills_size: bool = True

    def __post_init__(self) -> None:
        check_whole("width", self.width, 3, MOST_SIDE)
        check_whole("height", self.height, 3, MOST_SIDE)
        check_choice("difficulty", self.difficulty, DIFFICULTIES)
        check_whole("seed", self.seed, -SEEDS // 2, SEEDS - 1)
        size = f"{self.width}x{self.height}"
        if max(self.width, self.height) < 5:
            cause = tr("{size} has no room for a push, which takes three squares inside the walls")
            raise GridcadeError(cause.format(size=size))
        if isinstance(self.boxes, int) and self.least_area > self.inside:
            cause = tr(
                "the boxes do not fit: with their goals and the player, {boxes} need {needed} "
                "squares, and {size} has {inside} inside its walls"
            )
            facts = {"boxes": self.boxes, "needed": self.least_area, "inside": self.inside}
            raise GridcadeError(cause.format(size=size, **facts))
        check_whole("boxes", self.boxes, 1, MOST_BOXES)

    @property
    def inside(self) -> int:
        return (self.width - 2) * (self.height - 2)

    @property
    def most_parked(self) -> int:
        """Boxes that may start on goals."""
        return self.boxes // 5

    @property
    def least_area(self) -> int:
        return 2 * self.boxes - self.most_parked + 1

    @property
    def area(self) -> int:
        """The floor to aim for. Boxes only get in each other's way where there is little."""
        wanted = max(10 + 4 * self.boxes, min(self.inside * 2 // 5, 10 + 9 * self.boxes))
        return min(wanted, max(self.inside * 4 // 5, self.least_area))

    @property
    def knots(self) -> range:
        boxes = min(self.boxes, self.inside // _SQUARES_A_BOX) if self.inside >= 12 else 0
        hard = _HARD[min(boxes, 4)] + 2 * max(0, boxes - 4)
        bands = (hard // 8, hard * 3 // 10), (hard * 4 // 9, hard * 3 // 4), (hard, 100 * hard)
        least, most = bands[DIFFICULTIES.index(self.difficulty)]
        return range(least, most + 1)

    def is_reached_by(self, rating: Rating) -> bool:
        """Where there is room for it, a level is not over in a push or two for each box."""
        least_pushes = 3 * self.boxes if self.inside >= 12 * self.boxes else 1
        return rating.knots(self.boxes) >= self.knots.start and rating.pushes >= least_pushes

    def attempt(self, number: int) -> Level | None:
        """A level that depends only on this order and `number`, or None if none was found."""
        from gridcade.sokoban._generator.making import make_level

        return make_level(self, number)


def distinct(order: Order, attempts: Iterable[Level | None]) -> Iterator[Level]:
    """Numbered, and without those that are an earlier one turned or mirrored."""
    seen: set[tuple[str, ...]] = set()
    repeats = 0
    for level in attempts:
        repeats += 1
        if level is None or repeats > _MOST_REPEATS:
            cause = (
                tr("no further level was found that differs from those before")
                if level
                else tr("no such level was found in the time allowed")
            )
            advice = tr("try more room, another number of boxes or an easier difficulty")
            raise GridcadeError(f"{cause}; {advice}")
        if (form := min(twin.rows for twin in twins(_cropped(level)))) not in seen:
            seen.add(form)
            repeats = 0
            yield dataclasses.replace(level, title=f"{order.difficulty.capitalize()} {len(seen)}")


def _cropped(level: Level) -> Level:
    columns, rows = zip(*level.floor, strict=True)
    left, right = min(columns) - 1, max(columns) + 2
    return Level(tuple(row[left:right] for row in level.rows[min(rows) - 1 : max(rows) + 2]))
