"""Dialogs that any game can use."""

from collections.abc import Callable, Mapping, Sequence

from gridcade._core.language import tr
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request, Screen
from gridcade._ui.screens.form import Question
from gridcade._ui.view import Button, Dialog, Table, Text


class Help(Screen):
    """A game's rules, and its keys or else its gestures. Any key closes it."""

    def __init__(
        self,
        context: Context,
        title: str,
        text: str,
        move: str,
        keys: Mapping[Bindable, str],
        *more: tuple[str, str],
        gestures: Sequence[tuple[str, str]] = (),
    ) -> None:
        """`move` is what the arrows do, and what a swipe does unless `gestures` are given."""
        super().__init__(context)
        if context.on_touch:  # The other commands have buttons, which speak for themselves.
            rows = list(gestures or [(tr("Swipe"), move)])
        else:
            keymap = context.keys
            rows = [(", ".join(keymap.direction_labels()), move)]
            rows += [(", ".join(keymap.labels(action)), tr(does)) for action, does in keys.items()]
            rows += [(tr(key), tr(does)) for key, does in (*more, *context.front_end_keys)]
        table = Table(tuple(row for row in rows if all(row)))
        widgets: tuple[Text | Table, ...] = *map(Text, text.split("\n")), table
        hints = (self.hint(Action.BACK, tr("close")),)
        self._view = Dialog(tr("Help: {title}", title=title), widgets, hints=hints)

    def view(self) -> Dialog:
        return self._view

    def act(self, action: Bindable) -> Request:
        return Pop()


def menu_gestures() -> tuple[tuple[str, str], ...]:
    """The gestures for the help of a page that has no board."""
    return (tr("Tap"), tr("Choose")), (tr("Swipe"), tr("See more"))


class Confirm(Question):
    """Asks a question, and calls `then` after a yes."""

    def __init__(
        self,
        context: Context,
        question: str,
        yes: str,
        no: str,
        then: Callable[[], Request],
        why: str = "",
    ) -> None:
        super().__init__(context)
        self._question = question
        buttons = Button(Action.NO, no), Button(Action.YES, yes)
        self._widgets = (Text(why), *buttons) if why else buttons
        self._then = then

    def view(self) -> Dialog:
        hints = (self.hint(Action.YES, tr("yes")), self.hint(Action.NO, tr("no")))
        return Dialog(self._question, self.widgets(), self.focus, hints)

    def act(self, action: Bindable) -> Request:
        if action == Action.YES:
            return Pop(self._then)
        return Pop() if action == Action.NO else super().act(action)


class Message(Question):
    """Says what went wrong, or in another `tone` what was done, with one button to close it."""

    def __init__(self, context: Context, title: str, text: str, tone: str = "bad") -> None:
        super().__init__(context)
        self._title, self._tone = title, tone
        self._widgets = Text(text), Button(Action.BACK, tr("OK"))

    def view(self) -> Dialog:
        return Dialog(self._title, self._widgets, self.focus, tone=self._tone)
