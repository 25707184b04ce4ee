"""Lesson 5's exercises: a class that plays Sokoban on one array, beside the real game."""

from functools import cache
from typing import Any

from gridcade import Direction
from gridcade.lessons import (
    Arrays,
    Exercise,
    Grid,
    Rng,
    Scene,
    SokobanField,
    Structure,
    box_of,
    boxes_of,
    grid_of,
    items_of,
    places_of,
    shown,
)
from gridcade.sokoban import Game, Level, load_collection

Place = tuple[int, int]
WALL, FLOOR, PLAYER, BOX, GOAL = "# PXO"
FROM_XSB = str.maketrans("@+$*.", "PPXXO")
TO_XSB = {WALL: "##", FLOOR: "  ", PLAYER: "@+", BOX: "$*", GOAL: ".."}  # Off a goal, and on one.
WAYS = {way.value[0]: way for way in Direction}
# Each level has a route through the cases that it is there for. Other games move at random.
LEVELS = (
    ("#######|#@. $ #|#######", "lrrrrll"),  # Over a goal, and a box against the wall.
    ("###|#@#|#$#|#.#|# #|###", "udddu"),  # A box on a goal, and off it.
    ("########|#@$$ ..#|########", "r"),  # Two boxes in a row.
    ("###|#.#|#.#|#$#|#$#|#@#|###", "u"),
    ("#######|#@. $.#|#  $  #|#     #|#######", "urrrrdldlu"),
    ("#######|#     #|#@$.$.#|#     #|#######", "rr"),  # Two in a row, on goals.
    ("######|#  . #|# .$ #|# $  #|#  @ #|######", "ulurrdluldl"),
)
REWARD_LEVELS = 10


def cells_of(board: object) -> dict[Place, Any]:
    rows = enumerate(items_of(board))
    return {(x, y): mark for y, row in rows for x, mark in enumerate(items_of(row))}


@cache
def campaign() -> list[Level]:
    """The first levels that the lesson's five marks can spell: nothing starts on a goal."""
    levels = [level for level in load_collection() if not {"*", "+"} & set(str(level))]
    return levels[:REWARD_LEVELS]


class Board(Exercise):
    """Makes a `Level` of each position. The later exercises ask more of it."""

    boards = len(LEVELS)
    picture_board = 4
    games = 2
    most_moves = 20
    has_goals = True  # Whether the student's code is shown the goals.

    def start(self) -> None:
        text, route = LEVELS[self.board or 0]
        self.route = list(route) if self.seed % 2 else []
        self.begin(Level(tuple(text.split("|"))))

    def begin(self, level: Level) -> None:
        self.game = Game(level)
        self.goals = level.goals if self.has_goals else frozenset()
        self.marked: set[Place] = set()
        self.figures: list[tuple[str, str]] = []
        self.read_rows()
        self.make_level()

    def read_rows(self) -> None:
        """Spell the engine's position in the lesson's marks."""
        text = str(self.game).translate(FROM_XSB)
        text = text if self.has_goals else text.replace(GOAL, FLOOR)
        self.rows = [row.ljust(self.game.level.width) for row in text.split("\n")]

    def move_engine(self, way: Direction) -> bool:
        if has_moved := bool(self.game.move(way)):
            self.read_rows()
        return has_moved

    def make_level(self) -> None:
        self.level: Any = None  # The last one is no part of this call's pictures.
        self.level = self.code.call("Level", self.rows.copy())
        board = self.code.field(self.level, "board")
        self.expect(not any(isinstance(row, str) for row in items_of(board)), "text_rows")
        self.expect_board()
        self.expect_player()

    def suggest(self, rng: Rng) -> Direction:
        return WAYS[self.route.pop(0)] if self.route else rng.choice(tuple(Direction))

    def move(self, way: Direction) -> None:
        self.move_engine(way)
        self.marked = {self.game.player}
        self.make_level()

    def wrong_cells(self) -> list[Place]:
        board, rows = self.code.field(self.level, "board"), self.rows
        shape = [len(row) if isinstance(row, list) else None for row in items_of(board)]
        is_whole = isinstance(board, list) and shape == [len(row) for row in rows]
        self.expect(is_whole, "shape", width=len(rows[0]), height=len(rows))
        return [(x, y) for (x, y), mark in cells_of(rows).items() if board[y][x] != mark]

    def expect_board(self, key: str = "") -> None:
        if wrong := self.wrong_cells():
            self.marked, (x, y) = set(wrong), wrong[0]
            wanted, got = self.rows[y][x], self.level.board[y][x]
            key = key or self.name_mistake(wanted, got)
            self.expect(False, key, x=x, y=y, wanted=shown(wanted), got=shown(got))

    def name_mistake(self, wanted: str, got: object) -> str:
        return "cell"

    def expect_player(self) -> None:
        got = self.code.field(self.level, "x"), self.code.field(self.level, "y")
        x, y = self.game.player
        key = "swapped" if got == (y, x) else "player"
        self.expect(got == (x, y), key, x=x, y=y, got=shown(got))

    def case(self, way: Direction) -> str:
        """What a move would meet. It is also the key of the words that say so."""
        ahead, beyond = (self.game.player.step(way, cells) for cells in (1, 2))
        self.marked = {ahead}
        if ahead not in self.game.boxes:
            return "wall" if ahead in self.game.level.walls else "walk"
        self.marked.add(beyond)
        if beyond in self.game.boxes:
            return "two_boxes"
        return "box_at_wall" if beyond in self.game.level.walls else "push"

    def ask(self, name: str, *arguments: object) -> Any:
        """Call a method that should return something and change nothing."""
        self.figures = []
        answer = self.code.call_method(self.level, name, *arguments)
        self.figures = [(f"{name}({', '.join(map(str, arguments))})", shown(answer))]
        self.expect(answer is not None, "nothing", name=name)
        is_in_place = tuple(self.code.field(self.level, axis) for axis in "xy") == self.game.player
        self.expect(is_in_place and not self.wrong_cells(), "changed", name=name)
        return answer

    @property
    def over(self) -> bool:
        return False

    def scene(self) -> Scene:
        fields = dict(getattr(self.level, "__dict__", {}))
        board = [items_of(row) for row in items_of(getattr(self.level, "board", None))]
        xsb, boxes = [], []
        for y, row in enumerate(board):
            marks = [TO_XSB.get(mark, "  ") if isinstance(mark, str) else "  " for mark in row]
            xsb.append("".join(pair[(x, y) in self.goals] for x, pair in enumerate(marks)))
            boxes.append(
                tuple(
                    box_of(mark, mark != FLOOR)._replace(is_written=(x, y) in self.marked)
                    for x, mark in enumerate(row)
                )
            )
        structures = [Structure("self.board", Grid(tuple(boxes))), *self.other_structures(fields)]
        player = "x, y", ", ".join(shown(getattr(self.level, axis, None)) for axis in "xy")
        return Scene(SokobanField(tuple(xsb)), tuple(structures), (player, *self.figures))

    def other_structures(self, fields: dict[str, Any]) -> list[Structure]:
        return []


class CanMove(Board):
    def move(self, way: Direction) -> None:
        case = self.case(way)
        answer = self.ask("can_move", way.dx, way.dy)
        wanted = bool(self.game.copy().move(way))
        self.expect(
            answer == wanted, "can_move", why=self.code.say(case), wanted=wanted, got=shown(answer)
        )
        self.move_engine(way)
        self.make_level()


class Move(Board):
    """With no goals in sight, one array is enough."""

    has_goals = False

    def move(self, way: Direction) -> None:
        case, before = self.case(way), cells_of(self.rows)
        has_moved, self.figures = self.move_engine(way), []
        self.code.call_method(self.level, "move", way.dx, way.dy)
        if has_moved:
            self.expect(cells_of(self.code.field(self.level, "board")) != before, "unchanged")
        else:
            self.expect(not self.wrong_cells(), "blocked", why=self.code.say(case))
        self.expect_board()
        self.expect_player()

    def name_mistake(self, wanted: str, got: object) -> str:
        if got == PLAYER and wanted != BOX:
            return "player_left"
        if wanted == BOX:
            return "box_lost"
        if wanted == GOAL and got == FLOOR:
            return "goal_vanished"
        return "false_goal" if got == GOAL and wanted == FLOOR else "cell"


class Goals(Move):
    """The same `move`, on levels that show their goals."""

    has_goals = True

    def other_structures(self, fields: dict[str, Any]) -> list[Structure]:
        """Whatever the student has added to remember the goals: some cells, or a second array."""
        found = []
        for name, value in fields.items():
            items = list(value) if isinstance(value, set) else items_of(value)
            if name == "board" or isinstance(value, str) or not items:
                continue
            if len(places_of(items)) == len(items):
                found.append(Structure(f"self.{name}", Arrays((("", boxes_of(items)),))))
            elif all(map(items_of, items)):
                found.append(Structure(f"self.{name}", grid_of(items)))
        return found[:1]


class IsWon(Goals):
    def move(self, way: Direction) -> None:
        super().move(way)
        answer, empty = self.ask("is_won"), self.goals - self.game.boxes
        if self.game.won:
            self.expect(answer == self.game.won, "won", got=shown(answer))
        else:
            x, y = min(empty)
            key = "player_on_goal" if empty == {self.game.player} else "not_won"
            self.expect(answer == self.game.won, key, x=x, y=y, got=shown(answer))

    @property
    def over(self) -> bool:
        return self.game.won


class Campaign(IsWon):
    """Levels of the campaign, one after another. One that is won or lost waits for a key."""

    def start(self) -> None:
        self.number = 0
        self.begin(campaign()[0])

    def move(self, way: Direction) -> None:
        if self.over:
            return
        if self.game.won or self.game.is_deadlocked():
            self.number += self.game.won
            self.begin(campaign()[self.number])
        else:
            super().move(way)

    @property
    def over(self) -> bool:
        return self.game.won and self.number == len(campaign()) - 1

    @property
    def won(self) -> bool:
        return self.over

    def scene(self) -> Scene:
        say = self.code.say
        figures = [
            (say("level"), f"{self.number + 1}/{len(campaign())}"),
            (say("moves"), str(self.game.moves)),
        ]
        if not self.over and (self.game.won or self.game.is_deadlocked()):
            figures.append((say("solved" if self.game.won else "stuck"), say("press")))
        return super().scene()._replace(figures=tuple(figures))
