"""Asking the solver in a game: the wait, and the news that a position is lost."""

from collections.abc import Callable

from gridcade._core.language import tr, trn
from gridcade._games.sokoban.adviser import Advice, KnownSolutions, Lost, SearchProgress
from gridcade._ui.actions import Action
from gridcade._ui.context import Context
from gridcade._ui.form import Question
from gridcade._ui.screen import Pop, Request
from gridcade._ui.screens.waiting import Waiting
from gridcade._ui.view import Button, Dialog, Id, Text, Widget


class Thinking(Waiting[tuple[Advice, KnownSolutions]]):
    """Waits for the solver. The game rests beneath it, so the answer fits the board."""

    def lines(self, seconds: float) -> list[Text]:
        positions, is_slow = self._task.progress or SearchProgress()
        text = tr("{seconds:.0f} s, {positions:,} positions", seconds=seconds, positions=positions)
        slow = Text(tr("The solver is running slowly: it was not compiled."), "quiet")
        return [Text(text), slow] if is_slow else [Text(text)]


class CannotWin(Question):
    """Says that the position is lost, and offers to rewind to one that is not."""

    def __init__(
        self, context: Context, lost: Lost, pushes: int, rewind: Callable[[], Request]
    ) -> None:
        super().__init__(context)
        self._rewind = rewind
        self._widgets: tuple[Widget, ...]
        if lost.pushes is None:
            text = (
                tr("The level has no solution.")
                if lost.is_sure
                else tr("No earlier position was solved in time.")
            )
            self._widgets = Text(text), Button(Action.BACK, tr("OK"))
        else:
            ago = pushes - lost.pushes
            if lost.is_sure:
                text = trn(
                    "It could last be won {count} push ago.",
                    "It could last be won {count} pushes ago.",
                    ago,
                )
            else:
                text = trn(
                    "It could still be won {count} push ago.",
                    "It could still be won {count} pushes ago.",
                    ago,
                )
            self._widgets = (
                Text(text),
                Button("rewind", tr("Rewind to there")),
                Button(Action.BACK, tr("Stay")),
            )

    def widgets(self) -> tuple[Widget, ...]:
        return self._widgets

    def view(self) -> Dialog:
        hints = self.hint(Action.ACCEPT, tr("choose")), self.hint(Action.BACK, tr("close"))
        return Dialog(tr("This cannot be won"), self._widgets, self.focus, hints, "bad")

    def choose(self, id: Id) -> Request:
        return Pop(self._rewind)
