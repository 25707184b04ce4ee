"""The occupancy grid: what is on each cell."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from gridcade._core.geometry import Direction, Point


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
        """Only one can be had, so sets and dicts know it by its name and not by its number."""
        return hash(self._name_.lower())

    @classmethod
    def _missing_(cls, value: object) -> "Cell | None":
        return next((cell for cell in cls if cell == value), None)


# As plain numbers, which a step compares several times faster than enum members.
GROUND, BODY, FOOD, OBSTACLE, PORTAL, POISON, CRATE, EXIT = map(int, Cell)
NO_CELL = -1


class Field:
    """Inside the engine a cell is its number in reading order, so a step only looks things up.

    One more cell after the last, `wall`, stands for everything outside and is an obstacle.
    No exit leads onto a portal: it leads to the cell beyond the other of the pair.
    """

    __slots__ = ("exits", "grid", "height", "points", "wall", "width", "wraps")

    def __init__(self, width: int, height: int, wraps: bool) -> None:
        self.width = width
        self.height = height
        self.wraps = wraps
        self.wall = width * height
        self.grid = bytearray(self.wall) + bytes([OBSTACLE])
        # points[cell] is the cell's (x, y); exits[direction.index][cell] is the next cell.
        self.points, self.exits = _tables(width, height, wraps)

    def add_portals(self, pairs: Iterable[tuple[Point, Point]]) -> None:
        twins = {self.cell(a): self.cell(b) for pair in pairs for a, b in (pair, pair[::-1])}
        for cell in twins:
            self.grid[cell] = PORTAL

        def through(way: tuple[int, ...], cell: int) -> int:
            # Portals in a row are passed one after another, and a ring of them is a wall.
            for _ in twins:
                cell = way[twins[cell]] if cell in twins else cell
            return self.wall if cell in twins else cell

        if twins:
            self.exits = tuple(
                tuple(through(way, cell) if cell in twins else cell for cell in way)
                for way in self.exits
            )

    def copy(self) -> "Field":
        """With a grid of its own. The tables never change, so they are shared."""
        twin = Field.__new__(Field)
        twin.width, twin.height, twin.wraps = self.width, self.height, self.wraps
        twin.wall, twin.points, twin.exits = self.wall, self.points, self.exits
        twin.grid = self.grid.copy()
        return twin

    def may_enter(self, cell: int, head: int, open_tail: int) -> bool:
        """For a head beside `cell`. `open_tail` is its own tail, if it may follow that."""
        what = self.grid[cell]
        if what == BODY:
            return cell == open_tail
        if what == CRATE:
            return self.grid[self.beyond(head, cell)] == GROUND
        return what < OBSTACLE or what == EXIT

    def ahead(self, point: tuple[int, int], direction: Direction) -> Point:
        """As `beside`, but through any portal."""
        cell = self.cell(point)
        after = self.exits[direction.index][cell] if cell != self.wall else cell
        return self.points[after] if after != self.wall else self.beside(point, direction)

    def cell(self, point: tuple[int, int]) -> int:
        x, y = point
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else self.wall

    def beside(self, point: tuple[int, int], direction: Direction, cells: int = 1) -> Point:
        x, y = Point(*point).step(direction, cells)
        return Point(x % self.width, y % self.height) if self.wraps else Point(x, y)

    def distance(self, one: Point, other: Point) -> int:
        """In moves over open ground."""
        return sum(self.offsets(one, other))

    def offsets(self, one: Point, other: Point) -> tuple[int, int]:
        """The columns and the rows between them, by the shorter way round a wrapping field."""
        dx, dy = abs(one.x - other.x), abs(one.y - other.y)
        if self.wraps:
            dx, dy = min(dx, self.width - dx), min(dy, self.height - dy)
        return dx, dy

    def beyond(self, start: int, cell: int) -> int:
        """The cell after `cell`, going straight on from its neighbour `start`."""
        return next((way[cell] for way in self.exits if way[start] == cell), self.wall)

    def region(self, starts: Iterable[int]) -> set[int]:
        """The cells that no obstacle cuts off from `starts`. Bodies move, so they do not count."""
        stack = list(starts)
        seen = set(stack)
        while stack:
            cell = stack.pop()
            for way in self.exits:
                near = way[cell]
                if near not in seen and self.grid[near] != OBSTACLE:
                    seen.add(near)
                    stack.append(near)
        return seen

    def nth_ground(self, n: int) -> int:
        """The free cell with `n` free cells before it, found by halving."""
        low, high = 0, self.wall
        while high - low > 1:
            middle = (low + high) // 2
            before = self.grid.count(GROUND, low, middle)
            if n < before:
                high = middle
            else:
                low, n = middle, n - before
        return low


@lru_cache(maxsize=16)
def _tables(
    width: int, height: int, wraps: bool
) -> tuple[tuple[Point, ...], tuple[tuple[int, ...], ...]]:
    def cell(x: int, y: int) -> int:
        if wraps or (0 <= x < width and 0 <= y < height):
            return y % height * width + x % width
        return width * height

    points = tuple(Point(x, y) for y in range(height) for x in range(width))
    exits = tuple(tuple(cell(x + way.dx, y + way.dy) for x, y in points) for way in Direction)
    return points, exits
