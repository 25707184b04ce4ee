"""The editor, of whatever a game's `Document` draws."""

from collections.abc import Callable

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Point
from gridcade._core.language import later, tr
from gridcade._core.text import sentence
from gridcade._editor.checker import Checker
from gridcade._editor.clipboard import Clipboard
from gridcade._editor.dialogs import SHORTCUTS, Command, Resize, editor_help, editor_menu
from gridcade._editor.document import Brush, Document
from gridcade._editor.drawing import Drawing
from gridcade._editor.saving import Leaving, Saving
from gridcade._editor.tools import Mode, Tools
from gridcade._editor.unsaved import UnsavedWork, name_of
from gridcade._store.saves import Save
from gridcade._ui.actions import DIRECTIONS, IN_EDITOR, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.view import Id, Play, Stat, Text, Tool

_COMMANDS: dict[Bindable, Callable[[Tools], None]] = {
    Action.UNDO: Tools.undo,
    Action.REDO: Tools.redo,
    Action.FILL: Tools.fill,
    Action.ERASE: Tools.erase,
    Action.PEN: Tools.toggle_pen,
    Action.ROTATE: Tools.rotate,
    Action.MIRROR: Tools.mirror,
    Action.ACCEPT: Tools.accept,
}
_HINTS: dict[Bindable, str] = {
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
    shortcuts = SHORTCUTS

    def __init__(
        self, context: Context, document: Document, index: int = 0, save: Save | None = None
    ) -> None:
        """`save` is the unsaved work that `document` has just got back."""
        super().__init__(context)
        self._document, self._tools = document, Tools(document, index)
        self._unsaved, self._checker = UnsavedWork(context, document, save), Checker(document)
        self._clipboard = Clipboard(context, self._tools)
        self._notice = Text(tr("Your unsaved work is back."), "good") if save else None
        self._seen: tuple[int, Drawing] | None = None
        context.warn(document.warnings)

    def view(self) -> Play:
        document, tools = self._document, self._tools
        title = f"{name_of(document)} *" if document.is_unsaved else name_of(document)
        if document.count > 1:
            title += f"  {tools.index + 1}/{document.count}"
        panel = [Stat(tr("Size"), f"{tools.drawing.width}x{tools.drawing.height}")]
        if tools.is_pen_down:
            panel.append(Stat(tr("Pen"), tr("down")))
        hints = self.bound_hints({action: tr(label) for action, label in _HINTS.items()})
        notice = self._notice or self._selecting_advice() or self._checker.report()
        title = f"{title}  {tools.drawing.title}".rstrip()
        return Play(title, tools.board, tuple(panel), hints, notice, self._toolbar())

    def claim_key(self, key: str, pad: int) -> bool:
        ids = [tool.id for tool in self._toolbar() if tool.key == key]
        if ids and self.context.keys.action(key, self.listens) == Action.OTHER:
            self.choose(ids[0])
            return True
        return False

    def act(self, action: Bindable) -> Request:
        tools, self._notice = self._tools, None
        request: Request = None
        if action in DIRECTIONS:
            tools.steer(DIRECTIONS[action])
        elif action in _COMMANDS:
            _COMMANDS[action](tools)
        elif action in (Action.NEXT, Action.PREVIOUS):
            self._turn_to(tools.index + (1 if action == Action.NEXT else -1))
        elif action == Action.COPY_BLOCK:
            self.copy()
        elif action == Action.PASTE_BLOCK:
            self._notice = self._clipboard.paste_block()
        elif action == Action.SAVE:
            request = self._saving(self._tell_saved).save()
        elif action == Action.BACK:
            request = self._back()
        else:
            request = self._open(action)
        self._settle()
        return request

    def choose(self, id: Id) -> Request:
        tools, document, self._notice = self._tools, self._document, None
        request: Request = None
        if isinstance(id, Brush):
            tools.take_brush(id)
        elif isinstance(id, Mode):
            tools.toggle_mode(id)
        elif id == Command.TRIM:
            self._trim()
        elif id == Command.ADD:
            if not document.ends_blank:
                document.count += 1
            self._turn_to(document.count - 1)
        elif id == Command.SAVE_AS:
            request = self._saving(self._tell_saved).save_as()
        elif id in (Command.TITLE, Command.AUTHOR):
            request = Push(self._entry(is_title=id == Command.TITLE))
        elif id == Command.PASTE and (text := self.context.pasted()) is not None:
            self.paste(text)
        elif id == Command.OPTION:
            document.toggle_option()
            self._seen = None
        self._settle()
        return request

    def copy(self) -> None:
        self._notice = self._clipboard.copy()

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        if not dropped:
            self._notice = None
            self._tools.press(cell)
            self._settle()
        return None

    def stroke(self, cell: Point) -> None:
        self._tools.stroke(cell)
        self._settle()

    def rub(self, cell: Point, dragged: bool) -> None:
        self._notice = None
        self._tools.rub(cell, dragged)
        self._settle()

    def paste(self, text: str) -> Request:
        self._notice = self._clipboard.paste(text)
        self._settle()
        return None

    def resume(self) -> None:
        self._settle()

    def tick(self) -> Request:
        self._checker.tick(self.context.clock())
        self._follow_checker()
        return None

    def _toolbar(self) -> tuple[Tool, ...]:
        tools, brushes = self._tools, self._document.brushes
        in_hand = None if tools.mode == Mode.SELECT else tools.brush
        bar = [
            Tool(brush, str(number), tr(brush.label), brush.chars[0], brush == in_hand)
            for number, brush in enumerate(brushes, 1)
        ]
        for mode, label in ((Mode.FILL, tr("Fill")), (Mode.SELECT, tr("Select"))):
            bar.append(Tool(mode, str(len(bar) + 1), label, "", tools.mode == mode))
        return tuple(bar)

    def _selecting_advice(self) -> Text | None:
        if self._tools.mode != Mode.SELECT:
            return None
        selection, label = self._tools.selection, self.context.keys.label
        if selection is None:
            advice = tr(
                "Drag over a block, or press {key} at its corner.", key=label(Action.ACCEPT)
            )
        elif selection.is_carried:
            advice = tr("Move the block, and press {key} to put it down.", key=label(Action.ACCEPT))
        else:
            advice = tr(
                "Drag the block, or press {key} to pick it up. {copy} copies and {erase} erases.",
                key=label(Action.ACCEPT),
                copy=label(Action.COPY_BLOCK),
                erase=label(Action.ERASE),
            )
        return Text(advice, "quiet")

    def _trim(self) -> None:
        try:
            trimmed = self._document.trimmed(self._tools.drawing)
        except GridcadeError as error:
            self._notice = Text(sentence(error.cause), "bad")
            return
        if trimmed == self._tools.drawing:
            self._notice = Text(tr("There is nothing to trim."), "quiet")
        self._tools.change(trimmed)

    def _settle(self) -> None:
        tools = self._tools
        tools.show()
        if self._seen != (tools.index, tools.drawing):
            if self._seen:
                self._unsaved.keep()
            self._seen = tools.index, tools.drawing
            self._checker.look_at(tools.drawing, self.context.clock())
        self._follow_checker()

    def _follow_checker(self) -> None:
        problem, self.deadline = self._checker.problem, self._checker.deadline
        self._tools.board.marks = set(problem.cells) if problem else set()

    def _saving(self, done: Callable[[], Request]) -> Saving:
        return Saving(self.context, self._tools, self._unsaved, done)

    def _tell_saved(self) -> None:
        self._notice = Text(tr("Saved as {path}", path=name_of(self._document)), "good")
        self._settle()

    def _back(self) -> Request:
        if self._tools.is_pen_down:
            self._tools.toggle_pen()
            return None
        if self._tools.mode == Mode.SELECT:
            self._tools.toggle_mode(Mode.SELECT)
            return None
        if self._document.is_unsaved:
            return Push(Leaving(self.context, self._saving(self._leave).save, self._leave))
        return self._leave()

    def _leave(self) -> Request:
        self._unsaved.drop()
        self._checker.stop()
        return Pop()

    def _open(self, action: Bindable) -> Request:
        context, drawing = self.context, self._tools.drawing
        if action == Action.HELP:
            return Push(editor_help(context))
        if action == Action.MENU:
            return Push(editor_menu(context, self._document, self.click))
        if action == Action.RESIZE:
            self._tools.let_go()
            return Push(Resize(context, self._tools, self._settle))
        if action != Action.TEST:
            return None
        if (problem := self._document.problem(drawing)) and problem.stops_play:
            self._notice = Text(f"{tr('It cannot be played yet.')} {problem.text}", "bad")
            return None
        return Push(self._document.trial(context, drawing))

    def _entry(self, is_title: bool) -> Screen:
        drawing = self._tools.drawing

        def done(text: str) -> Request:
            self._tools.change(
                drawing._replace(title=text) if is_title else drawing._replace(author=text)
            )
            return Pop()

        question, text = (
            (tr("Title"), drawing.title) if is_title else (tr("Author"), drawing.author)
        )
        return TextEntry(self.context, question, text, done, 80)

    def _turn_to(self, index: int) -> None:
        if 0 <= index < self._document.count:
            self._tools.turn_to(index)
