"""The editor's screens for a whole collection: the list of its levels, and its details."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count

from gridcade._core.errors import GridcadeError
from gridcade._core.language import later, tr, trn
from gridcade._core.text import shown
from gridcade._editor.autosave import name_of
from gridcade._editor.dialogs import SHORTCUTS
from gridcade._editor.document import Document
from gridcade._editor.outline import Details, Sheet
from gridcade._editor.tools import Tools
from gridcade._ui.actions import IN_OVERVIEW, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.dialogs import Confirm
from gridcade._ui.screens.listing import ListScreen, Menu
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.view import Choice, Id, Listing, Nth, Row

_PAGE = 200  # Rows that are made at once. The list shows as many of them as the display holds.
_LEAP = 10
_STEPS: dict[Bindable, int] = {
    Action.UP: -1,
    Action.DOWN: 1,
    Action.LEFT: -_PAGE,
    Action.RIGHT: _PAGE,
    **dict.fromkeys((Action.PREVIOUS, Action.REWIND), -_LEAP),
    **dict.fromkeys((Action.NEXT, Action.FORWARD), _LEAP),
}
_HINTS: dict[Bindable, str] = {
    Action.ACCEPT: later("edit"),
    Action.ADD_LEVEL: later("add"),
    Action.ERASE: later("delete"),
    Action.SAVE: later("save"),
    Action.MENU: later("menu"),
    Action.BACK: later("back"),
}
_MENU: dict[Id, str] = {
    Action.ADD_LEVEL: later("Add a level"),
    Action.DUPLICATE_LEVEL: later("Duplicate level"),
    Action.ERASE: later("Delete"),
    Action.MOVE_EARLIER: later("Move earlier"),
    Action.MOVE_LATER: later("Move later"),
    "move-to": later("Move to a place..."),
    Action.COLLECTION_DETAILS: later("Collection details"),
    Action.UNDO: later("Undo"),
    Action.REDO: later("Redo"),
    Action.SAVE: later("Save"),
}
_COPY_NUMBER = re.compile(r" \([0-9]+\)$")
_MOST_TYPED = 500


class Overview(Screen):
    """Lists a collection's levels. The chosen row is the drawing that the editor has open.

    The choice does not follow the mouse, which has to cross other rows to reach the commands.
    """

    listens = IN_OVERVIEW
    shortcuts = SHORTCUTS

    def __init__(
        self,
        context: Context,
        tools: Tools,
        changed: Callable[[], None],
        save: Callable[[Callable[[str], None]], Request],
    ) -> None:
        """Set up the list. `save` takes a function, which it tells how the save went."""
        super().__init__(context)
        self._tools, self._document = tools, tools.document
        self._changed, self._save = changed, save
        self._note = ""

    def resume(self) -> None:
        self._refresh()

    def view(self) -> Listing:
        document, place = self._document, self._tools.place
        title = shown(document.outline.now.details.title) or name_of(document)
        last_page = (document.count - 1) // _PAGE
        pages = Choice(
            Action.RIGHT,
            tr("page {place} of {total}", place=place // _PAGE + 1, total=last_page + 1),
            trn("{count} level", "{count} levels", document.count),
        )
        return Listing(
            f"{title} *" if document.is_unsaved else title,
            ("#", tr("Title"), tr("Size"), tr("Solution")),
            self._rows,
            Nth(place),
            self.bound_hints({action: tr(label) for action, label in _HINTS.items()}),
            pages,
            self._note or self._solution,
            self._picture,
        )

    def act(self, action: Bindable) -> Request:
        self._note = ""
        if action in (Action.ACCEPT, Action.BACK):
            return Pop()
        if action == Action.SAVE:
            return self._save(self._show_saved)
        if action in (Action.MENU, Action.HELP):
            return Push(Menu(self.context, tr("Overview"), _MENU, self.click))
        if action == Action.COLLECTION_DETAILS:
            return Push(DetailsScreen(self.context, self._document, self._changed))
        if action == Action.ERASE:
            return self._ask_to_delete()
        self._command(action)
        self._refresh()
        return None

    def choose(self, id: Id) -> Request:
        """Handle a click: the first selects a level, and a second opens it."""
        if id == "move-to":
            question = tr("The level's new number")
            return Push(TextEntry(self.context, question, "", self._move_to_number, 9))
        if id == Nth(self._tools.place):
            return Pop()
        if isinstance(id, Nth):
            self._tools.open_place(id.number)
            self._refresh()
        return None

    def _show_saved(self, note: str) -> None:
        self._note = note
        self._refresh()

    def _command(self, action: Bindable) -> None:
        tools, document, place = self._tools, self._document, self._tools.place
        if action in _STEPS:
            tools.open_place(place + _STEPS[action])
        elif action == Action.ADD_LEVEL:
            tools.open_sheet(document.add(place + 1))
        elif action == Action.DUPLICATE_LEVEL:
            tools.open_sheet(document.duplicate(tools.sheet, self._title_for_a_copy()))
        elif action == Action.MOVE_EARLIER:
            self._move_to(max(0, place - 1))
        elif action == Action.MOVE_LATER:
            self._move_to(place + 1)
        elif action == Action.UNDO:
            self._step_history(document.outline.undo)
        elif action == Action.REDO:
            self._step_history(document.outline.redo)

    def _step_history(self, undo_or_redo: Callable[[], None]) -> None:
        """Undo or redo, and select any level that is restored."""
        before, place = set(self._document.order), self._tools.place
        undo_or_redo()
        for sheet in set(self._document.order) - before:
            self._tools.open_sheet(sheet)
        self._tools.keep_in_collection(place)

    def _move_to(self, place: int) -> None:
        outline = self._document.outline
        outline.change(outline.now.with_at(self._tools.sheet, place))

    def _move_to_number(self, text: str) -> Request:
        most = self._document.count
        if not (text.isdecimal() and 1 <= int(text) <= most):
            raise GridcadeError(tr("type a number from 1 to {most}", most=most))
        self._move_to(int(text) - 1)
        return Pop()

    def _title_for_a_copy(self) -> str:
        title = self._tools.drawing.title or tr("Level {number}", number=self._tools.place + 1)
        stem, taken = _COPY_NUMBER.sub("", title), self._document.titles()
        return next(f"{stem} ({n})" for n in count(2) if f"{stem} ({n})" not in taken)

    def _ask_to_delete(self) -> Request:
        if self._document.count == 1:
            self._note = tr("A collection needs at least one level.")
            return None
        question = tr("Delete level {number}?", number=self._tools.place + 1)
        why = tr("Its notes and solutions go with it. Undo in the overview brings it back.")
        return Push(Confirm(self.context, question, tr("Delete"), tr("Cancel"), self._delete, why))

    def _delete(self) -> None:
        outline, place = self._document.outline, self._tools.place
        outline.change(outline.now.without(self._tools.sheet))
        self._tools.keep_in_collection(place)
        self._refresh()

    def _refresh(self) -> None:
        first = self._tools.place // _PAGE * _PAGE
        page = self._document.order[first : first + _PAGE]
        self._rows = tuple(self._row(place, sheet) for place, sheet in enumerate(page, first))
        self._picture = self._document.picture(self._tools.drawing)
        self._solution = self._document.solution_counts(self._tools.sheet)
        self._changed()

    def _row(self, place: int, sheet: Sheet) -> Row:
        document, drawing = self._document, self._document.history(sheet).now
        number = f"{place + 1}*" if document.is_drawn_on(sheet) else str(place + 1)
        is_playable = document.is_playable(drawing)
        state = document.solution_counts(sheet, brief=True) if is_playable else tr("unfinished")
        size = f"{drawing.width}x{drawing.height}"
        return Row(Nth(place), (number, shown(drawing.title), size, state))


class DetailsScreen(ListScreen):
    """Edits a collection's details, with rows for the title, the author and each line of notes."""

    def __init__(self, context: Context, document: Document, changed: Callable[[], None]) -> None:
        super().__init__(context)
        self._outline, self._changed = document.outline, changed

    def rows(self) -> tuple[Row, ...]:
        details = self._outline.now.details
        lines = [*self._notes(), tr("Add a line...")]
        return (
            Row("title", (tr("Title"), shown(details.title))),
            Row("author", (tr("Author"), shown(details.author))),
            *(Row(Nth(n), ("" if n else tr("Notes"), shown(line))) for n, line in enumerate(lines)),
        )

    def view(self) -> Listing:
        hints, note = self.hints(tr("change")), tr("To delete a line of the notes, empty it.")
        return Listing(tr("Collection details"), (), self.rows(), self.focus, hints, note=note)

    def choose(self, id: Id) -> Request:
        details = self._outline.now.details
        if isinstance(id, Nth):
            line = [*self._notes(), ""][id.number]
            return self._ask(tr("Notes"), line, partial(self._with_note, id.number))
        if id == "title":
            return self._ask(tr("Title"), details.title, lambda text: details._replace(title=text))
        return self._ask(tr("Author"), details.author, lambda text: details._replace(author=text))

    def _ask(self, question: str, text: str, answered: Callable[[str], Details]) -> Request:
        def done(answer: str) -> Request:
            if answer != text.strip():
                self._outline.change(self._outline.now._replace(details=answered(answer)))
                self._changed()
            return Pop()

        return Push(TextEntry(self.context, question, text, done, len(text) + _MOST_TYPED))

    def _notes(self) -> list[str]:
        notes = self._outline.now.details.notes
        return notes.split("\n") if notes else []

    def _with_note(self, number: int, line: str) -> Details:
        lines = self._notes()
        lines[number : number + 1] = [line] if line else []
        return self._outline.now.details._replace(notes="\n".join(lines).strip())
