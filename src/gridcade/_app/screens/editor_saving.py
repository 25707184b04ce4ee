"""Saving from the editor, with the questions that keep a file from being lost."""

import os

from gridcade._app.actions import Action
from gridcade._app.context import Context
from gridcade._app.editing.easel import Easel
from gridcade._app.editing.unsaved import Keeper
from gridcade._app.form import Question
from gridcade._app.screen import Pop, Push, Replace, Request
from gridcade._app.screens.dialogs import Confirm, Message
from gridcade._app.screens.text_entry import TextEntry, typed_path
from gridcade._app.view import Button, Dialog, Widget
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import paragraph, sentence

SAVED, DISCARD = "saved", "discard"
_THEN_LEAVE, _OVERWRITE = "save-and-leave", "overwrite"
SAVING = (Action.SAVE, "save-as", _THEN_LEAVE, _OVERWRITE)


class Saver:
    def __init__(self, context: Context, easel: Easel, keeper: Keeper) -> None:
        self.leaves = False  # Whether the editor is to close once this save is done.
        self._context, self._document = context, easel.document
        self._easel, self._keeper = easel, keeper
        self._path = ""

    def act(self, action: str) -> Request:
        """Takes one of `SAVING`. None means that it is saved, as does a dialog's answer SAVED."""
        context, document = self._context, self._document
        if action != _OVERWRITE:
            self.leaves, self._path = action == _THEN_LEAVE, document.path or ""
            if action == "save-as" or not self._can_keep_name():
                name = "level.sok" if document.game == "sokoban" else "field.map"
                name = self._path if self._can_keep_name() else name
                return Push(TextEntry(context, tr("Save as"), name, self._save_as))
            if document.was_changed_by_another:
                why = tr("The file has changed since it was opened.")
                kept = tr("Only what you have drawn on is written over.")
                return Push(self._ask(paragraph(why, kept)))
        try:
            self._save()
        except GridcadeError as error:
            return Push(Message(context, tr("Not saved"), sentence(error.cause)))
        return None

    def _save(self) -> None:
        """The unsaved work is brought up to date first, so that after a kill it is known again."""
        self._keeper.flush()
        index = self._document.save(self._path, self._easel.index)
        self._keeper.drop()
        self._keeper.flush()
        if index != self._easel.index:
            self._easel.turn_to(index)

    def _can_keep_name(self) -> bool:
        try:
            self._document.check_name(self._path)
        except GridcadeError:
            return False
        return bool(self._path)

    def _save_as(self, text: str) -> Request:
        self._path = typed_path(text)
        self._document.check_name(self._path)
        if os.path.lexists(self._path):
            return Replace(self._ask(tr("The file is there already.")))
        self._save()
        return Pop(SAVED)

    def _ask(self, why: str) -> Confirm:
        return Confirm(
            self._context, tr("Overwrite it?"), tr("Overwrite"), tr("Cancel"), _OVERWRITE, why
        )


class Leaving(Question):
    def widgets(self) -> tuple[Widget, ...]:
        save, discard = Button(_THEN_LEAVE, tr("Save")), Button(DISCARD, tr("Discard"))
        return save, discard, Button(Action.BACK, tr("Cancel"))

    def view(self) -> Dialog:
        hints = self.hint(Action.YES, tr("save")), self.hint(Action.BACK, tr("cancel"))
        return Dialog(tr("Save your changes?"), self.widgets(), self.focus, hints)

    def choose(self, id: str) -> Request:
        return super().choose(_THEN_LEAVE if id == Action.YES else id)
