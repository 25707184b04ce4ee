"""Cells and directions. (0, 0) is the top left cell and y grows downwards."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

MAX_SIDE = 256


class Direction(StrEnum):
    """One of the four ways to move. It equals its name, such as "up". `index` runs clockwise."""

    dx: int
    dy: int
    index: int  # type: ignore[assignment]  # It hides the method of `str`.
    opposite: Direction

    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"


# Plain attributes and not properties, because every step of a game reads them.
for _index, _way in enumerate(Direction):
    _way.dx, _way.dy = [(0, -1), (1, 0), (0, 1), (-1, 0)][_index]
    _way.index = _index
    _way.opposite = list(Direction)[_index - 2]

LETTERS: dict[Direction, str] = {direction: direction.value[0] for direction in Direction}
BY_LETTER = {letter: direction for direction, letter in LETTERS.items()}


class Point(NamedTuple):
    """A cell. It compares equal to the plain tuple `(x, y)`."""

    x: int
    y: int

    def step(self, direction: Direction, cells: int = 1) -> Point:
        return Point(self.x + direction.dx * cells, self.y + direction.dy * cells)


def way_between(start: Point, end: Point) -> Direction:
    """The way along a row or a column from `start` to `end`."""
    dx, dy = end.x - start.x, end.y - start.y
    return next(way for way in Direction if way.dx * dx + way.dy * dy > 0)


class Rect(NamedTuple):
    """A rectangle of cells, by its top left corner and its size."""

    x: int
    y: int
    width: int
    height: int

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height
