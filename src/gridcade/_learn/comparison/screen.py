"""The Learn screen, on which a student steps a small game, and its table of long snakes' costs."""

from gridcade._core.geometry import Direction, Point
from gridcade._core.language import later, tr
from gridcade._games.snake.board import SnakeBoard
from gridcade._learn.comparison.bodies import (
    three_bodies,
)
from gridcade._learn.comparison.demo import Demo
from gridcade._learn.comparison.explanation import BODY_NAMES, diagrams, sentences
from gridcade._ui.actions import DIRECTIONS, EVERYWHERE, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.view import Id, Lesson, Listing, Nth, Pager, Row, Stat, Text
from gridcade.lessons._counting import COST_NAMES, Cost
from gridcade.snake._facade import load_variant

_GLIDE_TIME = 0.18
_KEYS: dict[Bindable, str] = {
    Action.ACCEPT: later("Step forwards"),
    Action.UNDO: later("Step back"),
    Action.RESTART: later("From the start"),
    Action.NEXT: later("Count a move of a long snake"),
    Action.BACK: later("Leave"),
}
LENGTHS = (10, 100, 1000, 10_000)


class LearnScreen(Screen):
    """Shows each move of a small game beside what it does to three data structures."""

    # These are left out of `SnakeSpec.key_groups`, where they could clash with a player's own keys.
    listens = (*EVERYWHERE, Action.RESTART, Action.ACCEPT, Action.UNDO, Action.NEXT, Action.STEP)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._look = load_variant("arcade").look
        self._undone: list[Direction] = []  # A stack of the moves to redo.
        self._is_blocked = False
        self._pager = Pager()
        self._start([])

    def view(self) -> Lesson:
        game, lines = self.demo.game, sentences(self.demo)
        if self._is_blocked:
            lines.append(Text(tr("The snake would crash that way."), "bad"))
        panel = Stat(tr("Moves"), str(game.steps)), Stat(tr("Length"), str(len(game.snake)))
        hints = (
            self.hint(Action.ACCEPT, tr("step")),
            self.hint(Action.UNDO, tr("step back")),
            self.hint(Action.NEXT, tr("long snakes")),
            self.hint(Action.RESTART, tr("restart")),
            self.hint(Action.HELP, tr("help")),
            self.hint(Action.BACK, tr("leave")),
        )
        size = game.rules.width, game.rules.height
        cards = diagrams(self.demo)
        return Lesson(
            tr("Learn"), self._board, size, panel, tuple(lines), cards, hints, self._pager
        )

    def act(self, action: Bindable) -> Request:
        self._is_blocked = False
        moves, ways = self.demo.moves, self.demo.open_ways()
        if action == Action.BACK:
            return Pop()
        if action == Action.HELP:
            return Push(self._help())
        if action == Action.NEXT:
            return Push(LongSnakes(self.context))
        if action == Action.RESTART:
            self._undone = []
            self._start([])
        elif action == Action.UNDO and moves:
            self._undone.append(moves[-1])
            self._start(moves[:-1])
        elif action in (Action.ACCEPT, Action.STEP) and ways:
            self._step(self._undone.pop() if self._undone else ways[0])
        elif action in DIRECTIONS and ways:
            self._is_blocked = DIRECTIONS[action] not in ways
            if not self._is_blocked:
                self._undone = []
                self._step(DIRECTIONS[action])
        return None

    def wheel(self, notches: int) -> Bindable:
        return Action.UNDO if notches > 0 else Action.ACCEPT

    def _start(self, moves: list[Direction]) -> None:
        self.demo = Demo(moves)
        self._board = SnakeBoard(self.demo.game, self._look)

    def _step(self, way: Direction) -> None:
        self._board.follow(self.demo.step(way), self.context.clock(), _GLIDE_TIME)

    def _help(self) -> Help:
        text = tr(
            "One snake is kept in three ways, and what the last move wrote is lit. "
            "A write stores one value, pointer or length. A shift is a write that only copies a "
            "value to the next slot. An allocation makes a new node."
        )
        return Help(self.context, tr("Learn"), text, tr("Steer"), _KEYS)


def costs_at(length: int) -> list[Cost]:
    """What one move costs each body, for a straight snake of this length."""
    bodies = three_bodies([Point(x, 0) for x in reversed(range(length))], length + 1, 1)
    return [body.counted_move(Point(length, 0), grows=False) for body in bodies]


class LongSnakes(Screen):
    """The dialog that compares the three data structures' costs for ever longer snakes."""

    listens = (*Screen.listens, Action.NEXT)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        costs = {length: costs_at(length) for length in LENGTHS}
        self._rows: list[Row] = []
        for number, name in enumerate(BODY_NAMES):
            for length in LENGTHS:
                first = tr(name) if length == LENGTHS[0] else ""
                cells = (first, str(length), *map(str, costs[length][number]))
                self._rows.append(Row(Nth(len(self._rows)), cells))
        self._chosen = 0

    def view(self) -> Listing:
        return Listing(
            tr("One move of a long snake"),
            ("", tr("Length"), *map(tr, COST_NAMES)),
            tuple(self._rows),
            Nth(self._chosen),
            (self.hint(Action.BACK, tr("back")),),
            note=tr("Each snake was built just now, and its move was counted."),
        )

    def point_at(self, id: Id) -> None:
        if isinstance(id, Nth):
            self._chosen = id.number

    def act(self, action: Bindable) -> Request:
        if action == Action.UP:
            self._chosen = max(0, self._chosen - 1)
        elif action == Action.DOWN:
            self._chosen = min(len(self._rows) - 1, self._chosen + 1)
        elif action in (Action.BACK, Action.ACCEPT, Action.NEXT):
            return Pop()
        return None
