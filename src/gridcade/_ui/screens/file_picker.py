"""Choosing a file, or a place for a new one, by walking through folders."""

import os
from collections.abc import Callable
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import shown
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.files import Wanted
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.text_entry import TextEntry, typed_path
from gridcade._ui.view import Id, Listing, Row

_MOST = 500
_TYPE, _WHOLE_FOLDER = "type", "whole folder"


class FilePicker(ListScreen):
    """Lists a folder, and lets the player open others, search, or type a path."""

    def __init__(self, context: Context, wanted: Wanted, take: Callable[[str], Request]) -> None:
        """Open the picker. `take` gets the chosen path, and any error that it raises is shown."""
        super().__init__(context)
        self._wanted, self._take = wanted, take
        self._open(context.last_folder)

    def rows(self) -> tuple[Row, ...]:
        return self._rows

    def view(self) -> Listing:
        hints = self.hints(tr("open"), self.hint(Action.SEARCH, tr("search")))
        title = f"{self._wanted.title}: {shown(self._folder.name or str(self._folder))}"
        return Listing(title, (), self._rows, self.focus, hints, note=self._note)

    def act(self, action: Bindable) -> Request:
        if action == Action.SEARCH:
            return Push(TextEntry(self.context, tr("Part of a name, or a path"), "", self._search))
        if action == Action.BACK and self._searched:
            self._open(self._folder)
            return None
        if action == Action.LEFT:
            return self.choose(self._folder.parent)
        return super().act(action)

    def paste(self, text: str) -> Request:
        return self._answer(lambda: self._path_of(text.strip()))

    def choose(self, id: Id) -> Request:
        if id == _TYPE:
            title = tr("Its name") if self._wanted.new_name else tr("The file's path")
            return Push(TextEntry(self.context, title, self._wanted.new_name, self._typed))
        if id == _WHOLE_FOLDER:
            return self._answer(lambda: self._folder)
        assert isinstance(id, Path)
        if not os.path.isdir(id):  # noqa: PTH112 - never raises
            return self._answer(lambda: id)
        # Going up chooses the folder just left. Going down must not choose "..", the way back.
        self._focus = self._folder if id == self._folder.parent else _WHOLE_FOLDER
        self._open(id)
        return None

    def _typed(self, text: str) -> Request:
        path = self._path_of(text)
        return Pop(lambda: self.choose(path))

    def _path_of(self, text: str) -> Path:
        return Path(typed_path(text, self._folder))

    def _answer(self, path: Callable[[], Path]) -> Request:
        try:
            return self._take(str(path()))
        except GridcadeError as error:
            return Push(Message(self.context, tr("Cannot use this file"), str(error)))

    def _search(self, part: str) -> Request:
        if "/" in part or os.sep in part:
            # The first slash of a whole path is also the key that began this search.
            is_here = os.path.lexists(self._path_of(part))
            return self._typed(part if is_here or os.path.isabs(part) else f"/{part}")  # noqa: PTH117
        self._open(self._folder, part)
        return Pop()

    def _open(self, folder: Path, part: str = "") -> None:
        self._folder = self.context.last_folder = folder
        self._searched = part
        self._note = shown(str(folder))
        try:
            found = self._entries(part.casefold())
            if part:
                self._note = tr('{count} with "{query}"', count=len(found), query=shown(part))
        except OSError as error:
            found, self._note = [], f"{self._note}: {error.strerror}"
        if len(found) > _MOST:
            self._note = tr("Only the first {count} are listed. Search for others.", count=_MOST)
        first = tr("A new file here...") if self._wanted.new_name else tr("Type a path...")
        rows = [Row(_TYPE, (first, ""))]
        if self._wanted.takes_folders:
            rows.append(Row(_WHOLE_FOLDER, (tr("All the files in this folder"), "")))
        if folder.parent != folder:
            rows.append(Row(folder.parent, ("..", tr("folder"))))
        self._rows = (*rows, *found[:_MOST])
        if part and found:
            self._focus = found[0].id

    def _entries(self, part: str) -> list[Row]:
        """List the folders, then the files, that match `part`. Hidden ones need a leading dot."""
        folders, files = [], []
        with os.scandir(self._folder) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name.casefold()):
                name = entry.name.casefold()
                if part not in name or (name.startswith(".") and not part.startswith(".")):
                    continue
                if os.path.isdir(entry):  # noqa: PTH112
                    folders.append(Row(Path(entry), (shown(entry.name), tr("folder"))))
                elif os.path.isfile(entry) and name.endswith(self._wanted.suffixes):  # noqa: PTH113
                    size = tr("{size:,} KB", size=max(1, round(entry.stat().st_size / 1000)))
                    files.append(Row(Path(entry), (shown(entry.name), size)))
        return folders + files
