"""What every screen is, and what it can ask of the stack that holds it."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from gridcade._app.actions import IN_MENUS, Action
from gridcade._app.keys import Keymap
from gridcade._app.view import Hint, View
from gridcade._core.geometry import Point


class Context:
    """What all screens share."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self.clock = clock
        self.keys = Keymap()
        # Rows for help, about keys that only this front end has.
        self.front_end_keys: tuple[tuple[str, str], ...] = ()
        self.zoom_keys: tuple[tuple[str, str], ...] = ()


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

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def act(self, action: str) -> Request:
        """Take an action, the id of a clicked widget, or a dialog's answer."""

    def touch(self, cell: Point) -> Request:
        """A cell of the board was clicked."""
        return None

    def tick(self) -> Request:
        return None

    def interrupt(self) -> Request:
        """The player has looked away: focus was lost, or the display was resized."""
        return None

    def resume(self) -> None:  # noqa: B027 - optional
        """This screen has come to the top."""

    def hint(self, action: Action, label: str) -> Hint:
        return Hint(self.context.keys.labels(action)[0], label, action)

    def move_hint(self, label: str) -> Hint:
        return Hint(self.context.keys.direction_labels()[0], label)
