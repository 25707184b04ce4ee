"""The progress dialog that is shown while a background task runs."""

from collections.abc import Callable
from functools import partial
from typing import Generic

from gridcade._core.language import tr
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request, Screen
from gridcade._ui.tasks import Answer, Task
from gridcade._ui.view import Button, Dialog, Text, Widget

# Most answers come sooner than this, and a dialog for them would only flash.
_SHOWS_AFTER = 0.25
_FIRST_POLL_INTERVAL, _POLL_INTERVAL = 0.02, 0.1


class Waiting(Screen, Generic[Answer]):
    """Shows that a task is under way, lets the player stop it, and hands on its answer."""

    def __init__(
        self,
        context: Context,
        title: str,
        task: Task[Answer],
        answer: Callable[[Answer], Request],
        keeps_best: bool = False,  # Whether a stopped task's last report is taken as its answer.
    ) -> None:
        super().__init__(context)
        self._title, self._answer = title, answer
        self._task, self._keeps_best = task, keeps_best
        self._started = context.clock()

    def lines(self, seconds: float) -> list[Text]:
        return [Text(tr("{seconds:.0f} s", seconds=seconds))]

    def view(self) -> Dialog:
        seconds = self.context.clock() - self._started
        if seconds < _SHOWS_AFTER:
            return Dialog("")
        label, hint = tr("Cancel"), tr("cancel")
        if self._keeps_best:
            label, hint = tr("Stop here"), tr("stop")
        widgets: tuple[Widget, ...] = *self.lines(seconds), Button(Action.BACK, label)
        return Dialog(self._title, widgets, Action.BACK, (self.hint(Action.BACK, hint),))

    def act(self, action: Bindable) -> Request:
        if action not in (Action.BACK, Action.ACCEPT):
            return None
        self._task.cancel()
        return None if self._keeps_best else Pop()

    def resume(self) -> None:
        now = self.context.clock()
        is_shown = now - self._started >= _SHOWS_AFTER
        self.deadline = now + (_POLL_INTERVAL if is_shown else _FIRST_POLL_INTERVAL)

    def tick(self) -> Request:
        self.resume()
        if not self._task.is_done:
            return None
        answer = self._task.answer()
        if answer is None and self._keeps_best:
            answer = self._task.progress
        return Pop(None if answer is None else partial(self._answer, answer))

    def closed(self) -> None:
        self._task.cancel()
