"""Asking the solver in a game: the wait, and the news that a position is lost."""

from collections.abc import Callable
from functools import partial

from gridcade._core.language import tr, trn
from gridcade._games.sokoban.adviser import Adviser, Lost, Verdict
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.form import Question
from gridcade._ui.jobs import Job
from gridcade._ui.screen import Pop, Request, Screen
from gridcade._ui.view import Button, Dialog, Id, Text, Widget

# Most answers come sooner than this, and a dialog for them would only flash.
_SHOWS_AFTER = 0.25
_FIRST_LOOKS_EVERY, _LOOKS_EVERY = 0.02, 0.1


class Thinking(Screen):
    """The game rests beneath it, so the answer is always about the position on the board."""

    def __init__(
        self, context: Context, adviser: Adviser, lurd: str, answer: Callable[[Verdict], Request]
    ) -> None:
        super().__init__(context)
        adviser.positions = 0
        self._adviser, self._answer = adviser, answer
        self._job = Job(lambda stop: adviser.judge(lurd, stop))
        self._started = context.clock()

    def view(self) -> Dialog:
        seconds = self.context.clock() - self._started
        if seconds < _SHOWS_AFTER:
            return Dialog("")
        lines = [
            Text(
                tr(
                    "{seconds:.0f} s, {positions:,} positions",
                    seconds=seconds,
                    positions=self._adviser.positions,
                )
            )
        ]
        if self._adviser.is_slow:
            lines.append(Text(tr("The solver is running slowly: it was not compiled."), "quiet"))
        widgets: tuple[Widget, ...] = *lines, Button(Action.BACK, tr("Cancel"))
        return Dialog(
            tr("Thinking..."), widgets, Action.BACK, (self.hint(Action.BACK, tr("cancel")),)
        )

    def act(self, action: Bindable) -> Request:
        if action not in (Action.BACK, Action.ACCEPT):
            return None
        self._job.cancel()
        return Pop()

    def resume(self) -> None:
        now = self.context.clock()
        is_shown = now - self._started >= _SHOWS_AFTER
        self.deadline = now + (_LOOKS_EVERY if is_shown else _FIRST_LOOKS_EVERY)

    def tick(self) -> Request:
        self.resume()
        if not self._job.is_done:
            return None
        return Pop(partial(self._answer, self._job.answer()))


class CannotWin(Question):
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
