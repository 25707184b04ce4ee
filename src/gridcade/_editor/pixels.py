"""Painting the level or map in the editor in pixels, with its cursor and its marks."""

import math
from abc import abstractmethod
from collections.abc import Set

from gridcade._core import geometry
from gridcade._core.colours import lighter
from gridcade._core.geometry import Direction, Point
from gridcade._editor.drawing import DrawingBoard
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.image import Image
from gridcade._pixels.painter import PixelPainter
from gridcade._pixels.rect import XY, Rect, placed
from gridcade._pixels.sketch import outline
from gridcade._pixels.tiles import mark, wall
from gridcade._pixels.viewport import Ground, Viewport, viewport
from gridcade._ui.camera import Camera

_MANY_CELLS = 500  # When this many cells change, it is quicker to repaint everything.
_ZOOM_STEP = 1.25
_SELECTED = "#1e2430"  # Added to the selected block's colours, to lighten it.


class DrawingPainter(PixelPainter):
    """The base class of the editors' pixel painters. Each game adds sprites for its characters."""

    board: DrawingBoard
    has_bricks = False

    def __init__(self, board: DrawingBoard, behind: str, whole: bool) -> None:
        super().__init__(board, behind, whole)
        self._camera = Camera()
        self._ground, self._painted = Ground(self._paint_ground), board.rows
        # Only fingers zoom and scroll. A mouse's right button erases, and the cursor scrolls.
        self._on_touch = False
        self._cell = 1
        self._look_at: XY = board.cursor
        self._followed = board.cursor

    @abstractmethod
    def sprites(self, char: str, size: int) -> list[Image]:
        """Return the sprites of a cell that holds `char`, lowest first. It is never a wall."""

    def tool_sprites(self, char: str, size: int) -> list[Image]:
        return self._sprites(char, size, frozenset(), Point(0, 0))

    def zoom(self, notches: int) -> bool:
        if self._on_touch:
            self.notches += notches
        return self._on_touch

    def pan(self, dx: float, dy: float) -> bool:
        if self._on_touch:
            self._look_at = self._look_at[0] - dx / self._cell, self._look_at[1] - dy / self._cell
        return self._on_touch

    def draw(self, canvas: Canvas, area: Rect) -> Viewport:
        board, image, view = self.board, canvas.image, self._viewport(canvas, area)
        self._follow_changes()
        image.clip(view.shown)
        self._ground.draw(image, view)
        for each in board.faults:
            if view.shown.contains(*view.centre(*each)):
                image.stamp(mark(view.cell, "lost"), *view.centre(*each))
        if board.selected:
            block = Rect(*(side * view.cell for side in board.selected)).move(*view.board.topleft)
            image.lighten(_SELECTED, block)
            outline(image, "plain", block, canvas.px(2))
        image.stamp(mark(view.cell, "cursor"), *view.centre(*board.cursor))
        image.clip(None)
        return view

    def _viewport(self, canvas: Canvas, area: Rect) -> Viewport:
        board = self.board
        size = len(board.rows[0]), len(board.rows)
        cell = max(canvas.px(12), min(area.width // size[0], area.height // size[1], canvas.px(64)))
        self._on_touch = canvas.on_touch
        if canvas.on_touch:
            return self._pinched(area, size, cell, canvas.px(64))
        room = area.width // cell, area.height // cell
        left, top, across, down = self._camera.follow(board, board.cursor, size, room, 1)
        shown = placed(across * cell, down * cell, center=area.center)
        corner = shown.x - left * cell, shown.y - top * cell
        return Viewport(cell, Rect(*corner, size[0] * cell, size[1] * cell), shown)

    def _pinched(self, area: Rect, size: tuple[int, int], usual: int, largest: int) -> Viewport:
        """Return the view as fingers have left it. It scrolls only if the cursor moves out."""
        whole = max(1, min(usual, area.width // size[0], area.height // size[1]))
        least, most = (math.log(cell / usual, _ZOOM_STEP) for cell in (whole, largest))
        self.notches = min(math.ceil(most), max(math.floor(least), self.notches))
        self._cell = cell = max(whole, round(usual * _ZOOM_STEP**self.notches))
        x, y = self._look_at
        if self._followed != (cursor := self.board.cursor):
            self._followed = cursor
            across, down = area.width / cell / 2, area.height / cell / 2
            x = min(max(x, cursor.x - across), cursor.x + across)
            y = min(max(y, cursor.y - down), cursor.y + down)
        view = viewport(area, size, cell, (x, y))
        self._look_at = view.position_at(*area.center)
        return view

    def _follow_changes(self) -> None:
        """Repaint each changed cell, and its neighbours, as their walls join it."""
        old, new = self._painted, self.board.rows
        self._painted = new
        if (len(old), len(old[0])) == (len(new), len(new[0])):
            rows = [y for y in range(len(new)) if old[y] != new[y]]
            cells = [Point(x, y) for y in rows for x, was in enumerate(old[y]) if was != new[y][x]]
            if len(cells) < _MANY_CELLS:
                for cell in cells:
                    for near in (cell, *map(cell.step, Direction)):
                        self._ground.repaint(near)
                return
        self._ground = Ground(self._paint_ground)

    def _paint_ground(self, image: Image, area: geometry.Rect, size: int) -> None:
        rows = self._painted
        # With a rim of one cell, for the walls to join.
        xs = range(max(0, area.x - 1), min(len(rows[0]), area.x + area.width + 1))
        ys = range(max(0, area.y - 1), min(len(rows), area.y + area.height + 1))
        cells = [Point(x, y) for y in ys for x in xs]
        walls = {cell for cell in cells if rows[cell.y][cell.x] == "#"}
        shades = "floor", lighter("floor", 0.05)
        for x, y in cells:
            if area.contains(x, y):
                square = Rect((x - area.x) * size, (y - area.y) * size, size, size)
                image.fill(shades[(x + y) % 2], square)
                for sprite in self._sprites(rows[y][x], size, walls, Point(x, y)):
                    image.stamp(sprite, square.x + size / 2, square.y + size / 2)

    def _sprites(self, char: str, size: int, walls: Set[Point], cell: Point) -> list[Image]:
        if char == "#":
            return [wall(walls, cell, size, "wall", bricks=self.has_bricks)]
        return self.sprites(char, size)
