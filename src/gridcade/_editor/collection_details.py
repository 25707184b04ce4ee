"""The screen for a collection's own title, author and notes."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from gridcade._core.language import tr
from gridcade._core.text import shown
from gridcade._editor.document import Document
from gridcade._editor.outline import Details
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.view import Id, Listing, Nth, Row

_LONGEST = 500


class _Field(Enum):
    TITLE = auto()
    AUTHOR = auto()


class DetailsScreen(ListScreen):
    """Edits a collection's details, with rows for the title, the author and each line of notes."""

    def __init__(self, context: Context, document: Document, changed: Callable[[], None]) -> None:
        super().__init__(context)
        self._outline, self._changed = document.outline, changed

    def rows(self) -> tuple[Row, ...]:
        details = self._outline.now.details
        lines = [*self._notes(), tr("Add a line...")]
        return (
            Row(_Field.TITLE, (tr("Title"), shown(details.title))),
            Row(_Field.AUTHOR, (tr("Author"), shown(details.author))),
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
        if id == _Field.TITLE:
            return self._ask(tr("Title"), details.title, lambda text: details._replace(title=text))
        return self._ask(tr("Author"), details.author, lambda text: details._replace(author=text))

    def _ask(self, question: str, text: str, answered: Callable[[str], Details]) -> Request:
        def done(answer: str) -> Request:
            if answer != text.strip():
                self._outline.change(self._outline.now._replace(details=answered(answer)))
                self._changed()
            return Pop()

        return Push(TextEntry(self.context, question, text, done, len(text) + _LONGEST))

    def _notes(self) -> list[str]:
        notes = self._outline.now.details.notes
        return notes.split("\n") if notes else []

    def _with_note(self, number: int, line: str) -> Details:
        lines = self._notes()
        lines[number : number + 1] = [line] if line else []
        return self._outline.now.details._replace(notes="\n".join(lines).strip())
