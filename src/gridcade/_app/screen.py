"""What every screen is, and what it can ask of the stack that holds it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

from gridcade._app.actions import IN_MENUS, Action
from gridcade._app.context import Context
from gridcade._app.view import Hint, View
from gridcade._core.geometry import Point


class Push(NamedTuple):
    screen: Screen


class Replace(NamedTuple):
    screen: Screen


class Pop(NamedTuple):
    """Close this screen, and hand `answer` as an action to the one beneath."""

    answer: str = ""


Request = Push | Replace | Pop | None


class Screen(ABC):
    """Only the top screen gets inputs and time, so opening a dialog pauses a game."""

    listens: tuple[Action, ...] = IN_MENUS
    deadline: float | None = None  # When to call `tick`. With None the program sleeps.
    raw_keys = False  # Whether keys go to `key` as they are, and bindings rest.
    typing = False  # Whether it wants text, in any script.

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def act(self, action: str) -> Request:
        """Take an action, the id of a clicked widget, or a dialog's answer."""

    def key(self, key: str, text: str) -> Request:
        """With `raw_keys`: a key's name, what it typed, or both."""
        return None

    def steer(self, key: str, pad: int) -> bool:
        """First refusal on a key, where it matters who pressed it. Controllers count from 0."""
        return False

    def slide(self, id: str, share: float) -> None:  # noqa: B027 - optional
        """Drag a slider's thumb to a share of its bar."""

    def point_at(self, id: str) -> None:  # noqa: B027 - optional
        """The mouse is on a widget."""

    def opened(self) -> Request:
        """This screen has just been put on the stack."""
        return None

    def paste(self, text: str) -> Request:
        return None

    def compose(self, text: str) -> None:  # noqa: B027 - optional
        """With `typing`: all that an input method now holds and has not yet settled."""

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        """A cell of the board was clicked, or a drag from another cell ended on it."""
        return None

    def stroke(self, cell: Point) -> None:  # noqa: B027 - optional
        """A drag that began on the board is over this cell."""

    def tick(self) -> Request:
        return None

    def interrupt(self) -> Request:
        """The player has looked away: focus was lost, or the display was resized."""
        return None

    def resume(self) -> None:  # noqa: B027 - optional
        """This screen has come to the top."""

    def hint(self, action: Action, label: str) -> Hint:
        return Hint(self.context.keys.label(action), label, action)

    def bound_hints(self, labels: dict[Action, str]) -> tuple[Hint, ...]:
        """Without the actions that have no key, as many have none on a controller."""
        keys = self.context.keys
        return tuple(self.hint(action, labels[action]) for action in labels if keys.labels(action))

    def move_hint(self, label: str) -> Hint:
        return Hint(self.context.keys.direction_labels()[0], label)
