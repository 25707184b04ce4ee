"""Draws a Snake field's static background: ground, walls, warnings, shed skin and border."""

from collections import defaultdict

from gridcade._core import geometry
from gridcade._core.colours import darker, is_light, lighter, theme_cache
from gridcade._core.geometry import Direction, Point
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.paint.pixels import art
from gridcade._games.snake.paint.pixels.item_art import stripes
from gridcade._games.snake.paint.pixels.path import Bend, ways_in
from gridcade._games.snake.paint.things import hazard_colour, warning_colour
from gridcade._pixels.image import Image, toolkit
from gridcade._pixels.rect import Pixel, Rect, Size
from gridcade._pixels.sketch import plate
from gridcade._pixels.tiles import wall
from gridcade._pixels.viewport import Ground, Viewport
from gridcade.snake import Extras


class SnakeGround:
    """Draws a field's ground, and paints it again where walls or skin have changed."""

    def __init__(self, board: SnakeBoard) -> None:
        self._board = board
        self._ground = Ground(self._paint)
        self._skin: dict[Point, tuple[Bend, tuple[bool, bool]]] = {}
        self._skins = 0
        self._extras = Extras()  # As they were last painted.
        self._hazards = frozenset[Point]()
        ground = board.game.rules.map
        self._walls = self._map_walls = ground.obstacles if ground else frozenset()

    def draw(self, image: Image, view: Viewport) -> None:
        for skin in self._board.skins[self._skins :]:
            cells = skin[::-1]
            ways = ways_in(cells, self._board.game, Direction.RIGHT)
            for n, cell in enumerate(cells):
                self._skin[cell] = (ways[n], ways[max(0, n - 1)]), (n == len(cells) - 1, n == 0)
                self._ground.repaint(cell)
        self._skins = len(self._board.skins)
        if self._board.game.extras is not self._extras:
            self._follow_walls(self._board.game.extras)
        self._ground.draw(image, view)

    def _follow_walls(self, extras: Extras) -> None:
        hazards = frozenset(extras.hazards)
        for cell in (extras.closing ^ self._extras.closing) | (hazards ^ self._hazards):
            self._ground.repaint(cell)
        if extras.walls is not self._extras.walls:
            self._walls = self._map_walls | extras.walls
            # A wall's neighbours change too, as they join up with it.
            for cell in extras.walls ^ self._extras.walls:
                for near in (cell, *map(cell.step, Direction)):
                    self._ground.repaint(near)
        self._extras, self._hazards = extras, hazards

    def draw_frame(self, image: Image, view: Viewport, width: int) -> None:
        """Draw the sides of the field's border that are in view, dashed if the edges wrap."""
        colour, shown, board = self._board.look.border_colour, view.shown, view.board
        if self._board.game.rules.edge == "wall" and shown == board:
            outer = shown.inflate(2 * width, 2 * width)
            for x, y in (outer.topleft, (shown.right, shown.bottom)):
                plate(image, colour, Rect(outer.x, y, outer.width, width), width)
                plate(image, colour, Rect(x, outer.y, width, outer.height), width)
            return
        wraps = self._board.game.rules.edge == "wrap"
        gap, thick = (view.cell // 4, max(1, width // 2)) if wraps else (0, width)
        away = width - thick
        dashes: dict[Size, list[Pixel]] = defaultdict(list)  # Top left corners, by dash size.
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
                    if a < b and axis == 0:
                        dashes[thick, b - a].append((side, a))
                    elif a < b:
                        dashes[b - a, thick].append((a, side))
        for size, corners in dashes.items():
            image.put_many(_dash(colour, size), corners)

    def _paint(self, chunk: Image, cells: geometry.Rect, size: int) -> None:
        game, look = self._board.game, self._board.look
        obstacles = self._walls
        pairs = game.rules.map.portals if game.rules.map else ()
        portals = {end: number for number, pair in enumerate(pairs) for end in pair}
        shade = darker if is_light(look.ground_colour) else lighter
        other = shade(look.ground_colour, 0.04)
        chunk.fill(look.ground_colour)
        for y in range(cells.height):
            for x in range(cells.width):
                cell, corner = Point(cells.x + x, cells.y + y), (x * size, y * size)
                if look.checkered and sum(cell) % 2:
                    chunk.fill(other, Rect(*corner, size, size))
                if cell in obstacles:
                    chunk.put(wall(obstacles, cell, size, look.obstacle_colour), corner)
                elif cell in portals:
                    chunk.put(art.portal(portals[cell], size), corner)
                elif cell in self._skin:
                    chunk.put(art.skin(*self._skin[cell], size, look.skin_colour), corner)
                elif cell in self._extras.closing:
                    chunk.put(stripes(size, warning_colour(look), look.ground_colour), corner)
                elif cell in self._hazards:
                    chunk.put(stripes(size, hazard_colour(look), look.ground_colour), corner)


@theme_cache(256)  # The dashes at the ends are cut to any length as the view scrolls.
def _dash(colour: str, size: Size) -> Image:
    dash = toolkit().opaque(size)
    dash.fill(colour)
    return dash
