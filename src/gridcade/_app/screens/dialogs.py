"""Dialogs that any game can use."""

from gridcade._app.actions import Action
from gridcade._app.context import Context
from gridcade._app.form import Form, Question
from gridcade._app.screen import Pop, Request, Screen
from gridcade._app.view import Button, Dialog, Table, Text, Widget
from gridcade._core.language import tr


class Help(Screen):
    def __init__(
        self,
        context: Context,
        title: str,
        text: str,
        move: str,
        keys: dict[Action, str],
        *more: tuple[str, str],
    ) -> None:
        super().__init__(context)
        keymap = context.keys
        rows = [(", ".join(keymap.direction_labels()), move)]
        rows += [(", ".join(keymap.labels(action)), tr(does)) for action, does in keys.items()]
        rows = [row for row in rows if all(row)]
        widgets = (
            Text(text),
            Table((*rows, *((tr(a), tr(b)) for a, b in (*more, *context.front_end_keys)))),
        )
        self._view = Dialog(
            tr("Help: {title}", title=title), widgets, hints=(self.hint(Action.BACK, tr("close")),)
        )

    def view(self) -> Dialog:
        return self._view

    def act(self, action: str) -> Request:
        return Pop()


class Confirm(Question):
    """Asks a question, and hands back `answer` for a yes."""

    def __init__(
        self, context: Context, question: str, yes: str, no: str, answer: str, why: str = ""
    ) -> None:
        super().__init__(context)
        self._question = question
        self._widgets: tuple[Widget, ...] = (
            *[Text(why)] * bool(why),
            Button(Action.NO, no),
            Button(Action.YES, yes),
        )
        self._answer = answer

    def widgets(self) -> tuple[Widget, ...]:
        return self._widgets

    def view(self) -> Dialog:
        hints = (self.hint(Action.YES, tr("yes")), self.hint(Action.NO, tr("no")))
        return Dialog(self._question, self.widgets(), self.focus, hints)

    def choose(self, id: str) -> Request:
        return {Action.YES.value: Pop(self._answer), Action.NO.value: Pop()}.get(id)


class Message(Form):
    def __init__(self, context: Context, title: str, text: str) -> None:
        super().__init__(context)
        self._title = title
        self._text = text

    def widgets(self) -> tuple[Widget, ...]:
        return Text(self._text), Button(Action.BACK, tr("OK"))

    def view(self) -> Dialog:
        return Dialog(self._title, self.widgets(), self.focus, tone="bad")
