"""Where a board's cells fall on the surface, and the still ground that is drawn under a game."""

import math
from collections.abc import Callable
from itertools import product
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


def pane_areas(area: pygame.Rect, grid: tuple[int, int], count: int, gap: int) -> list[pygame.Rect]:
    """`count` equal parts of `area`, in a grid of so many columns and rows."""
    columns, rows = grid
    across, down = (area.width + gap) // columns, (area.height + gap) // rows
    size = max(1, across - gap), max(1, down - gap)
    return [
        pygame.Rect((area.x + n % columns * across, area.y + n // columns * down), size)
        for n in range(count)
    ]


class Ground:
    """Painted in chunks as they come into view, so a board's size costs neither time nor memory."""

    def __init__(self, paint: Callable[[Surface, Rect, int], None]) -> None:
        """`paint` draws a rectangle of cells, at a cell size, onto a surface of just that size."""
        self._paint = paint
        self._chunks: dict[tuple[int, int], Surface] = {}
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
        for x, y in product(columns, rows):
            chunk = self._chunks.get((x, y)) or self._add((x, y), surface)
            surface.blit(chunk, (view.board.x + x * span, view.board.y + y * span))
        # One more each frame from just out of view, so that scrolling never needs a row at once.
        near = set(
            product(
                _wider(columns, view.board.width / span), _wider(rows, view.board.height / span)
            )
        )
        if missing := near - self._chunks.keys():
            self._add(min(missing), surface)
        for key in self._chunks.keys() - near:
            del self._chunks[key]

    def _add(self, key: tuple[int, int], like: Surface) -> Surface:
        side = self._side()
        self._chunks[key] = chunk = Surface((side * self._cell,) * 2, 0, like)
        self._paint(chunk, Rect(key[0] * side, key[1] * side, side, side), self._cell)
        return chunk

    def _side(self) -> int:
        return max(1, min(8, _CHUNK // max(1, self._cell)))


def _wider(chunks: range, total: float) -> range:
    return range(max(0, chunks.start - 1), min(math.ceil(total), chunks.stop + 1))
