"""From what a terminal sends to named keys, mouse events and notices."""

from enum import Enum, auto
from typing import NamedTuple


class Key(NamedTuple):
    """`name` is for bindings and `text` is for fields."""

    name: str
    text: str = ""


class Mouse(NamedTuple):
    x: int
    y: int
    dragging: bool
    released: bool = False
    is_right: bool = False


class Wheel(NamedTuple):
    notches: int


class Paste(NamedTuple):
    text: str


class Notice(Enum):
    UNFOCUSED = auto()
    SPOILT = auto()  # The display no longer holds what was drawn: a resize, or a suspension.
    QUIT = auto()  # Ctrl-C, where the program may want to ask first.


Input = Key | Paste | Mouse | Wheel | Notice

# A terminal sends letters and not keys, so map Cyrillic ones back to the keys that they are on.
_CYRILLIC = dict(
    zip("йцукенгшщзхъфывапролджэячсмитьбюії", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]", strict=True)
)
_NAMES = {"escape": "esc", "pgdown": "pgdn"}
_CHARS = {
    "\x1b": "esc",
    "\x13": "ctrl-s",
    "\x19": "ctrl-y",
    "\x1a": "ctrl-z",
    "\t": "tab",
    " ": "space",
    "\r": "enter",
    "\n": "enter",
    "\x7f": "backspace",
    "\b": "backspace",
}
_WHEEL = {"MOUSE_SCROLL_UP": Wheel(1), "MOUSE_SCROLL_DOWN": Wheel(-1)}
_NOTICES = {"FOCUS_OUT": Notice.UNFOCUSED, "RESIZE_EVENT": Notice.SPOILT}


def translate(text: str, name: str, mouse: tuple[int, int]) -> list[Input]:
    """`text` is what was sent, and `name` is blessed's name for it, if it has one."""
    if text == "\x0c":  # Ctrl-L
        return [Notice.SPOILT]
    if name in _NOTICES:
        return [_NOTICES[name]]
    if name in ("MOUSE_LEFT", "MOUSE_LEFT_MOTION", "MOUSE_LEFT_RELEASED"):
        return [Mouse(*mouse, name.endswith("MOTION"), name.endswith("RELEASED"))]
    if name in ("MOUSE_RIGHT", "MOUSE_RIGHT_MOTION"):
        return [Mouse(*mouse, name.endswith("MOTION"), is_right=True)]
    if name in _WHEEL:
        return [_WHEEL[name]]
    if name == "BRACKETED_PASTE":
        return [Paste(text[6:-6])]
    if text in _CHARS:
        return [Key(_CHARS[text], " " if text == " " else "")]
    if len(text) == 1 and text.isprintable():
        return [Key(_CYRILLIC.get(text.lower(), text.lower()), text)]
    if name.startswith("KEY_"):
        key = name.removeprefix("KEY_").lower().removeprefix("shift_").removeprefix("kp_")
        return [Key(_NAMES.get(key, key))]
    return []
