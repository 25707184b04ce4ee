"""A screen that is a list of rows to choose from."""

from abc import abstractmethod
from collections.abc import Mapping

from gridcade._app.actions import IN_LISTS, Action
from gridcade._app.context import Context
from gridcade._app.form import Form
from gridcade._app.screen import Request
from gridcade._app.view import Button, Hint, Listing, Row, Widget
from gridcade._core.language import tr

_PAGE = 10


class ListScreen(Form):
    listens = IN_LISTS

    @abstractmethod
    def rows(self) -> tuple[Row, ...]: ...

    def widgets(self) -> tuple[Widget, ...]:
        return tuple(Button(row.id, "") for row in self.rows())

    def hints(self, accept: str, *more: Hint) -> tuple[Hint, ...]:
        back = self.hint(Action.BACK, tr("back"))
        return self.move_hint(tr("choose")), *more, self.hint(Action.ACCEPT, accept), back

    def act(self, action: str) -> Request:
        if action not in (Action.FORWARD, Action.REWIND):
            return super().act(action)
        if ids := [row.id for row in self.rows()]:
            index = ids.index(self.focus) + (_PAGE if action == Action.FORWARD else -_PAGE)
            self.point_at(ids[min(len(ids) - 1, max(0, index))])
        return None


class Menu(ListScreen):
    """Every command, so that a mouse or a controller can reach those that have only a key."""

    def __init__(self, context: Context, title: str, commands: Mapping[str, str]) -> None:
        super().__init__(context)
        self._title, self._commands = title, commands

    def rows(self) -> tuple[Row, ...]:
        keys = self.context.keys
        return tuple(
            Row(id, (tr(label), ", ".join(keys.labels(id)) if isinstance(id, Action) else ""))
            for id, label in self._commands.items()
        )

    def view(self) -> Listing:
        return Listing(self._title, (), self.rows(), self.focus, self.hints(tr("do it")))
