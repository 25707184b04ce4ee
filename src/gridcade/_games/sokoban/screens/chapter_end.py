"""The page for the win that completes a chapter."""

from collections.abc import Callable

from gridcade._core.language import tr, trn
from gridcade._games.sokoban.chapters import Chapter
from gridcade._ui.actions import Action
from gridcade._ui.board import Board
from gridcade._ui.context import Context
from gridcade._ui.form import Form
from gridcade._ui.screen import Pop, Request
from gridcade._ui.view import Button, Cover, Id, Text, Widget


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
