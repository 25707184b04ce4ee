"""Dialogs that any game can use."""

from collections.abc import Callable, Mapping

from gridcade._core.language import tr
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request, Screen
from gridcade._ui.screens.form import Question
from gridcade._ui.view import Button, Dialog, Table, Text


class Help(Screen):
    """A game's rules and keys. Any key closes it."""

    def __init__(
        self,
        context: Context,
        title: str,
        text: str,
        move: str,
        keys: Mapping[Bindable, str],
        *more: tuple[str, str],
    ) -> None:
        super().__init__(context)
        keymap = context.keys
        rows = [(", ".join(keymap.direction_labels()), move)]
        rows += [(", ".join(keymap.labels(action)), tr(does)) for action, does in keys.items()]
        rows = [row for row in rows if all(row)]
        rows += [(tr(key), tr(does)) for key, does in (*more, *context.front_end_keys)]
        widgets = Text(text), Table(tuple(rows))
        hints = (self.hint(Action.BACK, tr("close")),)
        self._view = Dialog(tr("Help: {title}", title=title), widgets, hints=hints)

    def view(self) -> Dialog:
        return self._view

    def act(self, action: Bindable) -> Request:
        return Pop()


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
    """Says what went wrong, with one button to close it."""

    def __init__(self, context: Context, title: str, text: str) -> None:
        super().__init__(context)
        self._title = title
        self._widgets = Text(text), Button(Action.BACK, tr("OK"))

    def view(self) -> Dialog:
        return Dialog(self._title, self._widgets, self.focus, tone="bad")
