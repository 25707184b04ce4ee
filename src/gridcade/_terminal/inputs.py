"""The terminal's inputs (keys, the mouse, pastes and notices), and the sequences that send them."""

import re
from enum import Enum, auto
from typing import NamedTuple

from gridcade._terminal.sequences import PASTE_END, PASTE_START


class Key(NamedTuple):
    """A key press. Bindings go by its `name`, and a text field takes its `text`."""

    name: str
    text: str = ""


class Mouse(NamedTuple):
    """A click, drag or release of a mouse button, at a cell of the screen."""

    x: int
    y: int
    dragging: bool
    released: bool = False
    is_right: bool = False


class Wheel(NamedTuple):
    """A turn of the mouse wheel. Up is positive."""

    notches: int


class Paste(NamedTuple):
    """Text that was pasted, which is never taken for keys."""

    text: str


class Notice(Enum):
    """Something that happened to the terminal itself."""

    UNFOCUSED = auto()
    REDRAW = auto()  # The display no longer holds what was drawn: a resize, or a suspension.
    QUIT = auto()  # Ctrl-C, where the program may want to ask first.


Input = Key | Paste | Mouse | Wheel | Notice

# A terminal sends letters and not keys, so map Cyrillic ones back to the keys that they are on.
_CYRILLIC = dict(
    zip("йцукенгшщзхъфывапролджэячсмитьбюії", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]", strict=True)
)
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
# A key's sequence ends with a letter, or else with its number and a tilde.
_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "F": "end", "H": "home"}
_BY_LETTER |= {"P": "f1", "Q": "f2", "R": "f3", "S": "f4", "U": "pgdn", "V": "pgup", "K": "end"}
_BY_NUMBER = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pgup", 6: "pgdn"}
_BY_NUMBER |= {7: "home", 8: "end"}
_F_KEYS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24)
_BY_NUMBER |= {code: f"f{n}" for n, code in enumerate(_F_KEYS, 1)}
# Shift adds the modifier 2, which makes no difference to us. Keys with Ctrl or Alt are left out.
_SEQUENCES = {
    **{start + end: name for end, name in _BY_LETTER.items() for start in ("[", "[1;2", "O", "O2")},
    **{f"[{code}{end}": name for code, name in _BY_NUMBER.items() for end in ("~", ";2~")},
    **{f"[[{letter}": f"f{n}" for n, letter in enumerate("ABCDE", 1)},  # Linux's console.
    **{f"O{letter}": str(n) for n, letter in enumerate("pqrstuvwxy")},  # The keypad.
    "OM": "enter",
}
_MOUSE_REPORT = re.compile(r"\x1b\[<([0-9]{1,5});([0-9]{1,5});([0-9]{1,5})([Mm])")
# A mouse report's first number is a button, plus 32 during a drag.
_LEFT, _RIGHT, _RELEASED, _DRAG, _WHEEL_UP, _WHEEL_DOWN = 0, 2, 3, 32, 64, 65


def translate(piece: str) -> list[Input]:
    """Convert one character, escape sequence or paste to its inputs, of which there may be none."""
    if piece == "\x0c":  # Ctrl-L
        return [Notice.REDRAW]
    if piece in _CHARS:
        return [Key(_CHARS[piece], " " if piece == " " else "")]
    if len(piece) == 1:
        name = _CYRILLIC.get(piece.lower(), piece.lower())
        return [Key(name, piece)] if piece.isprintable() else []
    if piece == "\x1b[O":
        return [Notice.UNFOCUSED]
    if piece.startswith(PASTE_START.decode()):
        return [Paste(piece[len(PASTE_START) : -len(PASTE_END)])]
    if report := _MOUSE_REPORT.fullmatch(piece):
        return _mouse(int(report[1]), int(report[2]), int(report[3]), report[4] == "m")
    if piece.startswith("\x1b[M"):  # The older kind of report has a character for each number.
        button, column, row = (ord(char) - 32 for char in piece[3:])
        # It does not say which button was released. Only a right click waits for that.
        released = button == _RELEASED
        return _mouse(_RIGHT if released else button, column, row, released)
    return [Key(_SEQUENCES[piece[1:]])] if piece[1:] in _SEQUENCES else []


def _mouse(button: int, column: int, row: int, released: bool) -> list[Input]:
    if button in (_WHEEL_UP, _WHEEL_DOWN):
        return [Wheel(1 if button == _WHEEL_UP else -1)]
    dragging, is_right = bool(button & _DRAG), button & ~_DRAG == _RIGHT
    if button & ~_DRAG == _LEFT or is_right:
        return [Mouse(column - 1, row - 1, dragging, released, is_right)]
    return []
