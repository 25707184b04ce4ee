"""A game of Snake, gliding between its steps."""

import math

import pygame

from gridcade import snake as events
from gridcade._core.colours import mix
from gridcade._core.geometry import Point
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.window.body import SnakeBody
from gridcade._games.snake.window.food_art import food
from gridcade._games.snake.window.ground import SnakeGround
from gridcade._window.canvas import Canvas
from gridcade._window.effects import Burst, draw_bursts, pop
from gridcade._window.icons import icon
from gridcade._window.painter import WindowPainter
from gridcade._window.sketch import disc, stamp
from gridcade._window.viewport import Viewport, viewport
from gridcade.snake import Snake

_POP_TIME = 0.3
_SHAKE_TIME = 0.35
_HURT = "#ff3b30"


class SnakePainter(WindowPainter):
    board: SnakeBoard

    def __init__(self, board: SnakeBoard, whole: bool = False) -> None:
        self.board = board
        self._whole = whole
        self._ground = SnakeGround(board)
        self._bodies: list[SnakeBody] = []
        self._step = -1
        self._read = board.news.count
        self._bursts: list[Burst] = []
        self._appeared: dict[Point, float] = {}
        self._eaten: list[events.Ate] = []
        self._hit_at = -math.inf

    def draw(self, canvas: Canvas, area: pygame.Rect) -> Viewport:
        game, surface = self.board.game, canvas.surface
        self._catch_up()
        if canvas.is_calm:
            self._hit_at, self._appeared = -math.inf, {}
        progress = 1.0 if canvas.is_calm else self.board.progress(canvas.now)
        if progress < 1 and self.board.moves:
            canvas.moving = True
        view, frame = self._view(canvas, area, progress)
        self._ground.draw_frame(surface, view, frame)
        surface.set_clip(view.shown)
        self._ground.draw(surface, view)
        self._draw_plan(canvas, view)
        self._draw_food(canvas, view, progress)
        for snake, body in zip(game.snakes, self._bodies, strict=True):
            body.draw(surface, view, progress, self._colour(snake, canvas.now), self._mood(snake))
        self._point_to_food(canvas, view)
        surface.set_clip(None)
        self._draw_labels(canvas, view)
        draw_bursts(canvas, view, self._bursts)
        return view

    def _view(self, canvas: Canvas, area: pygame.Rect, progress: float) -> tuple[Viewport, int]:
        rules = self.board.game.rules
        frame = max(2, min(canvas.px(8), area.height // 30))
        area = area.inflate(-2 * frame, -2 * frame)
        fitting = min(area.width // rules.width, area.height // rules.height, canvas.px(64))
        cell = max(1, fitting) if self._whole or fitting >= canvas.px(6) else canvas.px(16)
        age = (canvas.now - self._hit_at) / _SHAKE_TIME
        if age < 1:
            canvas.moving = True
            area.move_ip(round(canvas.px(6) * math.sin(age * 25) * (1 - age)), 0)
        head = self._bodies[self.board.followed].head(progress)
        return viewport(area, (rules.width, rules.height), cell, head[:2]), frame

    def _catch_up(self) -> None:
        board = self.board
        if self._step != board.game.steps:
            self._step = board.game.steps
            self._bodies = [SnakeBody(board, snake) for snake in board.game.snakes]
            self._eaten = []
        for when, event in board.news.since(self._read):
            self._react(when, event)
        self._read = board.news.count

    def _react(self, when: float, event: object) -> None:
        look, snakes = self.board.look, self.board.game.snakes
        match event:
            case events.Ate(cell=cell, points=points, bonus=bonus):
                colour = look.bonus_colour if bonus else look.food_colour
                self._eaten.append(event)
                self._appeared.pop(cell, None)
                self._bursts.append(Burst(when + 0.05, cell, (colour,), words=f"+{points}"))
            case events.FoodAppeared(cell) | events.BonusAppeared(cell):
                self._appeared[cell] = when
            case events.FoodVanished(cell):
                self._bursts.append(Burst(when, cell, ("quiet",), 6, 0.8))
            case events.Hit(number):
                self._hit_at = when
                snake = snakes[number]
                nose = snake.head.x + snake.heading.dx / 2, snake.head.y + snake.heading.dy / 2
                self._bursts.append(Burst(when, nose, (_HURT, "accent"), 12))
            case events.Died(number):
                colours = snakes[number].colour, _HURT
                self._bursts.append(Burst(when, snakes[number].head, colours, 26, 3, 0.7))
            case events.Molted(number, skin):
                colours = snakes[number].colour, look.skin_colour
                for n, cell in enumerate(skin[::-1][:20]):
                    self._bursts.append(Burst(when + n * 0.04, cell, colours, 6, 1.0))
            case events.Restarted(number):
                self._bursts.append(Burst(when, snakes[number].head, ("plain",), 20, 2.5, 0.7))
            case events.Ended() if self.board.game.won:
                colours = "accent", "good"
                self._bursts.append(Burst(when, self.board.focus, colours, 60, 8, 1.2))

    def _draw_plan(self, canvas: Canvas, view: Viewport) -> None:
        look = self.board.look
        dot = disc(mix(look.ground_colour, look.food_colour, 0.6), max(2, view.cell // 4))
        for cell in self.board.plan():
            stamp(canvas.surface, dot, *view.centre(*cell))

    def _draw_labels(self, canvas: Canvas, view: Viewport) -> None:
        for number, name in self.board.labels.items():
            snake = self.board.game.snakes[number]
            x, y = view.centre(*snake.head)
            away = (view.cell / 2 + canvas.px(13)) * (1 if snake.heading.dy > 0 else -1)
            if view.shown.collidepoint(x, y):
                canvas.write(name, 18, snake.colour, True, center=(round(x), round(y + away)))

    def _draw_food(self, canvas: Canvas, view: Viewport, progress: float) -> None:
        game, look = self.board.game, self.board.look
        items = [(cell, False, 1.0) for cell in game.foods]
        # What was just eaten stays until the head gets there.
        items += [(ate.cell, ate.bonus, min(1.0, 2 - 2 * progress)) for ate in self._eaten]
        if game.bonus:
            items.append((game.bonus.cell, True, 1.0))
            self._draw_countdown(canvas, view, game.bonus, progress)
        for cell, is_bonus, scale in items:
            age = (canvas.now - self._appeared.get(cell, -math.inf)) / _POP_TIME
            if age < 1:
                canvas.moving = True
            kind, colour = (
                ("bonus", look.bonus_colour) if is_bonus else (look.food, look.food_colour)
            )
            if scale := round(scale * pop(age) * 16) / 16:
                stamp(canvas.surface, food(kind, view.cell, colour, scale), *view.centre(*cell))

    def _draw_countdown(
        self, canvas: Canvas, view: Viewport, bonus: events.Bonus, progress: float
    ) -> None:
        """A ring of dots that go out one by one."""
        left = (bonus.moves_left - progress) / self.board.game.rules.bonus_moves
        x, y = view.centre(*bonus.cell)
        dot, radius = disc(self.board.look.bonus_colour, max(2, view.cell // 7)), view.cell * 0.8
        for n in range(math.ceil(left * 12)):
            angle = n * math.tau / 12
            stamp(canvas.surface, dot, x + radius * math.sin(angle), y - radius * math.cos(angle))

    def _point_to_food(self, canvas: Canvas, view: Viewport) -> None:
        edge = view.shown.inflate(-canvas.px(36), -canvas.px(36))
        for cell in self.board.game.foods:
            x, y = view.centre(*cell)
            if not view.shown.collidepoint(x, y):
                at = min(max(x, edge.left), edge.right), min(max(y, edge.top), edge.bottom)
                dx, dy = x - at[0], y - at[1]
                if abs(dx) > abs(dy):
                    way = "right" if dx > 0 else "left"
                else:
                    way = "down" if dy > 0 else "up"
                stamp(canvas.surface, disc(self.board.look.food_colour, canvas.px(26)), *at)
                stamp(canvas.surface, icon(way, canvas.px(16), "ground"), *at)

    def _colour(self, snake: Snake, now: float) -> str:
        """A snake flushes red at a hit, in few steps because each shade needs its own sprites."""
        age = (now - self._hit_at) / _SHAKE_TIME
        if snake.number in self.board.hurt and age < 1 and not self.board.look.skeleton:
            return mix(snake.colour, _HURT, 0.7 if age < 0.6 else 0.35)
        return self.board.colour_of(snake)

    def _mood(self, snake: Snake) -> str:
        if snake.number in self.board.hurt or not snake.alive:
            return "hurt" if snake.alive else "dead"
        ahead = (snake.head.step(snake.heading, n) for n in (1, 2, 3))
        return (
            "hungry"
            if any(self.board.game.at(cell) is events.Cell.FOOD for cell in ahead)
            else "calm"
        )
