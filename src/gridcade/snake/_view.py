"""What a bot gets to see of a game."""

from dataclasses import dataclass, field
from functools import cached_property

from gridcade._core.geometry import Direction, Point
from gridcade.snake._extras import Extras
from gridcade.snake._field import Cell, Field
from gridcade.snake._food import Bonus
from gridcade.snake._rules import Rules
from gridcade.snake._snake import Snake


class SnakeView:
    """One snake as it was when the view was taken."""

    def __init__(self, snake: Snake) -> None:
        self.number, self.heading, self.head = snake.number, snake.heading, snake.head
        self.health, self.score, self.alive = snake.health, snake.score, snake.alive
        self.lives, self.on_field = snake.lives, snake.on_field
        self._fed_at = snake._fed_at
        self._body = snake._body.head_first(snake._body.cells)
        self._points = snake._field.points

    def __len__(self) -> int:
        return len(self._body)

    @cached_property
    def cells(self) -> tuple[Point, ...]:
        """From head to tail."""
        return tuple(self._points[cell] for cell in self._body)


@dataclass(frozen=True, kw_only=True)
class View:
    """A copy of the position, for one snake. Nothing in it leads to the game, or to its seed."""

    rules: Rules
    steps: int
    me: SnakeView
    snakes: tuple[SnakeView, ...]
    foods: tuple[Point, ...]
    bonus: Bonus | None
    extras: Extras = field(default_factory=Extras)
    # The ways that this snake can go without a crash, leaving other snakes' moves aside.
    safe_turns: tuple[Direction, ...]
    _field: Field = field(repr=False)

    def at(self, cell: tuple[int, int]) -> Cell:
        return Cell(self._field.grid[self._field.cell(cell)])

    def beside(self, cell: tuple[int, int], direction: Direction) -> Point:
        """The cell that a step leads to, across a wrapping edge or through a portal."""
        return self._field.ahead(cell, direction)

    def _food_cells(self) -> list[int]:
        bonus = [self.bonus.cell] if self.bonus else []
        return list(map(self._field.cell, [*self.foods, *bonus]))
