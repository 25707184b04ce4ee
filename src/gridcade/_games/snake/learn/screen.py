"""The Learn screen."""

from gridcade._core.language import tr
from gridcade._ui.actions import Action
from gridcade._ui.context import Context
from gridcade._ui.screens.dialogs import Help


class LearnScreen(Help):
    def __init__(self, context: Context) -> None:
        text = tr("A move enqueues the new head and dequeues the tail. A meal skips the dequeue.")
        super().__init__(context, tr("Learn"), text, "", {Action.BACK: tr("Leave")})
