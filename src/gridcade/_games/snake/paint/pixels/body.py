"""Draws a snake part of the way through a step, and the ghost snake of an earlier game."""

import math
from collections import defaultdict

from gridcade._core.colours import is_light, mix, theme_cache
from gridcade._core.geometry import Direction, Point
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.paint.pixels import art, item_art
from gridcade._games.snake.paint.pixels.path import STEPS, Bend, glide, spot, ways_in
from gridcade._pixels.image import Image, toolkit
from gridcade._pixels.rect import XY
from gridcade._pixels.viewport import CellGroup, Viewport
from gridcade.snake import Rules, Shape, Snake
from gridcade.snake._facade import shapes_of

_TAPER = 3  # Cells over which the tail thins.
_TIP = 0.14  # Cells over which its end is rounded.
_BULGE_SPEED = 1.7  # Cells a step. Faster than the snake, so that it is seen to travel.
_BULGE_REACH = 40
# Where a cell of changing thickness is measured: most closely at its start, for the tail's tip.
_SECTIONS = (0, 0.02, 0.06, 0.12, *(n / 10 for n in range(2, 11)))


class SnakeBody:
    """Draws one snake during one step, as `progress` runs from 0 to 1.

    Most segments have the full thickness. They are grouped by sprite once, to keep frames quick.
    """

    def __init__(self, board: SnakeBoard, snake: Snake) -> None:
        self._board, self._snake = board, snake
        move = board.moves.get(snake.number)
        self._moving = move is not None
        self._tail_moving = move is not None and move.vacated is not None
        cells = snake.cells
        while len(cells) > 1 and cells[-1] == cells[-2]:
            cells.pop()  # Segments that are piled on the tail's cell show once they have uncoiled.
        self._length = length = len(cells)
        # Includes the cells just left, because the tail is still sliding out of them.
        self._cells = cells = cells + _trail(board, snake)
        self._ways = ways = ways_in(cells, board.game, snake.heading)
        self._shapes = shapes_of(snake)
        self._meals = [board.game.steps - step for step in board.meals[snake.number]]
        # Numbers of the segments whose thickness changes during this step.
        drawn = length + 1 if self._tail_moving else length
        self._special = {1, *range(max(1, length - _TAPER - 1), drawn)}
        for age in self._meals:
            if (start := int(age * _BULGE_SPEED)) < _BULGE_REACH:
                self._special.update(range(max(1, start - 2), min(length, start + 4)))
        groups = defaultdict(list)
        for n, key in enumerate(zip(ways[2:length], ways[1:], self._shapes[2:], strict=False), 2):
            if n not in self._special:
                groups[key].append(cells[n])
        if board.look.body != "tube" and board.game.rules.edge == "wrap":
            for (way, _, _), group in groups.items():
                group += _across_the_edge(group, way, board.game.rules)
        self._plain = {((a, b), shape): CellGroup(each) for (a, b, shape), each in groups.items()}
        # A plain cell's mark can reach into a special one beside it.
        beside = {n + by for n in self._special for by in (-1, 1)} - self._special
        self._beside_special = [n for n in beside if 1 < n < length]

    def head(self, progress: float) -> tuple[float, float, float]:
        """Return the x and y of the head's centre, in cells, and its angle in radians."""
        progress = progress if self._moving else 1.0
        (x, y), way = self._cells[0], self._ways[0]
        dx, dy = STEPS[way]
        last_way = self._ways[min(1, len(self._ways) - 1)]
        # The neck runs through the cell behind, and the head reaches half a cell on from it.
        nx, ny, angle = spot((last_way, way), progress)
        if self._board.look.body != "tube":
            return x - dx * (1 - progress), y - dy * (1 - progress), math.atan2(dy, dx)
        # The head is pulled back during a turn, or it would swing over the cell beside it.
        reach = 0.5 if way == last_way else 0.5 - 0.2 * math.sin(progress * math.pi)
        return x - dx + nx + math.cos(angle) * reach, y - dy + ny + math.sin(angle) * reach, angle

    def draw(self, image: Image, view: Viewport, progress: float, colour: str, mood: str) -> None:
        progress = progress if self._moving else 1.0
        look = self._board.look
        bones = 0 if self._snake.alive else self._board.bones
        if bones:
            self._draw_skeleton(image, view, colour, bones)
        elif look.body == "tube":
            self._draw_tube(image, view, progress, colour)
        else:
            self._draw_blocks(image, view, progress, colour)
        x, y, angle = self.head(progress)
        degrees = round(math.degrees(angle) / 3) * 3 % 360
        sprite = art.head(look.body, self._shapes[0], view.cell, colour, degrees, mood)
        self._stamp_wrapped(image, view, sprite, (x, y))

    def _draw_tube(self, image: Image, view: Viewport, progress: float, colour: str) -> None:
        size, pattern = view.cell, self._snake.number
        # Marks slide along with the body, each at the same share of the way through its cell.
        phase = (progress + 0.5) % 1
        for (bend, shape), cells in self._plain.items():
            mark = art.marking(pattern, shape, size, colour, 1.0)
            cells.draw(image, view, _marked_tube(bend, mark, phase, size, colour))
        marks = []
        tail = progress if self._tail_moving else 1.0
        end = self._length - 1 + progress - tail  # From the neck to the tip of the tail.
        for n in sorted(self._special):
            if n >= len(self._cells):
                continue
            # The neck is at distance 0, and this cell's way in is at distance `entry`.
            entry = n - 1 + progress
            first, last = max(0.0, entry - end), min(1.0, entry)
            if first >= last:
                continue
            bend = self._ways[n], self._ways[n - 1]
            shares = [round(first + (last - first) * k, 3) for k in _SECTIONS]
            sections = tuple((s, round(self._girth(entry - s, end, progress), 3)) for s in shares)
            sprite = art.tube(bend, sections, size, colour)
            image.put(sprite, view.corner(sprite, self._cells[n]))
            scale = round(self._girth(entry - phase, end, progress) / art.GIRTH, 1)
            if first <= phase <= last and scale > 0.4:
                marks.append((n, scale))
        for n, scale in marks + [(n, 1.0) for n in self._beside_special]:
            mark = art.marking(pattern, self._shapes[min(n, self._length - 1)], size, colour, scale)
            shift = spot((self._ways[n], self._ways[n - 1]), phase)[:2]
            image.put(mark, view.corner(mark, self._cells[n], shift))

    def _girth(self, distance: float, end: float, progress: float) -> float:
        """Return the body's radius at `distance` behind the neck, if the tail's tip is at `end`."""
        girth, to_tip = art.GIRTH, end - distance
        if self._meals:
            girth *= 1 + 0.33 * self._bulge(distance, progress) * min(1.0, distance)
        if to_tip <= 0:
            return 0.0
        taper = max(0.5, min(_TAPER, end - 0.3))
        if to_tip < taper:
            girth *= 1 - 0.66 * math.pow(1 - to_tip / taper, 1.5)
        if to_tip < _TIP:
            girth *= math.sqrt(1 - (1 - to_tip / _TIP) ** 2)
        return girth

    def _bulge(self, distance: float, progress: float) -> float:
        """Return how much a meal swells the body at `distance` behind the neck, from 0 to 1."""
        swelling = 0.0
        for age in self._meals:
            at = (age + progress) * _BULGE_SPEED
            if abs(distance - at + 1) < 1 and at < _BULGE_REACH:
                fading = min(1.0, (_BULGE_REACH - at) / 10)
                swelling = max(swelling, fading * math.cos((distance - at + 1) * math.pi / 2) ** 2)
        return swelling

    def _draw_blocks(self, image: Image, view: Viewport, progress: float, colour: str) -> None:
        style, size = self._board.look.body, view.cell
        pattern = self._snake.number if len(self._board.game.snakes) > 1 else None

        def behind(way: int, share: float) -> XY:
            return -STEPS[way][0] * (1 - share), -STEPS[way][1] * (1 - share)

        for ((way, _), shape), cells in self._plain.items():
            sprite = art.block(style, shape, size, colour, 1.0, pattern)
            cells.draw(image, view, sprite, behind(way, progress))
        for n in sorted(self._special, reverse=True):
            if n < self._length:
                # A new segment stays put while the one before it slides off it.
                is_new = n == self._length - 1 and not self._tail_moving
                dx, dy = behind(self._ways[n], 1.0 if is_new else progress)
                to_tip = self._length - 1 - n - (0 if self._tail_moving else 1 - progress)
                scale = min(1.0, 0.62 + 0.14 * max(0.0, to_tip)) + 0.3 * self._bulge(n, progress)
                cell, shape = self._cells[n], self._shapes[n]
                sprite = art.block(style, shape, size, colour, round(scale * 20) / 20, pattern)
                self._stamp_wrapped(image, view, sprite, (cell.x + dx, cell.y + dy))

    def _draw_skeleton(self, image: Image, view: Viewport, colour: str, bones: int) -> None:
        look, flesh = self._board.look, max(1, self._length - bones)
        bone = art.bone(view.cell, "#707070" if is_light(look.ground_colour) else "#ffffff")
        CellGroup(self._cells[flesh : self._length]).draw(image, view, bone)
        shape = Shape.ROUND if look.body == "tube" else self._shapes[0]
        sprite = art.block(look.body, shape, view.cell, colour, 1.0)
        CellGroup(self._cells[1:flesh]).draw(image, view, sprite)

    def _stamp_wrapped(self, image: Image, view: Viewport, sprite: Image, at: XY) -> None:
        """Draw a sprite, and again on the opposite side if it straddles an edge that wraps."""
        rules = self._board.game.rules
        places = [[at[0]], [at[1]]]
        for axis, side in enumerate((rules.width, rules.height) if rules.edge == "wrap" else ()):
            places[axis] += [p for p in (at[axis] - side, at[axis] + side) if -1.5 < p < side + 0.5]
        for x in places[0]:
            for y in places[1]:
                image.stamp(sprite, *view.centre(x, y))


def _trail(board: SnakeBoard, snake: Snake) -> list[Point]:
    """Return the cells that the tail has just left, up to any gap from a skip in a replay."""
    trail = [snake.tail]
    for cell in board.trails[snake.number]:
        if not any(board.game.beside(cell, way) == trail[-1] for way in Direction):
            break
        trail.append(cell)
    return trail[1:]


def _marked_tube(bend: Bend, mark: Image, phase: float, size: int, colour: str) -> Image:
    """Return one sprite of a round body's cell with all the marks that reach into it.

    The marks move in every frame, so every call reuses the same image.
    """
    sprite = _spare_sprite(size)
    sprite.clear()
    sprite.put(art.tube(bend, art.PLAIN, size, colour), (0, 0))
    (ix, iy), (ox, oy) = STEPS[bend[0]], STEPS[bend[1]]
    before, after = phase - 1.5, phase + 0.5
    for x, y in (spot(bend, phase)[:2], (ix * before, iy * before), (ox * after, oy * after)):
        sprite.stamp(mark, (x + 0.5) * size, (y + 0.5) * size)
    return sprite


@theme_cache(8)
def _spare_sprite(size: int) -> Image:
    return toolkit().transparent((size, size))


def _across_the_edge(cells: list[Point], way: int, rules: Rules) -> list[Point]:
    """Return second places, on the field's other side, for the segments that cross its edge."""
    (dx, dy), width, height = STEPS[way], rules.width, rules.height
    return [
        Point(x + dx * width, y + dy * height)
        for x, y in cells
        if not (0 <= x - dx < width and 0 <= y - dy < height)
    ]


class GhostBody:
    """Draws an earlier game's snake as faint rings, gliding from where it was last seen."""

    def __init__(self, board: SnakeBoard) -> None:
        self._board = board
        self._step = board.game.steps
        self._cells: list[Point] = []
        self._before: list[Point] = []

    @property
    def is_gliding(self) -> bool:
        return bool(self._before)

    def catch_up(self) -> None:
        ghost, step = self._board.ghost, self._board.game.steps
        cells = ghost.cells if ghost is not None and ghost.on_field else []
        if step != self._step or cells != self._cells:
            has_crawled = step == self._step + 1 and cells[:1] != self._cells[:1]
            self._before = self._cells if has_crawled else []
            self._step, self._cells = step, cells

    def draw(self, image: Image, view: Viewport, progress: float) -> None:
        game, look = self._board.game, self._board.look
        colour = mix(look.ground_colour, look.snake_colour, 0.45)
        for n, cell in enumerate(self._cells):
            at = glide(game, self._before[n], cell, progress) if n < len(self._before) else cell
            image.stamp(item_art.ghost(view.cell, colour, n == 0), *view.centre(*at))
