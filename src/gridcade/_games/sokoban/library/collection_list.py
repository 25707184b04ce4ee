"""Lists of Sokoban collections, which show the player's progress in each and can be searched."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, trn
from gridcade._core.text import shown
from gridcade._games.sokoban.labels import level_title
from gridcade._games.sokoban.library import catalogue, level_files
from gridcade._games.sokoban.library.catalogue import Contents, Summary
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.tasks import Task
from gridcade._ui.view import Hint, Id, Listing, Row

_MOST_FOUND = 500
_POLL_SECONDS = 0.05


class Item(NamedTuple):
    """A row's id: a whole file or folder, a collection in it, or one level of that."""

    path: str
    part: str | None = None
    level: int | None = None  # From 0.


class CollectionList(ListScreen):
    """The base of Levels and of a folder's list. Files that have changed are counted meanwhile."""

    title = ""
    encoding: str | None = None

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.contents: dict[str, Contents] = {}  # By path.
        self._solved: Set[str] = set()
        self._rows: tuple[Row, ...] = ()
        self._query = ""
        self._uncounted: list[str] = []
        self._task: Task[Contents | None] | None = None  # It counts the first of those.

    @abstractmethod
    def all_rows(self) -> Iterator[Row]:
        """Yield the rows that are listed while there is no search."""

    @abstractmethod
    def open(self, item: Item) -> Screen: ...

    def more_hints(self) -> tuple[Hint, ...]:
        return ()

    def note(self) -> str:
        return ""

    def resume(self) -> None:
        self._solved = self.context.store.read(catalogue.solved_keys) or set()
        self._list()

    def count_if_needed(self, path: str, stamp: str) -> None:
        """Have `path` read in the background, if its contents are missing or out of date."""
        known = self.contents.get(path)
        is_true = known and known.stamp == stamp
        if known and is_true and (known.is_counted or known.levels > level_files.MOST_COUNTED):
            return
        if path not in self._uncounted and level_files.is_on_disk(path):
            self._uncounted.append(path)
            self.deadline = self.context.clock()

    def tick(self) -> Request:
        if self._task and self._task.is_done:
            path, contents, self._task = self._uncounted.pop(0), self._task.answer(), None
            if contents and path in self.contents:  # Unless it has been forgotten meanwhile.
                self.contents[path] = contents
                catalogue.remember(self.context.store, path, contents)
            self._list()
        if self._uncounted and self._task is None:
            path, encoding = self._uncounted[0], self.encoding
            stamp = level_files.stamp_of(path, encoding)
            self._task = self.context.start(level_files.count_levels, Path(path), encoding, stamp)
        self.deadline = self.context.clock() + _POLL_SECONDS if self._task else None
        return None

    def closed(self) -> None:
        if self._task:
            self._task.cancel()

    def rows(self) -> tuple[Row, ...]:
        return self._rows

    def view(self) -> Listing:
        title, note = self.title, self.note()
        hints = (
            self.hint(Action.ACCEPT, tr("open")),
            *(() if self._query else self.more_hints()),
            self.hint(Action.SEARCH, tr("search")),
            self.hint(Action.BACK, tr("back")),
        )
        if self._query:
            title = tr('{count} with "{query}"', count=len(self._rows), query=self._query)
            note = "" if self._rows else tr("No collection or level matches.")
            if len(self._rows) == _MOST_FOUND:
                title = tr('The first {count} with "{query}"', count=_MOST_FOUND, query=self._query)
        head = tr("Title"), tr("Solved"), tr("Where")
        return Listing(title, head, self._rows, self.focus, hints, note=note)

    def act(self, action: Bindable) -> Request:
        if action == Action.SEARCH:
            question = tr("Search collections and levels")
            return Push(TextEntry(self.context, question, "", self._search))
        if self._query and (action == Action.BACK or (action == Action.ACCEPT and not self._rows)):
            self._search("")
            return None
        return super().act(action)

    def choose(self, id: Id) -> Request:
        assert isinstance(id, Item)
        self.point_at(id)
        try:
            return Push(self.open(id))
        except GridcadeError as error:
            return Push(Message(self.context, tr("Cannot open this file"), str(error)))

    def row(self, item: Item, title: str, held: Sequence[Summary], where: str) -> Row:
        """Make the row for one collection or several, with how much of them is solved."""
        count = sum(each.levels for each in held)
        if any(each.keys is None for each in held):
            size = trn("{count} level", "{count} levels", count)
            is_counting = item.path in self._uncounted
            return Row(item, (title, tr("counting...") if is_counting else size, where))
        keys = [key for each in held for key in each.level_keys() if key]
        solved, playable = sum(map(self._solved.__contains__, keys)), len(keys)
        text = tr("{solved} of {count}", solved=solved, count=count)
        if solved and solved == playable:
            text = tr("{solved} of {count}, finished", solved=solved, count=count)
        return Row(item, (title, text, where), progress=solved / max(1, playable))

    def _list(self) -> None:
        self._rows = tuple(islice(self._found(), _MOST_FOUND) if self._query else self.all_rows())

    def _search(self, query: str) -> Request:
        self._query = query
        self._list()
        if query:
            self._focus = ""
        return Pop()

    def _found(self) -> Iterator[Row]:
        """Yield what matches every word of the query: first the collections, then the levels."""
        words = self._query.casefold().split()

        def matches(*texts: str) -> bool:
            text = "\n".join(texts).casefold()
            return all(word in text for word in words)

        listed = [row for row in self.all_rows() if isinstance(row.id, Item)]
        named = {row.id: row for row in listed if matches(row.cells[0])}
        yield from named.values()
        everything = [
            (Item(path, each.part), self.translated(path, each))
            for path, contents in self.contents.items()
            for each in contents.collections
        ]
        for item, each in everything:
            where = self.where(item)
            is_new = item not in named and (each.part or Item(item.path) not in named)
            if is_new and matches(each.title, each.author, each.part or where):
                yield self.row(item, each.title, [each], where)
        for item, each in everything:
            # A collection's name may narrow the search, as in "Microban 12".
            rest = [word for word in words if word not in each.title.casefold()] or words
            lines = each.titles.casefold().split("\n") if each.keys else []
            hits = [
                index
                for index, line in enumerate(lines)
                if all(word in line or word == str(index + 1) for word in rest)
            ]
            titles, keys = (each.level_titles(), each.level_keys()) if hits else ([], [])
            for index in hits:
                title = level_title(index + 1, each.levels, titles[index])
                result = tr("solved") if keys[index] in self._solved else ""
                yield Row(item._replace(level=index), (title, result, each.title))

    def translated(self, path: str, summary: Summary) -> Summary:
        return summary

    def where(self, item: Item) -> str:
        return shown((item.part or "").lstrip("/"))


class FolderList(CollectionList):
    """Lists the collections of one folder or archive."""

    def __init__(
        self,
        context: Context,
        title: str,
        source: tuple[str, str | None],
        contents: Contents,
        open_part: Callable[[str | None, int | None], Screen],
    ) -> None:
        """`source` is its path and encoding. `open_part` takes a part and any level's index."""
        super().__init__(context)
        self.title, self._open_part = title, open_part
        self._path, self.encoding = source
        self.contents[self._path] = contents
        self.count_if_needed(self._path, contents.stamp)
        if mark := context.store.read(lambda db: catalogue.bookmark_of(db, self._path)):
            self._focus = Item(self._path, mark.part)

    def all_rows(self) -> Iterator[Row]:
        for each in self.contents[self._path].collections:
            item = Item(self._path, each.part)
            yield self.row(item, each.title, [each], self.where(item))

    def note(self) -> str:
        finished = sum(row.progress == 1 for row in self.rows())
        return trn(
            "{finished} of {count} collection finished",
            "{finished} of {count} collections finished",
            len(self.rows()),
            finished=finished,
        )

    def open(self, item: Item) -> Screen:
        return self._open_part(item.part, item.level)
