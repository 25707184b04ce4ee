"""A game of Snake, one step at a time."""

from collections.abc import Collection, Sequence

from gridcade._core.errors import GridcadeError
from gridcade._core.files import StrPath
from gridcade._core.geometry import MAX_SIDE, Direction, Point
from gridcade._core.language import tr
from gridcade._core.options import as_plain, check_whole
from gridcade._core.rng import SEEDS, Rng, fresh_seed
from gridcade.snake._crashes import Crash, Move, crash_into, crashes_among
from gridcade.snake._events import (
    Ate,
    Cause,
    Died,
    Ended,
    Event,
    Hit,
    Molted,
    Moved,
    Outcome,
    Placed,
    Restarted,
)
from gridcade.snake._extras import Extras
from gridcade.snake._field import CRATE, FOOD, GROUND, OBSTACLE, Cell, Field
from gridcade.snake._food import Bonus, FoodSupply
from gridcade.snake._lookahead.kernel.short_cut import safe_turns
from gridcade.snake._match import seated_rules, winner_of
from gridcade.snake._rules import Rules
from gridcade.snake._snake import COLOURS, Snake, Turn, as_direction
from gridcade.snake._starts import free_place, start_places
from gridcade.snake._twists import (
    Phase,
    calm_until,
    crates,
    death_phases,
    feast,
    field_phases,
    royale,
    snake_phases,
)
from gridcade.snake._variant import load_rules
from gridcade.snake._view import Background, SnakeView, View

_CELLS = tuple(Cell)
_NO_CRASHES: dict[Snake, Crash] = {}


class Game:
    """A game is fixed by its rules (which hold the map), its seed and its moves.

    `rules` is a `Rules`, a variant's name or the path of a rules file. `game.rules` has them as
    that many snakes play them, with the mode filled in. `foods` is how many are out at a time, in
    place of the rules' number.
    """

    _last_to_die: Sequence[int] = ()  # The snakes that died in the step that ended the game.

    def __init__(
        self,
        rules: Rules | StrPath = "arcade",
        *,
        seed: int | None = None,
        snakes: int = 1,
        foods: int | None = None,
    ) -> None:
        rules = rules if isinstance(rules, Rules) else load_rules(rules)
        self.seed = fresh_seed() if seed is None else as_plain(seed)
        snakes, foods = as_plain(snakes), as_plain(foods)
        check_whole("seed", self.seed, -SEEDS // 2, SEEDS - 1)
        check_whole("snakes", snakes, 1, len(COLOURS))
        self.rules = rules = seated_rules(rules, snakes)
        marked = rules.map.foods if rules.map else ()
        foods = (rules.foods or max(1, len(marked))) if foods is None else foods
        check_whole("foods", foods, 1, MAX_SIDE * MAX_SIDE)
        self.steps = 0
        self.extras = Extras()
        self.outcome: Outcome | None = None
        self._skin: frozenset[Point] = frozenset()
        # Every step's letter for each snake, as replays hold them.
        self._moves = bytearray()

        self._rng = rng = Rng(self.seed)
        self._field = field = Field(rules.width, rules.height, rules.edge == "wrap")
        for point in rules.map.obstacles if rules.map else ():
            field.grid[field.cell(point)] = OBSTACLE
        if rules.exit:
            field.grid[field.cell(rules.exit)] = OBSTACLE
        field.add_portals(rules.map.portals if rules.map else ())
        self.snakes = tuple(Snake(number, field, rules) for number in range(snakes))
        waits = rules.heading == "any" and snakes == 1
        for snake, place in zip(self.snakes, start_places(field, rules, snakes, rng), strict=True):
            snake._lay(*place, waiting=waits)
        self._starts: Sequence[tuple[Point, Direction]] = [(s.head, s.heading) for s in self.snakes]
        # Ground that the map seals off is not part of the game.
        self._arena: Collection[int] = (
            field.region(self._heads()) if rules.map else range(field.wall)
        )
        self._food = FoodSupply(field, rules, rng, 0 if rules.crates else foods)
        self._foods_wanted = foods
        self._food.lay_out(marked)
        self._food.survey(self._heads(), [])
        self._food.restock([])
        self._take_phases(snake_phases(rules), death_phases(rules), field_phases(rules))
        for phase in self._field_phases:
            phase(self, [])
        if not self.foods and not self.extras.crates:
            raise GridcadeError(tr("the field has no room for food beside the snake"))

    @property
    def snake(self) -> Snake:
        """The first snake."""
        return self.snakes[0]

    @property
    def foods(self) -> tuple[Point, ...]:
        return tuple(self._food.foods)

    @property
    def bonus(self) -> Bonus | None:
        return self._food.bonus

    @property
    def skin(self) -> frozenset[Point]:
        """The obstacles that moulting has left."""
        return self._skin

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def won(self) -> bool:
        return self.outcome not in (None, Outcome.CRASHED)

    @property
    def winner(self) -> int | None:
        """The number of the snake that has won. It is None until the end, and if none has."""
        return winner_of(self) if self.over else None

    def at(self, cell: tuple[int, int]) -> Cell:
        """What is on `cell`. Everything outside the field is an obstacle."""
        return _CELLS[self._field.grid[self._field.cell(cell)]]

    def beside(self, cell: tuple[int, int], direction: Direction) -> Point:
        """The next cell in `direction`, across the edge if that wraps, and through any portal."""
        return self._field.ahead(cell, direction)

    def is_lit(self, cell: tuple[int, int], snake: int = 0) -> bool:
        """Whether that snake can see `cell`, which it always can unless the rules limit `sight`."""
        sight = self.rules.sight
        dx, dy = self._field.offsets(self.snakes[snake].head, Point(*cell))
        return not sight or dx * dx + dy * dy <= sight * (sight + 1)

    def view(self, snake: int = 0) -> View:
        """The position as that snake's bot sees it."""
        check_whole("snake", snake := as_plain(snake), 0, len(self.snakes) - 1)
        snakes = tuple(map(SnakeView, self.snakes))
        return View(
            rules=self.rules,
            steps=self.steps,
            me=snakes[snake],
            snakes=snakes,
            foods=self.foods,
            bonus=self.bonus,
            extras=self.extras,
            outcome=self.outcome,
            safe_turns=safe_turns(snakes[snake], self._field, self.rules),
            _field=self._field.copy(),
            _background=Background(self._arena, self._starts, self._food.places, calm_until(self)),
        )

    def step(self, *turns: Turn) -> list[Event]:
        """Move every snake at once, and report what happened. A finished game stays as it is.

        `turns` has a direction or its name, or None, for each of the first snakes. A direction
        takes the place of that snake's queued turns.
        """
        if self.outcome is not None:
            return []
        given = len(turns)
        if given > len(self.snakes):
            raise GridcadeError(f"{given} turns were given for {len(self.snakes)} snakes")
        for turn in turns:
            if type(turn) is not Direction and turn is not None:
                # All are read before any is made, so that a bad one changes nothing.
                return self.step(*[None if each is None else as_direction(each) for each in turns])
        moves = []
        for snake in self.snakes:
            turn = turns[snake.number] if snake.number < given else None
            if type(turn) is Direction:
                snake._turns.clear()
            else:
                turn = snake._turns.popleft() if snake._turns else None
            if not snake.health:
                self._moves += b"."
                continue
            # A queued turn is checked again, because the snake has moved since it was accepted.
            is_a_change = turn is not snake.heading or snake.waiting
            if is_a_change and turn is not None and snake._may_turn(turn):
                snake.heading, snake.waiting = turn, False
            if snake.waiting:
                self._moves += b"."
            else:
                way = snake.heading.index
                self._moves.append(b"urdl"[way])
                moves.append((snake, self._field.exits[way][snake._head]))
        return self._play(moves)

    def move_head(self, cell: tuple[int, int], snake: int = 0) -> list[Event]:
        """A step in which one snake's head goes to any cell. Its body follows it through."""
        target = self._field.cell(cell)
        if target == self._field.wall:
            size = f"{self.rules.width}x{self.rules.height}"
            raise GridcadeError(f"{tuple(cell)} is outside the {size} field")
        if self.over or not self.snakes[snake].alive:
            return []
        return self._play([(self.snakes[snake], target)])

    def _take_phases(self, *phases: tuple[Phase, ...]) -> None:
        self._snake_phases, self._death_phases, self._field_phases = phases
        self._has_phases = any(phases)

    def _play(self, moves: list[Move]) -> list[Event]:
        """The phases of a step: judge, move, settle."""
        self.steps += 1
        grid, points = self._field.grid, self._field.points
        events: list[Event] = []
        # Most steps are one plain move, which can neither end the game nor call for food.
        plain = len(moves) == len(self.snakes) == 1
        crashes = _NO_CRASHES if plain else self._judge(moves, events)
        for snake, cell in moves:
            if grid[cell] == GROUND and snake not in crashes:
                events.append(Moved(snake.number, points[cell], points[snake._move_into(cell)]))
            else:
                self._meet(snake, cell, crashes.get(snake), events)
                plain = False
        food = self._food
        if not plain or food.bonus or len(food.foods) < food.count or self._has_phases:
            self._settle(events)
        return events

    def _forfeit(self, snakes: list[Snake]) -> list[Event]:
        """These snakes are out for good, where they lie."""
        events: list[Event] = [snake._die(Cause.FORFEIT) for snake in snakes]
        for phase in self._death_phases[:1]:
            phase(self, events)
        self.outcome = self._outcome()
        return events + ([Ended(self.outcome)] if self.outcome else [])

    def _judge(self, moves: list[Move], events: list[Event]) -> dict[Snake, Crash]:
        crashes = crashes_among(self._field, self.snakes, moves)
        if crashes and self.rules.mode == "royale":
            royale.judge_head_ons(self, crashes, events)
        return crashes

    def _meet(self, snake: Snake, cell: int, crash: Crash | None, events: list[Event]) -> None:
        """A move onto anything but free ground."""
        field = self._field
        if not snake.alive:  # It has just lost a head-on crash.
            return
        if crash or not snake._may_enter(cell):
            self._hit(snake, cell, crash or crash_into(field, self.snakes, snake, cell, []), events)
        elif field.grid[cell] == FOOD and field.points[cell] != self.extras.berry:
            self._eat(snake, cell, events)
        else:
            if field.grid[cell] == CRATE:
                crates.push(self, snake, cell, events)
            vacated = snake._move_into(cell)
            events.append(Moved(snake.number, field.points[cell], field.points[vacated]))

    def _hit(self, snake: Snake, cell: int, crash: Crash, events: list[Event]) -> None:
        if not self.rules.no_dying:
            snake.health -= 1
        snake.waiting = True
        snake._turns.clear()
        is_wall = cell == self._field.wall
        point = snake.head.step(snake.heading) if is_wall else self._field.points[cell]
        events.append(Hit(snake.number, point))
        if not snake.alive:
            events.append(snake._die(crash.cause, crash.rivals[0].number if crash.rivals else None))

    def _eat(self, snake: Snake, cell: int, events: list[Event]) -> None:
        rules = self.rules
        snake._grow_into(cell)
        bonus = self._food.take(snake.head)
        points = rules.bonus_points if bonus else rules.food_points
        snake.score += points
        snake._fed_at = self.steps
        if not bonus:
            snake.eaten += 1
        events += (
            Moved(snake.number, snake.head, None),
            Ate(snake.number, snake.head, points, bonus),
        )
        if 0 < rules.molt_length <= len(snake):
            skin = self._points(snake._shed(rules.molt_keep, OBSTACLE))
            self._skin = self._skin.union(skin)
            events.append(Molted(snake.number, skin))

    def _settle(self, events: list[Event]) -> None:
        """After the moves: rescue boxed-in snakes, put out food, and see if the game is over."""
        for phase in self._snake_phases:
            phase(self, events)
        for snake in self.snakes:
            if snake.waiting and not any(map(snake.is_safe, Direction)):
                self._restart(snake, events)
        for phase in self._death_phases:
            phase(self, events)
        self.outcome = self._outcome()
        if self.outcome is None:
            self._restock(events)
        if self.outcome is not None:
            self._last_to_die = [event.snake for event in events if isinstance(event, Died)]
            events.append(Ended(self.outcome))

    def _restock(self, events: list[Event]) -> None:
        has_new_obstacles = any(isinstance(event, (Molted, Restarted, Placed)) for event in events)
        if has_new_obstacles and (heads := self._heads()):
            self._food.survey(heads, events)
        self._food.restock(events)
        for phase in self._field_phases:
            phase(self, events)
        is_bare = not self._food.foods and not self.bonus and not self.extras.exit_is_open
        # Closing walls fill the field too, and that is nobody's win.
        if is_bare and self.rules.mode != "royale" and self._is_full():
            self.outcome = Outcome.FILLED

    def _restart(self, snake: Snake, events: list[Event]) -> None:
        field, heading = self._field, snake.heading
        vacated = snake._shed(0, GROUND)
        centre = Point(field.width // 2, field.height // 2)
        if place := free_place(field, self._arena, centre, heading, self.rules.start_length):
            snake._lay(*place, waiting=True)
            events.append(Restarted(snake.number, self._points(vacated)))
        else:
            snake._lay(vacated, heading, waiting=False)
            events.append(snake._die(Cause.TRAPPED))

    def _outcome(self) -> Outcome | None:
        rules = self.rules
        playing = self._playing()
        if not playing:
            return Outcome.CRASHED
        if rules.exit:
            return Outcome.ESCAPED if self.snake.head == rules.exit else None
        if rules.mode == "feast" and feast.is_time_up(self):
            return Outcome.TIME_UP
        if rules.mode == "survival" and any(0 < rules.food_to_win <= s.eaten for s in playing):
            return Outcome.ATE_ALL
        return Outcome.OUTLIVED if len(playing) == 1 < len(self.snakes) else None

    def _playing(self) -> list[Snake]:
        """The living, and the dead that will come back."""
        return [s for s in self.snakes if s.health or s._returns_at is not None]

    def _is_full(self) -> bool:
        return all(self._field.grid[cell] != GROUND for cell in self._arena)

    def _heads(self) -> list[int]:
        return [snake._head for snake in self.snakes if snake.health]

    def _points(self, cells: list[int]) -> tuple[Point, ...]:
        return tuple(self._field.points[cell] for cell in cells)
