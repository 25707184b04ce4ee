"""The home screen. To keep start-up quick, each entry imports its screen when it is opened."""

from functools import partial
from itertools import groupby

from gridcade._core.language import tr
from gridcade._core.text import paragraph
from gridcade._store import saves
from gridcade._store.saves import Save
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request, Screen
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.screens.form import Form
from gridcade._ui.spec import Entry, opener
from gridcade._ui.view import Button, Home, Id


class HomeScreen(Form):
    """The main menu: the last saved game, each game's entries, the editor and the settings."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._entries: dict[Id, Entry] = {}
        self._bests: dict[str, str] = {}

    def resume(self) -> None:
        """Rebuild the entries, as the saves, the best scores or the language may have changed."""
        store = self.context.store
        last = map(_continue_entry, filter(None, [saves.to_continue(store)]))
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


def shell_entries() -> list[Entry]:
    editor, saved = tr("Draw your own levels and maps."), tr("Games that you left unfinished.")
    scores = tr("High scores, best solutions and replays.")
    settings = tr("Your name, speed, sound and keys.")
    rows = (
        ("editor", tr("Editor"), editor, "gridcade._editor.opening:EditorStart"),
        ("saved", tr("Saved"), saved, "gridcade._shell.saved_games:SavedGames"),
        ("scores", tr("Scores"), scores, "gridcade._shell.scores:ScoresScreen"),
        ("settings", tr("Settings"), settings, "gridcade._shell.settings:SettingsScreen"),
    )
    return [Entry(id, tr("More"), title, about, None, opener(to)) for id, title, about, to in rows]


def _continue_entry(save: Save) -> Entry:
    return Entry("continue", "", tr("Continue"), save.label, None, partial(_open_save, save=save))


def _open_save(context: Context, save: Save) -> Screen:
    from gridcade._shell.saved_games import resume

    return resume(context, save)
