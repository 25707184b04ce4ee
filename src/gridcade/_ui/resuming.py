"""From a saved game back to its screen."""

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


def resume_with(context: Context, save: saves.Save, resumer: Resumer) -> Screen:
    """Or a message that says why it cannot go on."""
    cause = tr("it is damaged, or another copy of gridcade has gone on with it")
    try:
        if found := saves.contents(context.store, save):
            return resumer(context, save, *found)
    except BAD_ROW as error:
        if isinstance(error, GridcadeError):
            cause = str(error)
    return Message(context, tr("Cannot continue this game"), f"{cause}.")
