"""Input from a Windows console, turned into the text that a terminal would send.

It reads the console's records of events, and not its bytes. Reading bytes would wait after Shift,
take Ctrl-Z for the end of the input, and lose letters that the code page lacks.
"""

import codecs
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

assert sys.platform == "win32"

from jinxed import win32  # type: ignore[import-untyped]  # noqa: E402

_MOUSE_MOVED, _MOUSE_WHEELED, _ALT_CTRL_OR_SHIFT = 0x1, 0x4, 0x1F
_BUTTONS = {0x1: 0, 0x2: 2}  # Left and right: from Windows' bit to a terminal's number.
# By virtual-key code. A console that writes these sequences itself sends them as characters.
_SEQUENCES = {
    0x21: "\x1b[5~",  # PgUp
    0x22: "\x1b[6~",  # PgDn
    0x23: "\x1b[F",  # End
    0x24: "\x1b[H",  # Home
    0x25: "\x1b[D",  # Left
    0x26: "\x1b[A",  # Up
    0x27: "\x1b[C",  # Right
    0x28: "\x1b[B",  # Down
    0x2E: "\x1b[3~",  # Delete
    0x70: "\x1bOP",  # F1
    0x71: "\x1bOQ",  # F2
    0x72: "\x1bOR",  # F3
    0x73: "\x1bOS",  # F4
}


class WindowsConsole:
    """The keyboard and mouse of a Windows console."""

    def __init__(self) -> None:
        # Asking for the name also makes the console obey escape sequences.
        self.name: str = win32.get_term(sys.stdout.fileno())
        self._input = win32.ConsoleInput(sys.stdin.fileno())
        # A record holds 16 bits, so a rare character takes two.
        self._decoder = codecs.getincrementaldecoder("utf-16-le")(errors="ignore")
        self._buttons_held = 0

    @contextmanager
    def raw(self) -> Iterator[None]:
        handle = self._input.handle
        usual = win32.get_console_mode(handle)
        # The extended flag by itself turns off Quick Edit, which would keep the mouse from us.
        events = win32.ENABLE_MOUSE_INPUT | win32.ENABLE_WINDOW_INPUT | win32.ENABLE_EXTENDED_FLAGS
        if not usual & win32.ENABLE_EXTENDED_FLAGS:
            usual |= win32.ENABLE_EXTENDED_FLAGS | win32.ENABLE_QUICK_EDIT_MODE  # Its default.
        win32.set_console_mode(handle, win32.RAW_MODE | events)
        try:
            yield
        finally:
            win32.set_console_mode(handle, usual)

    def wait(self, timeout: float) -> bool:
        """Whether input has come within `timeout` seconds."""
        return bool(self._input.wait(timeout))

    def read(self) -> bytes:
        """The input that has come, without waiting for more."""
        texts = []
        while self._input.peek() is not None:
            record = self._input.read()
            if record.EventType == win32.KEY_EVENT:
                texts.append(self._key(record.Event.KeyEvent))
            elif record.EventType == win32.MOUSE_EVENT:
                texts.append(self._mouse(record.Event.MouseEvent))
            elif record.EventType == win32.WINDOW_BUFFER_SIZE_EVENT:
                texts.append("\x0c")  # Ctrl-L, which has the screen drawn again.
        return "".join(texts).encode()

    def _key(self, key: Any) -> str:
        if not key.bKeyDown:
            return ""
        if key.uChar == "\0":
            text = _SEQUENCES.get(key.wVirtualKeyCode, "")
        else:
            text = self._decoder.decode(key.uChar.encode("utf-16-le", "surrogatepass"))
        return text * max(1, int(key.wRepeatCount))

    def _mouse(self, mouse: Any) -> str:
        place = f"{mouse.dwMousePosition.X + 1};{mouse.dwMousePosition.Y + 1}"
        before, held = self._buttons_held, mouse.dwButtonState
        self._buttons_held = held
        if mouse.dwControlKeyState & _ALT_CTRL_OR_SHIFT:
            return ""
        if mouse.dwEventFlags & _MOUSE_WHEELED:
            is_down = held & 0x8000_0000  # The sign of the distance that it turned.
            return f"\x1b[<{65 if is_down else 64};{place}M"
        reports = ""
        for bit, button in _BUTTONS.items():
            if (held ^ before) & bit:
                reports += f"\x1b[<{button};{place}{'M' if held & bit else 'm'}"
            elif held & bit and mouse.dwEventFlags & _MOUSE_MOVED:
                reports += f"\x1b[<{button + 32};{place}M"
        return reports
