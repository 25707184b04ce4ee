"""Where a board's cells fall on the surface, and the still ground that is drawn under a game."""

import math
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Surface

from gridcade._core.geometry import Point, Rect
from gridcade._window.sketch import XY

_CHUNK = 256


class Viewport(NamedTuple):
    cell: int
    board: pygame.Rect  # The whole board, which may reach beyond the surface.
    shown: pygame.Rect

    def centre(self, x: float, y: float) -> XY:
        return self.board.x + (x + 0.5) * self.cell, self.board.y + (y + 0.5) * self.cell

    def cell_at(self, x: int, y: int) -> Point:
        return Point((x - self.board.x) // self.cell, (y - self.board.y) // self.cell)


def viewport(area: pygame.Rect, size: tuple[int, int], cell: int, look_at: XY) -> Viewport:
    """Centred in `area` if the board fits, and else as nearly centred on `look_at` as it can be."""
    board = pygame.Rect(0, 0, size[0] * cell, size[1] * cell)
    for axis in (0, 1):
        start, room, length = area[axis], area.size[axis], board.size[axis]
        wanted = round(room / 2 - (look_at[axis] + 0.5) * cell)
        board[axis] = start + (
            (room - length) // 2 if length <= room else min(0, max(room - length, wanted))
        )
    return Viewport(cell, board, board.clip(area))


class Ground:
    """Painted in chunks as they come into view, so a board's size costs neither time nor memory."""

    def __init__(self, paint: Callable[[Surface, Rect, int], None]) -> None:
        """`paint` draws a rectangle of cells, at a cell size, onto a surface of just that size."""
        self._paint = paint
        self._chunks: OrderedDict[tuple[int, int], Surface] = OrderedDict()
        self._cell = 0

    def spoil(self, cell: Point) -> None:
        side = self._side()
        self._chunks.pop((cell.x // side, cell.y // side), None)

    def draw(self, surface: Surface, view: Viewport) -> None:
        if view.cell != self._cell:
            self._cell = view.cell
            self._chunks.clear()
        side = self._side()
        span = side * view.cell
        seen = view.shown.move(-view.board.x, -view.board.y)
        columns = range(seen.left // span, math.ceil(seen.right / span))
        rows = range(seen.top // span, math.ceil(seen.bottom / span))
        for key in ((x, y) for y in rows for x in columns):
            if key not in self._chunks:
                self._chunks[key] = chunk = Surface((span, span), 0, surface)
                self._paint(chunk, Rect(key[0] * side, key[1] * side, side, side), view.cell)
            self._chunks.move_to_end(key)
            surface.blit(
                self._chunks[key], (view.board.x + key[0] * span, view.board.y + key[1] * span)
            )
        while len(self._chunks) > (len(columns) + 2) * (len(rows) + 2):
            self._chunks.popitem(last=False)

    def _side(self) -> int:
        return max(1, min(12, _CHUNK // max(1, self._cell)))
