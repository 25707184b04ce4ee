"""What a player can ask for, whichever key or button they ask with."""

from enum import StrEnum

from gridcade._core.geometry import Direction


class Action(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    ACCEPT = "accept"
    BACK = "back"
    HELP = "help"
    YES = "yes"
    NO = "no"
    PAUSE = "pause"
    SPEED = "speed"
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    NEXT = "next"
    PREVIOUS = "previous"
    FORWARD = "forward"
    REWIND = "rewind"
    EXPORT = "export"
    DELETE = "delete"
    SEARCH = "search"
    MENU = "menu"
    BROWSE = "browse"
    UNDO_PUSH = "undo_push"
    RESCUE = "rescue"
    REVERSE = "reverse"
    GRIP = "grip"
    ROTATE = "rotate"
    MIRROR = "mirror"
    HINT = "hint"
    SOLUTION = "solution"
    CHECK = "check"
    HOOD = "hood"
    STEP = "step"
    TEST = "test"
    SAVE = "save"
    FILL = "fill"
    PEN = "pen"
    ERASE = "erase"
    RESIZE = "resize"
    OTHER = "other"  # A key that means nothing on this screen.

    @property
    def label(self) -> str:
        return self.capitalize().replace("_", " ")


DIRECTIONS: dict[str, Direction] = {Action(way.value): way for way in Direction}

# The actions that each kind of screen listens for. No two in a group may share a key.
EVERYWHERE = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT, Action.BACK, Action.HELP)
IN_MENUS = (*EVERYWHERE, Action.ACCEPT, Action.YES, Action.NO)
_HOOD = (Action.HOOD, Action.STEP)
IN_SNAKE = (*EVERYWHERE, Action.PAUSE, Action.SPEED, *_HOOD)
_SOKOBAN_TOOLS = (
    *(Action.MENU, Action.BROWSE, Action.UNDO_PUSH, Action.RESCUE),
    *(Action.REVERSE, Action.GRIP, Action.ROTATE, Action.MIRROR),
    *(Action.HINT, Action.SOLUTION, Action.CHECK),
)
_EDITOR_TOOLS = (Action.TEST, Action.SAVE, Action.FILL, Action.PEN, Action.ERASE, Action.RESIZE)
# These give up a default key to any binding of the player's, so no settings file breaks on them.
YIELDING = (*_SOKOBAN_TOOLS, *_HOOD, *_EDITOR_TOOLS)
IN_EDITOR = (
    *EVERYWHERE,
    *_EDITOR_TOOLS,
    *(Action.MENU, Action.ROTATE, Action.MIRROR, Action.UNDO, Action.REDO),
    *(Action.NEXT, Action.PREVIOUS, Action.ACCEPT),
)
IN_SOKOBAN = (
    *EVERYWHERE,
    *_SOKOBAN_TOOLS,
    *_HOOD,
    Action.UNDO,
    Action.REDO,
    Action.RESTART,
    Action.NEXT,
    Action.PREVIOUS,
    Action.ACCEPT,
)
IN_LISTS = (*IN_MENUS, Action.FORWARD, Action.REWIND, Action.DELETE, Action.SEARCH)
IN_REPLAYS = (*IN_SNAKE, Action.FORWARD, Action.REWIND, Action.RESTART, Action.EXPORT)
GROUPS = (IN_LISTS, IN_SOKOBAN, IN_REPLAYS, IN_EDITOR)
