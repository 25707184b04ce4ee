"""Lesson 4's exercises: a map in an array of rows, beside a game of `molt`."""

from abc import abstractmethod
from itertools import product
from typing import Any

from gridcade import Direction
from gridcade.lessons import (
    Grid,
    Rng,
    Scene,
    SnakeExercise,
    SnakeField,
    Structure,
    box_of,
    items_of,
    place_of,
    places_of,
    shown,
)
from gridcade.snake import Hit, Map, Molted, Moved, Rules, load_rules

Place = tuple[int, int]
GROUND, BODY, MOUSE, OBSTACLE = ".o*#"
# Each map has its snake's first length, and that at which it moults. None is square.
MAPS = (
    ("..>.\n....\n...#", 3, 5),
    ("..>\n...\n#..\n...", 3, 4),
    (".......\n..>..#.\n.....#.\n.#.....\n.......", 3, 6),
    ("..........>.\n............\n...#........\n........#...", 11, 12),
)


def cells_of(grid: object) -> dict[Place, Any]:
    rows = enumerate(items_of(grid))
    return {(x, y): mark for y, row in rows for x, mark in enumerate(items_of(row))}


class MapExercise(SnakeExercise):
    """Keeps a grid and a list of the snake's cells in step with the engine's game.

    Each move is first made by the engine. Then `check` has the student's code do its part.
    """

    variant = "molt"
    boards = len(MAPS)
    picture_board = 2
    games = 4
    most_moves = 40

    def rules(self) -> Rules:
        rules = load_rules(self.variant)
        if self.board is None:
            return rules
        text, length, limit = MAPS[self.board]
        return rules.replace(map=Map.from_text(text), start_length=length, molt_length=limit)

    def start(self) -> None:
        rules = self.game.rules
        self.size, self.limit = (rules.width, rules.height), rules.molt_length
        self.walls = sorted((x, y) for x, y in rules.map.obstacles) if rules.map else []
        self.health: Any = self.game.snake.health
        self.marked: set[Place] = set()
        self.figures: list[tuple[str, str]] = []
        self.grid: Any = [[GROUND] * rules.width for _ in range(rules.height)]
        self.snake: list[Place] = []
        self.catch_up()

    def catch_up(self) -> None:
        """Do what the student's code is not asked to, such as putting out the next mouse."""
        self.snake[:] = [(x, y) for x, y in self.game.snake.cells]
        self.wanted = dict.fromkeys(product(range(self.size[0]), range(self.size[1])), GROUND)
        self.wanted |= dict.fromkeys([*self.walls, *self.game.skin], OBSTACLE)
        self.wanted |= dict.fromkeys(self.game.foods, MOUSE) | dict.fromkeys(self.snake, BODY)
        for (x, y), mark in self.wanted.items():
            self.grid[y][x] = mark

    def suggest(self, rng: Rng) -> Direction:
        """Mostly a safe move, but now and then one that runs into something."""
        head, heading = self.game.snake.head, self.game.snake.heading
        ahead = {way: self.game.at(self.game.beside(head, way)) for way in Direction}
        hits = [way for way in Direction if ahead[way] == "obstacle"]
        hits += [heading] if ahead[heading] == "body" else []
        if hits and not self.game.snake.waiting and rng.below(4) < self.seed % 4:
            return rng.choice(hits)
        return super().suggest(rng)

    def move(self, way: Direction) -> None:
        head, events = self.snake[0], self.game.step(way)
        self.skin = [cell for event in events if isinstance(event, Molted) for cell in event.skin]
        for event in events:
            if isinstance(event, Moved | Hit):
                x, y = event.head if isinstance(event, Moved) else event.cell
                # The engine ignores some keys, so the way taken may not be `way`.
                self.way = next(w for w in Direction if self.game.beside(head, w) == (x, y))
                self.cell, self.meets = (x, y), self.wanted[x, y]
                self.is_hit = isinstance(event, Hit)
                self.wanted_snake = self.snake.copy()
                self.marked, self.figures = {self.cell}, []
                self.check()
        self.catch_up()

    @abstractmethod
    def check(self) -> None: ...

    def want_advance(self) -> None:
        self.wanted_snake.insert(0, self.cell)
        self.want(self.cell, BODY)
        if self.meets != MOUSE:
            self.want(self.wanted_snake.pop(), GROUND)

    def want_molt(self) -> None:
        for cell in self.skin:
            self.wanted_snake.remove(cell)
            self.want(cell, OBSTACLE)

    def want(self, cell: Place, mark: str) -> None:
        self.wanted[cell] = mark
        self.marked.add(cell)

    def expect_grid(self) -> None:
        got = cells_of(self.grid)
        is_whole = got.keys() == self.wanted.keys() and len(self.grid) == self.size[1]
        is_whole = is_whole and all(isinstance(row, list) for row in self.grid)
        self.expect(is_whole, "shape", width=self.size[0], height=self.size[1])
        wrong = [cell for cell, mark in self.wanted.items() if got[cell] != mark]
        if wrong:
            x, y = cell = next((cell for cell in wrong if cell in self.marked), wrong[0])
            was_swapped = (y, x) in wrong and got[y, x] == self.wanted[cell] and x != y
            key = "swapped" if was_swapped else "cell"
            if not was_swapped and got[cell] == BODY:
                key = {GROUND: "tail_left", OBSTACLE: "skin_left"}.get(self.wanted[cell], key)
            self.marked = set(wrong)
            self.expect(False, key, x=x, y=y, wanted=shown(self.wanted[cell]), got=shown(got[cell]))

    def expect_snake(self, key: str = "snake") -> None:
        is_right = list(map(place_of, self.snake)) == self.wanted_snake
        wanted, got = shown(self.wanted_snake), shown(self.snake)
        self.expect(is_right, key, wanted=wanted, got=got, limit=self.limit)

    def ask(self, name: str, *arguments: object) -> Any:
        """Call a function that should return something and change nothing."""
        self.figures = []
        answer = self.code.call(name, *arguments)
        self.figures = [(name, shown(answer))]
        self.expect(answer is not None, "nothing", name=name)
        self.expect(cells_of(self.grid) == self.wanted, "changed", name=name)
        return answer

    def scene(self) -> Scene:
        cells = cells_of(self.grid)
        solid = [cell for cell, mark in cells.items() if mark == OBSTACLE]
        field = SnakeField(
            self.variant,
            self.size,
            (places_of(self.snake),),
            foods=tuple(cell for cell, mark in cells.items() if mark == MOUSE),
            obstacles=tuple(cell for cell in solid if cell in self.walls),
            skin=tuple(cell for cell in solid if cell not in self.walls),
        )
        rows = tuple(
            tuple(
                box_of(mark, mark != GROUND)._replace(is_written=(x, y) in self.marked)
                for x, mark in enumerate(items_of(row))
            )
            for y, row in enumerate(items_of(self.grid))
        )
        return Scene(field, (Structure("grid", Grid(rows)),), tuple(self.figures))


class MakeGrid(MapExercise):
    """The grid is made anew for each move, since skin adds to the obstacles."""

    games = 1
    most_moves = 20

    def start(self) -> None:
        super().start()
        self.use_their_grid()
        self.catch_up()

    def check(self) -> None:
        self.use_their_grid()
        x, y = self.cell
        self.figures = [(f"grid[{y}][{x}]", shown(OBSTACLE if self.meets == OBSTACLE else BODY))]

    def use_their_grid(self) -> None:
        width, height = self.size
        solid = [cell for cell, mark in self.wanted.items() if mark == OBSTACLE]
        self.wanted = dict.fromkeys(self.wanted, GROUND) | dict.fromkeys(solid, OBSTACLE)
        self.marked |= set(solid)
        self.grid, self.snake = [], []  # The snake and the mouse are put on it afterwards.
        self.grid = self.code.call("make_grid", width, height, solid)
        self.expect(self.grid is not None, "nothing", name="make_grid")
        self.expect(isinstance(self.grid, list), "shape", width=width, height=height)
        self.expect(not any(isinstance(row, str) for row in self.grid), "text_rows")
        is_turned = [len(items_of(row)) for row in self.grid] == [height] * width
        self.expect(not is_turned, "turned", width=width, height=height)
        self.expect(len(set(map(id, self.grid))) == len(self.grid), "same_row")
        self.expect_grid()
        self.marked -= set(solid)


class NextCell(MapExercise):
    games = 2

    def suggest(self, rng: Rng) -> Direction:
        """Long straight runs, which cross the edges."""
        safe, heading = self.game.view().safe_turns, self.game.snake.heading
        return heading if heading in safe and rng.below(4) else rng.choice(safe or (heading,))

    def check(self) -> None:
        (x, y), way = self.snake[0], self.way
        answer = self.ask("next_cell", self.grid, x, y, way.dx, way.dy)
        got, key = place_of(answer), "next_cell"
        if got is None:
            key = "pair"
        elif got not in self.wanted:
            key = "off_the_map"
        elif self.cell != (x + way.dx, y + way.dy):
            key = "wrap"
        width, height = self.size
        values = {"wanted": self.cell, "got": shown(answer), "width": width, "height": height}
        self.expect(got == self.cell, key, **values)


class IsHit(MapExercise):
    games = 2

    def check(self) -> None:
        # The neck is asked about too, because few games hit the body.
        for x, y in (self.snake[1], self.snake[-1], self.cell):
            self.marked, mark = {(x, y)}, self.wanted[x, y]
            answer = self.ask("is_hit", self.grid, x, y)
            self.expect(answer not in (BODY, OBSTACLE), "half_a_test", got=shown(answer))
            wanted = self.is_hit or (x, y) != self.cell
            key = "is_hit" if wanted else "is_no_hit"
            self.expect(answer == wanted, key, x=x, y=y, mark=shown(mark), got=shown(answer))


class Advance(MapExercise):
    games = 2

    def check(self) -> None:
        if self.is_hit:
            return
        before = self.snake.copy()
        self.want_advance()
        self.code.call("advance", self.grid, self.snake, *self.cell)
        self.expect(self.snake != before, "unchanged")
        if len(self.snake) == len(self.wanted_snake):
            self.expect_snake()
        self.expect_snake("no_growth" if self.meets == MOUSE else "no_meal")
        self.expect_grid()


class Molt(MapExercise):
    def check(self) -> None:
        if self.is_hit:
            return
        self.want_advance()
        self.snake[:] = self.wanted_snake
        for x, y in self.marked:
            self.grid[y][x] = self.wanted[x, y]
        before = self.snake.copy()
        self.want_molt()
        self.code.call("molt", self.grid, self.snake, self.limit)
        self.figures = [("len(snake)", str(len(self.snake))), ("limit", str(self.limit))]
        if not self.skin:
            self.expect_snake("too_soon")
        elif self.snake == before:
            is_marked = any(cells_of(self.grid).get(cell) != BODY for cell in before)
            self.expect_snake("unchanged" if is_marked else "too_late")
        self.expect_snake("keep")
        self.expect_grid()


class Step(MapExercise):
    def check(self) -> None:
        if not self.is_hit:
            self.want_advance()
            self.want_molt()
        wanted = self.health - self.is_hit
        arguments = self.grid, self.snake, self.way.dx, self.way.dy, self.health, self.limit
        self.health = self.code.call("step", *arguments)
        self.expect(self.health is not None, "nothing", name="step")
        if self.is_hit:
            self.expect_snake("moved_on_hit")
        self.expect_snake("no_molt" if self.skin else "snake")
        self.expect_grid()
        key = "hit_health" if self.is_hit else "safe_health"
        self.expect(self.health == wanted, key, wanted=wanted, got=shown(self.health))

    def scene(self) -> Scene:
        mice = f"{self.game.snake.eaten}/{self.game.rules.food_to_win}"
        figures = (self.code.say("health"), shown(self.health)), (self.code.say("mice"), mice)
        return super().scene()._replace(figures=figures)


class Survival(Step, MakeGrid):
    """The whole of `molt`, on the grid that the student's `make_grid` returns."""
