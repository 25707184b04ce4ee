"""What the pages before a game of Snake share: a row of buttons over some options."""

from gridcade._app.actions import Action
from gridcade._app.boards import SnakeBoard
from gridcade._app.form import Form
from gridcade._app.screen import Request
from gridcade._app.speed import Speed
from gridcade._app.view import Button, Cover
from gridcade._core.language import tr
from gridcade.snake._variant import Variant


class SnakeCover(Form):
    _speed: Speed
    _picture: SnakeBoard

    def cover(self, title: str) -> Cover:
        hints = (
            self.hint(Action.ACCEPT, tr("start")),
            self.move_hint(tr("options")),
            self.hint(Action.HELP, tr("help")),
            self.hint(Action.BACK, tr("back")),
        )
        return Cover(title, self._picture, self.widgets(), self.focus, hints)

    def as_the_settings_ask(self, variant: Variant) -> Variant:
        if not self.context.settings.forgive_reverse:
            return variant
        return variant._replace(rules=variant.rules.replace(reverse_key="ignored"))

    def accept(self) -> Request:
        """On an option, Enter starts the game."""
        return self.choose(self.focus if self.focus in self._buttons() else "start")

    def sideways(self, by: int) -> None:
        ids = self._buttons()
        if self.focus in ids:
            self.point_at(ids[min(len(ids) - 1, max(0, ids.index(self.focus) + by))])
        else:
            super().sideways(by)

    def slide(self, id: str, share: float) -> None:
        self._speed.slide(share)

    def _buttons(self) -> list[str]:
        return [widget.id for widget in self.widgets() if isinstance(widget, Button)]
