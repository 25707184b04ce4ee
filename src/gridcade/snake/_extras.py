"""What modes and twists have put on the field."""

from typing import NamedTuple

from gridcade._core.geometry import Point


class Extras(NamedTuple):
    """A game replaces it at each change, so one that you hold stays as it was."""

    walls: frozenset[Point] = frozenset()  # Those that have grown, or closed in.
    closing: frozenset[Point] = frozenset()  # Cells that will soon be walls.
    poisons: tuple[Point, ...] = ()
    berry: Point | None = None  # Food that shrinks. The grid has it as food.
    crates: tuple[Point, ...] = ()
    goals: tuple[Point, ...] = ()  # The grid has them as ground.
    exit_is_open: bool = False
