"""The editor's main screen, which works on any game's `Document`."""

from collections.abc import Callable

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._core.text import paragraph, sentence
from gridcade._editor.autosave import UnsavedWork, name_of
from gridcade._editor.checker import SOLVER, Checker, attach_solution, attach_solution_quietly
from gridcade._editor.clipboard import Clipboard
from gridcade._editor.dialogs import SHORTCUTS, Command, Resize, editor_help, editor_menu
from gridcade._editor.document import Brush, Document
from gridcade._editor.drawing import Drawing
from gridcade._editor.footer import footer
from gridcade._editor.outline import Outline, Sheet
from gridcade._editor.overview import DetailsScreen, Overview
from gridcade._editor.save_dialogs import SaveBeforeLeaving, SaveRequest, left_out
from gridcade._editor.tools import Mode, Tools, selecting_advice, toolbar
from gridcade._store.saves import Save
from gridcade._ui.actions import DIRECTIONS, IN_EDITOR, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.links import copy_link
from gridcade._ui.screen import Paste, Pop, Push, Request, Screen
from gridcade._ui.screens.dialogs import Confirm
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.view import Id, Play, Stat, Text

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


class Editor(Screen):
    """The editor's main screen. It turns keys and clicks into tools, checks and dialogs."""

    listens = IN_EDITOR
    shortcuts = SHORTCUTS

    def __init__(
        self, context: Context, document: Document, place: int = 0, save: Save | None = None
    ) -> None:
        """Open drawing number `place`, from 0. `save` is the autosave just restored, if any."""
        super().__init__(context)
        self._document, self._tools = document, Tools(document, document.order[place])
        self._unsaved = UnsavedWork(context, document, save)
        self._checker = Checker(context, document)
        self._clipboard = Clipboard(context, self._tools)
        self._notice = Text(tr("Your unsaved work is back."), "good") if save else None
        self._seen: tuple[Sheet, Drawing, Outline] | None = None
        self._checked: tuple[Sheet, tuple[str, ...]] | None = None
        self._solution = Stat("", "")
        context.warn(document.warnings)

    def view(self) -> Play:
        document, tools = self._document, self._tools
        title = f"{name_of(document)} *" if document.is_unsaved else name_of(document)
        if document.count > 1:
            title += f"  {tools.place + 1}/{document.count}"
        panel = [Stat(tr("Size"), f"{tools.drawing.width}x{tools.drawing.height}")]
        if self._solution.value:
            panel.insert(0, self._solution)
        if tools.is_pen_down:
            panel.append(Stat(tr("Pen"), tr("down")))
        hints = footer(self, tools)
        notice = self._notice or selecting_advice(tools, self.context) or self._checker.report()
        title = f"{title}  {tools.drawing.title}".rstrip()
        return Play(title, tools.board, tuple(panel), hints, notice, toolbar(self._tools))

    def claim_key(self, key: str, pad: int) -> bool:
        ids = [tool.id for tool in toolbar(self._tools) if tool.key == key]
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
            tools.open_place(tools.place + (1 if action == Action.NEXT else -1))
        elif action == Action.COPY_BLOCK:
            self.copy()
        elif action == Action.PASTE_BLOCK:
            self._notice = self._clipboard.paste_block()
        elif action == Action.SAVE:
            request = self._save()
        elif action == Action.BACK:
            request = self._back()
        else:
            request = self._open(action)
        self._refresh()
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
            last = document.order[-1]
            is_spare = document.count > 1 and document.is_blank(last)
            tools.open_sheet(last if is_spare else document.add(document.count))
        elif id == Command.DETAILS:
            request = Push(DetailsScreen(self.context, document, self._refresh))
        elif id == Command.KEEP:
            winnability = self._checker.winnability
            moves = winnability.solution if winnability else ""
            self._notice = attach_solution(tools, moves, SOLVER)
        elif id == Command.LINK:
            request = self._copy_link()
        elif id == Command.SAVE_AS:
            request = self._saving(self._tell_saved).save_as()
        elif id in (Command.TITLE, Command.AUTHOR):
            request = self._ask_for(id)
        elif id == Command.PASTE:
            request = Paste()
        elif id == Command.OPTION:
            document.is_option_on = not document.is_option_on
            self._checked = None
        self._refresh()
        return request

    def copy(self) -> None:
        self._notice = self._clipboard.copy()

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        if not dropped:
            self._notice = None
            self._tools.press(cell)
            self._refresh()
        return None

    def grab(self, cell: Point) -> bool:
        self.touch(cell)
        return True

    def stroke(self, cell: Point) -> None:
        self._tools.stroke(cell)
        self._refresh()

    def right_click(self, cell: Point, dragged: bool) -> None:
        self._notice = None
        self._tools.right_click(cell, dragged)
        self._refresh()

    def paste(self, text: str) -> Request:
        self._notice = self._clipboard.paste(text)
        self._refresh()
        return None

    def resume(self) -> None:
        self._refresh()

    def closed(self) -> None:
        self._checker.stop()

    def tick(self) -> Request:
        self._checker.tick(self.context.clock())
        if self._checker.winnability:
            attach_solution_quietly(self._tools, self._checker.winnability)
        self._refresh()
        return None

    def _copy_link(self) -> Request:
        try:
            return copy_link(self.context, self._document.link_fragment(self._tools.drawing))
        except GridcadeError as error:
            self._notice = Text(sentence(error.cause), "bad")
            return None

    def _trim(self) -> None:
        try:
            trimmed = self._document.trimmed(self._tools.drawing)
        except GridcadeError as error:
            self._notice = Text(sentence(error.cause), "bad")
            return
        if trimmed == self._tools.drawing:
            self._notice = Text(tr("There is nothing to trim."), "quiet")
        self._tools.change(trimmed)

    def _refresh(self) -> None:
        """Bring the board, the autosave and the checker up to date after a change."""
        tools, document, checker = self._tools, self._document, self._checker
        tools.update_board()
        if self._seen != (tools.sheet, tools.drawing, document.outline.now):
            if self._seen:
                self._unsaved.keep()
            self._seen = tools.sheet, tools.drawing, document.outline.now
            counts = document.solution_counts(tools.sheet)
            brief = document.solution_counts(tools.sheet, brief=True)
            self._solution = Stat(tr("Solution"), counts, brief=brief)
        if self._checked != (tools.sheet, tools.drawing.rows):
            self._checked = tools.sheet, tools.drawing.rows
            checker.restart(tools.drawing, self.context.clock())
        self.deadline = checker.deadline
        tools.board.faults = set(checker.problem.cells) if checker.problem else set()

    def _saving(self, done: Callable[[], Request], is_leaving: bool = False) -> SaveRequest:
        return SaveRequest(self.context, self._tools, self._unsaved, done, is_leaving)

    def _save(self) -> Request:
        return self._saving(self._tell_saved).save()

    def _save_and_report(self, report: Callable[[str], None]) -> Request:
        """Save for a screen that lies over this one, and stays there."""
        return self._saving(lambda: report(self._saved_notice().text)).save()

    def _tell_saved(self) -> None:
        self._notice = self._saved_notice()
        self._refresh()

    def _saved_notice(self) -> Text:
        if self._document.unfinished:
            return Text(paragraph(tr("The rest is saved."), left_out(self._document)))
        return Text(tr("Saved as {path}", path=name_of(self._document)), "good")

    def _back(self) -> Request:
        if self._tools.is_pen_down:
            self._tools.toggle_pen()
            return None
        if self._tools.mode == Mode.SELECT:
            self._tools.toggle_mode(Mode.SELECT)
            return None
        if self._document.is_unsaved:
            return Push(SaveBeforeLeaving(self.context, self._save_and_leave, self._leave))
        return self._leave()

    def _leave(self) -> Request:
        self._unsaved.drop()
        return Pop()

    def _save_and_leave(self) -> Request:
        return self._saving(self._leave_saved, is_leaving=True).save()

    def _leave_saved(self) -> Request:
        if not self._document.unfinished:
            return self._leave()
        back = tr("Unsaved work comes back when you open the file again.")
        why = paragraph(left_out(self._document), back)
        return Push(Confirm(self.context, tr("Quit?"), tr("Quit"), tr("Cancel"), Pop, why))

    def _open(self, action: Bindable) -> Request:
        context, drawing = self.context, self._tools.drawing
        if action == Action.HELP:
            return Push(editor_help(context))
        if action == Action.MENU:
            return Push(editor_menu(context, self._document, self.click))
        if action == Action.OVERVIEW and self._document.holds_many:
            self._tools.end_gesture()
            return Push(Overview(context, self._tools, self._refresh, self._save_and_report))
        if action == Action.RESIZE:
            self._tools.end_gesture()
            return Push(Resize(context, self._tools, self._refresh))
        if action != Action.TEST:
            return None
        if (problem := self._document.problem(drawing)) and problem.stops_play:
            self._notice = Text(f"{tr('It cannot be played yet.')} {problem.text}", "bad")
            return None
        return Push(self._document.play_test(context, drawing, self._won))

    def _won(self, moves: str) -> None:
        self._notice = attach_solution(self._tools, moves, self.context.settings.player)
        self._refresh()

    def _ask_for(self, detail: Id) -> Request:
        """Ask for the drawing's title or its author."""
        now, is_title = self._tools.drawing, detail == Command.TITLE

        def done(text: str) -> Request:
            self._tools.change(now._replace(title=text) if is_title else now._replace(author=text))
            return Pop()

        question, text = (tr("Title"), now.title) if is_title else (tr("Author"), now.author)
        return Push(TextEntry(self.context, question, text, done, 80))
