"""Draws and animates the items on a Snake field: food, poison, crates, exits and so on."""

import math
from collections.abc import Iterator

from gridcade import snake as events
from gridcade._core.geometry import Point
from gridcade._games.snake.board import CrateOpened, SnakeBoard
from gridcade._games.snake.paint.pixels.item_art import item
from gridcade._games.snake.paint.pixels.path import glide
from gridcade._games.snake.paint.things import GLINTING, Thing, thing_colour, things_on
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.effects import pop
from gridcade._pixels.rect import XY
from gridcade._pixels.sketch import disc
from gridcade._pixels.viewport import Viewport

_POP_TIME = 0.3


class SnakeItems:
    """Draws the food and other things on a field, as they appear, move and are eaten."""

    def __init__(self, board: SnakeBoard) -> None:
        self._board = board
        self._appeared: dict[Point, float] = {}
        # These describe the last step.
        self._things: list[tuple[Point, Thing]] = []
        self._eaten: list[events.Ate | events.Shrank] = []
        self._came_from: dict[Point, Point] = {}
        self._opened: list[Point] = []

    @property
    def is_gliding(self) -> bool:
        return bool(self._came_from or self._eaten)

    def follow_step(self) -> None:
        self._things = list(things_on(self._board.game))
        self._eaten, self._came_from, self._opened = [], {}, []
        for event in self._board.events:
            if isinstance(event, events.Ate | events.Shrank):
                self._eaten.append(event)
            elif isinstance(event, events.FoodMoved | events.CratePushed):
                self._came_from[event.end] = event.start

    def react(self, when: float, event: object) -> None:
        match event:
            case events.Ate(cell=cell) | events.Shrank(cell=cell) | events.FoodMoved(end=cell):
                self._appeared.pop(cell, None)
            case events.FoodAppeared(cell) | events.BonusAppeared(cell):
                self._appeared[cell] = when
            case events.Placed(what, cells) if what != "wall":
                self._appeared.update(dict.fromkeys(cells, when))
            case CrateOpened(cell) if cell in self._came_from:
                self._opened.append(cell)
                self._appeared.pop(cell, None)

    def glints(self, progress: float) -> Iterator[XY]:
        """Yield the positions of the items that stay visible in the dark."""
        game = self._board.game
        yield from (self._place(cell, progress) for cell in game.foods)
        for cell, thing in self._things:
            if thing in GLINTING:
                yield self._place(cell, progress) if thing is Thing.CRATE else cell
        if game.bonus:
            yield game.bonus.cell

    def draw(self, canvas: Canvas, view: Viewport, progress: float) -> None:
        game, food = self._board.game, self._board.look.food
        if canvas.is_calm:
            self._appeared.clear()
        # A crate turns into food only once it has slid onto its goal.
        sliding = self._opened if progress < 1 else []
        for cell in sliding:
            self._draw(canvas, view, Thing.GOAL, cell, 1.0)
            self._draw(canvas, view, Thing.CRATE, self._place(cell, progress), 1.0)
        for cell, thing in self._things:
            at = self._place(cell, progress) if thing is Thing.CRATE else cell
            self._draw(canvas, view, thing, at, self._growth(canvas, cell))
        for cell in game.foods:
            if cell not in sliding:
                at = self._place(cell, progress)
                self._draw(canvas, view, food, at, self._growth(canvas, cell))
        # What was just eaten stays until the head gets there.
        left = min(1.0, 2 - 2 * progress)
        for meal in self._eaten:
            if isinstance(meal, events.Ate):
                self._draw(canvas, view, "bonus" if meal.bonus else food, meal.cell, left)
            else:
                self._draw(canvas, view, Thing.BERRY, meal.cell, left)
        if bonus := game.bonus:
            self._draw_countdown(canvas, view, bonus, progress)
            self._draw(canvas, view, "bonus", bonus.cell, self._growth(canvas, bonus.cell))

    def _place(self, cell: Point, progress: float) -> XY:
        start = self._came_from.get(cell)
        return glide(self._board.game, start, cell, progress) if start else cell

    def _growth(self, canvas: Canvas, cell: Point) -> float:
        age = (canvas.now - self._appeared.get(cell, -math.inf)) / _POP_TIME
        if age < 1:
            canvas.moving = True
        return pop(age)

    def _draw(
        self, canvas: Canvas, view: Viewport, kind: Thing | str, at: XY, scale: float
    ) -> None:
        look = self._board.look
        if isinstance(kind, Thing):
            colour = thing_colour(kind, look)
        else:
            colour = look.bonus_colour if kind == "bonus" else look.food_colour
        if scale := round(scale * 16) / 16:  # In sixteenths, as each size needs its own sprite.
            canvas.image.stamp(item(kind, view.cell, colour, scale), *view.centre(*at))

    def _draw_countdown(
        self, canvas: Canvas, view: Viewport, bonus: events.Bonus, progress: float
    ) -> None:
        """Draw the time left for a bonus as a ring of dots that go out one by one."""
        left = (bonus.moves_left - progress) / self._board.game.rules.bonus_moves
        x, y = view.centre(*bonus.cell)
        dot, radius = disc(self._board.look.bonus_colour, max(2, view.cell // 7)), view.cell * 0.8
        for n in range(math.ceil(left * 12)):
            angle = n * math.tau / 12
            canvas.image.stamp(dot, x + radius * math.sin(angle), y - radius * math.cos(angle))
