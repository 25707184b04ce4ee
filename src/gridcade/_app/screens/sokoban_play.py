"""A collection of Sokoban levels in play."""

from collections.abc import Callable

from gridcade._app.actions import DIRECTIONS, IN_SOKOBAN, Action
from gridcade._app.context import Context
from gridcade._app.hood import Hood
from gridcade._app.level_facts import fault_of, note, par
from gridcade._app.screen import Pop, Push, Request, Screen
from gridcade._app.screens.level_browser import LevelBrowser
from gridcade._app.screens.sokoban_coach import ASKS, Coach
from gridcade._app.screens.sokoban_dialogs import Solved, sokoban_help, sokoban_menu
from gridcade._app.sokoban_desk import Desk
from gridcade._app.sokoban_progress import Progress
from gridcade._app.view import Play, Stat, Text
from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Point
from gridcade._core.language import later, tr
from gridcade.sokoban import Collection
from gridcade.sokoban._formats.reading import read_levels
from gridcade.sokoban._reverse import Pulling

_COMMANDS: dict[str, Callable[[Desk], object]] = {
    Action.UNDO: Desk.undo,
    Action.REDO: Desk.redo,
    Action.RESTART: Desk.restart,
    Action.UNDO_PUSH: Desk.undo_push,
    Action.RESCUE: Desk.undo_deadlock,
    Action.REVERSE: Desk.toggle_reverse,
    Action.GRIP: Desk.toggle_grip,
    Action.ROTATE: Desk.rotate,
    Action.MIRROR: Desk.mirror,
}
_HINTS = {
    Action.UNDO: later("undo"),
    Action.RESTART: later("restart"),
    Action.MENU: later("menu"),
    Action.HINT: later("hint"),
    Action.REDO: later("redo"),
    Action.NEXT: later("next"),
    Action.PREVIOUS: later("prev"),
    Action.HELP: later("help"),
    Action.BACK: later("quit"),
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
        self._coach = Coach(context)
        self._hood = Hood()

    def view(self) -> Play:
        level, desk = self._levels[self._index], self._desk()
        hints = (
            self.move_hint(tr("move")),
            *(self.hint(key, tr(label)) for key, label in _HINTS.items()),
        )
        if desk is None:
            return Play(self._title(), None, (), hints, Text(fault_of(level), "bad"))
        game = desk.game
        pushes = Stat(tr("Pulls") if isinstance(game, Pulling) else tr("Pushes"), str(game.pushes))
        panel = [Stat(tr("Moves"), str(game.moves)), pushes]
        if best := self._progress.of(level).best:
            panel.insert(0, Stat(tr("Best"), f"{len(best[0].moves)}/{best[-1].pushes}"))
        elif target := par(level):
            panel.insert(0, Stat(tr("Par"), "{}/{}".format(*target)))
        hood = self._hood.exhibits(desk.board)
        if hood:
            keys = self.hint(Action.STEP, tr("step")), self.hint(Action.HOOD, tr("close"))
            hints = hints[0], *keys, *hints[1:]
        return Play(self._title(), desk.board, tuple(panel), hints, self._advice(desk), hood=hood)

    def act(self, action: str) -> Request:
        self._notice, context, desk = "", self.context, self._desk()
        if action == Action.BACK and not (desk and desk.is_busy):
            return Pop()
        if action == Action.HELP:
            return Push(sokoban_help(context))
        if action == Action.MENU or (
            action == Action.ACCEPT and context.keys.on_pad and not (desk and desk.board.cursor)
        ):
            return Push(sokoban_menu(context))
        if action == Action.BROWSE:
            return Push(LevelBrowser(context, self._levels, self._index, self._go_to))
        if action == "paste":
            return None if (text := context.pasted()) is None else self.paste(text)
        if action in (Action.NEXT, Action.PREVIOUS):
            self._leaf(1 if action == Action.NEXT else -1)
        elif desk and action in ASKS:
            return self._ask(desk, action)
        elif desk:
            self._command(desk, action)
            return self._settle(desk)
        return None

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        self._notice = ""
        if desk := self._desk():
            desk.touch(cell, dropped)
            return self._settle(desk)
        return None

    def paste(self, text: str) -> Request:
        """Levels open on top of this one. Moves are made from where the player stands."""
        desk = self._desk()
        try:
            if "#" in text or "X" in text or desk is None:
                levels = read_levels(text)
                self.context.warn(levels._warnings)
                return Push(SokobanPlay(self.context, levels, progress=Progress(self.context, "")))
            desk.paste(text.rpartition(":")[2].strip().strip("`"))
        except GridcadeError as error:
            self._notice = tr("Not pasted: {error}.", error=error)
            return None
        return self._settle(desk)

    def _ask(self, desk: Desk, action: str) -> Request:
        begun = self._progress.of(desk.forward.level)
        was_assisted, request = begun.assisted, self._coach.act(action, begun)
        if begun.assisted != was_assisted:
            self._save(desk)
        if isinstance(request, str):
            self._notice, request = request, None
        return self._settle(desk) or request

    def _command(self, desk: Desk, action: str) -> None:
        if action == Action.RESTART and desk.game.won:
            self._progress.of(desk.forward.level).assisted = False
        if action in DIRECTIONS:
            desk.steer(DIRECTIONS[action])
        elif action in _COMMANDS:
            _COMMANDS[action](desk)
        elif action == Action.ACCEPT and desk.board.cursor:
            desk.touch(desk.board.cursor)
        elif action in (Action.ACCEPT, "cursor"):
            desk.board.cursor = desk.board.shown.player
        elif action == Action.BACK:
            desk.put_down()
        elif action == Action.HOOD:
            self._hood.toggle()
        elif action == Action.STEP and self._hood.is_open:
            desk.steer(desk.board.facing)
        elif action == "warnings":
            self.context.settings.change("warnings", not desk.warns)
            self._notice = (
                tr("Deadlock warnings are off.") if desk.warns else tr("Deadlock warnings are on.")
            )
        elif action in ("copy-level", "copy-moves"):
            text = f"{desk.forward.level}\n" if action == "copy-level" else desk.forward.lurd
            self.context.copy(text)
            self._notice = tr("Copied.")

    def _settle(self, desk: Desk) -> Request:
        changed, is_won = desk.settle(self.context.clock())
        if changed:
            self._save(desk)
        if is_won:
            replay = self._progress.record(self._levels, self._index)
            return Push(Solved(self.context, replay, self._is_last()))
        return None

    def _save(self, desk: Desk) -> None:
        label = f"{self._levels.title or tr('Sokoban')}, {self._title()}"
        self._progress.save(desk.forward.level, label)

    def _advice(self, desk: Desk) -> Text | None:
        def key(action: Action) -> str:
            return self.hint(action, "").key

        if self._notice:
            return Text(self._notice, "quiet")
        if desk.board.cursor:
            return Text(
                tr("{key} walks, or picks up and puts down a box.", key=key(Action.ACCEPT)), "quiet"
            )
        if desk.hint:
            if desk.hint.box == desk.hint.target:
                return Text(
                    tr(
                        "Hint: push the marked box out and back. {key} does it.",
                        key=key(Action.HINT),
                    ),
                    "good",
                )
            return Text(
                tr(
                    "Hint: push the marked box to the marked square. {key} does it.",
                    key=key(Action.HINT),
                ),
                "good",
            )
        if isinstance(desk.game, Pulling):
            grip, back = key(Action.GRIP), key(Action.REVERSE)
            if desk.game.gripping:
                return Text(
                    tr("Reverse mode. {grip} lets go; {back} goes back.", grip=grip, back=back),
                    "quiet",
                )
            return Text(
                tr("Reverse mode. {grip} pulls again; {back} goes back.", grip=grip, back=back),
                "quiet",
            )
        if desk.lost and desk.game.pushes:
            return Text(
                tr("Deadlock: a box is stuck. {key} undoes to before it.", key=key(Action.RESCUE)),
                "bad",
            )
        if desk.game.won and not desk.board.news.count:
            return Text(
                tr("You solved this one. {key} starts it again.", key=key(Action.RESTART)), "quiet"
            )
        return Text(lesson) if (lesson := note(desk.forward.level, "lesson")) else None

    def _is_last(self) -> bool:
        return self._index + 1 == len(self._levels)

    def _go_to(self, index: int) -> Request:
        self._index = index
        return Pop()

    def _leaf(self, by: int) -> None:
        if 0 <= self._index + by < len(self._levels):
            self._index += by
        else:
            self._notice = (
                tr("This is the last level.") if by > 0 else tr("This is the first level.")
            )

    def _desk(self) -> Desk | None:
        level = self._levels[self._index]
        if level.error:
            return None
        desk = self._progress.of(level).desk
        if desk.warns != self.context.settings.warnings:
            desk.warns = self.context.settings.warnings
            desk.check()
        return desk

    def _title(self) -> str:
        number, name = self._index + 1, self._levels[self._index].title
        title = tr("Level {number} of {count}", number=number, count=len(self._levels))
        return title if name in ("", str(number), f"Level {number}") else f"{title}: {name}"
