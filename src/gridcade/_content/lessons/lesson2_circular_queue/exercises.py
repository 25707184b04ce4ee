"""Lesson 2's exercises: a snake in a circular queue, beside a game of `classic`."""

from collections.abc import Callable
from copy import copy
from typing import Any, NamedTuple

from gridcade import Direction
from gridcade.lessons import (
    Circle,
    Pointer,
    Rng,
    Scene,
    SnakeExercise,
    SnakeField,
    Structure,
    boxes_of,
    items_of,
    place_of,
    places_of,
    shown,
)
from gridcade.snake import Moved

Cell = tuple[int, int]
MOST_DRAWS = 100  # From a full field, before the student is told that no cell can be free.


class State(NamedTuple):
    """What the queue should be. Its free slots may hold anything."""

    size: int
    front: int
    cells: tuple[Cell, ...]  # From the tail to the head.

    @property
    def rear(self) -> int:
        return self.slot(len(self.cells))

    @property
    def is_full(self) -> bool:
        return len(self.cells) == self.size - 1

    def slot(self, number: int) -> int:
        return (self.front + number) % self.size

    def enqueued(self, cell: Cell) -> "State":
        return State(self.size, self.front, (*self.cells, cell))

    def dequeued(self) -> "State":
        return State(self.size, self.slot(1), self.cells[1:])


class OnQueue(SnakeExercise):
    """The student's queue, the state that it should be in, and the checks that compare them."""

    variant = "classic"
    sizes = ((3, 2), (4, 3), (5, 4))
    boards = len(sizes)
    games = 5
    most_moves = 40

    def slot_count(self) -> int:
        return self.game.rules.width * self.game.rules.height + 1

    def start(self) -> None:
        size = self.slot_count()
        self.figures: dict[str, str] = {}
        self.rng = Rng(self.seed + 1)
        self.state = State(size, 0, ())
        self.queue: Any = None
        self.queue = self.code.call("Queue", size)
        is_new = self.matches(self.state) and self.read("size") == size
        self.expect(is_new, "new_queue", size=size)
        if self.board is not None:
            # Some games begin near the last slot, so that a mistake at the wrap shows at once.
            self.state = State(size, self.seed % size, ())
            self.queue.front = self.queue.rear = self.state.front
        for x, y in reversed(self.game.snake.cells):
            self.put((x, y))

    def read(self, name: str) -> Any:
        return getattr(self.queue, name, None)

    def put(self, cell: Cell) -> None:
        """Enqueue for the student, in a step that is about something else."""
        self.queue.slots[self.state.rear] = cell
        self.state = self.state.enqueued(cell)
        self.queue.rear = self.state.rear

    def take(self) -> None:
        """Dequeue for the student."""
        self.state = self.state.dequeued()
        self.queue.front = self.state.front

    def step(self, way: Direction) -> tuple[Cell, bool] | None:
        """Move the engine's snake. Returns its new head and whether it ate, or None for a crash."""
        for event in self.game.step(way):
            if isinstance(event, Moved):
                return (event.head.x, event.head.y), event.vacated is None
        return None

    def call(self, name: str, *arguments: object) -> Any:
        self.figures.pop("result", None)
        if self.board is not None:
            self.figures.pop("drawn", None)
        got = self.code.call(name, *arguments)
        if self.board is not None:
            self.figures["result"] = shown(got)
        return got

    def is_at(self, pointer: str, slot: int) -> bool:
        return isinstance(self.read(pointer), int) and self.read(pointer) == slot

    def has_slots(self) -> bool:
        slots = self.read("slots")
        return isinstance(slots, list) and len(slots) == self.state.size

    def matches(self, state: State) -> bool:
        return (
            self.has_slots()
            and self.is_at("size", state.size)
            and self.is_at("front", state.front)
            and self.is_at("rear", state.rear)
            and all(self.queue.slots[state.slot(n)] == cell for n, cell in enumerate(state.cells))
        )

    def expect_unchanged(self, name: str) -> None:
        self.expect(self.matches(self.state), "changed", name=name)

    def expect_state(self, state: State) -> None:
        """Expect the queue to have gone from `self.state` to `state`."""
        if not self.matches(state):
            size = state.size
            self.expect(self.has_slots(), "slots", size=size, got=shown(self.read("slots")))
            for number, cell in enumerate(state.cells):
                slot = state.slot(number)
                got, after = self.queue.slots[slot], self.queue.slots[state.slot(number + 1)]
                key = "slot_late" if after == cell else "slot"
                self.expect(got == cell, key, slot=slot, wanted=cell, got=shown(got))
            for name in ("size", "rear", "front"):
                self.expect_pointer(name, getattr(self.state, name), getattr(state, name))
        self.state = state

    def expect_pointer(self, name: str, old: int, wanted: int) -> None:
        got, last = self.read(name), self.state.size - 1
        key = "pointer"
        if old == wanted:
            key = "pointer_moved"
        elif got == old:
            key = "pointer_still"
        elif (wanted, got) in ((0, last + 1), (0, 1), (last, 0)):
            key = "pointer_wrap"
        values = {"name": name, "old": old, "wanted": wanted, "got": shown(got), "last": last}
        self.expect(self.is_at(name, wanted), key, **values)

    def expect_result(self, name: str, wanted: object, got: object) -> None:
        key = "nothing" if got is None else "returned"
        self.expect(got == wanted, key, name=name, wanted=wanted, got=shown(got))

    def foods(self) -> tuple[Cell, ...]:
        return self.game.foods

    def scene(self) -> Scene:
        slots = items_of(self.read("slots"))
        front, rear = self.read("front"), self.read("rear")
        used = []
        if slots and isinstance(front, int) and isinstance(rear, int):
            used = [(front + n) % len(slots) for n in range((rear - front) % len(slots))]
        pointers, figures = [], []
        for name, slot in (("front", front), ("rear", rear)):
            if isinstance(slot, int) and abs(slot) < 1_000_000:
                pointers.append(Pointer(name, int(slot)))
            else:
                figures.append((name, shown(slot)))
        figures += [(self.code.say(key), value) for key, value in self.figures.items()]
        cells = places_of([slots[slot] for slot in reversed(used)])
        size = self.game.rules.width, self.game.rules.height
        ring = Circle(boxes_of(slots, set(used)), tuple(pointers))
        return Scene(
            SnakeField(self.variant, size, (cells,), self.foods()),
            (Structure(self.code.say("queue"), ring),),
            tuple(figures),
        )


class OnSmallRing(OnQueue):
    """A ring so small that it soon wraps and fills. Then it is emptied, a cell for each move."""

    def slot_count(self) -> int:
        return (4, 8, 7)[self.board or 0]

    def start(self) -> None:
        super().start()
        self.is_emptying = self.is_done = False

    def advance(self, way: Direction) -> bool:
        """Enqueue the new head, if there is one. Returns whether a dequeue is due."""
        self.is_emptying |= self.state.is_full or self.game.over
        if self.is_emptying:
            return True
        if moved := self.step(way):
            self.put(moved[0])
            return not moved[1]
        return False

    def whole_move(self, way: Direction) -> None:
        if self.advance(way):
            self.take()
        self.is_done = not self.state.cells

    @property
    def over(self) -> bool:
        return self.is_done


class Length(OnSmallRing):
    def move(self, way: Direction) -> None:
        self.whole_move(way)
        size, front, cells = self.state
        rear, blank = self.state.rear, copy(self.queue)
        blank.slots = [None] * size
        without_slots = self.call("length", blank)
        got = self.call("length", self.queue)
        self.expect(got is not None, "nothing", name="length", wanted=len(cells))
        self.expect_unchanged("length")
        self.expect(shown(got) == shown(without_slots), "count_slots")
        key = "count_wrap" if rear < front else "count" if cells else "count_empty"
        values = {"size": size, "front": front, "rear": rear, "got": shown(got)}
        self.expect(got == len(cells), key, wanted=len(cells), **values)


class Enqueue(OnSmallRing):
    def move(self, way: Direction) -> None:
        if not (moved := self.step(way)):
            return
        head, ate = moved
        if not ate:
            self.take()  # First, so that only a meal can find the queue full.
        old = self.state
        got = self.call("enqueue", self.queue, head)
        if old.is_full:
            self.is_done = True
            self.expect(not self.is_at("rear", old.front), "overfull")
            self.expect_unchanged("enqueue")
        else:
            is_refused = got is False and self.matches(old)
            self.expect(not is_refused, "not_full", length=len(old.cells), last=old.size - 1)
            self.expect_state(old.enqueued(head))
        self.expect_result("enqueue", not old.is_full, got)

    @property
    def over(self) -> bool:
        return self.is_done or self.game.over


class Dequeue(OnSmallRing):
    def move(self, way: Direction) -> None:
        if not self.advance(way):
            return
        old = self.state
        got = self.call("dequeue", self.queue)
        if not old.cells:
            self.is_done = True
            self.expect(got is None and self.matches(old), "empty")
            return
        tail = old.cells[0]
        is_refused = got is None and self.matches(old)
        self.expect(not is_refused, "not_empty", length=len(old.cells), wanted=tail)
        self.expect_state(old.dequeued())
        self.expect((got,) != old.cells[1:2], "next_tail", wanted=tail, got=shown(got))
        self.expect_result("dequeue", tail, got)


class Contains(OnSmallRing):
    games = 12

    def move(self, way: Direction) -> None:
        self.whole_move(way)
        x, y = self.rng.choice([*self.game.foods, *places_of(self.queue.slots)])
        self.ask((x, y))

    def ask(self, cell: Cell) -> None:
        state, wanted = self.state, cell in self.state.cells
        got = self.call("contains", self.queue, cell)
        self.expect_unchanged("contains")
        if got != wanted and got is not None and cell in self.queue.slots:
            if wanted:
                slot = state.slot(state.cells.index(cell))
                key = "missed_wrap" if state.rear < state.front else "missed"
            else:
                slot, key = self.queue.slots.index(cell), "ghost"
            self.expect(False, key, cell=cell, slot=slot, got=shown(got), last=state.size - 1)
        self.expect_result("contains", wanted, got)


class WithFood(OnQueue):
    """Adds the function that draws cells.

    After a meal, the engine's new food stands in for any free cell that is drawn. The engine picks
    evenly among the free cells, so the odds stay the same, and both games get the same food.
    """

    def start(self) -> None:
        self.drawn: list[Cell] = []
        self.has_eaten = False
        super().start()

    def random_cell(self) -> Cell:
        rules = self.game.rules
        cell = self.rng.below(rules.width), self.rng.below(rules.height)
        if self.has_eaten and not self.game.snake.segment_at(cell):
            cell = self.game.foods[0].x, self.game.foods[0].y
        self.drawn.append(cell)
        self.expect(bool(self.game.foods) or len(self.drawn) < MOST_DRAWS, "no_room")
        return cell

    def expect_new_food(self, got: object) -> None:
        self.figures["drawn"] = str(len(self.drawn))
        values = {"got": shown(got), "drawn": shown(self.drawn)}
        self.expect(place_of(got) not in self.state.cells, "food_taken", **values)
        self.expect(got in self.drawn, "food_not_drawn", **values)


class NewFood(WithFood):
    def start(self) -> None:
        self.food: object = self.game.foods[0]
        super().start()

    def move(self, way: Direction) -> None:
        if not (moved := self.step(way)):
            return
        head, self.has_eaten = moved
        self.put(head)
        if not self.has_eaten:
            self.take()
            return
        self.food, self.drawn = None, []
        if self.game.foods:
            self.food = self.call("new_food", self.queue, self.random_cell)
            wanted = shown(self.game.foods[0])
            self.expect(self.food is not None, "nothing", name="new_food", wanted=wanted)
            self.expect_unchanged("new_food")
            self.expect_new_food(self.food)

    def foods(self) -> tuple[Cell, ...]:
        return places_of([self.food])


class Game:
    """What the student's `step` is given."""

    def __init__(self, width: int, height: int, random_cell: Callable[[], Cell]) -> None:
        self.width, self.height, self.area = width, height, width * height
        self.random_cell = random_cell
        self.queue: object = None
        self.food: object = None

    def is_wall(self, cell: object) -> bool:
        x, y = place_of(cell) or (-1, -1)
        return not (0 <= x < self.width and 0 <= y < self.height)


class Step(WithFood):
    """The whole step. In a check, the game goes on after a crash, so that it meets many."""

    def start(self) -> None:
        self.theirs = Game(self.game.rules.width, self.game.rules.height, self.random_cell)
        self.theirs.food = place_of(self.game.foods[0])
        super().start()
        self.theirs.queue = self.queue

    def suggest(self, rng: Rng) -> Direction:
        return super().suggest(rng) if rng.below(5) else rng.choice(tuple(Direction))

    def move(self, way: Direction) -> None:
        x, y = self.game.snake.head.step(way)
        cell, old, food = (x, y), self.state, self.theirs.food
        is_safe = self.game.snake.is_safe(way)
        if is_safe or self.board is None:
            self.game.step(way)
        self.has_eaten, self.drawn = cell == food, []
        got = self.call("step", self.theirs, cell)
        if is_safe:
            self.expect(not self.matches(old), "no_crash", cell=cell)
            self.expect_move(cell)
        else:
            key = "crash_body" if cell in old.cells else "crash_wall"
            self.expect(self.matches(old) and not got, key, cell=cell)
        self.expect_food(food)
        self.expect_result("step", is_safe and not self.game.over, got)

    def expect_move(self, head: Cell) -> None:
        grown = self.state.enqueued(head)
        if self.has_eaten:
            self.expect(not self.matches(grown.dequeued()), "lost_tail")
            self.expect_state(grown)
        else:
            self.expect(not self.matches(grown), "kept_tail", front=grown.front)
            self.expect_state(grown.dequeued())

    def expect_food(self, old: object) -> None:
        got = getattr(self.theirs, "food", None)
        if not self.has_eaten:
            self.expect(got == old, "food_moved", wanted=old, got=shown(got))
        elif self.game.foods:
            key = "food_early" if self.drawn[-1:] == [old] else "food_old"
            self.expect(got != old, key, got=old)
            self.expect_new_food(got)

    def foods(self) -> tuple[Cell, ...]:
        return () if self.game.won else places_of([getattr(self.theirs, "food", None)])

    @property
    def over(self) -> bool:
        return self.game.over or not any(map(self.game.snake.is_safe, Direction))


class Classic(Step):
    """The reward. The student's code also lays the snake out, and tells its length."""

    def put(self, cell: Cell) -> None:
        self.call("enqueue", self.queue, cell)
        self.expect_state(self.state.enqueued(cell))
        self.measure()

    def move(self, way: Direction) -> None:
        super().move(way)
        self.measure()

    def measure(self) -> None:
        got = self.call("length", self.queue)
        self.figures["length"] = shown(got)
        self.expect_result("length", len(self.state.cells), got)

    @property
    def over(self) -> bool:
        return self.game.over
