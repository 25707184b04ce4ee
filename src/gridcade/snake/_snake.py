"""One snake: its body, its steering and its tally."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.geometry import Direction, Point
from gridcade.snake._body import Body, Shape
from gridcade.snake._events import Cause, Died
from gridcade.snake._field import BODY, GROUND, NO_CELL, Field
from gridcade.snake._rules import Rules

COLOURS = ("#ffe14d", "#4dc9ff", "#ff7ab8", "#6fe36f", "#ff9f43", "#b48cff", "#f2f2f2", "#2fd6b5")
# Enough for a U-turn and one more. A longer queue plays keys that the player has forgotten.
_MOST_TURNS = 3
# A direction or its name, or None for no turn.
Turn = Direction | str | None


class Segment(NamedTuple):
    number: int
    cell: Point
    shape: Shape


class Snake:
    """A snake in a `Game`, which makes it. `snake[0]` is its head and `snake[-1]` its tail.

    `colour` is yours to set. The other attributes are the game's, to be read.
    """

    def __init__(self, number: int, field: Field, rules: Rules) -> None:
        self.number = number
        self.colour = COLOURS[number]
        self.heading = Direction.RIGHT
        self.health = rules.health
        self.score = 0
        self.eaten = 0
        self.waiting = False
        self.lives = rules.lives  # With the one that it is living.
        self.on_field = True
        self.death: Died | None = None  # The latest.
        self._fed_at = 0  # The step of its last meal, or of its start.
        self._returns_at: int | None = None  # The step at which it comes back from the dead.
        self._field = field
        self._rules = rules
        self._body = Body(len(field.grid))
        self._head = 0
        self._turns: deque[Direction] = deque()

    def __repr__(self) -> str:
        return f"<Snake of length {len(self)} at {tuple(self.head)} heading {self.heading.value}>"

    def __len__(self) -> int:
        return self._body.length

    def __iter__(self) -> Iterator[Segment]:
        body = self._body
        return map(Segment, range(body.length), self.cells, body.head_first(body.shapes))

    def __getitem__(self, number: int) -> Segment:
        body = self._body
        if not -body.length <= number < body.length:
            raise IndexError(f"a snake of length {body.length} has no segment {number}")
        number %= body.length
        slot = body.slot(number)
        return Segment(number, self._field.points[body.cells[slot]], body.shapes[slot])

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def head(self) -> Point:
        return self._field.points[self._head]

    @property
    def tail(self) -> Point:
        return self._field.points[self._body.tail]

    @property
    def cells(self) -> list[Point]:
        """A copy of the body's cells, from head to tail."""
        points = self._field.points
        return [points[cell] for cell in self._body.head_first(self._body.cells)]

    def segment_at(self, cell: tuple[int, int]) -> Segment | None:
        try:
            return self[self._body.head_first(self._body.cells).index(self._field.cell(cell))]
        except ValueError:
            return None

    def turn(self, direction: Direction | str) -> bool:
        """Ask for a turn, and say whether it was accepted. Each move takes one from the queue."""
        if not isinstance(direction, Direction):
            direction = as_direction(direction)
        turns = self._turns
        if not self.health:
            return False
        if turns:
            if direction is turns[-1]:
                return True
            is_ignored = direction is turns[-1].opposite and self._rules.reverse_key == "ignored"
            if is_ignored or len(turns) == _MOST_TURNS:
                return False
        elif direction is self.heading and not self.waiting:
            return True
        elif not self._may_turn(direction):
            return False
        turns.append(direction)
        return True

    def is_safe(self, direction: Direction) -> bool:
        """Whether the next cell that way can be entered, leaving other snakes' moves aside."""
        return self._may_enter(self._field.exits[direction.index][self._head])

    def set_shape(self, shape: Shape, number: int | None = None) -> None:
        """Set the shape of one segment, or of the whole snake."""
        for each in range(len(self)) if number is None else [self[number].number]:
            self._body.shapes[self._body.slot(each)] = Shape(shape)

    def add_segment(self) -> bool:
        """Add a segment behind the tail, or beside it. False if there is no room."""
        field, tail = self._field, self.tail
        before = self[-2].cell if len(self) > 1 else field.beside(tail, self.heading)
        for way in sorted(Direction, key=lambda way: field.ahead(tail, way.opposite) != before):
            cell = field.exits[way.index][self._body.tail]
            if field.grid[cell] == GROUND:
                self._body.extend_tail(cell)
                field.grid[cell] = BODY
                return True
        return False

    def remove_segment(self) -> bool:
        """Remove the last segment. False if it is the only one."""
        if len(self) == 1:
            return False
        self._field.grid[self._body.dequeue()] = GROUND
        return True

    # The rest is for the game, and takes cells by number.

    def _lay(self, cells: list[int], heading: Direction, *, waiting: bool) -> None:
        """Put the snake on `cells`, given from tail to head."""
        for cell in cells:
            self._grow_into(cell)
        self.heading = heading
        self.waiting, self.on_field = waiting, True
        self._turns.clear()

    def _grow_into(self, cell: int) -> None:
        self._body.enqueue(cell)
        self._field.grid[cell] = BODY
        self._head = cell

    def _move_into(self, cell: int) -> int:
        """Enqueue the head and dequeue the tail. Returns the cell that the tail left."""
        body, grid = self._body, self._field.grid
        body.enqueue(cell)
        tail = body.dequeue()
        grid[tail] = GROUND
        grid[cell] = BODY
        self._head = cell
        return tail

    def _shed(self, keep: int, leaving: int) -> list[int]:
        """Drop all but `keep` segments, and put `leaving` on their cells."""
        cells = [self._body.dequeue() for _ in range(len(self) - keep)]
        for cell in cells if self.on_field else ():
            self._field.grid[cell] = leaving
        return cells

    def _die(self, cause: Cause, by: int | None = None) -> Died:
        self.health, self.waiting = 0, False
        self._turns.clear()
        self.death = Died(self.number, cause, by)
        return self.death

    def _may_turn(self, direction: Direction) -> bool:
        if self.waiting:
            return self.is_safe(direction)
        rules = self._rules
        if direction is self.heading.opposite and rules.reverse_key == "ignored":
            return False
        if rules.turn_into_body == "ignored":
            ahead = self._field.exits[direction.index][self._head]
            return self._may_enter(ahead) or ahead not in self._body.head_first(self._body.cells)
        return True

    def _may_enter(self, cell: int) -> bool:
        field = self._field
        if field.grid[cell] == GROUND:
            return True
        return field.may_enter(cell, self._head, open_tail(self._rules, self._body.tail, len(self)))


def open_tail(rules: Rules, tail: int, length: int) -> int:
    """The tail's cell, if the head may enter it. At length 2 the tail is the neck, so never."""
    return tail if rules.tail == "safe" and length > 2 else NO_CELL


def as_direction(turn: object) -> Direction:
    """From itself, or from its name."""
    try:
        return Direction(turn)  # type: ignore[arg-type]  # Anything else raises.
    except ValueError:
        cause = f'a turn must be a Direction, such as Direction.UP or "up", not {quote(turn)}'
        raise GridcadeError(cause) from None
