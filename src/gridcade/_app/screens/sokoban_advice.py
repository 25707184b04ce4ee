"""Asking the solver in a game: the wait, and the news that a position is lost."""

from collections.abc import Callable

from gridcade._app.actions import Action
from gridcade._app.adviser import Adviser, Lost, Verdict
from gridcade._app.context import Context
from gridcade._app.form import Question
from gridcade._app.jobs import Job
from gridcade._app.screen import Pop, Request, Screen
from gridcade._app.view import Button, Dialog, Text, Widget
from gridcade._core.language import tr, trn

ANSWERED, REWIND = "answered", "rewind-to-winnable"
# Most answers come sooner than this, and a dialog for them would only flash.
_SHOWS_AFTER = 0.25
_LOOKS_EVERY = 0.02, 0.1


class Thinking(Screen):
    """The game rests beneath it, so the answer is always about the position on the board."""

    def __init__(
        self, context: Context, adviser: Adviser, lurd: str, tell: Callable[[Verdict], None]
    ) -> None:
        super().__init__(context)
        adviser.positions = 0
        self._adviser, self._tell = adviser, tell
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

    def act(self, action: str) -> Request:
        if action not in (Action.BACK, Action.ACCEPT):
            return None
        self._job.cancel()
        return Pop()

    def resume(self) -> None:
        now = self.context.clock()
        self.deadline = now + _LOOKS_EVERY[now - self._started >= _SHOWS_AFTER]

    def tick(self) -> Request:
        self.resume()
        if not self._job.is_done:
            return None
        self._tell(self._job.answer())
        return Pop(ANSWERED)


class CannotWin(Question):
    def __init__(self, context: Context, lost: Lost, pushes: int) -> None:
        super().__init__(context)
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
                Button(REWIND, tr("Rewind to there")),
                Button(Action.BACK, tr("Stay")),
            )

    def widgets(self) -> tuple[Widget, ...]:
        return self._widgets

    def view(self) -> Dialog:
        hints = self.hint(Action.ACCEPT, tr("choose")), self.hint(Action.BACK, tr("close"))
        return Dialog(tr("This cannot be won"), self._widgets, self.focus, hints, "bad")
