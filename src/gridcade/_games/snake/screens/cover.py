"""The base of the pages that come before a game: a picture, a row of buttons, and options."""

from abc import abstractmethod

from gridcade._core.colours import is_light
from gridcade._core.language import tr
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.screens.dialogs import SpeedForm
from gridcade._games.snake.spec import FORGIVE_REVERSE
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.view import Button, Cover, Id
from gridcade.snake._facade import Variant, is_exact


def with_settings_applied(context: Context, variant: Variant) -> Variant:
    if not context.settings.is_on(FORGIVE_REVERSE) or is_exact(variant.rules):
        return variant
    return variant._replace(rules=variant.rules.replace(reverse_key="ignored"))


class SnakeCover(SpeedForm):
    """A page before a game of Snake. The title page and a match's set-up build on it."""

    _picture: SnakeBoard

    def cover(self, title: str, accept: str = "") -> Cover:
        hints = (
            self.hint(Action.ACCEPT, accept or tr("start")),
            self.move_hint(tr("options")),
            self.hint(Action.HELP, tr("help")),
            self.hint(Action.BACK, tr("back")),
        )
        colour = self._picture.look.snake_colour
        tone = colour if is_light(colour) else "plain"
        return Cover(title, self._picture, self.widgets(), self.focus, hints, tone)

    @abstractmethod
    def help(self) -> Help: ...

    def act(self, action: Bindable) -> Request:
        return Push(self.help()) if action == Action.HELP else super().act(action)

    def accept(self) -> Request:
        """Handle Enter: press the focused button, or start the game if an option has the focus."""
        return self.choose(self.focus if self.focus in self._buttons() else "start")

    def move_focus(self, by: int) -> None:
        """Move the focus up or down. The buttons count as one row, entered at the first."""
        buttons = self._buttons()
        if self.focus in buttons:
            self.point_at(buttons[-1] if by > 0 else buttons[0])
        super().move_focus(by)
        if self.focus in buttons:
            self.point_at(buttons[0])

    def sideways(self, by: int) -> None:
        ids = self._buttons()
        if self.focus in ids:
            self.point_at(ids[min(len(ids) - 1, max(0, ids.index(self.focus) + by))])
        else:
            super().sideways(by)

    def _buttons(self) -> list[Id]:
        return [widget.id for widget in self.widgets() if isinstance(widget, Button)]
