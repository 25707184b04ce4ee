# cython: boundscheck=True, wraparound=True, nonecheck=True, cdivision=False, binding=True
"""The state of a game at one moment, and its parts: the field and the snakes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from gridcade._core.geometry import Direction, Point
from gridcade.snake._engine.body import Body
from gridcade.snake._engine.cells import (
    BODY,
    COLOURS,
    CRATE,
    EXIT,
    FOOD,
    GROUND,
    OBSTACLE,
    Bonus,
    Extras,
    Segment,
    Shape,
    as_direction,
    state_of,
)
from gridcade.snake._events import Cause, Died, Outcome
from gridcade.snake._rules import BATTLESNAKE_ENERGY, Rules

_WAYS = tuple(Direction)
# All sixteen sets of directions. A set's number has the bit `1 << way.index` for each way in it.
_SETS_OF_WAYS = tuple(tuple(way for way in _WAYS if bits & 1 << way.index) for bits in range(16))
# Enough for a U-turn and one more. A longer queue plays keys that the player has forgotten.
_MOST_TURNS = 3


def _index_of(direction: Direction) -> int:
    """`direction.index`, which compiled code finds sooner by comparing than by looking it up."""
    for index in range(4):
        if _WAYS[index] is direction:
            return index
    return direction.index


class Field:
    """The occupancy grid, which says what is on each cell.

    Inside the engine a cell is its number in reading order, so a step only looks things up.
    One more cell after the last, `wall`, stands for everything outside and is an obstacle.
    No exit leads onto a portal: it leads to the cell beyond the other of the pair.
    """

    __slots__ = (
        *("exits", "grid", "height", "points", "wall", "width", "wraps"),
        *("hazards", "leaving"),
    )

    def __init__(
        self,
        width: int,
        height: int,
        wraps: bool,
        grid: bytearray,
        points: tuple[Point, ...],
        exits: tuple[tuple[int, ...], ...],
    ) -> None:
        self.width, self.height, self.wraps = width, height, wraps
        self.wall = width * height
        self.grid = grid
        self.points = points  # points[cell] is the cell's (x, y).
        self.exits = exits  # exits[direction.index][cell] is the next cell.
        self.hazards = b""  # How many lie on each cell. It is empty if there are none.
        # Only where tails move first: the cell that each snake's tail is about to leave, or -1.
        self.leaving: list[int] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        shape = self.width, self.height, self.wraps, self.grid, self.points, self.exits
        return Field, shape, (None, {"hazards": self.hazards, "leaving": self.leaving})

    def copy(self) -> "Field":
        """Copies the field and its grid. The tables never change, so they are shared."""
        twin = Field.__new__(Field)
        twin.width, twin.height, twin.wraps = self.width, self.height, self.wraps
        twin.wall, twin.points, twin.exits = self.wall, self.points, self.exits
        twin.grid = self.grid * 1  # Compiled, this is the quickest way to copy a bytearray.
        twin.hazards = self.hazards
        twin.leaving = None if self.leaving is None else self.leaving[:]
        return twin

    def hazards_on(self, cell: int) -> int:
        return self.hazards[cell] if self.hazards else 0

    def _is_being_left(self, cell: int) -> bool:
        leaving = self.leaving
        if leaving is not None:
            for tail in leaving:
                if tail == cell:
                    return True
        return False

    def points_of(self, cells: list[int]) -> tuple[Point, ...]:
        return tuple([self.points[cell] for cell in cells])

    def mark(self, points: Iterable[Point], what: int) -> None:
        for point in points:
            self.grid[self.cell(point)] = what

    def ahead(self, point: tuple[int, int], direction: Direction) -> Point:
        """The next cell in `direction`, as `beside` gives it, but through any portal."""
        cell = self.cell(point)
        after = self.exits[direction.index][cell] if cell != self.wall else cell
        return self.points[after] if after != self.wall else self.beside(point, direction)

    def cell(self, point: tuple[int, int]) -> int:
        x, y = point
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else self.wall

    def beside(self, point: tuple[int, int], direction: Direction, cells: int = 1) -> Point:
        x, y = point
        x, y = x + direction.dx * cells, y + direction.dy * cells
        return Point(x % self.width, y % self.height) if self.wraps else Point(x, y)

    def distance(self, one: Point, other: Point) -> int:
        """The number of moves between two cells, ignoring obstacles."""
        dx, dy = self.offsets(one, other)
        return dx + dy

    def offsets(self, one: Point, other: Point) -> tuple[int, int]:
        """The columns and the rows between them, by the shorter way round a wrapping field."""
        dx, dy = abs(one.x - other.x), abs(one.y - other.y)
        if self.wraps:
            dx, dy = min(dx, self.width - dx), min(dy, self.height - dy)
        return dx, dy

    def beyond(self, start: int, cell: int) -> int:
        """The cell after `cell`, going straight on from its neighbour `start`."""
        for way in self.exits:
            if way[start] == cell:
                return way[cell]
        return self.wall

    def free_line(self, head: Point, way: Direction, length: int, room: int) -> list[int] | None:
        """A straight snake's cells from its tail, if they and `room` cells ahead are all free."""
        x, y = head.x + way.dx * room, head.y + way.dy * room
        cell = self.cell((x % self.width, y % self.height) if self.wraps else (x, y))
        back = self.exits[way.opposite.index]
        cells: list[int] = []
        for _ in range(room + length):
            if self.grid[cell] != GROUND or (cells and cell == cells[0]):
                return None
            cells.append(cell)
            cell = back[cell]
        return cells[room:][::-1]

    def region(self, starts: Iterable[int]) -> set[int]:
        """The cells that no obstacle cuts off from `starts`. Bodies move, so they do not count."""
        stack = list(starts)
        seen = set(stack)
        while stack:
            cell = stack.pop()
            for way in self.exits:
                near = way[cell]
                if near not in seen and self.grid[near] != OBSTACLE:
                    seen.add(near)
                    stack.append(near)
        return seen


class Snake:
    """A snake in a `Game`, which makes it. `snake[0]` is its head and `snake[-1]` its tail.

    `colour` is yours to set. The other attributes are the game's, to be read.
    """

    __slots__ = (
        *("number", "colour", "heading", "health", "score", "eaten", "waiting", "lives", "death"),
        *("on_field", "_fed_at", "_returns_at", "_field", "_rules", "_body", "_head", "_turns"),
        *("energy", "_may_reverse", "_may_turn_into_body"),
    )

    def __init__(self, number: int, field: Field, rules: Rules, capacity: int) -> None:
        self.number = number
        self.colour = COLOURS[number]
        self.heading = _WAYS[1]
        self.health = rules.health
        self.energy: int | None = None  # The moves left without a meal. None if nobody starves.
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
        # Two of the rules, kept here because every turn asks for them.
        self._may_reverse = rules.reverse_key == "fatal"
        self._may_turn_into_body = rules.turn_into_body == "allowed"
        self._body = Body(capacity)
        self._head = 0
        self._turns: tuple[Direction, ...] = ()  # The queue of turns that it was asked for.

    def __reduce__(self) -> tuple[Any, ...]:
        return Snake, (self.number, self._field, self._rules, 0), state_of(self)

    def __repr__(self) -> str:
        return f"<Snake of length {len(self)} at {tuple(self.head)} heading {self.heading.value}>"

    def __len__(self) -> int:
        return max(self._body.length, 0)  # Compiled, -1 would pass for an error that is not there.

    def __iter__(self) -> Iterator[Segment]:
        body = self._body
        return map(Segment, range(body.length), self.cells, body.shapes_head_first())

    def __getitem__(self, number: int) -> Segment:
        body = self._body
        if not -body.length <= number < body.length:
            raise IndexError(f"a snake of length {body.length} has no segment {number}")
        number %= body.length
        cell = body.cells[body.slot(number)]
        return Segment(number, self._field.points[cell], body.shape(number))

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def head(self) -> Point:
        return self._field.points[self._head]

    @property
    def tail(self) -> Point:
        return self._field.points[self._body.tail()]

    @property
    def cells(self) -> list[Point]:
        """A copy of the body's cells, from head to tail."""
        return list(self._field.points_of(self._cells()))

    def segment_at(self, cell: tuple[int, int]) -> Segment | None:
        try:
            return self[self._cells().index(self._field.cell(cell))]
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
            is_ignored = direction is turns[-1].opposite and not self._may_reverse
            if is_ignored or len(turns) == _MOST_TURNS:
                return False
        elif direction is self.heading and not self.waiting:
            return True
        elif not self._may_turn(direction):
            return False
        self._turns += (direction,)
        return True

    def is_safe(self, direction: Direction) -> bool:
        """Whether the next cell that way can be entered, leaving other snakes' moves aside."""
        return self._is_safe(self._cell_towards(direction))

    def set_shape(self, shape: Shape, number: int | None = None) -> None:
        """Set the shape of one segment, or of the whole snake."""
        for each in range(len(self)) if number is None else [self[number].number]:
            self._body.set_shape(each, Shape(shape))

    def add_segment(self) -> bool:
        """Add a segment behind the tail, or beside it. False if there is no room."""
        field, tail = self._field, self.tail
        if field.leaving is not None:  # Here a snake grows on its tail's own cell.
            self._body.extend_tail(self._body.tail())
            self._note_tail()
            return True
        before = self[-2].cell if len(self) > 1 else field.beside(tail, self.heading)
        behind = [way for way in _WAYS if field.ahead(tail, way.opposite) == before]
        for way in (*behind, *_WAYS):
            cell = field.exits[way.index][self._body.tail()]
            if field.grid[cell] == GROUND:
                self._body.extend_tail(cell)
                field.grid[cell] = BODY
                return True
        return False

    def remove_segment(self) -> bool:
        """Remove the last segment. False if it is the only one."""
        if len(self) == 1:
            return False
        if self._body.has_a_single_tail() and self.on_field:
            self._field.grid[self._body.tail()] = GROUND
        self._body.dequeue()
        self._note_tail()
        return True

    # The rest is for the game, and takes cells by number.

    def _copy(self, field: Field) -> "Snake":
        twin = Snake.__new__(Snake)
        twin.number, twin._rules = self.number, self._rules
        twin._may_reverse, twin._may_turn_into_body = self._may_reverse, self._may_turn_into_body
        twin._field, twin._body = field, self._body.copy()
        twin.colour, twin.heading, twin.waiting = self.colour, self.heading, self.waiting
        twin.health, twin.score, twin.eaten = self.health, self.score, self.eaten
        twin.lives, twin.on_field, twin.death = self.lives, self.on_field, self.death
        twin._fed_at, twin._returns_at = self._fed_at, self._returns_at
        twin._head, twin._turns, twin.energy = self._head, self._turns, self.energy
        return twin

    def _is_playing(self) -> bool:
        """Whether it is alive, or dead and due to come back."""
        return self.health > 0 or self._returns_at is not None

    def _cells(self) -> list[int]:
        """From head to tail."""
        return self._body.head_first()

    def _lay(self, cells: list[int], heading: Direction, *, waiting: bool) -> None:
        """Put the snake on `cells`, given from tail to head."""
        for cell in cells:
            self._grow_into(cell)
        self.heading = heading
        self.waiting, self.on_field = waiting, True
        self._turns = ()
        self._note_tail()

    def _note_tail(self) -> None:
        """Where tails move first, tell the field which cell this one is about to leave."""
        leaving = self._field.leaving
        if leaving is not None:
            will_leave = self.on_field and self._body.has_a_single_tail()
            leaving[self.number] = self._body.tail() if will_leave else -1

    def _energy_on(self, cell: int, energy: int) -> int:
        """Where tails move first: what the food or the hazards on `cell` make of `energy`."""
        field = self._field
        if field.grid[cell] == FOOD:
            return BATTLESNAKE_ENERGY
        if hazards := field.hazards_on(cell):
            energy -= hazards * self._rules.hazard_damage
        return max(0, min(energy, BATTLESNAKE_ENERGY))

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
        cells = [self._body.dequeue() for _ in range(len(self) - max(keep, 0))]
        for cell in cells if self.on_field else ():
            self._field.grid[cell] = leaving
        return cells

    def _die(self, cause: Cause, by: int | None = None) -> Died:
        self.health, self.waiting = 0, False
        self._turns = ()
        self.death = Died(self.number, cause, by)
        return self.death

    def _cell_towards(self, direction: Direction) -> int:
        """The cell that the head enters if it goes that way."""
        ahead = self._field.exits[_index_of(direction)]
        return ahead[self._head]

    def _may_turn(self, direction: Direction) -> bool:
        if self.waiting:
            return self.is_safe(direction)
        if not self._may_reverse and _WAYS[_index_of(direction) - 2] is self.heading:
            return False
        if not self._may_turn_into_body:
            ahead = self._cell_towards(direction)
            return self._may_enter(ahead) or ahead not in self._cells()
        return True

    def _may_enter(self, cell: int) -> bool:
        field, body = self._field, self._body
        what = field.grid[cell]
        if what == BODY:
            # At length 2 the tail is the neck, which is never safe.
            return cell == body.tail() and body.length > 2 and self._rules.tail == "safe"
        if what == CRATE:
            return field.grid[field.beyond(self._head, cell)] == GROUND
        return what < OBSTACLE or what == EXIT

    def _is_safe(self, cell: int) -> bool:
        if self._field.leaving is None:
            return self._may_enter(cell)
        what = self._field.grid[cell]
        is_open = self._field._is_being_left(cell) if what == BODY else what < OBSTACLE
        if not is_open or self.energy is None:
            return False
        energy = self.energy
        return self._energy_on(cell, energy - 1) > 0

    def _safe_turns(self) -> tuple[Direction, ...]:
        """The directions that the snake is allowed to turn to and can go in without a crash."""
        bits = 0
        for index in range(4):
            ahead = self._field.exits[index]
            if self._is_safe(ahead[self._head]):
                is_back = _WAYS[index - 2] is self.heading
                if not is_back or self._may_reverse or self._may_turn(_WAYS[index]):
                    bits |= 1 << index
        return _SETS_OF_WAYS[bits]


class SnakeView:
    """One snake as it was when the view was taken."""

    def __init__(self, seen: Snake) -> None:
        self._snake = seen
        snake = self._snake  # Cython knows the type of this one.
        self.number, self.heading, self.head = snake.number, snake.heading, snake.head
        self.health, self.score, self.alive = snake.health, snake.score, snake.health > 0
        self.eaten, self.waiting = snake.eaten, snake.waiting
        self.lives, self.on_field, self.energy = snake.lives, snake.on_field, snake.energy
        self._body = snake._cells()
        self._cells: tuple[Point, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return SnakeView, (self._snake,)

    def __repr__(self) -> str:
        return repr(self._snake).replace("Snake", f"SnakeView {self.number}")

    def __len__(self) -> int:
        return len(self._body)

    @property
    def tail(self) -> Point:
        return self._snake.tail

    @property
    def cells(self) -> tuple[Point, ...]:
        """From head to tail."""
        if not self._cells:
            self._cells = self._snake._field.points_of(self._body)
        return self._cells


class Position:
    """All that decides how a game goes on, apart from its random numbers.

    A game, a bot's view and a guest's mirror each hold one. Only the field and the snakes change
    in place. Every other attribute is replaced when it changes, so copies can share it.
    """

    __slots__ = (
        *("rules", "field", "snakes", "steps", "outcome", "last_to_die", "calm_until", "arena"),
        *("starts", "extras", "skin", "foods", "foods_wanted", "food_places", "food_choices"),
        *("meals", "bonus_cell", "bonus_moves_left"),
    )

    def __init__(self, rules: Rules, field: Field, snakes: tuple[Snake, ...]) -> None:
        self.rules, self.field, self.snakes = rules, field, snakes
        self.steps = 0
        self.outcome: Outcome | None = None
        self.last_to_die: Sequence[int] = ()  # The snakes that died in the step that ended it.
        self.calm_until = 0  # The mode's phases have nothing to do up to this step, bar a crash.
        self.arena: Collection[int] = ()  # The cells that the map does not seal off.
        self.starts: Sequence[tuple[Point, Direction]] = ()  # Where the snakes began.
        self.extras = Extras()
        self.skin: frozenset[Point] = frozenset()  # The obstacles that moulting has left.
        self.foods: tuple[Point, ...] = ()
        self.foods_wanted = 0  # How many are kept out, whether loose or in crates.
        self.food_places: set[int] | None = None  # Where food may lie. None on an open field.
        # Among obstacles: the cells to try first for a new food, and the cells to try next.
        self.food_choices: Sequence[Sequence[int]] = ()
        self.meals = 0  # Of all the snakes, leaving out bonuses.
        self.bonus_cell: Point | None = None
        self.bonus_moves_left = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self.rules, self.field, self.snakes), state_of(self)

    @property
    def bonus(self) -> Bonus | None:
        return None if self.bonus_cell is None else Bonus(self.bonus_cell, self.bonus_moves_left)

    def safe_turns(self, number: int) -> tuple[Direction, ...]:
        snake = self.snakes[number]
        return snake._safe_turns()

    def set_hazards(self, hazards: tuple[Point, ...]) -> None:
        """Replace the hazards, and the field's count of them on each cell."""
        counts = bytearray(len(self.field.grid) if hazards else 0)
        for point in hazards:
            cell = self.field.cell(point)
            counts[cell] = min(counts[cell] + 1, 255)
        self.field.hazards, self.extras = bytes(counts), self.extras._replace(hazards=hazards)

    def copy(self) -> "Position":
        """Copies the position without calling `__init__`. A look ahead spends most time here."""
        field, snakes = self.field.copy(), []
        for snake in self.snakes:
            snakes.append(snake._copy(field))
        twin = Position.__new__(Position)
        twin.rules, twin.field, twin.snakes = self.rules, field, tuple(snakes)
        twin.steps, twin.outcome, twin.last_to_die = self.steps, self.outcome, self.last_to_die
        twin.calm_until, twin.arena, twin.starts = self.calm_until, self.arena, self.starts
        twin.extras, twin.skin, twin.meals = self.extras, self.skin, self.meals
        twin.foods, twin.foods_wanted = self.foods, self.foods_wanted
        twin.food_places, twin.food_choices = self.food_places, self.food_choices
        twin.bonus_cell, twin.bonus_moves_left = self.bonus_cell, self.bonus_moves_left
        return twin
