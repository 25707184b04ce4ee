"""A screen that is a list of rows to choose from."""

from abc import abstractmethod

from gridcade._app.actions import IN_LISTS, Action
from gridcade._app.form import Form
from gridcade._app.screen import Request
from gridcade._app.view import Button, Hint, Row, Widget

_PAGE = 10


class ListScreen(Form):
    listens = IN_LISTS

    @abstractmethod
    def rows(self) -> tuple[Row, ...]: ...

    def widgets(self) -> tuple[Widget, ...]:
        return tuple(Button(row.id, "") for row in self.rows())

    def hints(self, accept: str, *more: Hint) -> tuple[Hint, ...]:
        back = self.hint(Action.BACK, "back")
        return self.move_hint("choose"), *more, self.hint(Action.ACCEPT, accept), back

    def act(self, action: str) -> Request:
        if action not in (Action.FORWARD, Action.REWIND):
            return super().act(action)
        if ids := [row.id for row in self.rows()]:
            index = ids.index(self.focus) + (_PAGE if action == Action.FORWARD else -_PAGE)
            self.point_at(ids[min(len(ids) - 1, max(0, index))])
        return None
