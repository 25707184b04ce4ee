"""What a bot gets to see of a game, and the same position a step later."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gridcade._core.files import StrPath
from gridcade._core.geometry import Direction, Point
from gridcade._core.options import as_plain, check_whole
from gridcade.snake._events import Outcome
from gridcade.snake._extras import Extras
from gridcade.snake._field import Cell, Field
from gridcade.snake._food import Bonus
from gridcade.snake._lookahead.kernel.short_cut import after_plain_moves, safe_turns
from gridcade.snake._rules import Rules
from gridcade.snake._snake import Snake, Turn, as_direction

_CELLS = tuple(Cell)  # Looking one up here is several times quicker than calling `Cell`.


class SnakeView:
    """One snake as it was when the view was taken."""

    def __init__(self, snake: Snake) -> None:
        self.number, self.heading, self.head = snake.number, snake.heading, snake.head
        self.health, self.score, self.alive = snake.health, snake.score, snake.alive
        self.eaten, self.waiting = snake.eaten, snake.waiting
        self.lives, self.on_field = snake.lives, snake.on_field
        self._fed_at, self._returns_at = snake._fed_at, snake._returns_at
        self._body = snake._body.head_first(snake._body.cells)
        self._points = snake._field.points
        self._cells: tuple[Point, ...] = ()

    def __repr__(self) -> str:
        place = f"at {tuple(self.head)} heading {self.heading.value}"
        return f"<SnakeView {self.number} of length {len(self)} {place}>"

    def __len__(self) -> int:
        return len(self._body)

    @property
    def tail(self) -> Point:
        return self._points[self._body[-1]]

    @property
    def cells(self) -> tuple[Point, ...]:
        """From head to tail."""
        if not self._cells:
            self._cells = tuple(map(self._points.__getitem__, self._body))
        return self._cells


class Background(NamedTuple):
    """What the rules need besides the position. None of it tells of the random numbers."""

    arena: Collection[int]
    starts: Sequence[tuple[Point, Direction]]
    food_places: set[int] | None  # None if food may lie on any free cell.
    calm_until: int  # Up to this step, moves onto free ground set off nothing else.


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
    outcome: Outcome | None = None
    # The ways that this snake can go without a crash, leaving other snakes' moves aside.
    safe_turns: tuple[Direction, ...]
    _field: Field = field(repr=False)
    _background: Background = field(repr=False, compare=False)

    @staticmethod
    def from_text(text: str, rules: Rules | StrPath = "arcade") -> View:
        """The position in a drawing such as `print(view)` makes, as snake A sees it."""
        from gridcade.snake._drawing import view_from  # It imports this module.

        return view_from(text, rules)

    def __repr__(self) -> str:
        size = f"{self.rules.width}x{self.rules.height}"
        return f"<View of {size} at step {self.steps} for {self.me!r}>"

    def __str__(self) -> str:
        from gridcade.snake._drawing import draw

        return draw(self)

    @property
    def over(self) -> bool:
        return self.outcome is not None

    def at(self, cell: tuple[int, int]) -> Cell:
        return _CELLS[self._field.grid[self._field.cell(cell)]]

    def beside(self, cell: tuple[int, int], direction: Direction | str) -> Point:
        """The cell that a step leads to, across a wrapping edge or through a portal."""
        way = direction if isinstance(direction, Direction) else as_direction(direction)
        return self._field.ahead(cell, way)

    def seen_by(self, snake: int | SnakeView) -> View:
        """The same position, with that snake as `me`, and so with its `safe_turns`."""
        number = snake.number if isinstance(snake, SnakeView) else as_plain(snake)
        check_whole("snake", number, 0, len(self.snakes) - 1)
        me = self.snakes[number]
        return replace(self, me=me, safe_turns=safe_turns(me, self._field, self.rules))

    def after(self, *turns: Turn) -> View:
        """The view a step later, but without anything that chance would add.

        A single turn is `me`'s. Several go by the snakes' numbers. A snake with none goes straight.
        """
        if len(turns) == 1:
            turns = (None,) * self.me.number + turns
        if view := after_plain_moves(self, turns):
            return view
        from gridcade.snake._lookahead.foreseen_game import ForeseenGame  # It imports this module.

        game = ForeseenGame(self)
        game.step(*turns)
        return game.view(self.me.number)

    def _food_cells(self) -> list[int]:
        bonus = [self.bonus.cell] if self.bonus else []
        return list(map(self._field.cell, [*self.foods, *bonus]))
