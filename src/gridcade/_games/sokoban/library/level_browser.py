"""The levels of one collection, as a grid of thumbnails with results and search."""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import lru_cache
from statistics import median_high

from gridcade._core.language import tr, trn
from gridcade._games.sokoban.actions import IN_COLLECTION, SokobanAction
from gridcade._games.sokoban.board import SokobanBoard
from gridcade._games.sokoban.library import catalogue
from gridcade._games.sokoban.library.continuing import onwards
from gridcade._games.sokoban.library.level_facts import fault_of, file_of, matches_par, note
from gridcade._games.sokoban.records import best_solutions
from gridcade._games.sokoban.records.best_solutions import Counts
from gridcade._games.sokoban.records.level_solutions import par_for_player
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.view import Card, Gallery, GridShape, Id, Nth, Text
from gridcade.sokoban import Collection, Game, Level
from gridcade.sokoban._facade import counts, index_of, level_key

_NEAR = 300  # More cards than a page holds. Results are read this far from the focus.
# How much is done between two frames: results read, levels indexed, and solved levels counted.
_READ_AT_ONCE, _INDEXED_AT_ONCE, _COUNTED_AT_ONCE = 50, 2000, 250


class LevelBrowser(Screen):
    """A gallery of levels. Results are read and counted in short steps, so any size is quick."""

    listens = IN_COLLECTION

    def __init__(
        self,
        context: Context,
        levels: Collection,
        last_open: Callable[[], int | None],
        play: Callable[[int], Request],
    ) -> None:
        """`last_open` gives the level to focus on, at first and after each level that is played."""
        super().__init__(context)
        self._levels = levels
        self._play = play
        self._found: Sequence[int] = range(len(levels))
        self._query = ""
        self._place, self._last_open, self._has_played = 0, last_open, True
        widths = [level.width for level in levels.levels[:_NEAR]]
        self._shape = GridShape(median_high(widths or [0]))
        self._picture = lru_cache(_NEAR)(lambda level: SokobanBoard(Game(level)))

    def resume(self) -> None:
        self._solved: Set[str] = self.context.store.read(catalogue.solved_keys) or set()
        self._best: dict[int, list[Counts]] = {}
        self._pars: dict[Level, tuple[int, int] | None] = {}
        self._solved_count: int | None = None
        self._counting = self._count_solved()
        if self._has_played and not self._query:
            self._place = self._last_open() or 0
        self._has_played = False
        next(self._counting, None)
        self._go_to(self._place)

    def tick(self) -> Request:
        """Do one step of counting and of reading results."""
        was_built = index_of(self._levels).is_built
        next(self._counting, None)
        self._read_results()
        if not was_built:
            self._describe()  # It can name a level's copy once the index is there.
        return None

    def view(self) -> Gallery:
        hints = (
            self.hint(Action.ACCEPT, tr("play")),
            self.hint(SokobanAction.NEXT_UNSOLVED, tr("next unsolved")),
            self.hint(Action.SEARCH, tr("search")),
            self.hint(Action.BACK, tr("back")),
        )
        title, count = self._levels.title or tr("Levels"), len(self._found)
        if self._query:
            about = tr('{count} with "{query}"', count=count, query=self._query)
        elif self._solved_count is None:
            about = tr("counting...")
        else:
            about = trn(
                "{solved} of {count} level solved",
                "{solved} of {count} levels solved",
                count,
                solved=self._solved_count,
            )
        return Gallery(title, about, count, self._card, self._place, self._shape, self._note, hints)

    def point_at(self, id: Id) -> None:
        if isinstance(id, Nth) and id.number != self._place:
            self._go_to(id.number)

    def wheel(self, notches: int) -> Bindable:
        return Action.REWIND if notches > 0 else Action.FORWARD

    def act(self, action: Bindable) -> Request:
        columns, count = self._shape.columns, len(self._found)
        page = columns * self._shape.rows
        steps: dict[Bindable, int] = {
            Action.LEFT: -1,
            Action.RIGHT: 1,
            Action.UP: -columns if self._place >= columns else 0,
            Action.DOWN: columns,
            Action.REWIND: -page,
            Action.FORWARD: page,
            Action.GO_TO_START: -count,
            Action.GO_TO_END: count,
        }
        if action in steps:
            self._go_to(self._place + steps[action])
        elif action == SokobanAction.NEXT_UNSOLVED:
            self._go_to_next_unsolved()
        elif action == Action.SEARCH:
            question = tr("Search by title, author or number")
            return Push(TextEntry(self.context, question, "", self._search))
        elif action == Action.BACK:
            if not self._query:
                return Pop()
            self._search("")
        elif action == Action.ACCEPT:
            return self.choose(Nth(self._place))
        return None

    def choose(self, id: Id) -> Request:
        self._has_played = True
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
        self._go_to(0)
        return Pop()

    def _go_to(self, place: int) -> None:
        self._place = max(0, min(len(self._found) - 1, place))
        self._read_results()
        self._describe()

    def _describe(self) -> None:
        self._note = tr("No level matches.")
        if self._found:
            index = self._found[self._place]
            level = self._levels[index]
            self._note = fault_of(level) if level.error else self._about(index, level)

    def _read_results(self) -> None:
        """Read the results of the page in sight and some more, and leave the rest to `tick`."""
        place, found = self._place, self._found
        page = self._shape.page_of(place, len(found))
        near = range(max(0, place - _NEAR), min(len(found), place + _NEAR)) if self._solved else ()
        ordered = sorted(near, key=lambda other: (other not in page, abs(other - place)))
        unread = [found[other] for other in ordered if found[other] not in self._best]
        if now := {n: self._levels[n] for n in unread[: max(len(page), _READ_AT_ONCE)]}:
            solved = [level for level in now.values() if level_key(level) in self._solved]
            best = best_solutions.best_counts(self.context.store, solved) if solved else {}
            self._best |= {index: best.get(level, []) for index, level in now.items()}
            self._pars |= {level: par_for_player(self.context, level) for level in best}
        is_done = len(now) == len(unread) and self._solved_count is not None
        self.deadline = (
            None if is_done and index_of(self._levels).is_built else self.context.clock()
        )

    def _count_solved(self) -> Iterator[None]:
        """Index the collection and count its solved levels, yielding after each short step."""
        by_key, count = index_of(self._levels), 0
        if not self._solved:
            self._solved_count = 0  # The index is still wanted, to name copies.
        by_key.build(_INDEXED_AT_ONCE)
        while not by_key.is_built:
            yield
            by_key.build(_INDEXED_AT_ONCE)
        for number, copies in enumerate(filter(None, map(by_key.find, self._solved)), 1):
            count += len(copies)
            if number % _COUNTED_AT_ONCE == 0:
                yield
        self._solved_count = count

    def _go_to_next_unsolved(self) -> None:
        count = len(self._found)
        for place in onwards((self._place + 1) % max(1, count), count):
            level = self._levels[self._found[place]]
            if not level.error and level_key(level) not in self._solved:
                self._go_to(place)
                return
        self._note = tr("Every level here is solved.")

    def _card(self, place: int) -> Card:
        index = self._found[place]
        level, number = self._levels[index], str(index + 1)
        title = number if level.title in ("", number) else f"{number} {level.title}"
        if level.error:
            return Card(title, Text(tr("faulty"), "bad"), None)
        result = Text("")
        if best := self._best.get(index):
            is_at_par = any(matches_par(self._pars[level], *pair) for pair in best)
            result = Text(tr("target met"), "accent") if is_at_par else Text(tr("solved"), "good")
        return Card(title, result, self._picture(level))

    def _about(self, index: int, level: Level) -> str:
        best = "; ".join(counts(*pair) for pair in self._best.get(index, []))
        is_untitled = level.title in ("", str(index + 1))
        facts = [
            tr("Level {number}", number=index + 1) if is_untitled else level.title,
            tr("best: {counts}", counts=best) if best else "",
            note(level, "chapter") or file_of(self._levels, index),
            f"{level.width}x{level.height}",
            tr("boxes: {count}", count=len(level.boxes & level.floor)),
        ]
        if author := level.author or self._levels.author:
            facts += [tr("by {author}", author=author)]
        by_key = index_of(self._levels)
        copies = by_key.find(level_key(level)) if by_key.is_built else []
        if (same := next((other for other in copies if other != index), None)) is not None:
            facts += [tr("the same as level {same}", same=same + 1)]
        return ", ".join(filter(None, facts))
