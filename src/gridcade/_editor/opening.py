"""Opening the editor on a file, a new drawing, or autosaved work."""

import os
from typing import Any

from gridcade._core.errors import GridcadeError, shown_path
from gridcade._core.language import tr
from gridcade._core.options import check_level_number
from gridcade._editor import autosave
from gridcade._editor.document import Document, Editable, is_missing_or_empty
from gridcade._editor.screen import Editor
from gridcade._store import saves
from gridcade._store.fields import BAD_ROW
from gridcade._ui.context import Context
from gridcade._ui.files import Wanted
from gridcade._ui.screen import Push, Replace, Request, Screen
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.spec import GameSpec
from gridcade._ui.view import Id, Listing, Row


def open_editor(
    context: Context, file: str | None, number: int | None = None, encoding: str | None = None
) -> Screen:
    path = file and os.path.abspath(file)  # noqa: PTH100 - links stay as they are
    for save in saves.recent(context.store, 1, autosave.key_of(path)) if path else []:
        if found := saves.contents(context.store, save):
            return resume_editor(context, save, found[0], number, encoding)
    if path and not os.path.isdir(os.path.dirname(path)):  # noqa: PTH112, PTH120
        raise GridcadeError(tr("there is no such folder"), file)
    document = _document(context, path, encoding) if path else None
    if document is None:
        return EditorStart(context, path)
    check_level_number(number := 1 if number is None else number, document.count, file)
    return Editor(context, document, number - 1)


def resume_editor(
    context: Context,
    save: saves.Save,
    state: dict[str, Any],
    number: int | None = None,
    encoding: str | None = None,
) -> Screen:
    path = state["file"] if isinstance(state.get("file"), str) else None
    kinds = _document_types(context)
    kind = next((each for each in kinds if each.game == state.get("of")), kinds[-1])
    try:
        document = kind(path, encoding)
    except GridcadeError as error:  # The work is worth having even if its file is damaged.
        context.tell(str(error))
        document = kind(None)
    try:
        sheet = autosave.restore(document, state)
    except BAD_ROW:
        context.tell(tr("The unsaved work is damaged, so it was left out."))
        return Editor(context, kind(document.path, encoding), 0)
    if number is not None:
        check_level_number(number, document.count, path)
    if sheet is None:
        saves.discard(context.store, save)
        return Editor(context, document, (number or 1) - 1)
    place = document.order.index(sheet) if number is None else number - 1
    return Editor(context, document, place, save)


def _document_types(context: Context) -> list[type[Document]]:
    return [game.document_type() for game in context.games if isinstance(game, Editable)]


def _document(context: Context, path: str, encoding: str | None) -> Document | None:
    """Open `path` as its game's document. Returns None if the game cannot be told."""
    kinds = _document_types(context)
    kind = next((each for each in kinds if each.recognises_name(path)), None)
    if kind is None and not is_missing_or_empty(path):
        kind = next((each for each in kinds if each.recognises_content(path)), None)
    return kind(path, encoding) if kind else None


class EditorStart(ListScreen):
    """The editor's first screen: unsaved work, something new, or a file to open."""

    def __init__(
        self, context: Context, path: str | None = None, game: GameSpec | None = None
    ) -> None:
        """Open the screen. With a `game`, it offers only that game's drawings."""
        super().__init__(context)
        self._path = path
        self._others = [other.name for other in context.games if game and other is not game]
        self._kinds: dict[Id, type[Document]] = {
            kind.game: kind
            for kind in reversed(_document_types(context))
            if kind.game not in self._others
        }

    def resume(self) -> None:
        store = self.context.store
        found = [] if self._path else saves.with_prefix(store, autosave.KEY, self._others)
        found = saves.relabelled(store, found)
        self._saves: dict[Id, saves.Save] = {save.id: save for save in found}

    def rows(self) -> tuple[Row, ...]:
        labels = {id: save.label for id, save in self._saves.items()}
        labels |= {id: tr(kind.start_label) for id, kind in self._kinds.items()}
        labels |= {} if self._path else {"open": tr("Open a file...")}
        return tuple(Row(id, (label,)) for id, label in labels.items())

    def view(self) -> Listing:
        hints = self.hints(tr("open"))
        return Listing(
            tr("Editor"), (), self.rows(), self.focus, hints, note=shown_path(self._path or "")
        )

    def choose(self, id: Id) -> Request:
        try:
            return self._start(id)
        except GridcadeError as error:
            return Push(Message(self.context, tr("Cannot open this file"), str(error)))

    def _start(self, id: Id) -> Request:
        context = self.context
        if id in self._kinds:
            editor = Editor(context, self._kinds[id](self._path))
            return Replace(editor) if self._path else Push(editor)
        if id == "open":
            return Push(context.files.pick(Wanted(tr("Edit")), self._open))
        if id in self._saves and (found := saves.contents(context.store, self._saves[id])):
            return Push(resume_editor(context, self._saves[id], found[0]))
        return None

    def _open(self, path: str) -> Request:
        return Replace(open_editor(self.context, path))
