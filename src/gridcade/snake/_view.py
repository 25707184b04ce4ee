"""What a bot gets to see of a game, and the same position a step later."""

from dataclasses import dataclass
from typing import Any

from gridcade._core.files import StrPath
from gridcade._core.geometry import Direction, Point
from gridcade._core.options import as_plain, check_whole
from gridcade.snake._drawing import draw, position_from
from gridcade.snake._engine.cells import CELLS, Bonus, Cell, Extras, as_direction
from gridcade.snake._engine.phases import Phases, phases_of
from gridcade.snake._engine.position import Field, Position, SnakeView
from gridcade.snake._engine.sight import Sight
from gridcade.snake._events import Outcome
from gridcade.snake._request import Request
from gridcade.snake._rules import Rules


class PositionReader:
    """The base of `View` and `Game`: what both a bot and a player can read of a position."""

    __slots__ = ()
    _position: Position

    @property
    def steps(self) -> int:
        return self._position.steps

    @property
    def foods(self) -> tuple[Point, ...]:
        return self._position.foods

    @property
    def bonus(self) -> Bonus | None:
        return self._position.bonus

    @property
    def extras(self) -> Extras:
        return self._position.extras

    @property
    def outcome(self) -> Outcome | None:
        return self._position.outcome

    @property
    def over(self) -> bool:
        return self._position.outcome is not None

    def at(self, cell: tuple[int, int]) -> Cell:
        """What is on `cell`. Everything outside the field is an obstacle."""
        field = self._position.field
        return CELLS[field.grid[field.cell(cell)]]

    def beside(self, cell: tuple[int, int], direction: Direction | str) -> Point:
        """The cell that a step leads to, across a wrapping edge or through a portal."""
        way = direction if isinstance(direction, Direction) else as_direction(direction)
        return self._position.field.ahead(cell, way)


@dataclass(init=False, eq=False, repr=False)
class View(Sight, PositionReader):
    """What a bot sees: a copy of the position, with no access to the game or its seed."""

    __slots__ = ()
    _position: Position
    _phases: Phases
    _number: int
    safe_turns: tuple[Direction, ...]

    @staticmethod
    def from_text(text: str, rules: Rules | StrPath = "arcade") -> "View":
        """The position in a drawing such as `print(view)` makes, as snake A sees it."""
        return View._of(position_from(text, rules), 0)

    @staticmethod
    def from_request(data: dict[str, Any] | str | bytes, you: str | None = None) -> "View":
        """The position in a request of Battlesnake's protocol, as its `you` sees it.

        Give `you` another snake's name or id to see it as that one does.
        """
        request = Request(data)
        return View._of(*request.position(request.snake_called(you) if you else request.you))

    @staticmethod
    def _of(position: Position, number: int) -> "View":
        """That snake's view of a position which belongs to no game."""
        return View(position, phases_of(position.rules), number, position.safe_turns(number))

    def __repr__(self) -> str:
        size = f"{self.rules.width}x{self.rules.height}"
        return f"<View of {size} at step {self.steps} for {self.me!r}>"

    def __str__(self) -> str:
        return draw(self._position)

    @property
    def rules(self) -> Rules:
        return self._position.rules

    @property
    def _field(self) -> Field:
        return self._position.field

    def seen_by(self, snake: int | SnakeView) -> "View":
        """The same position, with that snake as `me`, and so with its `safe_turns`."""
        number = snake.number if isinstance(snake, SnakeView) else as_plain(snake)
        check_whole("snake", number, 0, len(self.snakes) - 1)
        safe_turns = self._position.safe_turns(number)
        return View(self._position, self._phases, number, safe_turns, self._snakes)
