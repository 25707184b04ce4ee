"""Maps a board's cells to pixels on the screen, and caches the board's static background."""

import math
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from gridcade._core import geometry
from gridcade._core.geometry import Point
from gridcade._pixels.image import Cells, Image, toolkit
from gridcade._pixels.rect import XY, Pixel, Rect

_CHUNK = 256


class Viewport(NamedTuple):
    """Where a board is in a frame: the side of a cell, and the part of the board that shows."""

    cell: int
    board: Rect  # The whole board, which may reach beyond the image.
    shown: Rect

    def centre(self, x: float, y: float) -> XY:
        return self.board.x + (x + 0.5) * self.cell, self.board.y + (y + 0.5) * self.cell

    def corner(self, sprite: Image, cell: tuple[int, int], shift: XY = (0, 0)) -> Pixel:
        """Return where to put a sprite so that its centre is `shift` cells from that of `cell`."""
        x, y = self.centre(*shift)
        left, top = round(x - sprite.width / 2), round(y - sprite.height / 2)
        return left + cell[0] * self.cell, top + cell[1] * self.cell

    def position_at(self, x: float, y: float) -> XY:
        """The inverse of `centre`."""
        return (x - self.board.x) / self.cell - 0.5, (y - self.board.y) / self.cell - 0.5

    def cell_at(self, x: int, y: int) -> Point:
        return Point((x - self.board.x) // self.cell, (y - self.board.y) // self.cell)


def viewport(area: Rect, size: tuple[int, int], cell: int, look_at: XY) -> Viewport:
    """Place a board in `area`: centred if it fits, or else scrolled to centre on `look_at`."""

    def start(axis: int) -> int:
        room, length = area.size[axis], size[axis] * cell
        wanted = round(room / 2 - (look_at[axis] + 0.5) * cell)
        return (room - length) // 2 if length <= room else min(0, max(room - length, wanted))

    board = Rect(area.x + start(0), area.y + start(1), size[0] * cell, size[1] * cell)
    return Viewport(cell, board, board.clip(area))


def pane_areas(area: Rect, grid: tuple[int, int], count: int, gap: int) -> list[Rect]:
    """Split `area` into `count` equal panes, in a `grid` of (columns, rows)."""
    columns, rows = grid
    across, down = (area.width + gap) // columns, (area.height + gap) // rows
    size = max(1, across - gap), max(1, down - gap)
    return [
        Rect(area.x + n % columns * across, area.y + n // columns * down, *size)
        for n in range(count)
    ]


class CellGroup(Cells):
    """Many cells of a board that look alike, drawn in one call."""

    def draw(self, image: Image, view: Viewport, sprite: Image, shift: XY = (0, 0)) -> None:
        image.put_cells(sprite, self, view.corner(sprite, (0, 0), shift), view.cell)


class Ground:
    """A cache of a board's static background, kept as images (chunks) of a few cells each.

    These chunks are painted as they come into view, so the size of a board costs nothing.
    """

    def __init__(self, paint: Callable[[Image, geometry.Rect, int], None]) -> None:
        """`paint` draws a rectangle of cells, at a cell size, onto an image of just that size."""
        self._paint = paint
        self._chunks: dict[tuple[int, int], Image] = {}
        self._cell = 0

    def repaint(self, cell: Point) -> None:
        """Have a cell painted again when it is next drawn."""
        side = self._side()
        self._chunks.pop((cell.x // side, cell.y // side), None)

    def draw(self, image: Image, view: Viewport) -> None:
        if view.cell != self._cell:
            self._cell = view.cell
            self._chunks.clear()
        side = self._side()
        span = side * view.cell
        seen = view.shown.move(-view.board.x, -view.board.y)
        columns = range(seen.x // span, math.ceil(seen.right / span))
        rows = range(seen.y // span, math.ceil(seen.bottom / span))
        left, top = view.board.topleft
        for x, y in product(columns, rows):
            chunk = self._chunks.get((x, y)) or self._add((x, y), view, image)
            image.put(chunk, (left + x * span, top + y * span))
        # Prefetch one chunk a frame from just out of view, so scrolling never paints a whole row.
        across, down = view.board.width / span, view.board.height / span
        near = set(product(_wider(columns, across), _wider(rows, down)))
        if missing := near - self._chunks.keys():
            self._add(min(missing), view, image)
        for key in self._chunks.keys() - near:
            del self._chunks[key]

    def _add(self, key: tuple[int, int], view: Viewport, like: Image) -> Image:
        side, size = self._side(), view.cell
        board = Rect(0, 0, view.board.width // size, view.board.height // size)
        cells = Rect(key[0] * side, key[1] * side, side, side).clip(board)
        chunk = toolkit().opaque((cells.width * size, cells.height * size), like)
        self._paint(chunk, cells, size)
        self._chunks[key] = chunk
        return chunk

    def _side(self) -> int:
        return max(1, min(8, _CHUNK // max(1, self._cell)))


def _wider(chunks: range, total: float) -> range:
    return range(max(0, chunks.start - 1), min(math.ceil(total), chunks.stop + 1))
