"""The home screen."""

from functools import partial
from itertools import groupby

from gridcade._app.actions import Action
from gridcade._app.catalog import Entry, catalog
from gridcade._app.context import Context
from gridcade._app.form import Form
from gridcade._app.resuming import resume
from gridcade._app.screen import Push, Request
from gridcade._app.screens.dialogs import Help
from gridcade._app.view import Button, Home
from gridcade._store import saves


class HomeScreen(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._catalog = catalog()
        self._entries: dict[str, Entry] = {}

    def resume(self) -> None:
        last = [
            Entry("continue", "", "Continue", save.label, None, partial(resume, save=save))
            for save in saves.recent(self.context.store, 1)
        ]
        self._entries = {entry.id: entry for entry in [*last, *self._catalog]}

    def widgets(self) -> tuple[Button, ...]:
        return tuple(
            Button(e.id, e.title, e.description, e.picture) for e in self._entries.values()
        )

    def view(self) -> Home:
        groups = groupby(self.widgets(), key=lambda button: self._entries[button.id].group)
        hints = (
            self.move_hint("choose"),
            self.hint(Action.ACCEPT, "play"),
            self.hint(Action.HELP, "help"),
            self.hint(Action.BACK, "quit"),
        )
        named = tuple((name, tuple(buttons)) for name, buttons in groups)
        return Home("Snake and Sokoban", named, self.focus, hints)

    def choose(self, id: str) -> Request:
        if id == Action.HELP:
            text = "Choose a game. Each one has help of its own, with its rules and keys."
            keys = {Action.ACCEPT: "Play the chosen game", Action.BACK: "Quit"}
            return Push(Help(self.context, "gridcade", text, "Choose", keys))
        if id in self._entries:
            self.point_at(id)
            return Push(self._entries[id].open(self.context))
        return None
