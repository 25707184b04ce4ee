"""A picture of an exercise at one moment, as plain data that can leave the student's process."""

from typing import NamedTuple

from gridcade._ui.teaching.diagrams import Holdings

Place = tuple[int, int]


class SnakeField(NamedTuple):
    """A field of Snake, drawn in the look of `variant`. Each snake's cells go from head to tail.

    The player steers the first snake. One that is not on the field has no cells.
    """

    variant: str
    size: tuple[int, int]
    snakes: tuple[tuple[Place, ...], ...]
    foods: tuple[Place, ...] = ()
    obstacles: tuple[Place, ...] = ()
    skin: tuple[Place, ...] = ()
    bonus: tuple[Place, int] | None = None  # Its cell, and the moves that it has left.


class SokobanField(NamedTuple):
    """A Sokoban board as rows of XSB. It need not be a level that can be played."""

    rows: tuple[str, ...]


class Structure(NamedTuple):
    """One of the student's data structures, as Learn draws it."""

    title: str
    holds: Holdings


class Scene(NamedTuple):
    """The board, the structures behind it, and figures such as the score."""

    field: SnakeField | SokobanField
    structures: tuple[Structure, ...] = ()
    figures: tuple[tuple[str, str], ...] = ()
