"""What the dialogs after a stage and after a round share."""

from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request
from gridcade._ui.screens.form import Question


class Result(Question):
    """It takes no key at first, so that those meant for the snake choose nothing."""

    def __init__(self, context: Context, deaf_time: float) -> None:
        super().__init__(context)
        self.deadline = context.clock() + deaf_time

    @property
    def is_deaf(self) -> bool:
        return self.deadline is not None

    def tick(self) -> Request:
        self.deadline = None
        return None

    def act(self, action: Bindable) -> Request:
        """Back also leaves the game beneath."""
        if self.is_deaf:
            return None
        return Pop(then=Pop) if action == Action.BACK else super().act(action)
