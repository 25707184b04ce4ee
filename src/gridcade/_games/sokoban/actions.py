"""Sokoban's actions, default keys and settings."""

from enum import Enum, auto

from gridcade._core.language import later
from gridcade._ui.actions import EVERYWHERE, Action, Bindable, DefaultKeys
from gridcade._ui.settings import Switch


class SokobanAction(Bindable):
    """The actions that only Sokoban has, with their default keys."""

    BROWSE = DefaultKeys("b", give_way=True)
    UNDO_PUSH = DefaultKeys("x", give_way=True)
    RESCUE = DefaultKeys("f", give_way=True)
    REVERSE = DefaultKeys("v", give_way=True)
    GRIP = DefaultKeys("g", give_way=True)
    HINT = DefaultKeys("t", give_way=True)
    SOLUTION = DefaultKeys("e", give_way=True)
    CHECK = DefaultKeys("c", give_way=True)
    SOLUTIONS = DefaultKeys(";", "f4", give_way=True)
    SNAPSHOT = DefaultKeys("f2", "ctrl-s", give_way=True)
    OTHER_LINE = DefaultKeys(",", give_way=True)
    NEXT_UNSOLVED = DefaultKeys("u", pad=("pad-start",), give_way=True)


class MenuCommand(Enum):
    """The commands of Sokoban's menu that have no key."""

    CURSOR = auto()
    WARNINGS = auto()
    COPY_LEVEL = auto()
    COPY_LINK = auto()
    COPY_MOVES = auto()
    PASTE = auto()


TOOLS = (
    *(SokobanAction.BROWSE, SokobanAction.UNDO_PUSH, SokobanAction.RESCUE),
    *(SokobanAction.REVERSE, SokobanAction.GRIP, Action.ROTATE, Action.MIRROR),
    *(SokobanAction.HINT, SokobanAction.SOLUTION, SokobanAction.CHECK),
    *(SokobanAction.SOLUTIONS, SokobanAction.SNAPSHOT, SokobanAction.OTHER_LINE),
    *(Action.GO_TO_START, Action.GO_TO_END),
)
IN_SOKOBAN = (
    *EVERYWHERE,
    Action.MENU,
    *TOOLS,
    *(Action.HOOD, Action.STEP, Action.UNDO, Action.REDO, Action.RESTART),
    *(Action.NEXT, Action.PREVIOUS, Action.ACCEPT),
)
IN_COLLECTION = (
    *EVERYWHERE,
    *(Action.ACCEPT, Action.FORWARD, Action.REWIND, Action.SEARCH),
    *(SokobanAction.NEXT_UNSOLVED, Action.GO_TO_START, Action.GO_TO_END),
)
WARNINGS = Switch(
    "warnings",
    later("Sokoban's deadlock warnings"),
    "Whether Sokoban warns of a box that can no longer reach a goal.",
    default=True,
)
WHEEL_UNDOES = Switch(
    "wheel_undoes",
    later("The wheel undoes in Sokoban"),
    "Whether the mouse wheel undoes and redoes in Sokoban, and zooms only with Ctrl.",
    default=False,
)
