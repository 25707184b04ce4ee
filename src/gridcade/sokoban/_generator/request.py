"""Checks a request for new levels, and gives distinct levels that meet it."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil, isqrt

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.language import tr
from gridcade._core.options import check_choice, check_whole
from gridcade._core.rng import SEEDS, Rng, fresh_seed
from gridcade.sokoban._generator.requirements import DIFFICULTIES, Requirements
from gridcade.sokoban._identity import level_key
from gridcade.sokoban._level import Level

MOST_SIDE, MOST_BOXES = 32, 40
# Each style's usual width, height and number of boxes.
_USUAL = {"compact": (10, 10, 4), "warehouse": (24, 16, 12)}
_WAREHOUSE_BOXES = range(10, 25)
_LEAST_WAREHOUSE_SIDE = 10
_MOST_REPEATS = 50


@dataclass(frozen=True)
class LevelRequest(Requirements):
    """A checked request for levels, with the seed that fixes them."""

    seed: int
    fills_size: bool = True  # With wall. A warehouse never does.
    style: str = "compact"

    @classmethod
    def of_style(
        cls,
        style: str,
        width: int | None,
        height: int | None,
        boxes: int | None,
        difficulty: str,
        seed: int | None,
    ) -> LevelRequest:
        """A request in which each None is the style's usual value, or a fresh seed."""
        check_choice("style", style, _USUAL)
        usual_width, usual_height, usual_boxes = _USUAL[style]
        return cls(
            usual_width if width is None else width,
            usual_height if height is None else height,
            usual_boxes if boxes is None else boxes,
            difficulty,
            fresh_seed() if seed is None else seed,
            style=style,
        )

    def __post_init__(self) -> None:
        check_whole("width", self.width, 3, MOST_SIDE)
        check_whole("height", self.height, 3, MOST_SIDE)
        check_choice("difficulty", self.difficulty, DIFFICULTIES)
        check_whole("seed", self.seed, -SEEDS // 2, SEEDS - 1)
        if self.style == "warehouse":
            self._check_warehouse()
        else:
            self._check_compact()

    def _check_warehouse(self) -> None:
        if type(self.boxes) is not int or self.boxes not in _WAREHOUSE_BOXES:
            cause = tr("a warehouse has from {least} to {most} boxes, not {boxes}")
            least, most = _WAREHOUSE_BOXES[0], _WAREHOUSE_BOXES[-1]
            raise GridcadeError(cause.format(least=least, most=most, boxes=quote(self.boxes)))
        # The walls between its rooms, and the gaps in its outline, take about as much as the floor.
        needed, side = self.warehouse_area * 9 // 5, _LEAST_WAREHOUSE_SIDE
        if self.inside < needed or min(self.width, self.height) < side:
            rows = isqrt(needed * 2 // 3)
            width, height = 2 + ceil(needed / rows), 2 + rows
            cause = tr("{size} is too small for a warehouse of {boxes} boxes; {enough} would do")
            size, enough = f"{self.width}x{self.height}", f"{width}x{height}"
            raise GridcadeError(cause.format(size=size, boxes=self.boxes, enough=enough))

    def _check_compact(self) -> None:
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

    def attempt(self, number: int) -> Level | None:
        """A level that depends only on this request and `number`, or None if none was found."""
        from gridcade.sokoban._generator.making import make_compact, make_warehouse

        rng = Rng(Rng(self.seed).bits() + Rng(number).bits())
        if self.style == "warehouse":
            return make_warehouse(self, rng)
        return make_compact(self, rng, self.fills_size)


def distinct(request: LevelRequest, attempts: Iterable[Level | None]) -> Iterator[Level]:
    """Numbers the levels, and leaves out any that is an earlier one turned or mirrored."""
    seen: set[str] = set()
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
        if (key := level_key(level)) not in seen:
            seen.add(key)
            repeats = 0
            yield dataclasses.replace(level, title=f"{request.difficulty.capitalize()} {len(seen)}")
