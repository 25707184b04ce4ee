"""The levels of one collection, as a grid of thumbnails with results and search."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from statistics import median_high

from gridcade._core.language import tr, trn
from gridcade._games.sokoban.actions import IN_COLLECTION, SokobanAction
from gridcade._games.sokoban.board import SokobanBoard
from gridcade._games.sokoban.library.level_facts import fault_of, matches_par, note
from gridcade._games.sokoban.records import best_solutions
from gridcade._games.sokoban.records.best_solutions import Counts
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.view import Card, Gallery, GridShape, Id, Nth, Text
from gridcade.sokoban import Collection, Game, Level
from gridcade.sokoban._facade import index_of, level_key

_NEAR = 300  # More cards than a page holds. Results are read this far from the focus.


class LevelBrowser(Screen):
    """A gallery of levels. It reads results only near the focus, so any size is quick."""

    listens = IN_COLLECTION

    def __init__(
        self, context: Context, levels: Collection, index: int, play: Callable[[int], Request]
    ) -> None:
        super().__init__(context)
        self._levels = levels
        self._play = play
        self._found: Sequence[int] = range(len(levels))
        self._query = ""
        self._place = index
        widths = [level.width for level in levels.levels[:_NEAR]]
        self._shape = GridShape(median_high(widths or [0]))
        self._picture = lru_cache(_NEAR)(lambda level: SokobanBoard(Game(level)))

    def resume(self) -> None:
        self._solved = best_solutions.solved_among(self.context.store, self._levels)
        self._best: dict[int, list[Counts]] = {}
        self._go_to(self._place)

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
        else:
            about = trn(
                "{solved} of {count} level solved",
                "{solved} of {count} levels solved",
                count,
                solved=len(self._solved),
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
            SokobanAction.GO_TO_START: -count,
            SokobanAction.GO_TO_END: count,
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
        self._place = place = max(0, min(len(self._found) - 1, place))
        near = self._found[max(0, place - _NEAR) : place + _NEAR]
        if unread := [index for index in near if index in self._solved and index not in self._best]:
            best = best_solutions.best_counts(self.context.store, [self._levels[n] for n in unread])
            self._best |= {index: best.get(self._levels[index], []) for index in unread}
        self._note = tr("No level matches.")
        if self._found:
            index = self._found[place]
            level = self._levels[index]
            self._note = fault_of(level) if level.error else self._about(index, level)

    def _go_to_next_unsolved(self) -> None:
        count = len(self._found)
        for step in range(1, count + 1):
            place = (self._place + step) % count
            index = self._found[place]
            if index not in self._solved and not self._levels[index].error:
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
            result = Text(tr("solved {counts}", counts=best[0]), "good")
            if at_par := [counts for counts in best if matches_par(level, *counts)]:
                result = Text(tr("at par {counts}", counts=at_par[0]), "accent")
        return Card(title, result, self._picture(level))

    def _about(self, index: int, level: Level) -> str:
        facts = [
            level.title,
            note(level, "chapter") or level.file or "",
            f"{level.width}x{level.height}",
            tr("{count} to push", count=len(level.boxes & level.floor)),
        ]
        if author := level.author or self._levels.author:
            facts += [tr("by {author}", author=author)]
        if len(best := self._best.get(index, [])) > 1:
            facts += [tr("best {by_moves} and {by_pushes}", by_moves=best[0], by_pushes=best[1])]
        copies = index_of(self._levels).find(level_key(level))
        if (same := next((other for other in copies if other != index), None)) is not None:
            facts += [tr("the same as level {same}", same=same + 1)]
        return ", ".join(filter(None, facts))
