"""A level or a map in the editor, and the brushes to draw it with."""

from collections.abc import Sequence, Set

import pygame
from pygame import Surface

from gridcade._app.boards import DrawingBoard
from gridcade._app.camera import Camera
from gridcade._app.view import Tool
from gridcade._core.colours import lighter
from gridcade._core.geometry import Direction, Point
from gridcade._window import snake_art, sokoban_art
from gridcade._window.food_art import food
from gridcade._window.sketch import fill, plate, stamp
from gridcade._window.stage import Stage
from gridcade._window.viewport import Viewport
from gridcade._window.walls import wall
from gridcade.snake import Shape
from gridcade.snake._look import Look

TOOLS = 52
_LOOK = Look()
_DEGREES = {">": 0, "v": 90, "<": 180, "^": 270}


class DrawingPainter:
    def __init__(self, board: DrawingBoard) -> None:
        self.board = board
        self._camera = Camera()

    def draw(self, stage: Stage, area: pygame.Rect) -> Viewport:
        board, surface = self.board, stage.surface
        size = len(board.rows[0]), len(board.rows)
        cell = max(stage.px(12), min(area.width // size[0], area.height // size[1], stage.px(64)))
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
            sprites = _sprites(board.kind, board.rows[each.y][each.x], cell, walls, each)
            for sprite in sprites + [sokoban_art.mark(cell, "lost")] * (each in board.marks):
                stamp(surface, sprite, *view.centre(*each))
        stamp(surface, sokoban_art.mark(cell, "cursor"), *view.centre(*board.cursor))
        return view


def draw_tools(stage: Stage, tools: Sequence[Tool], kind: str, top: int) -> None:
    px = stage.px
    widths = [stage.measure(tool.label, 16, True) + px(80 if tool.char else 44) for tool in tools]
    x = stage.rect.centerx - (sum(widths) + px(8) * (len(tools) - 1)) // 2
    for tool, width in zip(tools, widths, strict=True):
        rect = pygame.Rect(x, top, width, px(TOOLS - 10))
        is_hovered = stage.clickable(rect, tool.id)
        if tool.chosen:
            plate(stage.surface, "accent", rect.inflate(2 * px(3), 2 * px(3)), px(13))
        plate(stage.surface, "raised" if tool.chosen or is_hovered else "surface", rect, px(10))
        stage.write(tool.key, 13, "quiet", True, center=(x + px(16), rect.centery))
        if tool.char:
            square = pygame.Rect(0, 0, px(30), px(30)).move_to(center=(x + px(44), rect.centery))
            plate(stage.surface, "ink", square, px(4))
            for sprite in _sprites(kind, tool.char, px(28), frozenset(), Point(0, 0)):
                stamp(stage.surface, sprite, *square.center)
        tone = "accent" if tool.chosen else "plain"
        stage.write(tool.label, 16, tone, True, midright=(rect.right - px(14), rect.centery))
        x += width + px(8)


def _sprites(kind: str, char: str, size: int, walls: Set[Point], cell: Point) -> list[Surface]:
    if char == "#":
        return [wall(walls, cell, size, "wall", bricks=kind == "sokoban")]
    if kind == "sokoban":
        sprites = [sokoban_art.goal(size)] if char in ".*+" else []
        sprites += [sokoban_art.crate(size, char == "*")] if char in "$*" else []
        sprites += [sokoban_art.player(size, Direction.DOWN, 0, False)] if char in "@+" else []
        return sprites + ([] if char in " .$*@+" else [sokoban_art.mark(size, "dead")])
    if char in _DEGREES:
        head = "tube", Shape.ROUND, size * 2 // 3, _LOOK.snake_colour, _DEGREES[char], "hungry"
        return [snake_art.head(*head)]
    if char.isdigit():
        return [snake_art.portal(int(char), size)]
    return [food("apple", size, _LOOK.food_colour)] if char == "*" else []
