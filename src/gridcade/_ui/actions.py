"""The actions that a player can take, and their default keys and controller buttons.

A key is named in lower case for what it is on a US keyboard, and a controller's button as on an
Xbox pad.
"""

from enum import Enum

from gridcade._core.geometry import Direction


class DefaultKeys:
    """The keys and the controller buttons that an action has until the player changes them."""

    def __init__(
        self, *keys: str, pad: tuple[str, ...] = (), give_way: bool = False, label: str = ""
    ) -> None:
        """Record the keys. With `give_way`, one is dropped if the player binds it elsewhere."""
        self.keys, self.pad, self.give_way = keys, pad, give_way
        self.label = label  # What players read, where the action's own name would puzzle them.


class Bindable(Enum):
    """The base of `Action`, and of the actions that only one game has."""

    _value_: DefaultKeys

    @property
    def setting(self) -> str:
        """Its name in the settings file."""
        return self.name.lower()

    @property
    def label(self) -> str:
        """Its name as players read it."""
        return self._value_.label or self.name.capitalize().replace("_", " ")


class Action(Bindable):
    """The actions that are common to the games, the menus and the editor."""

    UP = DefaultKeys("up", "w", "k", pad=("pad-up",))
    DOWN = DefaultKeys("down", "s", "j", pad=("pad-down",))
    LEFT = DefaultKeys("left", "a", "h", pad=("pad-left",))
    RIGHT = DefaultKeys("right", "d", "l", pad=("pad-right",))
    ACCEPT = DefaultKeys("enter", "space", pad=("pad-a", "pad-start"))
    BACK = DefaultKeys("esc", "q", pad=("pad-b",))
    HELP = DefaultKeys("?", "f1", pad=("pad-select",))
    YES = DefaultKeys("y", "t", pad=("pad-y", "pad-a"))  # T is for "tak", the Polish yes.
    NO = DefaultKeys("n", pad=("pad-b",))
    PAUSE = DefaultKeys("p", "enter", pad=("pad-start",))
    SPEED = DefaultKeys("space", pad=("pad-x",))
    UNDO = DefaultKeys("u", "z", "backspace", pad=("pad-x",))
    REDO = DefaultKeys("y", pad=("pad-y",))
    RESTART = DefaultKeys("r", pad=("pad-start",))
    NEXT = DefaultKeys("n", "]", "pgdn", pad=("pad-rb",))
    PREVIOUS = DefaultKeys("p", "[", "pgup", pad=("pad-lb",))
    FORWARD = DefaultKeys("pgdn", "]", pad=("pad-rb",))
    REWIND = DefaultKeys("pgup", "[", pad=("pad-lb",))
    EXPORT = DefaultKeys("e", pad=("pad-y",))
    DELETE = DefaultKeys("x", "delete", pad=("pad-x",))
    SEARCH = DefaultKeys("/")
    MENU = DefaultKeys("tab", give_way=True)
    GO_TO_START = DefaultKeys("home", give_way=True)
    GO_TO_END = DefaultKeys("end", give_way=True)
    ROTATE = DefaultKeys("o", give_way=True)
    MIRROR = DefaultKeys("i", give_way=True)
    HOOD = DefaultKeys("/", "f3", give_way=True, label="How it works")
    STEP = DefaultKeys(".", give_way=True)
    TEST = DefaultKeys("t", give_way=True)
    SAVE = DefaultKeys("ctrl-s", "f2", give_way=True)
    FILL = DefaultKeys("f", give_way=True)
    PEN = DefaultKeys("g", give_way=True)
    ERASE = DefaultKeys("x", "delete", give_way=True)
    RESIZE = DefaultKeys("r", give_way=True)
    COPY_BLOCK = DefaultKeys("c", give_way=True)
    PASTE_BLOCK = DefaultKeys("v", give_way=True)
    OVERVIEW = DefaultKeys("b", give_way=True)
    ADD_LEVEL = DefaultKeys("i", "insert", give_way=True)
    DUPLICATE_LEVEL = DefaultKeys("c", give_way=True)
    MOVE_EARLIER = DefaultKeys(",", give_way=True)
    MOVE_LATER = DefaultKeys(".", give_way=True)
    COLLECTION_DETAILS = DefaultKeys("t", give_way=True)
    COPY_LINK = DefaultKeys("c", give_way=True)
    OTHER = DefaultKeys()  # A key that means nothing on this screen.


DIRECTIONS: dict[Bindable, Direction] = {Action[way.name]: way for way in Direction}

# The actions that a kind of screen listens for. No two in a group may share a key.
Group = tuple[Bindable, ...]
EVERYWHERE = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT, Action.BACK, Action.HELP)
IN_MENUS = (*EVERYWHERE, Action.ACCEPT, Action.YES, Action.NO)
IN_LISTS = (*IN_MENUS, Action.FORWARD, Action.REWIND, Action.DELETE, Action.SEARCH)
IN_REPLAYS = (
    *EVERYWHERE,
    *(Action.PAUSE, Action.SPEED, Action.HOOD, Action.STEP),
    *(Action.FORWARD, Action.REWIND, Action.RESTART, Action.EXPORT, Action.COPY_LINK),
)
IN_EDITOR = (
    *EVERYWHERE,
    *(Action.TEST, Action.SAVE, Action.FILL, Action.PEN, Action.ERASE, Action.RESIZE),
    *(Action.MENU, Action.ROTATE, Action.MIRROR, Action.UNDO, Action.REDO),
    *(Action.NEXT, Action.PREVIOUS, Action.ACCEPT, Action.COPY_BLOCK, Action.PASTE_BLOCK),
    Action.OVERVIEW,
)
# The editor's level overview. Its actions are the editor's or give way, so saved keys cannot clash.
IN_OVERVIEW = (
    *EVERYWHERE,
    *(Action.ACCEPT, Action.MENU, Action.SAVE, Action.UNDO, Action.REDO, Action.ERASE),
    *(Action.NEXT, Action.PREVIOUS, Action.ADD_LEVEL, Action.DUPLICATE_LEVEL),
    *(Action.MOVE_EARLIER, Action.MOVE_LATER, Action.COLLECTION_DETAILS),
)
