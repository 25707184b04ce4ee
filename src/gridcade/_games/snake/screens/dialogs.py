"""The dialogs shown over a game of Snake: help, pause, speed, and a base class for results."""

from collections.abc import Callable
from functools import partial

from gridcade._core.language import later, tr
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import describe
from gridcade._ui.actions import EVERYWHERE, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.screens.form import Form, Question
from gridcade._ui.view import Button, Dialog, Id, Widget
from gridcade.snake._facade import Variant

PLAY_KEYS: dict[Bindable, str] = {
    Action.PAUSE: later("Pause"),
    Action.SPEED: later("Set the speed"),
    Action.HOOD: later("See how it works"),
}


def snake_help(context: Context, variant: Variant) -> Help:
    keys = {**PLAY_KEYS, Action.BACK: later("Quit")}
    return Help(context, tr(variant.title), describe(variant), tr("Steer"), keys)


class Pause(Form):
    """The dialog that shows while a game is paused."""

    # In this order, so that Space still opens the speed control and Enter presses a button.
    listens = (*EVERYWHERE, Action.SPEED, Action.ACCEPT, Action.PAUSE, Action.HOOD)

    def __init__(self, context: Context, answer: Callable[[Bindable], Request]) -> None:
        """Open the dialog. Actions meant for the paused game are passed to `answer`."""
        super().__init__(context)
        self._answer = answer

    def widgets(self) -> tuple[Widget, ...]:
        return (Button(Action.PAUSE, tr("Resume")),)

    def view(self) -> Dialog:
        hints = (
            self.hint(Action.PAUSE, tr("resume")),
            self.hint(Action.SPEED, tr("speed")),
            self.hint(Action.HELP, tr("help")),
            self.hint(Action.BACK, tr("quit")),
        )
        return Dialog(tr("Paused"), self.widgets(), self.focus, hints)

    def act(self, action: Bindable) -> Request:
        if action in (Action.SPEED, Action.HELP):
            return self._answer(action)  # Their dialogs open over this one.
        if action in (Action.BACK, Action.HOOD):
            return Pop(partial(self._answer, action))
        return Pop() if action in (Action.PAUSE, Action.ACCEPT) else None


class SpeedForm(Form):
    """The base of the screens with a speed slider, which changes `speed` in place."""

    def __init__(self, context: Context, speed: Speed) -> None:
        super().__init__(context)
        self._speed = speed

    def accept(self) -> Request:
        return Pop()

    def adjust(self, id: Id, by: int) -> None:
        self._speed.adjust(by)

    def slide(self, id: Id, share: float) -> None:
        self._speed.slide(share)


class SpeedControl(SpeedForm):
    """The dialog that has only the speed slider."""

    def widgets(self) -> tuple[Widget, ...]:
        return (self._speed.slider(),)

    def view(self) -> Dialog:
        hints = (self.move_hint(tr("change")), self.hint(Action.ACCEPT, tr("done")))
        return Dialog(tr("Set the speed"), self.widgets(), self.focus, hints)

    def move_focus(self, by: int) -> None:
        self._speed.adjust(-by)


class ResultDialog(Question):
    """The base of the dialogs after a stage or a round.

    It ignores keys for `deaf_time` seconds, so that a late steering key presses no button.
    """

    def __init__(self, context: Context, deaf_time: float) -> None:
        super().__init__(context)
        self.deadline = context.clock() + deaf_time

    @property
    def is_deaf(self) -> bool:
        return self.deadline is not None

    def tick(self) -> Request:
        self.deadline = None
        return None

    def act(self, action: Bindable) -> Request:
        """Ignore keys at first. After that, Back closes both this dialog and the game."""
        if self.is_deaf:
            return None
        return Pop(then=Pop) if action == Action.BACK else super().act(action)
