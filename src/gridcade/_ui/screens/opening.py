"""Finding the screen for a dropped file, a link or a save, or else a message that says why not."""

from collections.abc import Callable
from typing import Any

from gridcade._core.errors import GridcadeError, shown_path
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._store import replay_file, saves
from gridcade._store.fields import BAD_ROW
from gridcade._ui.context import Context
from gridcade._ui.links import fields_of, replay_in
from gridcade._ui.screen import Screen
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.screens.replay import ReplayViewer, watch
from gridcade._ui.spec import load_replay

Resumer = Callable[[Context, saves.Save, dict[str, Any], str], Screen]


def open_dropped(context: Context, file: str) -> Screen:
    """Return the screen for a dropped file, or a message that says why it cannot be opened."""
    try:
        screen = _screen_for_file(context, file)
    except GridcadeError as error:
        return Message(context, tr("Cannot open this file"), str(error))
    return screen or Message(context, tr("Cannot open this file"), shown_path(file))


def _screen_for_file(context: Context, file: str) -> Screen | None:
    """Open a replay, a backup, or else a file of the game with the longest matching suffix."""
    # Late, to keep start-up quick.
    from gridcade._store.backup_file import is_backup
    from gridcade._ui.screens.backups import restore_question

    if file.lower().endswith(replay_file.SUFFIX):
        return watch(context, load_replay(file, context.games))
    if is_backup(file):
        return restore_question(context, file)
    claims = {
        suffix: game
        for game in context.games
        for suffix in game.file_suffixes
        if file.lower().endswith(suffix)
    }
    return claims[max(claims, key=len)].open_file(context, file) if claims else None


def open_link(context: Context, link: str) -> Screen:
    """Return the screen that a link leads to. Raises GridcadeError if the link is broken."""
    fields = fields_of(link)
    if "replay" in fields:
        return ReplayViewer(context, replay_in(fields, context.games))
    for game in context.games:
        if screen := game.open_link(context, fields):
            return screen
    raise GridcadeError(tr("the link holds no level, replay or daily challenge"))


def screen_for_link(context: Context, link: str) -> Screen:
    """As `open_link`, but a broken link gives a message that says what is wrong with it."""
    try:
        return open_link(context, link)
    except GridcadeError as error:
        return Message(context, tr("Cannot open this link"), sentence(str(error)))


def resume_with(context: Context, save: saves.Save, resumer: Resumer) -> Screen:
    """Load a save and return the screen that `resumer` makes of it, or else an error dialog."""
    cause = tr("it is damaged, or another copy of gridcade has gone on with it")
    try:
        if found := saves.contents(context.store, save):
            return resumer(context, save, *found)
    except BAD_ROW as error:
        if isinstance(error, GridcadeError):
            cause = str(error)
    return Message(context, tr("Cannot continue this game"), f"{cause}.")
