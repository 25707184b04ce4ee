"""The base class of all screens, and the requests by which they open and close one another."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._ui.actions import IN_MENUS, Action, Bindable, Group
from gridcade._ui.context import Context
from gridcade._ui.view import Hint, Id, Pager, View


class Push(NamedTuple):
    """A request to open a screen on top of this one."""

    screen: Screen


class Replace(NamedTuple):
    """A request to open a screen in place of this one."""

    screen: Screen


class Pop(NamedTuple):
    """A request to close this screen. A dialog answers with `then`, which runs afterwards."""

    then: Callable[[], Request] | None = None


class Paste:
    """A request to paste from the clipboard, just as the system's key for that would."""


Request = Push | Replace | Pop | Paste | None


class Screen(ABC):
    """One page or dialog of the program. It takes inputs and time, and gives requests and a view.

    Only the top screen gets inputs and time, so opening a dialog pauses a game. A screen that
    `is_live`, such as a network game, cannot be paused. It gets a `tick` beneath other screens too,
    and when another thread rings `context.bell`. A request from that tick closes those above it.
    """

    listens: Group = IN_MENUS
    deadline: float | None = None  # When to call `tick`. With None the program sleeps.
    is_live = False
    raw_keys = False  # Whether key presses go straight to `key`, bypassing the key bindings.
    typing = False  # Whether it takes typed text, including from an input method (IME).
    shortcuts: Mapping[str, Bindable] = {}  # Keys that no setting changes, such as Ctrl-Z.
    right_button: Bindable | None = None  # The action for a right click that is not a drag.
    # The widgets that ask for text when clicked. A phone must know that before the click.
    text_ids: Container[Id] = (Action.SEARCH,)
    is_first = False  # Whether it is at the bottom of the stack, so that leaving it quits.

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def act(self, action: Bindable) -> Request: ...

    def click(self, id: Id) -> Request:
        """A widget was clicked. If its id is an action, do what that action's key does."""
        if isinstance(id, Pager):
            id.turns += 1
            return None
        return self.act(id) if isinstance(id, Bindable) else self.choose(id)

    def choose(self, id: Id) -> Request:
        """A widget whose id is not an action was clicked, or chosen with the keys."""
        return None

    def key(self, key: str, text: str) -> Request:
        """With `raw_keys`, takes a key press: the key's name, the text that it typed, or both."""
        return None

    def claim_key(self, key: str, pad: int) -> bool:
        """Return True to take a key before the bindings do. `pad` numbers controllers from 0."""
        return False

    def slide(self, id: Id, share: float) -> None:  # noqa: B027 - optional
        """Drag a slider's thumb to a share of its bar."""

    def wheel(self, notches: int) -> Bindable | None:
        """Return the action for a turn of the mouse wheel. `notches` is positive for up."""
        return None

    def point_at(self, id: Id) -> None:  # noqa: B027 - optional
        """The mouse is on a widget."""

    def opened(self) -> Request:
        """This screen has just been put on the stack."""
        return None

    def cost_of_quitting(self) -> str:
        """What other people would lose if the program ended now, as a sentence."""
        return ""

    def closed(self) -> None:  # noqa: B027 - optional
        """This screen has left the stack, or the program is ending."""

    def paste(self, text: str) -> Request:
        return None

    def retype(self, text: str) -> None:  # noqa: B027 - optional
        """With `typing`, takes the whole text from a front end that edits it in its own field."""

    def compose(self, text: str) -> None:  # noqa: B027 - optional
        """With `typing`, takes the text that an input method (IME) is still composing."""

    def copy(self) -> None:  # noqa: B027 - optional
        """The player has pressed the system's key for copying."""

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        """A cell of the board was clicked, or a drag from another cell ended on it."""
        return None

    def grab(self, cell: Point) -> bool:
        """A finger has begun to move from this cell. Return True for a drag, False for a swipe."""
        return False

    def stroke(self, cell: Point) -> None:  # noqa: B027 - optional
        """A drag that began on the board is over this cell."""

    def right_click(self, cell: Point, dragged: bool) -> None:  # noqa: B027 - optional
        """The right button was pressed on this cell, or has been dragged to it."""

    def tick(self) -> Request:
        return None

    def interrupt(self) -> Request:
        """Focus was lost or the display was resized, so a game may want to pause."""
        return None

    def resume(self) -> None:  # noqa: B027 - optional
        """This screen has come to the top."""

    def hint(self, action: Bindable, label: str) -> Hint:
        return Hint(self.context.keys.label(action), label, action)

    def bound_hints(self, labels: Mapping[Bindable, str]) -> tuple[Hint, ...]:
        """Hints for those of the actions that have a key. Many have none on a controller."""
        keys = self.context.keys
        return tuple(self.hint(action, labels[action]) for action in labels if keys.labels(action))

    def leave_hint(self) -> Hint:
        """The hint for the key that closes this screen."""
        return self.hint(Action.BACK, tr("quit") if self.is_first else tr("back"))

    def move_hint(self, label: str) -> Hint:
        return Hint(self.context.keys.direction_labels()[0], label)
