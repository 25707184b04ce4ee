"""Names the keyboard's keys by position (scancode), so WASD is in one place on every layout."""

import string

import pygame

_NAMED = {
    "up": "UP KP_8",
    "down": "DOWN KP_2",
    "left": "LEFT KP_4",
    "right": "RIGHT KP_6",
    "enter": "RETURN KP_ENTER",
    "esc": "ESCAPE",
    "pgup": "PAGEUP",
    "pgdn": "PAGEDOWN",
    "[": "LEFTBRACKET",
    "]": "RIGHTBRACKET",
    "-": "MINUS KP_MINUS",
    "=": "EQUALS KP_PLUS",
    "/": "SLASH",
    ",": "COMMA",
    ".": "PERIOD",
    ";": "SEMICOLON",
    "'": "APOSTROPHE",
}
_SAME_NAME = (
    *string.ascii_lowercase,
    *string.digits,
    *(f"f{n}" for n in range(1, 13)),
    *("space", "backspace", "tab", "home", "end", "insert", "delete"),
)
SCANCODES = {
    getattr(pygame, f"KSCAN_{code}"): name
    for name, codes in (_NAMED | {name: name.upper() for name in _SAME_NAME}).items()
    for code in codes.split()
}
_COMMAND = pygame.KMOD_LCTRL | pygame.KMOD_LALT | pygame.KMOD_GUI | pygame.KMOD_RCTRL
_WITH_CTRL = ("c", "s", "v", "y", "z")
# A German keyboard swaps these two, which would swap undo and redo.
_BY_LETTER = {pygame.K_y: "y", pygame.K_z: "z"}


def key_name(event: pygame.Event) -> str | None:
    """Return a key's name, or None for a modifier or a desktop shortcut such as Alt-Tab."""
    name = SCANCODES.get(event.scancode)
    if name == "enter" and event.mod & pygame.KMOD_ALT:
        return "f11"
    if event.mod & _COMMAND:
        name = _BY_LETTER.get(event.dict.get("key", 0), name)
        if name == "z" and event.mod & pygame.KMOD_SHIFT:
            name = "y"  # The other common way to redo.
        is_edit = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and name in _WITH_CTRL
        return f"ctrl-{name}" if is_edit else None
    # Shift-/ counts as "?" too, as on some layouts SDL gives no character outside text input.
    is_shifted_slash = name == "/" and event.mod & pygame.KMOD_SHIFT
    return "?" if event.unicode == "?" or is_shifted_slash else name
