"""The progress dialog that is shown while a background task runs."""

from collections.abc import Callable
from functools import partial
from typing import Generic

from gridcade._core.language import later, tr
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Replace, Request, Screen
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.tasks import Answer, Task
from gridcade._ui.view import Button, Dialog, Text, Widget

# Most answers come sooner than this, and a dialog for them would only flash.
_SHOWS_AFTER = 0.25
_FIRST_POLL_INTERVAL, _POLL_INTERVAL = 0.02, 0.1


class Waiting(Screen, Generic[Answer]):
    """Shows that a task is under way, lets the player stop it, and hands on its answer."""

    stop_words = later("Cancel"), later("cancel")  # On the button, and in the footer.

    def __init__(
        self,
        context: Context,
        title: str,
        task: Task[Answer],
        answer: Callable[[Answer], Request],
    ) -> None:
        super().__init__(context)
        self._title, self._task, self._answer = title, task, answer
        self._started = context.clock()

    def lines(self, seconds: float) -> list[Text]:
        return [Text(tr("{seconds:.0f} s", seconds=seconds))]

    def view(self) -> Dialog:
        seconds = self.context.clock() - self._started
        if seconds < _SHOWS_AFTER:
            return Dialog("")
        label, hint = map(tr, self.stop_words)
        widgets: tuple[Widget, ...] = *self.lines(seconds), Button(Action.BACK, label)
        return Dialog(self._title, widgets, Action.BACK, (self.hint(Action.BACK, hint),))

    def act(self, action: Bindable) -> Request:
        return Pop() if action in (Action.BACK, Action.ACCEPT) else None

    def resume(self) -> None:
        now = self.context.clock()
        is_shown = now - self._started >= _SHOWS_AFTER
        self.deadline = now + (_POLL_INTERVAL if is_shown else _FIRST_POLL_INTERVAL)

    def tick(self) -> Request:
        self.resume()
        if not self._task.is_done:
            return None
        if self._task.failure:
            return Replace(Message(self.context, tr("No answer"), self._task.failure))
        answer = self._task.answer()
        return Pop(None if answer is None else partial(self._answer, answer))

    def closed(self) -> None:
        self._task.cancel()
