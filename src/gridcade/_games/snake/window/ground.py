"""The still parts of a Snake field: ground, walls and their warnings, shed skin and the frame."""

import pygame
from pygame import Surface

from gridcade._core.colours import darker, is_light, lighter
from gridcade._core.geometry import Direction, Point, Rect
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.things import warning_colour
from gridcade._games.snake.window import art as snake_art
from gridcade._games.snake.window.path import Bend, ways_in
from gridcade._games.snake.window.thing_art import stripes
from gridcade._window.sketch import OVER, colour_of, fill, plate
from gridcade._window.viewport import Ground, Viewport
from gridcade._window.walls import wall
from gridcade.snake import Extras


class SnakeGround:
    def __init__(self, board: SnakeBoard) -> None:
        self._board = board
        self._ground = Ground(self._paint)
        self._skin: dict[Point, tuple[Bend, tuple[bool, bool]]] = {}
        self._skins = 0
        self._extras = Extras()  # As they were last painted.
        ground = board.game.rules.map
        self._walls = self._map_walls = ground.obstacles if ground else frozenset()

    def draw(self, surface: Surface, view: Viewport) -> None:
        for skin in self._board.skins[self._skins :]:
            cells = list(skin[::-1])
            ways = ways_in(cells, self._board.game, Direction.RIGHT)
            for n, cell in enumerate(cells):
                self._skin[cell] = (ways[n], ways[max(0, n - 1)]), (n == len(cells) - 1, n == 0)
                self._ground.spoil(cell)
        self._skins = len(self._board.skins)
        if self._board.game.extras is not self._extras:
            self._follow_walls(self._board.game.extras)
        self._ground.draw(surface, view)

    def _follow_walls(self, extras: Extras) -> None:
        for cell in extras.closing ^ self._extras.closing:
            self._ground.spoil(cell)
        if extras.walls is not self._extras.walls:
            self._walls = self._map_walls | extras.walls
            # A wall's neighbours change too, as they join up with it.
            for cell in extras.walls ^ self._extras.walls:
                for near in (cell, *map(cell.step, Direction)):
                    self._ground.spoil(near)
        self._extras = extras

    def draw_frame(self, surface: Surface, view: Viewport, width: int) -> None:
        """Solid at a wall and dashed where it wraps. A side that is out of view has none."""
        colour, shown, board = self._board.look.border_colour, view.shown, view.board
        if self._board.game.rules.edge == "wall" and shown == board:
            outer = shown.inflate(2 * width, 2 * width)
            for side in (0, 1):
                edges = (outer.top, shown.bottom), (outer.left, shown.right)
                plate(
                    surface, colour, pygame.Rect(outer.x, edges[0][side], outer.width, width), width
                )
                plate(
                    surface,
                    colour,
                    pygame.Rect(edges[1][side], outer.y, width, outer.height),
                    width,
                )
            return
        wraps = self._board.game.rules.edge == "wrap"
        gap, thick = (view.cell // 4, max(1, width // 2)) if wraps else (0, width)
        away = width - thick
        for axis in (0, 1):
            start, end = shown[1 - axis], shown[1 - axis] + shown.size[1 - axis]
            near, far = shown[axis], shown[axis] + shown.size[axis]
            sides = [near - width] if near == board[axis] else []
            if far == board[axis] + board.size[axis]:
                sides.append(far + away)
            first = start - (start - board[1 - axis]) % view.cell
            for side in sides:
                for along in range(first, end, view.cell):
                    a, b = max(start, along + gap), min(end, along + view.cell - gap)
                    dash = (side, a, thick, b - a) if axis == 0 else (a, side, b - a, thick)
                    if a < b:
                        fill(surface, colour, pygame.Rect(dash))

    def _paint(self, chunk: Surface, cells: Rect, size: int) -> None:
        game, look = self._board.game, self._board.look
        obstacles = self._walls
        pairs = game.rules.map.portals if game.rules.map else ()
        portals = {end: number for number, pair in enumerate(pairs) for end in pair}
        shade = darker if is_light(look.ground_colour) else lighter
        other = colour_of(shade(look.ground_colour, 0.04))
        chunk.fill(colour_of(look.ground_colour))
        for y in range(cells.height):
            for x in range(cells.width):
                cell, corner = Point(cells.x + x, cells.y + y), (x * size, y * size)
                if look.checkered and sum(cell) % 2:
                    chunk.fill(other, (corner, (size, size)))
                if cell in obstacles:
                    chunk.blit(
                        wall(obstacles, cell, size, look.obstacle_colour), corner, None, OVER
                    )
                elif cell in portals:
                    chunk.blit(snake_art.portal(portals[cell], size), corner, None, OVER)
                elif cell in self._skin:
                    sprite = snake_art.skin(*self._skin[cell], size, look.skin_colour)
                    chunk.blit(sprite, corner, None, OVER)
                elif cell in self._extras.closing:
                    chunk.blit(stripes(size, warning_colour(look), look.ground_colour), corner)
