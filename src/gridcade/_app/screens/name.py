"""Typing the player's name."""

from gridcade._app.actions import Action
from gridcade._app.context import Context
from gridcade._app.screen import Pop, Request, Screen
from gridcade._app.settings import LONGEST_NAME
from gridcade._app.view import Dialog, Field, Hint
from gridcade._core.text import printable

NAMED = "named"


class NameEntry(Screen):
    raw_keys = True
    typing = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._text = context.settings.name[:LONGEST_NAME]

    def view(self) -> Dialog:
        hints = Hint("Enter", "done", Action.ACCEPT), Hint("Esc", "cancel", Action.BACK)
        return Dialog("Your name", (Field(printable(self._text)),), hints=hints)

    def act(self, action: str) -> Request:
        if action != Action.ACCEPT:
            return Pop()
        self.context.settings.change("name", printable(self._text).strip())
        return Pop(NAMED)

    def key(self, key: str, text: str) -> Request:
        if key in ("enter", "pad-a", "esc", "pad-b"):
            return self.act(Action.ACCEPT if key in ("enter", "pad-a") else Action.BACK)
        if key == "backspace":
            self._text = self._text[:-1]
        else:
            self._text = (self._text + printable(text)).lstrip()[:LONGEST_NAME]
        return None
