"""The home screen's entries that are of no game. Each screen is imported when it is opened."""

from functools import partial

from gridcade._core.language import tr
from gridcade._shell.resuming import resume
from gridcade._store.saves import Save
from gridcade._ui.context import Context
from gridcade._ui.screen import Screen
from gridcade._ui.spec import Entry


def shell_entries() -> list[Entry]:
    rows = (
        ("editor", tr("Editor"), tr("Draw your own levels and maps."), _open_editor),
        ("saved", tr("Saved"), tr("Games that you left unfinished."), _open_saved),
        ("scores", tr("Scores"), tr("High scores, best solutions and replays."), _open_scores),
        ("settings", tr("Settings"), tr("Your name, speed, sound and keys."), _open_settings),
    )
    return [Entry(id, tr("More"), title, about, None, open) for id, title, about, open in rows]


def continue_entry(save: Save) -> Entry:
    return Entry("continue", "", tr("Continue"), save.label, None, partial(resume, save=save))


def _open_editor(context: Context) -> Screen:
    from gridcade._editor.opening import EditorStart

    return EditorStart(context)


def _open_saved(context: Context) -> Screen:
    from gridcade._shell.saved_games import SavedGames

    return SavedGames(context)


def _open_scores(context: Context) -> Screen:
    from gridcade._shell.scores import ScoresScreen

    return ScoresScreen(context)


def _open_settings(context: Context) -> Screen:
    from gridcade._shell.settings import SettingsScreen

    return SettingsScreen(context)
