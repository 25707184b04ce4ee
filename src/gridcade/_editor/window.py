"""A drawing in the window, with its cursor and its marks."""

from abc import abstractmethod
from collections.abc import Set

import pygame
from pygame import Surface

from gridcade._core.colours import lighter
from gridcade._core.geometry import Point
from gridcade._editor.board import DrawingBoard
from gridcade._ui.camera import Camera
from gridcade._window.canvas import Canvas
from gridcade._window.marks import mark
from gridcade._window.painter import WindowPainter
from gridcade._window.sketch import fill, stamp
from gridcade._window.viewport import Viewport
from gridcade._window.walls import wall


class DrawingPainter(WindowPainter):
    board: DrawingBoard
    has_bricks = False

    def __init__(self, board: DrawingBoard) -> None:
        self.board = board
        self._camera = Camera()

    @abstractmethod
    def sprites(self, char: str, size: int) -> list[Surface]:
        """For anything but a wall."""

    def tool_sprites(self, char: str, size: int) -> list[Surface]:
        return self._sprites(char, size, frozenset(), Point(0, 0))

    def draw(self, canvas: Canvas, area: pygame.Rect) -> Viewport:
        board, surface = self.board, canvas.surface
        size = len(board.rows[0]), len(board.rows)
        cell = max(canvas.px(12), min(area.width // size[0], area.height // size[1], canvas.px(64)))
        room = area.width // cell, area.height // cell
        left, top, across, down = self._camera.follow(board, board.cursor, size, room, 1)
        shown = pygame.Rect(0, 0, across * cell, down * cell).move_to(center=area.center)
        corner = shown.x - left * cell, shown.y - top * cell
        view = Viewport(cell, pygame.Rect(corner, (size[0] * cell, size[1] * cell)), shown)
        cells = [Point(x, y) for y in range(top, top + down) for x in range(left, left + across)]
        walls = {each for each in cells if board.rows[each.y][each.x] == "#"}
        fill(surface, "floor", shown)
        for x, y in cells:
            if (x + y) % 2:
                square = pygame.Rect(corner[0] + x * cell, corner[1] + y * cell, cell, cell)
                fill(surface, lighter("floor", 0.05), square)
        for each in cells:
            sprites = self._sprites(board.rows[each.y][each.x], cell, walls, each)
            if each in board.marks:
                sprites.append(mark(cell, "lost"))
            for sprite in sprites:
                stamp(surface, sprite, *view.centre(*each))
        stamp(surface, mark(cell, "cursor"), *view.centre(*board.cursor))
        return view

    def _sprites(self, char: str, size: int, walls: Set[Point], cell: Point) -> list[Surface]:
        if char == "#":
            return [wall(walls, cell, size, "wall", bricks=self.has_bricks)]
        return self.sprites(char, size)
