"""Progress through a chapter, and the page for finishing one.

A collection without chapters is one chapter.
"""

from collections.abc import Callable
from typing import NamedTuple

from gridcade._core.language import tr, trn
from gridcade._games.sokoban.library.level_facts import matches_par, note
from gridcade._games.sokoban.records import best_solutions
from gridcade._store.store import Store
from gridcade._ui.actions import Action
from gridcade._ui.board import Board
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request
from gridcade._ui.screens.form import Form
from gridcade._ui.view import Button, Cover, Id, Text, Widget
from gridcade.sokoban import Collection

_LONGEST = 1000  # Levels. A longer collection shows no chapter progress.


class Chapter(NamedTuple):
    """How many of a chapter's levels are solved, and which chapter comes next."""

    name: str
    levels: int
    solved: int
    at_par: int
    next_name: str


def chapter_of(store: Store, levels: Collection, index: int) -> Chapter | None:
    if len(levels) > _LONGEST:
        return None
    names = [note(level, "chapter") for level in levels]
    own = [level for level, name in zip(levels, names, strict=True) if name == names[index]]
    playable = [level for level in own if not level.error]
    if len(playable) < 2:
        return None
    best = best_solutions.best_counts(store, playable)
    solved = [level for level in playable if level in best]
    at_par = sum(1 for level in solved if any(matches_par(level, *c) for c in best[level]))
    next_name = next((name for name in names[index:] if name != names[index]), "")
    return Chapter(names[index] or levels.title, len(playable), len(solved), at_par, next_name)


class ChapterEnd(Form):
    """The page for the win that completes a chapter."""

    def __init__(
        self, context: Context, chapter: Chapter, board: Board, go_on: Callable[[], Request]
    ) -> None:
        super().__init__(context)
        self._chapter, self._board, self._go_on = chapter, board, go_on

    def widgets(self) -> tuple[Widget, ...]:
        chapter = self._chapter
        done = trn(
            "You have solved its {count} level.",
            "You have solved all {count} levels.",
            chapter.levels,
        )
        lines = [Text(chapter.name, "accent"), Text(done)] if chapter.name else [Text(done)]
        if chapter.at_par:
            lines.append(Text(tr("At par: {count}.", count=chapter.at_par), "good"))
        if chapter.next_name:
            lines.append(Text(tr("Next comes {chapter}.", chapter=chapter.next_name), "quiet"))
        return *lines, Button("go on", tr("Go on"))

    def view(self) -> Cover:
        hints = self.hint(Action.ACCEPT, tr("go on")), self.hint(Action.BACK, tr("back"))
        return Cover(tr("Well done"), self._board, self.widgets(), self.focus, hints, "good")

    def choose(self, id: Id) -> Request:
        return Pop(self._go_on)
