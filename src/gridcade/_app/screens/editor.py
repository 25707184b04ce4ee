"""The editor of Sokoban levels and Snake maps."""

from collections.abc import Callable

from gridcade._app.actions import DIRECTIONS, IN_EDITOR, Action
from gridcade._app.context import Context
from gridcade._app.editing.checker import Checker
from gridcade._app.editing.document import Document
from gridcade._app.editing.drawing import Drawing
from gridcade._app.editing.easel import Easel
from gridcade._app.editing.levels import level_of
from gridcade._app.editing.maps import SnakeMap
from gridcade._app.editing.unsaved import Keeper, name_of
from gridcade._app.screen import Pop, Push, Request, Screen
from gridcade._app.screens.editor_dialogs import Resize, editor_help, editor_menu
from gridcade._app.screens.editor_saving import DISCARD, SAVED, SAVING, Leaving, Saver
from gridcade._app.screens.snake_play import SnakePlay
from gridcade._app.screens.sokoban_play import SokobanPlay
from gridcade._app.screens.text_entry import TextEntry
from gridcade._app.sokoban_progress import Trial
from gridcade._app.speed import Speed
from gridcade._app.view import Play, Stat, Text, Tool
from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Point
from gridcade._core.language import later, tr
from gridcade._core.rng import fresh_seed
from gridcade._store.replays import SnakeReplay
from gridcade._store.saves import Save
from gridcade.sokoban import Collection

_COMMANDS: dict[str, Callable[[Easel], None]] = {
    Action.UNDO: Easel.undo,
    Action.REDO: Easel.redo,
    Action.FILL: Easel.fill,
    Action.ERASE: Easel.erase,
    Action.PEN: Easel.toggle_pen,
    Action.ROTATE: Easel.rotate,
    Action.MIRROR: Easel.mirror,
    Action.ACCEPT: lambda easel: easel.press(easel.board.cursor),
}
_HINTS = {
    Action.ACCEPT: later("paint"),
    Action.TEST: later("test"),
    Action.SAVE: later("save"),
    Action.MENU: later("menu"),
    Action.UNDO: later("undo"),
    Action.RESIZE: later("resize"),
    Action.HELP: later("help"),
    Action.BACK: later("quit"),
}


class Editor(Screen):
    listens = IN_EDITOR

    def __init__(
        self, context: Context, document: Document, index: int = 0, save: Save | None = None
    ) -> None:
        """`save` is the unsaved work that `document` has just got back."""
        super().__init__(context)
        self._document, self._easel = document, Easel(document, index)
        self._keeper, self._checker = Keeper(context, document, save), Checker(document)
        self._saver = Saver(context, self._easel, self._keeper)
        self._notice = Text(tr("Your unsaved work is back."), "good") if save else None
        self._seen: tuple[int, Drawing] | None = None
        context.warn(document.warnings)

    def view(self) -> Play:
        document, easel = self._document, self._easel
        if self._seen != (easel.index, easel.drawing):
            self._settle()  # A dialog over this screen has changed the drawing.
        easel.board.marks = set(self._checker.problem.cells if self._checker.problem else ())
        title = name_of(document) + " *" * document.is_unsaved
        if document.count > 1:
            title += f"  {easel.index + 1}/{document.count}"
        panel = [Stat(tr("Size"), f"{easel.drawing.width}x{easel.drawing.height}")]
        panel += [Stat(tr("Pen"), tr("down"))] * easel.is_pen_down
        hints = self.bound_hints({action: tr(label) for action, label in _HINTS.items()})
        notice = self._notice or self._checker.report()
        title = f"{title}  {easel.drawing.title}".rstrip()
        return Play(title, easel.board, tuple(panel), hints, notice, self._tools())

    def steer(self, key: str, pad: int) -> bool:
        tools = [tool.id for tool in self._tools() if tool.key == key]
        if tools and self.context.keys.action(key, self.listens) == Action.OTHER:
            self.act(tools[0])
            return True
        return False

    def act(self, action: str) -> Request:
        easel, self._notice = self._easel, None
        request: Request = None
        if action in DIRECTIONS:
            easel.steer(DIRECTIONS[action])
        elif action in _COMMANDS:
            _COMMANDS[action](easel)
        elif action.startswith("brush-"):
            easel.brush = self._document.brushes[int(action.removeprefix("brush-"))]
        elif action == "bucket":
            easel.fills, easel.is_pen_down = not easel.fills, False
        elif action in (Action.NEXT, Action.PREVIOUS, "add"):
            self._leaf(action)
        elif action in (*SAVING, SAVED, DISCARD, Action.BACK):
            request = self._save_or_leave(action)
        else:
            request = self._open(action) or self._command(action)
        self._settle()
        return request

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        if not dropped:
            self._notice = None
            self._easel.press(cell)
            self._settle()
        return None

    def stroke(self, cell: Point) -> None:
        self._easel.stroke(cell)
        self._settle()

    def paste(self, text: str) -> Request:
        try:
            self._easel.change(self._easel.drawing._replace(rows=self._document.pasted(text)))
        except GridcadeError as error:
            self._notice = Text(tr("Not pasted: {error}.", error=error), "bad")
        self._settle()
        return None

    def resume(self) -> None:
        self._settle()

    def tick(self) -> Request:
        self._checker.tick(self.context.clock())
        self.deadline = self._checker.deadline
        return None

    def _tools(self) -> tuple[Tool, ...]:
        easel = self._easel
        tools = [
            Tool(f"brush-{n}", str(n + 1), tr(brush.label), brush.chars[0], brush == easel.brush)
            for n, brush in enumerate(self._document.brushes)
        ]
        return *tools, Tool("bucket", str(len(tools) + 1), tr("Fill"), "", easel.fills)

    def _settle(self) -> None:
        easel = self._easel
        easel.show()
        if self._seen != (easel.index, easel.drawing):
            if self._seen:
                self._keeper.keep()
            self._seen = easel.index, easel.drawing
            self._checker.look_at(easel.drawing, self.context.clock())
            self.deadline = self._checker.deadline

    def _save_or_leave(self, action: str) -> Request:
        if action == Action.BACK and self._easel.is_pen_down:
            self._easel.toggle_pen()
            return None
        if action == Action.BACK and self._document.is_unsaved:
            return Push(Leaving(self.context))
        if action in SAVING and (request := self._saver.act(action)):
            return request
        self._keeper.drop()
        if action in (Action.BACK, DISCARD) or self._saver.leaves:
            self._checker.stop()
            return Pop()
        self._notice = Text(tr("Saved as {path}", path=name_of(self._document)), "good")
        return None

    def _open(self, action: str) -> Request:
        context, easel = self.context, self._easel
        screens: dict[str, Callable[[], Screen | None]] = {
            Action.HELP: lambda: editor_help(context),
            Action.MENU: lambda: editor_menu(context, self._document),
            Action.RESIZE: lambda: Resize(context, easel),
            Action.TEST: self._test,
            "title": lambda: self._entry(tr("Title"), "title"),
            "author": lambda: self._entry(tr("Author"), "author"),
        }
        screen = screens[action]() if action in screens else None
        return Push(screen) if screen else None

    def _command(self, action: str) -> Request:
        if action == "copy-level":
            self.context.copy("".join(f"{row.rstrip()}\n" for row in self._easel.drawing.rows))
            self._notice = Text(tr("Copied."), "quiet")
        elif action == "paste" and (text := self.context.pasted()) is not None:
            return self.paste(text)
        elif action == "wrap" and isinstance(self._document, SnakeMap):
            self._document.wraps, self._seen = not self._document.wraps, None
        return None

    def _entry(self, question: str, field: str) -> Screen:
        easel = self._easel

        def done(text: str) -> Request:
            drawing = easel.drawing
            easel.change(
                drawing._replace(title=text) if field == "title" else drawing._replace(author=text)
            )
            return Pop()

        return TextEntry(self.context, question, getattr(easel.drawing, field), done, 80)

    def _test(self) -> Screen | None:
        context, document, drawing = self.context, self._document, self._easel.drawing
        if (problem := document.problem(drawing)) and problem.stops_play:
            self._notice = Text(f"{tr('It cannot be played yet.')} {problem.text}", "bad")
            return None
        if isinstance(document, SnakeMap):
            variant = document.variant(drawing)
            speed = Speed(context.settings.speed_for(variant.rules.speed))
            replay = SnakeReplay(variant, fresh_seed(), speed.counted)
            return SnakePlay(context, replay, speed, is_trial=True)
        return SokobanPlay(context, Collection((level_of(drawing),)), progress=Trial(context))

    def _leaf(self, action: str) -> None:
        document, easel = self._document, self._easel
        document.count += action == "add" and not document.ends_blank
        index = easel.index + (1 if action == Action.NEXT else -1)
        index = document.count - 1 if action == "add" else index
        if 0 <= index < document.count:
            easel.turn_to(index)
