"""Going on with a save of any game, or of the editor."""

from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import shown
from gridcade._editor.saves import DrawingSaves
from gridcade._store.saves import Save
from gridcade._ui.context import Context
from gridcade._ui.resuming import resume_with
from gridcade._ui.screen import Screen


def resume(context: Context, save: Save) -> Screen:
    return resume_with(context, save, _hand_over)


def _hand_over(context: Context, save: Save, state: dict[str, Any], moves: str) -> Screen:
    if state["game"] == DrawingSaves.name:
        from gridcade._editor.opening import resume_editor  # Late, to keep start-up quick.

        return resume_editor(context, save, state)
    for game in context.games:
        if game.name == state["game"]:
            return game.open_save(context, save, state, moves)
    raise GridcadeError(tr('this gridcade has no game called "{name}"', name=shown(state["game"])))
