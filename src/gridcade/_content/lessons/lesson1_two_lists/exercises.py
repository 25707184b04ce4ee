"""Lesson 1's exercises: a snake in two lists and its view, beside a game of `square`."""

from abc import abstractmethod
from collections import Counter
from typing import Any

from gridcade import Direction
from gridcade.lessons import (
    Arrays,
    Box,
    Code,
    Grid,
    MistakeError,
    Rng,
    Scene,
    SnakeExercise,
    SnakeField,
    Structure,
    boxes_of,
    place_of,
    places_of,
    shown,
)
from gridcade.snake import Moved

Cell = tuple[int, int]


class Screen:
    """What the student's view draws on. It keeps the blocks, and counts the calls."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self.blocks: set[Cell] = set()
        self.stamped: set[Cell] = set()  # Since `calls` was last cleared.
        self.calls: Counter[str] = Counter()

    def stamp(self, x: object = None, y: object = None) -> None:
        block = self._counted("stamp", (x, y))
        self.blocks.add(block)
        self.stamped.add(block)

    def erase(self, x: object = None, y: object = None) -> None:
        self.blocks.discard(self._counted("erase", (x, y)))

    def clear(self) -> None:
        self.calls["clear"] += 1
        self.blocks.clear()

    def _counted(self, name: str, given: object) -> Cell:
        if (cell := place_of(given)) is None:
            raise MistakeError(self._code.say("not_a_cell", name=name, got=shown(given)))
        self.calls[name] += 1
        return cell


class OnLists(SnakeExercise):
    """The two lists, and a checked call of each of the model's functions."""

    variant = "square"
    sizes = ((4, 3), (5, 4), (5, 7))
    boards = len(sizes)
    picture_board = 0
    games = 5
    most_moves = 40

    def start(self) -> None:
        self.size = self.game.rules.width, self.game.rules.height
        self.figures: dict[str, str] = {}
        self.copy_engine()

    def cells(self) -> list[Cell]:
        return [(x, y) for x, y in self.game.snake.cells]

    def lists(self) -> tuple[list[int], list[int]]:
        """What the two lists should hold."""
        cells = self.game.snake.cells
        return [cell.x for cell in cells], [cell.y for cell in cells]

    def copy_engine(self) -> None:
        self.xs, self.ys = self.lists()

    def step(self, way: Direction) -> Moved | None:
        """Move the engine's snake. None stands for a crash."""
        return next((event for event in self.game.step(way) if isinstance(event, Moved)), None)

    def expect_lists(self, key: str, **values: object) -> None:
        if (self.xs, self.ys) != self.lists():
            wanted, got = (
                f"`xs = {shown(xs)}`, `ys = {shown(ys)}`"
                for xs, ys in (self.lists(), (self.xs, self.ys))
            )
            self.expect(False, key, wanted=wanted, got=got, **values)

    def ask(self, name: str, wanted: object, *arguments: object) -> Any:
        """Call a function that should only read the lists, and return something."""
        self.figures.pop("result", None)
        got = self.code.call(name, self.xs, self.ys, *arguments)
        if self.board is not None:
            self.figures["result"] = shown(got)
        self.expect(got is not None, "nothing", name=name, wanted=wanted)
        self.expect_lists("changed", name=name)
        return got

    def call_next_head(self, way: Direction) -> Cell:
        snake = self.game.snake
        x, y = wanted = snake.head.x + way.dx, snake.head.y + way.dy
        got = self.ask("next_head", wanted, way.value)
        key = "head"
        if place_of(got) == snake.tail.step(way) != wanted and self.is_right_with_no_tail(way):
            key = "head_from_tail"
        elif place_of(got) == snake.head:
            key = "head_unmoved"
        elif place_of(got) == (x, y - 2 * way.dy):
            key = "head_upside_down"
        values = {"head": shown(snake.head), "way": f'`"{way.value}"`', "got": shown(got)}
        self.expect(place_of(got) == wanted, key, wanted=wanted, **values)
        return wanted

    def is_right_with_no_tail(self, way: Direction) -> bool:
        """A step from the tail may land on the head, and so look like no step at all."""
        head, call = self.game.snake.head, self.code.last_call
        got = self.code.call("next_head", [head.x], [head.y], way.value)
        self.code.last_call = call
        return place_of(got) == head.step(way)

    def call_crashes(self, way: Direction) -> bool:
        wanted = not self.game.snake.is_safe(way)
        x, y = self.game.snake.head.step(way)
        got = self.ask("crashes", wanted, x, y, *self.size)
        values: dict[str, object] = {"cell": (x, y), "got": shown(got)}
        if not wanted:
            key = "crash_mixed" if x in self.xs and y in self.ys else "crash_free"
        elif segment := self.game.snake.segment_at((x, y)):
            key, values["number"] = "crash_body", segment.number
        else:
            key = "crash_edge"
        self.expect(got == wanted, key, last_x=self.size[0] - 1, last_y=self.size[1] - 1, **values)
        return wanted

    def call_move(self, moved: Moved) -> None:
        xs, ys = self.xs.copy(), self.ys.copy()
        (x, y), ate = moved.head, moved.vacated is None
        self.code.call("move", self.xs, self.ys, x, y, ate)
        got = list(zip(self.xs, self.ys, strict=False))
        key = "move"
        if (self.xs, self.ys) == (xs, ys):
            key = "move_unchanged"
        elif len(self.xs) != len(self.ys):
            key = "move_uneven"
        elif got[:1] != [(x, y)] and got[-1:] == [(x, y)]:
            key = "move_wrong_end"
        elif (self.xs, self.ys) == ([x, *xs], [y, *ys]):
            key = "move_kept_tail"
        elif got == self.cells()[:-1] and ate:
            key = "move_lost_tail"
        elif len(got) > 1 and got[-1] == got[-2]:
            key = "move_smeared"
        self.expect_lists(key)

    def blocks(self) -> tuple[Cell, ...]:
        """The cells that the field shows."""
        return places_of(list(zip(self.xs, self.ys, strict=False)))

    def foods(self) -> tuple[Cell, ...]:
        return self.game.foods

    def structures(self) -> tuple[Structure, ...]:
        rows = ("xs", boxes_of(self.xs)), ("ys", boxes_of(self.ys))
        return (Structure(self.code.say("lists"), Arrays(rows)),)

    def scene(self) -> Scene:
        field = SnakeField(self.variant, self.size, (self.blocks(),), self.foods())
        figures = tuple((self.code.say(key), value) for key, value in self.figures.items())
        return Scene(field, self.structures(), figures)


class Asking(OnLists):
    """A step that asks about the cell ahead. A move that would crash is asked, but not made."""

    def suggest(self, rng: Rng) -> Direction:
        return super().suggest(rng) if rng.below(3) else rng.choice(tuple(Direction))

    def copy_engine(self) -> None:
        super().copy_engine()
        self.foods_then = self.game.foods

    def move(self, way: Direction) -> None:
        self.copy_engine()  # Only now, so that a picture shows the lists that its call was given.
        self.ask_about(way)
        if self.game.snake.is_safe(way):
            self.step(way)

    @abstractmethod
    def ask_about(self, way: Direction) -> None: ...

    def foods(self) -> tuple[Cell, ...]:
        return self.foods_then

    @property
    def over(self) -> bool:
        return self.game.over or not any(map(self.game.snake.is_safe, Direction))


class NextHead(Asking):
    def ask_about(self, way: Direction) -> None:
        self.call_next_head(way)


class Move(OnLists):
    def move(self, way: Direction) -> None:
        if moved := self.step(way):
            self.call_move(moved)


class Crashes(Asking):
    def ask_about(self, way: Direction) -> None:
        self.call_crashes(way)


class OnScreen(OnLists):
    """Adds the screen. The field shows the blocks on it, and not the lists."""

    def start(self) -> None:
        super().start()
        self.screen = Screen(self.code)
        self.screen.blocks = set(self.cells())

    def draw(self, name: str, *arguments: object) -> None:
        self.screen.calls.clear()
        self.screen.stamped.clear()
        self.figures.pop("stamps", None)
        self.figures.pop("erases", None)
        self.code.call(name, self.screen, self.xs, self.ys, *arguments)
        self.figures["stamps"] = str(self.screen.calls["stamp"])
        self.expect_lists("changed", name=name)

    def expect_picture(self) -> None:
        cells = self.cells()
        strays = self.screen.blocks.difference(cells)
        for cell in sorted(strays & self.screen.stamped):
            self.expect(False, "block_stray", cell=shown(cell))
        for number, cell in enumerate(cells):
            self.expect(cell in self.screen.blocks, "block_missing", number=number, cell=cell)
        for cell in sorted(strays):
            self.expect(False, "block_left", cell=cell)

    def call_draw_move(self, old: Cell, ate: bool) -> None:
        self.draw("draw_move", *old, ate)
        calls, tail = self.screen.calls, self.cells()[-1]
        self.figures["erases"] = str(calls["erase"])
        key = "erased_after_meal" if ate else "erased_new_tail"
        self.expect(tail in self.screen.blocks or calls["clear"] > 0, key, cell=tail, old=old)
        self.expect_picture()
        is_thrifty = calls["stamp"] <= 1 and calls["erase"] <= 1 and not calls["clear"]
        counts = {f"{name}s": calls[name] for name in ("stamp", "erase", "clear")}
        self.expect(is_thrifty, "wasteful", **counts)

    def blocks(self) -> tuple[Cell, ...]:
        on_snake = [cell for cell in self.cells() if cell in self.screen.blocks]
        return (*on_snake, *sorted(self.screen.blocks.difference(on_snake)))

    def structures(self) -> tuple[Structure, ...]:
        if self.board is None:
            return super().structures()

        def box(cell: Cell) -> Box:
            has_block = cell in self.screen.blocks
            return Box("#" * has_block, has_block, cell in self.screen.stamped)

        width, height = self.size
        grid = Grid(tuple(tuple(box((x, y)) for x in range(width)) for y in range(height)))
        return (Structure(self.code.say("screen"), grid), *super().structures())


class DrawAll(OnScreen):
    def move(self, way: Direction) -> None:
        if self.step(way):
            self.copy_engine()
            if self.game.steps % 2 == 0:
                # With the last picture always there, stamping only the head would pass.
                self.screen.blocks.difference_update(self.cells())
            self.draw("draw_all")
            self.expect_picture()


class DrawMove(OnScreen):
    def move(self, way: Direction) -> None:
        old = self.cells()[-1]
        if moved := self.step(way):
            self.copy_engine()
            self.call_draw_move(old, moved.vacated is None)


class Square(OnScreen):
    """The reward, in which all five functions run."""

    def start(self) -> None:
        super().start()
        self.figures["score"] = "0"
        self.screen.blocks.clear()
        self.draw("draw_all")
        self.expect_picture()

    def move(self, way: Direction) -> None:
        old = self.cells()[-1]
        self.call_next_head(way)
        self.call_crashes(way)
        if moved := self.step(way):
            self.call_move(moved)
            self.call_draw_move(old, moved.vacated is None)
        if self.over:  # The result shows totals, and the other figures are one move's.
            self.figures.clear()
        self.figures["score"] = str(self.game.snake.score)
