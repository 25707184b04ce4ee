"""Saving from the editor, with the questions that keep a file from being lost."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from gridcade._core.errors import GridcadeError, shown_path
from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph, sentence
from gridcade._editor.autosave import UnsavedWork
from gridcade._editor.document import Document, UnfinishedError
from gridcade._editor.tools import Tools
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Replace, Request
from gridcade._ui.screens.dialogs import Confirm, Message
from gridcade._ui.screens.form import Question
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.view import Button, Dialog, Id, Widget


@dataclass
class SaveRequest:
    """Takes one save through its dialogs to the file, and calls `done` if it succeeds."""

    context: Context
    tools: Tools
    unsaved: UnsavedWork
    done: Callable[[], Request]
    is_leaving: bool = False

    def __post_init__(self) -> None:
        self._document, self._path = self.tools.document, self.tools.document.path or ""

    def save(self) -> Request:
        if not self._can_keep_name():
            return self.save_as()
        if self._document.was_changed_by_another:
            why = tr("The file has changed since it was opened.")
            kept = tr("Only what you have drawn on is written over.")
            return Push(self._ask(paragraph(why, kept)))
        return self._overwrite()

    def save_as(self) -> Request:
        name = shown_path(self._path) if self._can_keep_name() else self._document.file_name
        return Push(TextEntry(self.context, tr("Save as"), name, self._take_name))

    def _overwrite(self) -> Request:
        try:
            self._save()
        except GridcadeError as error:
            # Nobody should have to discard an unfinished level in order to quit.
            if not (self.is_leaving and isinstance(error, UnfinishedError)):
                return Push(Message(self.context, tr("Not saved"), sentence(error.cause)))
        return self.done()

    def _save(self) -> None:
        """Write the file. The autosave is flushed first, so that it matches after a crash."""
        self.unsaved.flush()
        place = self.tools.place
        try:
            self._document.save(self._path)
        finally:
            self.tools.keep_in_collection(place)  # Another program may have deleted the level.
        self.context.files.hand_over(self._path)
        self._document.offer_for_play(self.context)
        self.unsaved.start_afresh()
        self.unsaved.flush()

    def _can_keep_name(self) -> bool:
        try:
            self._document.check_name(self._path)
        except GridcadeError:
            return False
        return bool(self._path)

    def _take_name(self, text: str) -> Request:
        self._path = self.context.files.path_for(text)
        self._document.check_name(self._path)
        if os.path.lexists(self._path):
            return Replace(self._ask(tr("The file is there already.")))
        self._save()
        return Pop(self.done)

    def _ask(self, why: str) -> Confirm:
        return Confirm(
            self.context, tr("Overwrite it?"), tr("Overwrite"), tr("Cancel"), self._overwrite, why
        )


def left_out(document: Document) -> str:
    """Return a message that lists the unfinished levels which the last save could not write."""
    numbers = [str(document.order.index(sheet) + 1) for sheet in document.unfinished]
    return trn(
        "{count} unfinished level is kept only in the editor: {numbers}.",
        "{count} unfinished levels are kept only in the editor: {numbers}.",
        len(numbers),
        numbers=", ".join(numbers),
    )


class SaveBeforeLeaving(Question):
    """Asks whether to save or discard the changes on leaving the editor."""

    def __init__(
        self, context: Context, save: Callable[[], Request], discard: Callable[[], Request]
    ) -> None:
        super().__init__(context)
        self._answers: dict[Id, Callable[[], Request]] = {"save": save, "discard": discard}

    def widgets(self) -> tuple[Widget, ...]:
        save, discard = Button("save", tr("Save")), Button("discard", tr("Discard"))
        return save, discard, Button(Action.BACK, tr("Cancel"))

    def view(self) -> Dialog:
        hints = self.hint(Action.YES, tr("save")), self.hint(Action.BACK, tr("cancel"))
        return Dialog(tr("Save your changes?"), self.widgets(), self.focus, hints)

    def act(self, action: Bindable) -> Request:
        return self.choose("save") if action == Action.YES else super().act(action)

    def choose(self, id: Id) -> Request:
        return Pop(self._answers[id])
