"""The Learn screen, on which a student steps a small game forwards and back."""

from gridcade._core.geometry import Direction
from gridcade._core.language import later, tr
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.learn.diagrams import diagrams
from gridcade._games.snake.learn.long_snakes import LongSnakes
from gridcade._games.snake.learn.story import story
from gridcade._games.snake.learn.walk import Walk
from gridcade._ui.actions import DIRECTIONS, EVERYWHERE, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.view import Lesson, Stat, Text
from gridcade.snake._facade import load_variant

_GLIDE_TIME = 0.18
_KEYS: dict[Bindable, str] = {
    Action.ACCEPT: later("Step forwards"),
    Action.UNDO: later("Step back"),
    Action.RESTART: later("From the start"),
    Action.NEXT: later("Count a move of a long snake"),
    Action.BACK: later("Leave"),
}


class LearnScreen(Screen):
    """Shows each move of a small game beside what it does to three data structures."""

    # These are left out of `SnakeSpec.key_groups`, where they could clash with a player's own keys.
    listens = (*EVERYWHERE, Action.RESTART, Action.ACCEPT, Action.UNDO, Action.NEXT, Action.STEP)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._look = load_variant("arcade").look
        self._undone: list[Direction] = []  # A stack of the moves to redo.
        self._is_blocked = False
        self._start([])

    def view(self) -> Lesson:
        game, lines = self.walk.game, story(self.walk)
        if self._is_blocked:
            lines.append(Text(tr("The snake would crash that way."), "bad"))
        panel = Stat(tr("Moves"), str(game.steps)), Stat(tr("Length"), str(len(game.snake)))
        hints = (
            self.hint(Action.ACCEPT, tr("step")),
            self.hint(Action.UNDO, tr("step back")),
            self.hint(Action.NEXT, tr("long snakes")),
            self.move_hint(tr("steer")),
            self.hint(Action.RESTART, tr("restart")),
            self.hint(Action.HELP, tr("help")),
            self.hint(Action.BACK, tr("leave")),
        )
        size = game.rules.width, game.rules.height
        return Lesson(
            tr("Learn"), self._board, size, panel, tuple(lines), diagrams(self.walk), hints
        )

    def act(self, action: Bindable) -> Request:
        self._is_blocked = False
        moves, ways = self.walk.moves, self.walk.open_ways()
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
        self.walk = Walk(moves)
        self._board = SnakeBoard(self.walk.game, self._look)

    def _step(self, way: Direction) -> None:
        self._board.follow(self.walk.step(way), self.context.clock(), _GLIDE_TIME)

    def _help(self) -> Help:
        text = tr(
            "One snake is kept in three ways, and what the last move wrote is lit. "
            "A write stores one value, pointer or length. A shift is a write that only copies a "
            "value to the next slot. An allocation makes a new node."
        )
        return Help(self.context, tr("Learn"), text, tr("Steer"), _KEYS)
