"""Finding the screen for a dropped file or a saved game, or else a message that says why not."""

from collections.abc import Callable
from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._store import saves
from gridcade._store.fields import BAD_ROW
from gridcade._ui.context import Context
from gridcade._ui.screen import Screen
from gridcade._ui.screens.dialogs import Message

Resumer = Callable[[Context, saves.Save, dict[str, Any], str], Screen]


def open_dropped(context: Context, file: str) -> Screen:
    """Open a file that was dropped on the window, in the game with the longest matching suffix."""
    claims = {
        suffix: game
        for game in context.games
        for suffix in game.file_suffixes
        if file.lower().endswith(suffix)
    }
    try:
        screen = claims[max(claims, key=len)].open_file(context, file) if claims else None
    except GridcadeError as error:
        return Message(context, tr("Cannot open this file"), str(error))
    return screen or Message(context, tr("Cannot open this file"), file)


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
