"""The levels of one collection, with a preview, results and search."""

from collections.abc import Callable, Sequence
from functools import cached_property

from gridcade._core.language import tr, trn
from gridcade._games.sokoban import solutions
from gridcade._games.sokoban.board import SokobanBoard
from gridcade._games.sokoban.level_facts import fault_of, note
from gridcade._ui.actions import IN_LISTS, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.view import Choice, Id, Listing, Nth, Row
from gridcade.sokoban import Collection, Game, Level
from gridcade.sokoban._facade import twins

_PAGE = 10


class LevelBrowser(Screen):
    """It looks at one page at a time, so a collection's size does not slow it."""

    listens = IN_LISTS

    def __init__(
        self, context: Context, levels: Collection, index: int, play: Callable[[int], Request]
    ) -> None:
        super().__init__(context)
        self._levels = levels
        self._play = play
        self._found: Sequence[int] = range(len(levels))
        self._query = ""
        self._place = index
        self._rows: tuple[Row, ...] = ()

    def resume(self) -> None:
        self._rows = ()
        self._go_to(self._place)

    def view(self) -> Listing:
        hints = (
            self.move_hint(tr("choose")),
            self.hint(Action.SEARCH, tr("search")),
            self.hint(Action.ACCEPT, tr("play")),
            self.hint(Action.BACK, tr("back")),
        )
        count = len(self._found)
        about = (
            tr('{count} with "{query}"', count=count, query=self._query)
            if self._query
            else trn("{count} level", "{count} levels", count)
        )
        if count and not self._query:
            about = note(self._levels[self._place], "chapter") or about
        pages = Choice(
            Action.RIGHT,
            tr(
                "page {place} of {total}",
                place=self._place // _PAGE + 1,
                total=max(1, -(-count // _PAGE)),
            ),
            about,
        )
        focus = Nth(self._place)
        title, head = self._levels.title or tr("Levels"), ("#", tr("Title"), tr("Best"))
        return Listing(title, head, self._rows, focus, hints, pages, self._note, self._picture)

    def point_at(self, id: Id) -> None:
        if isinstance(id, Nth) and id.number != self._place:
            self._go_to(id.number)

    def act(self, action: Bindable) -> Request:
        steps: dict[Bindable, int] = {
            Action.UP: -1,
            Action.DOWN: 1,
            Action.LEFT: -_PAGE,
            Action.RIGHT: _PAGE,
        }
        leap = max(_PAGE, len(self._found) // 10)
        steps |= {Action.REWIND: -leap, Action.FORWARD: leap}
        if action in steps:
            self._go_to(self._place + steps[action])
        elif action == Action.SEARCH:
            return Push(
                TextEntry(self.context, tr("Search by title, author or number"), "", self._search)
            )
        elif action == Action.BACK:
            if not self._query:
                return Pop()
            self._search("")
        elif action == Action.ACCEPT:
            return self.choose(Nth(self._place))
        return None

    def choose(self, id: Id) -> Request:
        return self._play(self._found[self._place]) if self._found else None

    def _search(self, query: str) -> Request:
        wanted, levels = query.casefold(), self._levels.levels
        self._query, self._place, self._found = query, 0, range(len(levels))
        if query:
            number = [int(query) - 1] if query.isdecimal() and 0 < int(query) <= len(levels) else []
            named = (
                n for n, lv in enumerate(levels) if wanted in f"{lv.title}\n{lv.author}".casefold()
            )
            self._found = list(dict.fromkeys([*number, *named]))
        self.resume()
        return Pop()

    def _go_to(self, place: int) -> None:
        place = max(0, min(len(self._found) - 1, place))
        if not self._rows or place // _PAGE != self._place // _PAGE:
            self._rows = self._page(place // _PAGE * _PAGE)
        self._place, self._picture, self._note = place, None, tr("No level matches.")
        if self._found:
            index = self._found[place]
            level = self._levels[index]
            self._picture = None if level.error else SokobanBoard(Game(level))
            self._note = fault_of(level) if level.error else self._about(index, level)

    def _page(self, first: int) -> tuple[Row, ...]:
        indexes = self._found[first : first + _PAGE]
        best = solutions.best_counts(self.context.store, [self._levels[n] for n in indexes])
        rows = []
        for place, index in enumerate(indexes, first):
            level = self._levels[index]
            mark = tr("faulty") if level.error else ""
            if level in best:
                mark = tr("solved {counts}", counts="{}/{}".format(*best[level]))
            rows.append(Row(Nth(place), (str(index + 1), level.title, mark)))
        return tuple(rows)

    def _about(self, index: int, level: Level) -> str:
        turns = twins(level)
        facts = [
            f"{level.width}x{level.height}",
            tr("{count} to push", count=len(level.boxes & level.floor)),
        ]
        facts += (
            [tr("by {author}", author=author)]
            if (author := level.author or self._levels.author)
            else []
        )
        same = sorted({n for twin in turns for n in self._ends.get(twin.rows, ())} - {index})
        facts += [tr("the same as level {same}", same=same[0] + 1)] if same else []
        facts += (
            [tr("solved in a turned form")]
            if solutions.best_counts(self.context.store, turns[1:])
            else []
        )
        return ", ".join(facts)

    @cached_property
    def _ends(self) -> dict[tuple[str, ...], tuple[int, ...]]:
        """The first and last levels that have each board."""
        places: dict[tuple[str, ...], tuple[int, ...]] = {}
        for index, level in enumerate(self._levels.levels):
            places[level.rows] = (*places.get(level.rows, ())[:1], index)
        return places
