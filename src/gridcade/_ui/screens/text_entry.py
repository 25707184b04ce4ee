"""The dialog for typing a line of text, such as a name or a path."""

import os
from collections.abc import Callable
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.files import StrPath
from gridcade._core.language import tr
from gridcade._core.text import printable
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request, Screen
from gridcade._ui.settings import LONGEST_NAME
from gridcade._ui.view import Dialog, Field, Hint, Text


class TextEntry(Screen):
    """A dialog that asks for one line of text."""

    raw_keys = True
    typing = True

    def __init__(
        self,
        context: Context,
        title: str,
        text: str,
        done: Callable[[str], Request],
        longest: int = 500,
    ) -> None:
        """Ask for text to pass to `done`. If that raises, the error shows and typing goes on."""
        super().__init__(context)
        self._title = title
        self._text = text[:longest]
        self._composing = ""
        self._done = done
        self._longest = longest
        self._fault: tuple[Text, ...] = ()

    def view(self) -> Dialog:
        hints = Hint("Enter", tr("done"), Action.ACCEPT), Hint("Esc", tr("cancel"), Action.BACK)
        field = Field(printable(self._text), printable(self._composing), self._longest)
        return Dialog(self._title, (field, *self._fault), hints=hints)

    def act(self, action: Bindable) -> Request:
        try:
            return self._done(printable(self._text).strip()) if action == Action.ACCEPT else Pop()
        except GridcadeError as error:
            self._fault = (Text(str(error), "bad"),)
            return None

    def key(self, key: str, text: str) -> Request:
        if self._composing and key in ("enter", "esc", "backspace"):
            return None  # The input method (IME) handles these keys.
        if key in ("enter", "pad-a", "esc", "pad-b"):
            return self.act(Action.ACCEPT if key in ("enter", "pad-a") else Action.BACK)
        if key == "backspace":
            self._text = self._text[:-1]
            return None
        return self.paste(text)

    def paste(self, text: str) -> Request:
        self._text = (self._text + printable(text[: self._longest])).lstrip()[: self._longest]
        return None

    def retype(self, text: str) -> None:
        self._text = ""
        self.paste(text)

    def compose(self, text: str) -> None:
        self._composing = text

    def interrupt(self) -> Request:
        self._composing = ""  # An input method may drop its text without telling us.
        return None


def typed_path(text: str, folder: StrPath = "") -> str:
    """The absolute path in a text, which may have a file manager's quotes or start with ~."""
    if not text.strip("'\""):
        raise GridcadeError(tr("type the path of a file"))
    path = Path(folder, os.path.expanduser(text.strip("'\"")))  # noqa: PTH111
    return os.path.abspath(path)  # noqa: PTH100 - links stay as they are


def name_entry(context: Context, then: Callable[[], Request] | None = None) -> TextEntry:
    def done(name: str) -> Request:
        context.settings.change("name", name)
        return Pop(then)

    return TextEntry(context, tr("Your name"), context.settings.name, done, LONGEST_NAME)
