"""A screen that is a list of rows to choose from."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from gridcade._core.language import tr
from gridcade._ui.actions import IN_LISTS, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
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
    """A list of commands, so that a mouse or a controller can reach those that have only a key.

    Each of the `groups` is one more row, which opens a menu of that group's commands.
    """

    def __init__(
        self,
        context: Context,
        title: str,
        labels: Mapping[Command, str],
        answer: Callable[[Command], Request],
        groups: Mapping[str, Mapping[Command, str]] | None = None,
    ) -> None:
        super().__init__(context)
        self._title, self._labels, self._answer = title, labels, answer
        self._groups = {name: group for name, group in (groups or {}).items() if group}

    def rows(self) -> tuple[Row, ...]:
        rows = []
        for number, (command, label) in enumerate(self._labels.items()):
            keys = self.context.keys.labels(command) if isinstance(command, Bindable) else []
            named = "" if self.context.on_touch else ", ".join(keys)
            rows.append(Row(Nth(number), (tr(label), named)))
        return *rows, *(Row(name, (f"{tr(name)}...", "")) for name in self._groups)

    def choose(self, id: Id) -> Request:
        if isinstance(id, Nth):
            return self._close_and_answer(list(self._labels)[id.number])
        if isinstance(id, str) and id in self._groups:
            return Push(Menu(self.context, tr(id), self._groups[id], self._close_and_answer))
        return None

    def view(self) -> Listing:
        accept = tr("open") if self.focus in self._groups else tr("do it")
        return Listing(self._title, (), self.rows(), self.focus, self.hints(accept))

    def _close_and_answer(self, command: Command) -> Request:
        return Pop(partial(self._answer, command))
