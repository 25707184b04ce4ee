"""The home screen."""

from itertools import groupby

from gridcade._core.language import tr
from gridcade._core.text import paragraph
from gridcade._shell.entries import continue_entry, shell_entries
from gridcade._store import saves
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.form import Form
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.spec import Entry
from gridcade._ui.view import Button, Home, Id


class HomeScreen(Form):
    """Lists the last saved game, every game's entries, and the shell's own."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._entries: dict[Id, Entry] = {}
        self._bests: dict[str, str] = {}

    def resume(self) -> None:
        """Make the entries afresh, as the saves, the bests or the language may have changed."""
        store = self.context.store
        last = map(continue_entry, saves.relabelled(store, saves.recent(store, 1)))
        games = (entry for game in self.context.games for entry in game.entries())
        self._bests = {
            id: best for game in self.context.games for id, best in game.bests(store).items()
        }
        self._entries = {entry.id: entry for entry in [*last, *games, *shell_entries()]}

    def widgets(self) -> tuple[Button, ...]:
        return tuple(
            Button(e.id, e.title, paragraph(self._bests.get(e.id, ""), e.description), e.picture)
            for e in self._entries.values()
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

    def act(self, action: Bindable) -> Request:
        if action == Action.HELP:
            text = tr("Choose a game. Each one has help of its own, with its rules and keys.")
            keys: dict[Bindable, str] = {
                Action.ACCEPT: tr("Play the chosen game"),
                Action.BACK: tr("Quit"),
            }
            return Push(Help(self.context, "gridcade", text, tr("Choose"), keys))
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if id in self._entries:
            self.point_at(id)
            return Push(self._entries[id].open(self.context))
        return None
