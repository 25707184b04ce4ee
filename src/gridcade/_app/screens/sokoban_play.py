"""A collection of Sokoban levels in play."""

from gridcade._app.actions import DIRECTIONS, IN_SOKOBAN, Action
from gridcade._app.boards import SokobanBoard
from gridcade._app.context import Context
from gridcade._app.form import Form
from gridcade._app.replay_text import result
from gridcade._app.screen import Pop, Push, Request, Screen
from gridcade._app.screens.dialogs import Help
from gridcade._app.screens.replay import ReplayViewer
from gridcade._app.sokoban_progress import Progress
from gridcade._app.view import Button, Dialog, Play, Stat, Text, Widget
from gridcade._core.geometry import Direction, Point
from gridcade._store.replays import SokobanReplay
from gridcade.sokoban import Collection, Won
from gridcade.sokoban._paths import walk

_RULES = (
    "Push every box onto a goal. You can push one box at a time and never pull, "
    "so a box in a corner stays there. Undo as far back as you like."
)
_KEYS = {
    Action.UNDO: "Undo",
    Action.REDO: "Redo",
    Action.RESTART: "Restart (can be undone)",
    Action.NEXT: "Next level",
    Action.PREVIOUS: "Previous level",
    Action.BACK: "Quit",
}


class SokobanPlay(Screen):
    listens = IN_SOKOBAN

    def __init__(
        self,
        context: Context,
        levels: Collection,
        index: int = 0,
        notice: str = "",
        progress: Progress | None = None,
    ) -> None:
        super().__init__(context)
        self._levels = levels
        self._index = index
        self._notice = notice
        self._progress = progress or Progress(context, None)

    def view(self) -> Play:
        level, board = self._levels[self._index], self._board()
        hints = (
            self.move_hint("move"),
            self.hint(Action.UNDO, "undo"),
            self.hint(Action.REDO, "redo"),
            self.hint(Action.RESTART, "restart"),
            self.hint(Action.NEXT, "next"),
            self.hint(Action.PREVIOUS, "prev"),
            self.hint(Action.HELP, "help"),
            self.hint(Action.BACK, "quit"),
        )
        title = self._title()
        if board is None:
            fault = Text(f"Line {level.line}: {level.error}.", "bad")
            return Play(title, None, (), hints, fault)
        game = board.game
        panel = [Stat("Moves", str(game.moves)), Stat("Pushes", str(game.pushes))]
        if best := self._progress.of(level).best:
            panel.insert(0, Stat("Best", f"{len(best[0].moves)}/{best[-1].pushes}"))
        words = self._notice
        if game.won and not words and not board.news.count:
            words = f"You solved this one. {self.hint(Action.RESTART, '').key} starts it again."
        notice = Text(words, "quiet") if words else None
        return Play(title, board, tuple(panel), hints, notice)

    def act(self, action: str) -> Request:
        self._notice = ""
        if action == Action.BACK:
            return Pop()
        if action == Action.HELP:
            more = ("Click", "Walk there"), *self.context.zoom_keys
            return Push(Help(self.context, "Sokoban", _RULES, "Walk and push", _KEYS, *more))
        if action in (Action.NEXT, Action.PREVIOUS):
            self._leaf(1 if action == Action.NEXT else -1)
        elif board := self._board():
            return self._play(board, action)
        return None

    def touch(self, cell: Point) -> Request:
        """Walk to the cell, or push the box on it if that is next to the player."""
        if board := self._board():
            for way in Direction:
                if board.game.player.step(way) == cell:
                    return self.act(way.value)
            for way in walk(board.game, cell) or []:
                self.act(way.value)
        return None

    def _play(self, board: SokobanBoard, action: str) -> Request:
        game = board.game
        if action in DIRECTIONS:
            board.facing = DIRECTIONS[action]
            events = game.move(board.facing)
        elif action == Action.UNDO:
            events = game.undo()
        elif action == Action.REDO:
            events = game.redo()
        elif action == Action.RESTART:
            events = game.restart()
        else:
            return None
        board.follow(events, self.context.clock(), undone=action == Action.UNDO)
        if events:
            self._progress.save(game.level, f"{self._levels.title or 'Sokoban'}, {self._title()}")
        if Won() in events:
            replay = self._progress.record(game.level)
            return Push(Solved(self.context, replay, self._index + 1 == len(self._levels)))
        return None

    def _leaf(self, by: int) -> None:
        if 0 <= self._index + by < len(self._levels):
            self._index += by
        else:
            self._notice = f"This is the {'last' if by > 0 else 'first'} level."

    def _board(self) -> SokobanBoard | None:
        level = self._levels[self._index]
        return None if level.error else self._progress.of(level).board

    def _title(self) -> str:
        number, name = self._index + 1, self._levels[self._index].title
        title = f"Level {number} of {len(self._levels)}"
        return title if name in ("", str(number), f"Level {number}") else f"{title}: {name}"


class Solved(Form):
    listens = (Action.ACCEPT, *IN_SOKOBAN)

    def __init__(self, context: Context, replay: SokobanReplay, is_last: bool) -> None:
        super().__init__(context)
        self._replay = replay
        self._widgets = (
            Text(f"{result(replay)}." + " That was the last level." * is_last),
            Button("leave", "Done") if is_last else Button(Action.NEXT, "Next level"),
            Button(Action.RESTART, "Play it again"),
            Button("watch", "Replay"),
        )

    def widgets(self) -> tuple[Widget, ...]:
        return self._widgets

    def view(self) -> Dialog:
        hints = (
            self.hint(Action.ACCEPT, "choose"),
            self.hint(Action.UNDO, "undo"),
            self.hint(Action.BACK, "quit"),
        )
        return Dialog("Level solved!", self._widgets, self.focus, hints, "good")

    def act(self, action: str) -> Request:
        if action == "watch":
            return Push(ReplayViewer(self.context, self._replay))
        if action in (Action.BACK, "leave"):
            return Pop(Action.BACK)
        if action in (Action.UNDO, Action.RESTART, Action.NEXT, Action.PREVIOUS):
            return Pop(action)
        return super().act(action)

    def sideways(self, by: int) -> None:
        self.move_focus(by)
