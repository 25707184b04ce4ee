"""A game that is played elsewhere. It can be read as any game can, but is set and never stepped."""

from collections.abc import Collection
from typing import NamedTuple

from gridcade._core.geometry import Direction, Point
from gridcade._core.rng import Rng
from gridcade.snake._events import Died
from gridcade.snake._extras import Extras
from gridcade.snake._field import BODY, CRATE, FOOD, OBSTACLE, POISON, Field
from gridcade.snake._food import Bonus, FoodSupply
from gridcade.snake._game import Game
from gridcade.snake._rules import Rules
from gridcade.snake._snake import Snake
from gridcade.snake._twists.royale import hunger_limit


class Tally(NamedTuple):
    """All of a snake but where it lies. `returns` and `starves` are the steps at which it will."""

    score: int
    eaten: int
    lives: int
    health: int
    on_field: bool
    waiting: bool
    returns: int | None
    starves: int | None
    death: Died | None


class Mirror(Game):
    def __init__(self, rules: Rules, snakes: int) -> None:
        """The field is bare until the snakes are laid. There is no seed to draw a start from."""
        self.rules, self.seed, self.steps = rules, 0, 0
        self.extras, self.outcome, self._skin = Extras(), None, frozenset()
        self._field = field = Field(rules.width, rules.height, rules.edge == "wrap")
        self._mark(rules.map.obstacles if rules.map else (), OBSTACLE)
        field.add_portals(rules.map.portals if rules.map else ())
        self._ground = bytes(field.grid)  # With the walls and the skin, which only ever grow.
        self._food = FoodSupply(field, rules, Rng(0), 0)
        self.snakes = tuple(Snake(number, field, rules) for number in range(snakes))

    def cell_after(self, cell: int, way: Direction) -> int:
        """By their places in the grid."""
        return self._field.exits[way.index][cell]

    def lay(self, number: int, cells: list[int], heading: Direction) -> None:
        """From head to tail. The grid knows nothing of it until `set_things`."""
        snake = self.snakes[number]
        body = snake._body
        body.fill(cells)
        body.shapes[: len(cells)] = [body.shapes[0]] * len(cells)
        snake._head, snake.heading = cells[0], heading

    def set_tally(self, number: int, tally: Tally) -> None:
        snake = self.snakes[number]
        snake.score, snake.eaten, snake.lives = tally.score, tally.eaten, tally.lives
        snake.health, snake.on_field, snake.waiting = tally.health, tally.on_field, tally.waiting
        snake._returns_at, snake.death = tally.returns, tally.death
        if tally.starves is not None:
            snake._fed_at = tally.starves - hunger_limit(self.rules)

    def set_things(
        self, foods: Collection[Point], bonus: Bonus | None, extras: Extras, skin: frozenset[Point]
    ) -> None:
        grid = self._field.grid
        grid[:] = self._ground
        if extras.walls is not self.extras.walls or skin is not self._skin:
            self._mark((extras.walls - self.extras.walls) | (skin - self._skin), OBSTACLE)
            self._ground = bytes(grid)
        self._food.foods, self._food.bonus = list(foods), bonus
        self.extras, self._skin = extras, skin
        self._mark(foods, FOOD)
        self._mark([cell for cell in (bonus.cell if bonus else None, extras.berry) if cell], FOOD)
        self._mark(extras.poisons, POISON)
        self._mark(extras.crates, CRATE)
        for snake in self.snakes:
            for cell in snake._body.head_first(snake._body.cells) if snake.on_field else ():
                grid[cell] = BODY

    def _mark(self, points: Collection[Point], what: int) -> None:
        for point in points:
            self._field.grid[self._field.cell(point)] = what
