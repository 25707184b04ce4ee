"""Levels: the screen that lists Sokoban collections, and offers to import and export solutions."""

import sqlite3
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gridcade._core.errors import shown_path
from gridcade._core.language import later, tr, trn
from gridcade._core.text import shown
from gridcade._games.sokoban.library import catalogue, level_files
from gridcade._games.sokoban.library.bundled import bundled, campaign, warehouses
from gridcade._games.sokoban.library.catalogue import BUNDLED, Contents, Summary
from gridcade._games.sokoban.library.collection_list import CollectionList, Item
from gridcade._games.sokoban.library.opening import OpenedFile, browse
from gridcade._games.sokoban.records.import_export_dialogs import (
    Export,
    Source,
    claim_imported,
    import_picker,
)
from gridcade._games.sokoban.records.saved_levels import SavedLevels
from gridcade._store import recent_files
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.files import Wanted
from gridcade._ui.screen import Push, Replace, Request, Screen
from gridcade._ui.view import Hint, Id, Row
from gridcade.sokoban._facade import read_collection

_MOST = 500
_TASKS = {
    "import": later("Import solutions..."),
    "claim": later("Claim imported solutions..."),
    "export": later("Export my solutions..."),
}


class Collections(CollectionList):
    """Lists the bundled collections and the files opened so far, with import and export."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.title = tr("Sokoban collections")
        self._bundled = level_files.bundled_contents(context.store)

    def resume(self) -> None:
        store = self.context.store
        self._files = {file.path: file for file in recent_files.recent(store, _MOST)}

        def stored(db: sqlite3.Connection) -> dict[str, Contents | None]:
            return {path: catalogue.contents_of(db, path) for path in self._files}

        known = store.read(stored) or {}
        self.contents = {BUNDLED: self._bundled}
        for path, file in self._files.items():
            uncounted = Summary("", file.title, "", file.levels, None, "")
            self.contents[path] = known.get(path) or Contents("", [uncounted])
            self.count_if_needed(path, level_files.stamp_of(path))
        super().resume()

    def all_rows(self) -> Iterator[Row]:
        for each in self._bundled.collections:
            item = Item(BUNDLED, each.part)
            yield self.row(item, tr(each.title), [each], self.where(item))
        yield Row("open", (tr("Open a file or a folder..."), "", ""))
        for path, file in self._files.items():
            held, where = self.contents[path].collections, self.where(Item(path))
            if len(held) > 1:
                count = trn("{count} collection", "{count} collections", len(held))
                where = f"{where} ({count})"
            title = file.title if len(held) > 1 else held[0].title
            yield self.row(Item(path), title, held, where)._replace(can_delete=True)
        yield from (Row(id, (tr(label), "", "")) for id, label in _TASKS.items())

    def where(self, item: Item) -> str:
        if item.path == BUNDLED:
            return tr("comes with gridcade")
        return shown("/".join(filter(None, [Path(item.path).name, super().where(item)])))

    def translated(self, path: str, summary: Summary) -> Summary:
        if path != BUNDLED:
            return summary
        titles = "\n".join(map(tr, summary.level_titles()))
        return summary._replace(title=tr(summary.title), titles=titles)

    def note(self) -> str:
        return shown(shown_path(self._focused_file()))

    def more_hints(self) -> tuple[Hint, ...]:
        return (self.hint(Action.DELETE, tr("forget")),) if self._focused_file() else ()

    def act(self, action: Bindable) -> Request:
        if action == Action.DELETE and not self._query and (path := self._focused_file()):
            recent_files.forget(self.context.store, path)
            catalogue.forget(self.context.store, path)
            self.resume()
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if id == "import":
            return Push(import_picker(self.context))
        if id == "claim":
            return claim_imported(self.context)
        if id == "export":
            return Push(Export(self.context, self._sources()))
        if id == "open":
            wanted = Wanted(tr("Levels"), takes_folders=True)
            return Push(self.context.files.pick(wanted, self._take))
        return super().choose(id)

    def open(self, item: Item) -> Screen:
        if item.path == BUNDLED:
            saved = SavedLevels(self.context, None)
            return browse(self.context, bundled(item.part or ""), saved, item.level)
        return OpenedFile(self.context, item.path).browse(item.part or None, item.level)

    def _take(self, path: str) -> Request:
        opened = OpenedFile(self.context, path)
        self._focus = Item(opened.path)
        return Replace(opened.browse())

    def _focused_file(self) -> str:
        focus = self.focus
        return focus.path if isinstance(focus, Item) else ""

    def _sources(self) -> list[Source]:
        opened = (Source(f.title, partial(read_collection, f.path)) for f in self._files.values())
        return [Source(tr("Campaign"), campaign), Source(tr("Warehouses"), warehouses), *opened]
