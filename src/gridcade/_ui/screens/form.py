"""A screen of widgets, one of which has the focus."""

from abc import abstractmethod

from gridcade._ui.actions import Action, Bindable
from gridcade._ui.screen import Pop, Request, Screen
from gridcade._ui.view import Button, Choice, Id, Slider, Widget


class Form(Screen):
    """A screen of buttons, choices and sliders, among which the keys move the focus."""

    _focus: Id = ""

    @abstractmethod
    def widgets(self) -> tuple[Widget, ...]: ...

    def adjust(self, id: Id, by: int) -> None:
        """Move a choice or a slider one notch."""

    @property
    def focus(self) -> Id:
        controls = self._controls()
        return self._focus if self._focus in controls else next(iter(controls), "")

    def point_at(self, id: Id) -> None:
        if id in self._controls():
            self._focus = id

    def act(self, action: Bindable) -> Request:
        controls = self._controls()
        if action == Action.BACK:
            return Pop()
        if action == Action.ACCEPT:
            return self.accept()
        if action in (Action.UP, Action.DOWN) and controls:
            self.move_focus(-1 if action == Action.UP else 1)
        elif action in (Action.LEFT, Action.RIGHT) and controls:
            self.sideways(-1 if action == Action.LEFT else 1)
        return None

    def click(self, id: Id) -> Request:
        if isinstance(self._controls().get(id), Choice):
            self.adjust(id, 1)
            return None
        return super().click(id)

    def accept(self) -> Request:
        return self.click(self.focus) if self.focus else Pop()

    def move_focus(self, by: int) -> None:
        ids = list(self._controls())
        self._focus = ids[(ids.index(self.focus) + by) % len(ids)]

    def sideways(self, by: int) -> None:
        if isinstance(self._controls()[self.focus], Choice | Slider):
            self.adjust(self.focus, by)

    def _controls(self) -> dict[Id, Widget]:
        return {w.id: w for w in self.widgets() if isinstance(w, Button | Choice | Slider)}


class Question(Form):
    """A dialog whose answers are buttons side by side."""

    _widgets: tuple[Widget, ...] = ()

    def widgets(self) -> tuple[Widget, ...]:
        return self._widgets

    def sideways(self, by: int) -> None:
        self.move_focus(by)
