"""A screen that is a list of rows to choose from."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from gridcade._core.language import tr
from gridcade._ui.actions import IN_LISTS, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request
from gridcade._ui.screens.form import Form
from gridcade._ui.view import Button, Hint, Id, Listing, Nth, Row, Widget

_PAGE = 10
Command = TypeVar("Command")


class ListScreen(Form):
    """The base of every screen that is a list of rows."""

    listens = IN_LISTS

    @abstractmethod
    def rows(self) -> tuple[Row, ...]: ...

    def widgets(self) -> tuple[Widget, ...]:
        return tuple(Button(row.id, "") for row in self.rows())

    def hints(self, accept: str, *more: Hint) -> tuple[Hint, ...]:
        back = self.hint(Action.BACK, tr("back"))
        return self.move_hint(tr("choose")), *more, self.hint(Action.ACCEPT, accept), back

    def wheel(self, notches: int) -> Bindable:
        return Action.UP if notches > 0 else Action.DOWN

    def act(self, action: Bindable) -> Request:
        if action not in (Action.FORWARD, Action.REWIND):
            return super().act(action)
        if ids := [row.id for row in self.rows()]:
            index = ids.index(self.focus) + (_PAGE if action == Action.FORWARD else -_PAGE)
            self.point_at(ids[min(len(ids) - 1, max(0, index))])
        return None


class Menu(ListScreen, Generic[Command]):
    """A list of commands, so that a mouse or a controller can reach those that have only a key."""

    def __init__(
        self,
        context: Context,
        title: str,
        labels: Mapping[Command, str],
        answer: Callable[[Command], Request],
    ) -> None:
        super().__init__(context)
        self._title, self._labels, self._answer = title, labels, answer

    def rows(self) -> tuple[Row, ...]:
        rows = []
        for number, (command, label) in enumerate(self._labels.items()):
            keys = self.context.keys.labels(command) if isinstance(command, Bindable) else []
            rows.append(Row(Nth(number), (tr(label), ", ".join(keys))))
        return tuple(rows)

    def choose(self, id: Id) -> Request:
        if not isinstance(id, Nth):
            return None
        return Pop(partial(self._answer, list(self._labels)[id.number]))

    def view(self) -> Listing:
        return Listing(self._title, (), self.rows(), self.focus, self.hints(tr("do it")))
