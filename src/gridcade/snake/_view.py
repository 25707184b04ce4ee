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
from gridcade.snake._field import BODY, GROUND, Cell, Field
from gridcade.snake._food import Bonus
from gridcade.snake._rules import Rules
from gridcade.snake._snake import Snake, Turn, open_tail

_WAYS = tuple(Direction)
_new = object.__new__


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

    def __str__(self) -> str:
        from gridcade.snake._drawing import draw

        return draw(self)

    @property
    def over(self) -> bool:
        return self.outcome is not None

    def at(self, cell: tuple[int, int]) -> Cell:
        return Cell(self._field.grid[self._field.cell(cell)])

    def beside(self, cell: tuple[int, int], direction: Direction) -> Point:
        """The cell that a step leads to, across a wrapping edge or through a portal."""
        return self._field.ahead(cell, direction)

    def seen_by(self, snake: int) -> View:
        """The same position, with that snake as `me`, and so with its `safe_turns`."""
        check_whole("snake", number := as_plain(snake), 0, len(self.snakes) - 1)
        me = self.snakes[number]
        return replace(self, me=me, safe_turns=safe_turns(me, self._field, self.rules))

    def after(self, *turns: Turn) -> View:
        """The view after `game.step(*turns)`, but without anything that chance would add.

        As there, the turns go by the snakes' numbers, and a snake with none goes straight on.
        """
        if view := self._after_plain_moves(turns):
            return view
        from gridcade.snake._foresight import ForeseenGame  # It imports this module.

        game = ForeseenGame(self)
        game.step(*turns)
        return game.view(self.me.number)

    def _after_plain_moves(self, turns: tuple[Turn, ...]) -> View | None:
        """A short cut for the commonest step, in which each snake moves onto free ground."""
        snakes, before = self.snakes, self._field
        if self.steps >= self._background.calm_until or len(turns) > len(snakes):
            return None
        field, moved = before.copy(), []
        grid = field.grid
        for snake in snakes:
            turn = turns[snake.number] if snake.number < len(turns) else None
            if turn is None:
                turn = snake.heading
            elif type(turn) is not Direction or turn is snake.heading.opposite:
                return None
            if snake.alive:
                body = snake._body
                cell = field.exits[turn.index][body[0]]
                if before.grid[cell] != GROUND or grid[cell] != GROUND:
                    return None
                grid[cell], grid[body[-1]] = BODY, GROUND
                snake = _moved(snake, turn, cell)
            moved.append(snake)
        # Copying the attributes all at once takes a third of the time that the constructor does.
        view = _new(View)
        values = view.__dict__
        values.update(self.__dict__)
        values["steps"], values["snakes"], values["_field"] = self.steps + 1, tuple(moved), field
        values["me"] = me = moved[self.me.number]
        values["safe_turns"] = safe_turns(me, field, self.rules)
        if self.bonus:
            values["bonus"] = Bonus(self.bonus.cell, self.bonus.moves_left - 1)
        return view

    def _food_cells(self) -> list[int]:
        bonus = [self.bonus.cell] if self.bonus else []
        return list(map(self._field.cell, [*self.foods, *bonus]))


def safe_turns(snake: SnakeView, field: Field, rules: Rules) -> tuple[Direction, ...]:
    body, grid = snake._body, field.grid
    head = body[0]
    ignored = None if snake.waiting or rules.reverse_key == "fatal" else snake.heading.opposite
    turns = []
    for way in _WAYS:
        if way is not ignored:
            cell = field.exits[way.index][head]
            if grid[cell] == GROUND or field.may_enter(
                cell, head, open_tail(rules, body[-1], len(body))
            ):
                turns.append(way)
    return tuple(turns)


def _moved(snake: SnakeView, way: Direction, cell: int) -> SnakeView:
    twin = _new(SnakeView)
    twin.__dict__ = snake.__dict__.copy()
    twin.heading, twin.head, twin._cells = way, snake._points[cell], ()
    twin._body = body = snake._body[:-1]
    body.insert(0, cell)
    return twin
