"""The screen that lists Sokoban collections, and offers to import and export solutions."""

from functools import partial

from gridcade._core.errors import GridcadeError
from gridcade._core.language import later, tr
from gridcade._games.sokoban.library.bundled import campaign, warehouses
from gridcade._games.sokoban.library.level_browser import LevelBrowser
from gridcade._games.sokoban.library.opening import open_collection
from gridcade._games.sokoban.play.screen import SokobanPlay
from gridcade._games.sokoban.records.import_export_dialogs import (
    Export,
    Source,
    claim_imported,
    import_picker,
)
from gridcade._games.sokoban.records.saved_levels import SavedLevels, last_played
from gridcade._store import recent_files
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Replace, Request, Screen
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.screens.file_picker import FilePicker, Wanted
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.view import Id, Listing, Nth, Row
from gridcade.sokoban import Collection
from gridcade.sokoban._facade import read_collection

_MOST = 100
_TASKS = {
    "open": later("Open a file..."),
    "import": later("Import solutions..."),
    "claim": later("Claim imported solutions..."),
    "export": later("Export my solutions..."),
}


class Collections(ListScreen):
    """Lists the bundled collections and recent files, with import and export."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._bundled: dict[Id, Collection] = {"campaign": campaign(), "warehouses": warehouses()}

    def resume(self) -> None:
        opened = recent_files.recent(self.context.store, _MOST)
        self._files: dict[Id, recent_files.Opened] = {Nth(n): file for n, file in enumerate(opened)}

    def rows(self) -> tuple[Row, ...]:
        opened = (Row(id, (f.title, str(f.levels), f.path)) for id, f in self._files.items())
        tasks = (Row(id, (tr(label), "", "")) for id, label in _TASKS.items())
        comes = tr("comes with gridcade")
        bundled = (Row(id, (c.title, str(len(c)), comes)) for id, c in self._bundled.items())
        return *bundled, *opened, *tasks

    def view(self) -> Listing:
        hints = self.hints(tr("open"), self.hint(Action.DELETE, tr("forget")))
        head = tr("Title"), tr("Levels"), tr("File")
        return Listing(tr("Sokoban collections"), head, self.rows(), self.focus, hints)

    def act(self, action: Bindable) -> Request:
        if action == Action.DELETE and self.focus in self._files:
            recent_files.forget(self.context.store, self._files[self.focus].path)
            self.resume()
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if id in self._bundled:
            return Push(self._browser(self._bundled[id], None))
        if id in self._files:
            try:
                return Push(self._open(self._files[id].path))
            except GridcadeError as error:
                return Push(Message(self.context, tr("Cannot open this file"), str(error)))
        if id == "import":
            return Push(import_picker(self.context))
        if id == "claim":
            return claim_imported(self.context)
        if id == "export":
            return Push(Export(self.context, self._sources()))
        wanted = Wanted(tr("Levels"), takes_folders=True)
        return Push(FilePicker(self.context, wanted, lambda path: Replace(self._open(path))))

    def _sources(self) -> list[Source]:
        opened = (Source(f.title, partial(read_collection, f.path)) for f in self._files.values())
        return [Source(tr("Campaign"), campaign), Source(tr("Warehouses"), warehouses), *opened]

    def _open(self, path: str) -> Screen:
        return self._browser(open_collection(self.context, path), path)

    def _browser(self, levels: Collection, path: str | None) -> Screen:
        context, saved = self.context, SavedLevels(self.context, path)

        def play(index: int) -> Request:
            return Push(SokobanPlay(context, levels, index, saved=saved))

        return LevelBrowser(context, levels, last_played(context, levels) or 0, play)
