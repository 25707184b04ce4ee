"""The eight ways to turn and mirror a level."""

from typing import NamedTuple

from gridcade._core.geometry import Point
from gridcade.sokoban._level import Level


class Orientation(NamedTuple):
    """One way to turn or mirror a level: swap x and y if `swap`, and then flip each."""

    swap: bool = False
    flip_x: bool = False
    flip_y: bool = False

    def rotated(self) -> "Orientation":
        """Return this orientation after a further quarter turn clockwise."""
        return Orientation(not self.swap, not self.flip_y, self.flip_x)

    def mirrored(self) -> "Orientation":
        return self._replace(flip_x=not self.flip_x)

    def point(self, cell: tuple[int, int], level: Level) -> Point:
        width, height = (level.height, level.width) if self.swap else (level.width, level.height)
        x, y = cell[::-1] if self.swap else cell
        return Point(width - 1 - x if self.flip_x else x, height - 1 - y if self.flip_y else y)

    def back(self, cell: tuple[int, int], level: Level) -> Point:
        """The cell of `level` that is shown at `cell`."""
        width, height = (level.height, level.width) if self.swap else (level.width, level.height)
        x = width - 1 - cell[0] if self.flip_x else cell[0]
        y = height - 1 - cell[1] if self.flip_y else cell[1]
        return Point(y, x) if self.swap else Point(x, y)

    def level(self, level: Level) -> Level:
        rows = [row.ljust(level.width) for row in level.rows]
        if self.swap:
            rows = list(map("".join, zip(*rows, strict=True)))
        rows = [row[::-1] for row in rows] if self.flip_x else rows
        return Level(tuple(rows[::-1] if self.flip_y else rows))
