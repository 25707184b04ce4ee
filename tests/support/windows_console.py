"""A real Windows console with no window, and key records written to it as a keyboard's are.

A process has one console, so the functions that need it run in a process of their own.
"""

import ctypes
import os
import pickle
import subprocess
import sys
import time
import traceback
from pathlib import Path
from typing import NamedTuple

from tests.support.terminal import GRIDCADE, PATIENCE

ROOT = Path(__file__).parents[2]
ENABLE_LINE_INPUT = 2
LAST = "§"  # Typed after all else, to tell when all has been read.


class Press(NamedTuple):
    char: str = "\0"
    virtual_key: int = 0
    repeats: int = 1


class Pointer(NamedTuple):
    x: int
    y: int
    buttons: int
    flags: int = 0


SHIFT, LEFT_ARROW = Press(virtual_key=0x10), Press(virtual_key=0x25)


def typed(text):
    """A record for each 16 bits."""
    return [Press(chr(unit)) for unit in memoryview(text.encode("utf-16-le")).cast("H")]


def in_console(folder, function, *args):
    """Call one of this module's functions in a new console, and return its result."""
    letter = folder / "call.pickle"
    letter.write_bytes(pickle.dumps((function, args)))
    code = f"import {__name__} as module; module.answer({str(letter)!r})"
    options = {"creationflags": subprocess.CREATE_NO_WINDOW, "timeout": 3 * PATIENCE}
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, **options)
    result, failure = pickle.loads(letter.read_bytes())
    assert not failure, failure
    return result


def answer(letter):
    function, args = pickle.loads(Path(letter).read_bytes())
    try:
        # The standard streams may have come from pytest, which has them in files.
        for number, device in enumerate(("CONIN$", "CONOUT$")):
            os.dup2(os.open(device, os.O_RDWR), number)
        sys.stdin = sys.__stdin__ = open(0, closefd=False)  # noqa: SIM115
        sys.stdout = sys.__stdout__ = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        outcome = function(*args), ""
    except BaseException:
        outcome = None, traceback.format_exc()
    Path(letter).write_bytes(pickle.dumps(outcome))


def inputs_from(presses):
    """What the game is given for those keys."""
    from gridcade._terminal.console import Console
    from gridcade._terminal.inputs import Key

    inputs = []
    with Console() as console:
        _press(presses)
        inputs += console.read(0.1)  # If this waits for a character, none ever comes.
        _press(typed(LAST))
        while Key(LAST, LAST) not in inputs:
            inputs += console.read(None)
    return inputs[:-1]


def output_and_modes():
    """What taking the console and giving it back writes, and its mode before, within and after."""
    from gridcade._terminal.console import Console

    written, write = [], Console.write
    Console.write = lambda self, text: written.append(text) or write(self, text)
    modes = [_mode()]
    with Console():
        modes.append(_mode())
    return "".join(written), [*modes, _mode()]


def play(args, piped, presses, text):
    """Run the real program, press keys, wait for a text and press Ctrl-C. Returns its status."""
    game = subprocess.Popen([*GRIDCADE, *args], stdin=subprocess.PIPE, stdout=1, stderr=1)
    try:
        game.stdin.write(piped.encode())
        game.stdin.close()
        _wait("the console to be taken", lambda: not _mode() & ENABLE_LINE_INPUT)
        _press(presses)
        _wait(text, lambda: text in _screen())
        _press(typed("\x03"))
        return game.wait(PATIENCE)
    finally:
        game.kill()


def _wait(what, holds):
    end = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < end, f"waited in vain for {what}:\n{_screen().strip()}"
        time.sleep(0.05)


def _handle(descriptor):
    import msvcrt

    return ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))


def _mode():
    from jinxed import win32

    return win32.get_console_mode(_handle(0))


def _press(presses):
    from jinxed import win32

    def write(record):
        count, write = ctypes.c_ulong(), win32.KERNEL32.WriteConsoleInputW
        assert write(_handle(0), ctypes.byref(record), 1, ctypes.byref(count))

    for press in presses:
        if isinstance(press, Pointer):
            record = win32.INPUT_RECORD(win32.MOUSE_EVENT)
            mouse = record.Event.MouseEvent
            mouse.dwMousePosition = win32.COORD(press.x, press.y)
            mouse.dwButtonState, mouse.dwEventFlags = press.buttons, press.flags
            write(record)
            continue
        for is_down in (True, False):
            record = win32.INPUT_RECORD(win32.KEY_EVENT)
            key = record.Event.KeyEvent
            key.uChar, key.wVirtualKeyCode, key.wRepeatCount = press
            key.bKeyDown = is_down
            write(record)


def _screen():
    """As one line. Wine's console does not act on escape sequences, so there they show too."""
    from jinxed import win32

    active = os.open("CONOUT$", os.O_RDWR)
    size = win32.get_csbi(_handle(active)).dwSize
    text, count = ctypes.create_unicode_buffer(size.X * size.Y + 1), ctypes.c_ulong()
    read = win32.KERNEL32.ReadConsoleOutputCharacterW
    assert read(_handle(active), text, size.X * size.Y, win32.COORD(0, 0), ctypes.byref(count))
    os.close(active)
    return text.value
