"""The pixel painters that draw a game of Snake and a map in the editor."""

import math

from gridcade import snake as events
from gridcade._core.colours import mix
from gridcade._editor.pixels import DrawingPainter
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.paint.pixels import art, overlays
from gridcade._games.snake.paint.pixels.body import GhostBody, SnakeBody
from gridcade._games.snake.paint.pixels.bursts import HURT, bursts_for
from gridcade._games.snake.paint.pixels.ground import SnakeGround
from gridcade._games.snake.paint.pixels.item_art import item
from gridcade._games.snake.paint.pixels.items import SnakeItems
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.effects import Burst, draw_bursts, ease_out
from gridcade._pixels.image import Image
from gridcade._pixels.painter import LEAST_CELL, PixelPainter
from gridcade._pixels.rect import XY, Rect
from gridcade._pixels.sketch import disc
from gridcade._pixels.viewport import Viewport, pane_areas, viewport
from gridcade._ui.camera import split
from gridcade.snake import Shape, Snake
from gridcade.snake._facade import Look

_SHAKE_TIME = 0.35
_PAN_TIME = 0.25
_LOOK = Look()
_DEGREES = {">": 0, "v": 90, "<": 180, "^": 270}


class SnakePainter(PixelPainter):
    """Draws a game of Snake, gliding between its steps, on a split screen if it needs one."""

    board: SnakeBoard

    def __init__(self, board: SnakeBoard, behind: str, whole: bool) -> None:
        super().__init__(board, behind, whole)
        self._grounds: list[SnakeGround] = []  # One for each pane, to cache what it shows.
        self._items = SnakeItems(board)
        self._ghost = GhostBody(board)
        self._bodies: list[SnakeBody] = []
        self._step = -1
        self._read = board.news.count
        self._bursts: list[Burst] = []
        # These three are keyed by the snake's number.
        self._hit_at: dict[int, float] = {}
        self._looked_at: dict[int, XY] = {}
        self._jumps: dict[int, tuple[float, XY]] = {}  # When its head jumped, and from where.

    @property
    def size(self) -> tuple[int, int]:
        return self.board.game.rules.width, self.board.game.rules.height

    def draw(self, canvas: Canvas, area: Rect) -> Viewport:
        board = self.board
        self._catch_up()
        if canvas.is_calm:
            self._hit_at, self._jumps = {}, {}
        progress = 1.0 if canvas.is_calm else board.progress(canvas.now)
        if progress < 1 and (board.moves or self._items.is_gliding or self._ghost.is_gliding):
            canvas.moving = True
        frame = max(2, min(canvas.px(4 if canvas.is_small else 8), area.height // 30))
        views = self._views(canvas, area.inflate(-2 * frame, -2 * frame), frame, progress)
        while len(self._grounds) < len(views):
            self._grounds.append(SnakeGround(board))
        for ground, (number, view) in zip(self._grounds, views.items(), strict=False):
            ground.draw_frame(canvas.image, view, frame)
            canvas.image.clip(view.shown)
            ground.draw(canvas.image, view)
            self._draw_field(canvas, view, progress, is_split=len(views) > 1)
            canvas.image.clip(None)
            if len(views) > 1:
                overlays.draw_pane_name(canvas, view, board.game.snakes[number], frame)
        return views[board.in_focus]

    def _views(
        self, canvas: Canvas, area: Rect, frame: int, progress: float
    ) -> dict[int, Viewport]:
        """Return the viewports by the snake that each follows: only one if the field fits."""
        board, size = self.board, self.size
        cell = min(area.width // size[0], area.height // size[1], canvas.px(64))
        if self.whole or cell >= canvas.px(LEAST_CELL if canvas.is_small else 6):
            cell, areas = max(1, cell), {board.in_focus: area}
        else:
            snakes = board.in_view
            cell = canvas.px(16 if len(snakes) == 1 and not canvas.is_small else 12)
            grid = split(len(snakes), size, (area.width // cell, area.height // cell))
            areas = dict(zip(snakes, pane_areas(area, grid, len(snakes), 3 * frame), strict=True))
        views = {}
        for number, pane in areas.items():
            watched = board.people if len(areas) == 1 else (number,)
            tag = canvas.px(overlays.PANE_NAME) if len(areas) > 1 else 0
            shaken = pane._replace(height=pane.height - tag).move(self._shake(canvas, watched), tag)
            views[number] = viewport(shaken, size, cell, self._look_at(canvas, number, progress))
        return views

    def _shake(self, canvas: Canvas, snakes: tuple[int, ...]) -> int:
        """Return the screen shake, in pixels, from the latest crash of any of `snakes`."""
        hit_at = max((self._hit_at.get(number, -math.inf) for number in snakes), default=-math.inf)
        age = (canvas.now - hit_at) / _SHAKE_TIME
        if age >= 1:
            return 0
        canvas.moving = True
        return round(canvas.px(6) * math.sin(age * 25) * (1 - age))

    def _look_at(self, canvas: Canvas, number: int, progress: float) -> XY:
        """Return the position to centre on: the head. If the head jumps, pan after it."""
        x, y = self._head(number, progress)
        if number in self._jumps:
            when, (old_x, old_y) = self._jumps[number]
            if (rest := 1 - ease_out((canvas.now - when) / _PAN_TIME)) > 0:
                canvas.moving = True
                x, y = x + (old_x - x) * rest, y + (old_y - y) * rest
        self._looked_at[number] = x, y
        return x, y

    def _head(self, number: int, progress: float) -> XY:
        return self._bodies[number].head(progress)[:2]

    def _catch_up(self) -> None:
        board = self.board
        self._ghost.catch_up()
        # A forfeit adds events without a step, so both counts are compared.
        if (self._step, self._read) == (board.game.steps, board.news.count):
            return
        news = board.news.since(self._read)
        self._step, self._read = board.game.steps, board.news.count
        self._bodies = [SnakeBody(board, snake) for snake in board.game.snakes]
        self._items.follow_step()
        self._bursts += bursts_for(board, news)
        for when, event in news:
            self._items.react(when, event)
            match event:
                case events.Hit(number):
                    self._hit_at[number] = when
                case events.Swapped(number) | events.Restarted(number) if number in self._looked_at:
                    self._jumps[number] = when, self._looked_at[number]

    def _draw_field(self, canvas: Canvas, view: Viewport, progress: float, is_split: bool) -> None:
        board, image = self.board, canvas.image
        if board.ghost is not None:
            self._ghost.draw(image, view, progress)
        self._draw_plan(canvas, view)
        self._items.draw(canvas, view, progress)
        for snake, body in zip(board.game.snakes, self._bodies, strict=True):
            if snake.on_field:
                body.draw(image, view, progress, self._colour(snake, canvas), self._mood(snake))
        # A preview of a field is never darkened, or it would show nothing.
        is_dark = board.is_dark and not (self.whole and board.game.steps == 0)
        if is_dark:
            draw_bursts(canvas, view, self._bursts)
            heads = [self._head(number, progress) for number in board.lights]
            overlays.draw_darkness(image, view, board, heads, list(self._items.glints(progress)))
        if view.shown != view.board:
            overlays.draw_arrows(canvas, view, board)
        if not is_split:
            image.clip(None)
        if board.labels or board.exit_label:
            overlays.draw_labels(canvas, view, board)
        if not is_dark:
            draw_bursts(canvas, view, self._bursts)

    def _draw_plan(self, canvas: Canvas, view: Viewport) -> None:
        look = self.board.look
        dot = disc(mix(look.ground_colour, look.food_colour, 0.6), max(2, view.cell // 4))
        for cell in self.board.plan():
            canvas.image.stamp(dot, *view.centre(*cell))

    def _colour(self, snake: Snake, canvas: Canvas) -> str:
        """Return a snake's colour, reddened after a hit. Each shade of red needs new sprites."""
        age = (canvas.now - self._hit_at.get(snake.number, -math.inf)) / _SHAKE_TIME
        if snake.number in self.board.hurt and age < 1 and not self.board.look.skeleton:
            canvas.moving = True
            return mix(snake.colour, HURT, 0.7 if age < 0.6 else 0.35)
        return self.board.colour_of(snake)

    def _mood(self, snake: Snake) -> str:
        if snake.number in self.board.hurt or not snake.alive:
            return "hurt" if snake.alive else "dead"
        ahead = (snake.head.step(snake.heading, n) for n in (1, 2, 3))
        sees_food = any(self.board.game.at(cell) is events.Cell.FOOD for cell in ahead)
        return "hungry" if sees_food else "calm"


class MapDrawingPainter(DrawingPainter):
    """Draws a map in the editor: its snakes' starts, portals and food."""

    def sprites(self, char: str, size: int) -> list[Image]:
        if char in _DEGREES:
            colour, degrees = _LOOK.snake_colour, _DEGREES[char]
            return [art.head("tube", Shape.ROUND, size * 2 // 3, colour, degrees, "hungry")]
        if char.isdigit():
            return [art.portal(int(char), size)]
        return [item("apple", size, _LOOK.food_colour)] if char == "*" else []
