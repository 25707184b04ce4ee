"""A level or map being edited: a rectangle of characters that need not be valid yet."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from gridcade._core.geometry import Direction, Point, Rect
from gridcade._ui.board import Board

_CLOCKWISE, _MIRRORED = str.maketrans("^>v<", ">v<^"), str.maketrans("<>", "><")
UNTURNED = "urdl"
_CLOCKWISE_MOVES = str.maketrans("urdlURDL", "rdluRDLU")
_MIRRORED_MOVES = str.maketrans("lrLR", "rlRL")


class Drawing(NamedTuple):
    """One level or map in the editor. It never changes: each edit makes a new one."""

    rows: tuple[str, ...]
    title: str = ""
    author: str = ""
    turn: str = UNTURNED  # What up, right, down and left have become by rotating and mirroring.
    solution: str = ""  # Moves found in the editor, to be saved if they still solve it.
    solver: str = ""  # Who made those moves, unless it was the player.

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def has(self, cell: Point) -> bool:
        return 0 <= cell.x < self.width and 0 <= cell.y < self.height

    def at(self, cell: Point) -> str:
        return self.rows[cell.y][cell.x]

    def find(self, chars: str) -> list[Point]:
        rows = ((y, row) for y, row in enumerate(self.rows) if any(map(row.__contains__, chars)))
        return [Point(x, y) for y, row in rows for x, char in enumerate(row) if char in chars]

    def changed(self, cells: Mapping[Point, str]) -> "Drawing":
        rows = list(self.rows)
        for (x, y), char in cells.items():
            rows[y] = rows[y][:x] + char + rows[y][x + 1 :]
        return self._replace(rows=tuple(rows))

    def block(self, area: Rect) -> tuple[str, ...]:
        rows = self.rows[area.y : area.y + area.height]
        return tuple(row[area.x : area.x + area.width] for row in rows)

    def with_block(self, block: tuple[str, ...], corner: Point) -> "Drawing":
        rows = list(self.rows)
        for y, part in enumerate(block, corner.y):
            rows[y] = rows[y][: corner.x] + part + rows[y][corner.x + len(part) :]
        return self._replace(rows=tuple(rows))

    def flood(self, start: Point) -> set[Point]:
        """Flood fill: return the connected cells that hold the same character as `start`."""
        found, queue, char = {start}, [start], self.at(start)
        for cell in queue:
            for near in map(cell.step, Direction):
                if near not in found and self.has(near) and self.at(near) == char:
                    found.add(near)
                    queue.append(near)
        return found

    def nearest(self, cell: Point) -> Point:
        return Point(min(max(cell.x, 0), self.width - 1), min(max(cell.y, 0), self.height - 1))

    def rotated(self) -> "Drawing":
        columns = zip(*reversed(self.rows), strict=True)
        rows = tuple("".join(each).translate(_CLOCKWISE) for each in columns)
        return self._turned(rows, _CLOCKWISE_MOVES)

    def mirrored(self) -> "Drawing":
        rows = tuple(row[::-1].translate(_MIRRORED) for row in self.rows)
        return self._turned(rows, _MIRRORED_MOVES)

    def resized(self, left: int, top: int, right: int, bottom: int, blank: str) -> "Drawing":
        """Return a copy with each edge moved out by that many cells, or in if negative."""
        xs, ys = range(-left, self.width + right), range(-top, self.height + bottom)
        cells = ((Point(x, y) for x in xs) for y in ys)
        rows = ("".join(self.at(c) if self.has(c) else blank for c in row) for row in cells)
        return self._replace(rows=tuple(rows))

    def _turned(self, rows: tuple[str, ...], moves: Mapping[int, int]) -> "Drawing":
        turn, solution = self.turn.translate(moves), self.solution.translate(moves)
        return self._replace(rows=rows, turn=turn, solution=solution)


def padded(rows: Iterable[str], blank: str) -> tuple[str, ...]:
    rows = list(rows) or [blank]
    return tuple(row.ljust(max(1, *map(len, rows)), blank) for row in rows)


def text_of_rows(rows: Iterable[str]) -> str:
    return "".join(f"{row.rstrip()}\n" for row in rows)


def line(start: Point, end: Point) -> Iterator[Point]:
    """Yield the cells of a line from just after `start` to `end`, to fill gaps in a mouse drag."""
    x, y = start
    dx, dy = end.x - x, end.y - y
    while (x, y) != end:
        if y == end.y or (x != end.x and abs((x - start.x) * dy) <= abs((y - start.y) * dx)):
            x += 1 if dx > 0 else -1
        else:
            y += 1 if dy > 0 else -1
        yield Point(x, y)


class DrawingBoard(Board):
    """A drawing on the screen, with its cursor, its selection and its faulty cells."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        super().__init__()
        self.rows, self.cursor = rows, Point(len(rows[0]) // 2, len(rows) // 2)
        self.faults: set[Point] = set()
        self.selected: Rect | None = None

    @property
    def focus(self) -> Point:
        return self.cursor
