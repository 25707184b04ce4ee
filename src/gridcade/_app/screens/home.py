"""The home screen."""

from itertools import groupby

from gridcade._app.actions import Action
from gridcade._app.catalog import Entry, catalog, opener
from gridcade._app.context import Context
from gridcade._app.form import Form
from gridcade._app.screen import Push, Request
from gridcade._app.screens.dialogs import Help
from gridcade._app.view import Button, Home
from gridcade._core.language import tr
from gridcade._store import saves


class HomeScreen(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._entries: dict[str, Entry] = {}

    def resume(self) -> None:
        """All afresh, as the settings may have changed its words and colours."""
        last = [
            Entry(
                "continue",
                "",
                tr("Continue"),
                save.label,
                None,
                opener("resuming", "resume", save=save),
            )
            for save in saves.recent(self.context.store, 1)
        ]
        self._entries = {entry.id: entry for entry in [*last, *catalog()]}

    def widgets(self) -> tuple[Button, ...]:
        return tuple(
            Button(e.id, e.title, e.description, e.picture) for e in self._entries.values()
        )

    def view(self) -> Home:
        groups = groupby(self.widgets(), key=lambda button: self._entries[button.id].group)
        hints = (
            self.move_hint(tr("choose")),
            self.hint(Action.ACCEPT, tr("play")),
            self.hint(Action.HELP, tr("help")),
            self.hint(Action.BACK, tr("quit")),
        )
        named = tuple((name, tuple(buttons)) for name, buttons in groups)
        return Home(tr("Snake and Sokoban"), named, self.focus, hints)

    def choose(self, id: str) -> Request:
        if id == Action.HELP:
            text = tr("Choose a game. Each one has help of its own, with its rules and keys.")
            keys = {Action.ACCEPT: tr("Play the chosen game"), Action.BACK: tr("Quit")}
            return Push(Help(self.context, "gridcade", text, tr("Choose"), keys))
        if id in self._entries:
            self.point_at(id)
            return Push(self._entries[id].open(self.context))
        return None
