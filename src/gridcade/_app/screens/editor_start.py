"""The ways into the editor: a file, something new, or work that was never saved."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from gridcade._app.context import Context
from gridcade._app.editing import unsaved
from gridcade._app.editing.document import Document
from gridcade._app.editing.levels import Levels
from gridcade._app.editing.maps import SnakeMap
from gridcade._app.screen import Push, Replace, Request, Screen
from gridcade._app.screens.dialogs import Message
from gridcade._app.screens.editor import Editor
from gridcade._app.screens.listing import ListScreen
from gridcade._app.screens.text_entry import TextEntry, typed_path
from gridcade._app.view import Listing, Row
from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_text, split_lines
from gridcade._core.language import tr
from gridcade._store import saves
from gridcade.snake._map import FOREIGN_SUFFIXES
from gridcade.sokoban._level import check_level_number


def open_editor(
    context: Context, file: str | None, number: int | None = None, encoding: str | None = None
) -> Screen:
    path = file and os.path.abspath(file)  # noqa: PTH100 - links stay as they are
    for save in saves.recent(context.store, 1, unsaved.key_of(path)) if path else []:
        if found := saves.contents(context.store, save):
            return resume_editor(context, save, found[0], number, encoding)
    if path and not os.path.isdir(os.path.dirname(path)):  # noqa: PTH112, PTH120
        raise GridcadeError(tr("there is no such folder"), file)
    document = _document(path, encoding) if path else None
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
    is_map = state.get("of") == "snake"
    try:
        document = SnakeMap(path) if is_map else Levels(path, encoding)
    except GridcadeError as error:  # The work is worth having even if its file is spoilt.
        context.tell(str(error))
        document = SnakeMap(None) if is_map else Levels(None)
    index = unsaved.restore(document, state)
    if number is not None:
        check_level_number(number, document.count, path)
    if index is None:
        saves.discard(context.store, save)
        return Editor(context, document, (number or 1) - 1)
    return Editor(context, document, index if number is None else number - 1, save)


def _document(path: str, encoding: str | None) -> Document | None:
    """None for a new file whose name does not say which game it is for."""
    suffix = Path(path).suffix.lower()
    if suffix in (".sok", ".xsb", ".slc") or os.path.isdir(path):  # noqa: PTH112
        return Levels(path, encoding)
    if not os.path.lexists(path) or (os.path.isfile(path) and not os.path.getsize(path)):  # noqa: PTH113, PTH202
        return SnakeMap(path) if suffix == ".map" else None
    try:
        return SnakeMap(path)
    except GridcadeError:
        # A spoilt map must not pass for a Sokoban level that lacks its player.
        if suffix in FOREIGN_SUFFIXES or _looks_like_a_map(path):
            raise
        return Levels(path, encoding)


def _looks_like_a_map(path: str) -> bool:
    with suppress(GridcadeError):
        lines = split_lines(read_text(path, 1 * MB))
        text = "".join(line for line in lines if not line.lstrip().startswith(";"))
        return "." in text and set(text).isdisjoint("@$+PpX&")
    return False


class EditorStart(ListScreen):
    def __init__(self, context: Context, path: str | None = None) -> None:
        super().__init__(context)
        self._path = path

    def resume(self) -> None:
        found = [] if self._path else saves.with_prefix(self.context.store, unsaved.KEY)
        self._saves = {save.id: save for save in found}

    def rows(self) -> tuple[Row, ...]:
        labels = {id: save.label for id, save in self._saves.items()}
        labels |= {"sokoban": tr("A new Sokoban level"), "snake": tr("A new Snake map")}
        labels |= {} if self._path else {"open": tr("Open a file...")}
        return tuple(Row(id, (label,)) for id, label in labels.items())

    def view(self) -> Listing:
        hints = self.hints(tr("open"))
        return Listing(tr("Editor"), (), self.rows(), self.focus, hints, note=self._path or "")

    def choose(self, id: str) -> Request:
        context = self.context
        if id in ("sokoban", "snake"):
            editor = Editor(context, (Levels if id == "sokoban" else SnakeMap)(self._path))
            return Replace(editor) if self._path else Push(editor)
        if id == "open":
            return Push(TextEntry(context, tr("The file's path"), "", self._open))
        if id in self._saves and (found := saves.contents(context.store, self._saves[id])):
            try:
                return Push(resume_editor(context, self._saves[id], found[0]))
            except GridcadeError as error:
                return Push(Message(context, tr("Cannot open this file"), str(error)))
        return None

    def _open(self, text: str) -> Request:
        return Replace(open_editor(self.context, typed_path(text)))
