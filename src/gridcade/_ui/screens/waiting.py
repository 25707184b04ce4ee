"""The dialog that waits for a job."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Generic

from gridcade._core.language import tr
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.jobs import Answer, Job
from gridcade._ui.screen import Pop, Request, Screen
from gridcade._ui.view import Button, Dialog, Text, Widget

# Most answers come sooner than this, and a dialog for them would only flash.
_SHOWS_AFTER = 0.25
_FIRST_LOOKS_EVERY, _LOOKS_EVERY = 0.02, 0.1


class Waiting(Screen, Generic[Answer]):
    # Whether a job that is stopped still has an answer worth having.
    keeps_what_it_has = False

    def __init__(
        self,
        context: Context,
        title: str,
        work: Callable[[threading.Event], Answer],
        answer: Callable[[Answer], Request],
    ) -> None:
        super().__init__(context)
        self._title, self._answer = title, answer
        self._job = Job(work)
        self._started = context.clock()

    def lines(self, seconds: float) -> list[Text]:
        return [Text(tr("{seconds:.0f} s", seconds=seconds))]

    def view(self) -> Dialog:
        seconds = self.context.clock() - self._started
        if seconds < _SHOWS_AFTER:
            return Dialog("")
        label, hint = tr("Cancel"), tr("cancel")
        if self.keeps_what_it_has:
            label, hint = tr("Stop here"), tr("stop")
        widgets: tuple[Widget, ...] = *self.lines(seconds), Button(Action.BACK, label)
        return Dialog(self._title, widgets, Action.BACK, (self.hint(Action.BACK, hint),))

    def act(self, action: Bindable) -> Request:
        if action not in (Action.BACK, Action.ACCEPT):
            return None
        self._job.cancel()
        return None if self.keeps_what_it_has else Pop()

    def resume(self) -> None:
        now = self.context.clock()
        is_shown = now - self._started >= _SHOWS_AFTER
        self.deadline = now + (_LOOKS_EVERY if is_shown else _FIRST_LOOKS_EVERY)

    def tick(self) -> Request:
        self.resume()
        if not self._job.is_done:
            return None
        return Pop(partial(self._answer, self._job.answer()))
