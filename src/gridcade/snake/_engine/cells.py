"""The plain values that a position is made of, and the tables of how its cells join up."""

from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.geometry import Direction, Point

COLOURS = ("#ffe14d", "#4dc9ff", "#ff7ab8", "#6fe36f", "#ff9f43", "#b48cff", "#f2f2f2", "#2fd6b5")
# A direction or its name, or None for no turn.
Turn = Direction | str | None


class Cell(IntEnum):
    """What is on a cell. It equals its name, such as "food", and is a number for use in arrays."""

    GROUND = 0
    BODY = 1
    FOOD = 2
    OBSTACLE = 3
    PORTAL = 4
    POISON = 5
    CRATE = 6
    EXIT = 7

    def __eq__(self, other: object) -> bool:
        return self._name_.lower() == other if isinstance(other, str) else int.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return self._name_.lower() != other if isinstance(other, str) else int.__ne__(self, other)

    def __hash__(self) -> int:
        """Hashes as its name, so sets and dicts find it by name but not by number."""
        return hash(self._name_.lower())

    @classmethod
    def _missing_(cls, value: object) -> "Cell | None":
        return next((cell for cell in cls if cell == value), None)


# As plain numbers, which a step compares several times faster than enum members.
GROUND, BODY, FOOD, OBSTACLE, PORTAL, POISON, CRATE, EXIT = map(int, Cell)
CELLS = tuple(Cell)  # Looking one up here is several times quicker than calling `Cell`.


class Shape(StrEnum):
    """How a segment is drawn."""

    SQUARE = "square"
    ROUND = "round"
    DIAMOND = "diamond"


SHAPES = tuple(Shape)


class Segment(NamedTuple):
    """One cell of a snake. The head's `number` is 0."""

    number: int
    cell: Point
    shape: Shape


class Bonus(NamedTuple):
    """The bonus fruit, which goes if it is not eaten in time."""

    cell: Point
    moves_left: int


class Extras(NamedTuple):
    """What modes and twists have put on the field. A game makes a new one at each change."""

    walls: frozenset[Point] = frozenset()  # Those that have grown, or closed in.
    closing: frozenset[Point] = frozenset()  # Cells that will soon be walls.
    poisons: tuple[Point, ...] = ()
    berry: Point | None = None  # Food that shrinks. The grid has it as food.
    crates: tuple[Point, ...] = ()
    goals: tuple[Point, ...] = ()  # The grid has them as ground.
    exit_is_open: bool = False
    # Cells that drain energy. One that is listed twice drains twice. The grid does not have them.
    hazards: tuple[Point, ...] = ()


def as_direction(turn: object) -> Direction:
    """Read a direction or its name."""
    try:
        return Direction(turn)  # type: ignore[arg-type]  # Anything else raises.
    except ValueError:
        cause = f'a turn must be a Direction, such as Direction.UP or "up", not {quote(turn)}'
        raise GridcadeError(cause) from None


def state_of(part: Any) -> tuple[None, dict[str, Any]]:
    """All the attributes of a compiled part of a position, in the form that `pickle` restores."""
    return None, {name: getattr(part, name) for name in part.__slots__}


@lru_cache(maxsize=16)
def cell_tables(
    width: int, height: int, wraps: bool, portals: tuple[tuple[Point, Point], ...]
) -> tuple[tuple[Point, ...], tuple[tuple[int, ...], ...]]:
    """The `points` and the `exits` of a `Field`."""
    wall = width * height

    def cell(x: int, y: int) -> int:
        if wraps or (0 <= x < width and 0 <= y < height):
            return y % height * width + x % width
        return wall

    def through(way: list[int], cell: int) -> int:
        # Portals in a row are passed one after another, and a ring of them is a wall.
        for _ in twins:
            cell = way[twins[cell]] if cell in twins else cell
        return wall if cell in twins else cell

    twins = {cell(*a): cell(*b) for pair in portals for a, b in (pair, pair[::-1])}
    points = tuple(Point(x, y) for y in range(height) for x in range(width))
    ways = ([cell(x + way.dx, y + way.dy) for x, y in points] for way in Direction)
    exits = (tuple(through(way, to) if to in twins else to for to in way) for way in ways)
    return points, tuple(exits)
