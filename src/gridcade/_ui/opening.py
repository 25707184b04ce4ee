"""The screen for a file that is dropped on the window."""

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._ui.context import Context
from gridcade._ui.screen import Screen
from gridcade._ui.screens.dialogs import Message


def open_dropped(context: Context, file: str) -> Screen:
    """That of the game whose suffix fits best, or a message that says why there is none."""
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
