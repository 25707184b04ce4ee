"""The real terminal: its modes, size, colours, signals and keyboard.

No query sequences are sent, because many terminals do not answer and each would cost a wait.
"""

import base64
import os
import re
import select
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType
from typing import Self

from gridcade._core.encoding import PLAINLY, terminal_encoding
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._terminal.diff import TRUECOLOR
from gridcade._terminal.inputs import Input, Notice, translate
from gridcade._terminal.sequences import Splitter

if sys.platform == "win32":
    from gridcade._terminal.windows import WindowsConsole
else:
    import termios
    import tty

# Use the alternate screen and hide the cursor. Do not wrap, so that filling the last cell scrolls
# nothing. Report the mouse (1002 and 1006), changes of focus (1004) and pastes (2004).
_GAME_MODES = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002;1006;1004;2004h"
_USUAL_MODES = "\x1b[?1002;1006;1004;2004l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
# The number of colours, by the first pattern that the terminal's name matches.
_COLOURS = {
    r".*-direct|(xterm-)?(kitty|ghostty)$|alacritty|contour|foot|mlterm|rio": TRUECOLOR,
    r"vtwin10|ms-terminal": TRUECOLOR,
    r".*256color": 256,
    r"vt[0-9]|.*-(m|mono)$": 0,
    r"ansi|cons25|cygwin|dtterm|konsole|linux|putty|rxvt|screen|st$|teraterm|tmux|xterm": 8,
}
_HANGUP = 1  # SIGHUP, which Windows has no name for.
_LIVE_WAIT, _IDLE_WAIT = 0.008, 0.2  # Seconds that one wait for a key may take on Windows.
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK", "SIGQUIT", "SIGTSTP", "SIGCONT", "SIGWINCH")


class Stopped(BaseException):
    """The program was told to end by a signal, or by the key that stands for one."""

    def __init__(self, signal_number: int) -> None:
        self.status = 128 + signal_number


def colour_count(terminal_name: str) -> int:
    """How many colours to draw in. A terminal that we do not know is taken to have 256."""
    if os.environ.get("NO_COLOR"):
        return 0
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return TRUECOLOR
    return next((count for name, count in _COLOURS.items() if re.match(name, terminal_name)), 256)


if sys.platform != "win32":

    class UnixTerminal:
        """The keyboard of a terminal on Linux or macOS. `WindowsConsole` is its counterpart."""

        def __init__(self) -> None:
            self.name = os.environ.get("TERM", "")

        @contextmanager
        def raw(self) -> Iterator[None]:
            usual = termios.tcgetattr(sys.stdin)
            tty.setraw(sys.stdin, termios.TCSANOW)
            try:
                yield
            finally:
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, usual)

        def wait(self, timeout: float) -> bool:
            """Whether input has come within `timeout` seconds."""
            return bool(select.select([sys.stdin], [], [], timeout)[0])

        def read(self) -> bytes:
            """The input that has come, without waiting for more."""
            if not self.wait(0):
                return b""
            if data := os.read(sys.stdin.fileno(), 1 << 16):
                return data
            raise EOFError


def _time_until(moment: float | None) -> float | None:
    return None if moment is None else max(0.0, moment - time.monotonic())


class Console:
    """The terminal while a game has it: frames are written to it, and inputs are read from it.

    Use it in a `with`, which puts the terminal back however the block ends.
    """

    def __init__(self) -> None:
        if sys.stdin is None or not sys.stdin.isatty():
            raise GridcadeError(tr("playing needs a terminal, but standard input is not one"))
        if sys.stdout is None or not sys.stdout.isatty():
            raise GridcadeError(tr("playing needs a terminal, but standard output is not one"))
        if os.environ.get("TERM") == "dumb":
            cause = tr("playing needs a terminal that can move its cursor, but TERM=dumb")
            raise GridcadeError(cause)
        if sys.platform == "win32":
            self._device = WindowsConsole()
        else:
            self._device = UnixTerminal()
        self.colours = colour_count(self._device.name)
        self.is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        self._splitter = Splitter(terminal_encoding())
        self._modes = ExitStack()
        self._handlers = ExitStack()
        self._signals: list[int] = []
        self._pipe: tuple[int, int] | None = None  # A byte written to it ends a sleep.
        self._is_roused = False
        # In a network game, Ctrl-C asks first, Ctrl-Z does nothing, and `rouse` may be called.
        self.is_live = False

    def __enter__(self) -> Self:
        self._catch_signals()
        self._take_terminal()
        return self

    def __exit__(self, *_: object) -> None:
        with self._handlers:
            self._give_back_terminal()

    def size(self) -> tuple[int, int]:
        try:
            width, height = os.get_terminal_size(sys.stdout.fileno())
        except OSError:
            raise Stopped(_HANGUP) from None
        return width or 80, height or 24

    def write(self, text: str) -> None:
        if text:
            try:
                sys.stdout.buffer.write(text.encode(sys.stdout.encoding, PLAINLY))
                sys.stdout.buffer.flush()
            except OSError:
                raise Stopped(_HANGUP) from None

    def copy(self, text: str) -> None:
        """Ask the terminal to put `text` on the clipboard, which most will, over SSH too."""
        self.write(f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\x07")

    def read(self, timeout: float | None, suspends: bool = True) -> list[Input]:
        """Sleep until there is input or `timeout` has passed, and return all the input.

        Ctrl-Z suspends the program if `suspends` is true, and is otherwise an ordinary key.
        """
        waits = (timeout, _time_until(self._splitter.deadline))
        self._sleep(min((wait for wait in waits if wait is not None), default=None))
        inputs = self._take_signals()
        try:
            data = self._device.read()
        except (EOFError, OSError):
            raise Stopped(_HANGUP) from None
        for piece in self._splitter.feed(data, time.monotonic()):
            if piece == "\x03" and self.is_live:
                inputs.append(Notice.QUIT)
            elif piece == "\x03":
                raise Stopped(signal.SIGINT)
            elif piece == "\x1a" and suspends and not self.is_live:
                inputs.append(self._suspend())
            else:
                inputs += translate(piece)
        return inputs

    def rouse(self) -> None:
        """Wake a sleeping `read`. Any thread may call this."""
        self._is_roused = True
        if self._pipe:
            with suppress(BlockingIOError):  # A full pipe ends a sleep just as well.
                os.write(self._pipe[1], b"\0")

    def _sleep(self, timeout: float | None) -> None:
        if self._pipe is None:
            self._poll(timeout, _LIVE_WAIT if self.is_live else _IDLE_WAIT)
        elif not self._signals:
            ready, _, _ = select.select([sys.stdin, self._pipe[0]], [], [], timeout)
            if self._pipe[0] in ready:
                os.read(self._pipe[0], 1024)

    def _poll(self, timeout: float | None, longest: float) -> None:
        """Wait for input in short steps, since on Windows no signal or thread can end a wait."""
        end = None if timeout is None else time.monotonic() + timeout
        while not (self._is_roused or self._signals) and (left := _time_until(end)) != 0:
            if self._device.wait(longest if left is None else min(left, longest)):
                break
        self._is_roused = False

    def _catch_signals(self) -> None:
        """Install handlers that only record signals, for the loop to act on between frames."""
        for name in _SIGNALS:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                self._handlers.callback(signal.signal, number, signal.signal(number, self._note))
        if sys.platform != "win32":
            self._pipe = read_end, write_end = os.pipe()
            os.set_blocking(write_end, False)
            self._handlers.callback(os.close, read_end)
            self._handlers.callback(os.close, write_end)
            self._handlers.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(write_end))

    def _note(self, number: int, _: FrameType | None) -> None:
        self._signals.append(number)

    def _take_signals(self) -> list[Input]:
        inputs: list[Input] = []
        while self._signals:
            name = signal.Signals(number := self._signals.pop(0)).name
            if name == "SIGTSTP":
                self._suspend()
            elif name == "SIGCONT":
                # Whoever had the terminal meanwhile may have changed its modes.
                self._give_back_terminal()
                self._take_terminal()
            elif name != "SIGWINCH":
                raise Stopped(number)
            inputs.append(Notice.REDRAW)
        return inputs

    def _suspend(self) -> Input:
        if sys.platform != "win32":
            self._give_back_terminal()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            # The whole group, as the terminal itself would, so that `make play` stops with us.
            os.kill(0, signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
            self._signals[:] = [number for number in self._signals if number != signal.SIGCONT]
            self._take_terminal()
        return Notice.REDRAW

    def _take_terminal(self) -> None:
        # Raw, so that Ctrl-Z comes as a key and the screen is put back before the shell wakes.
        self._modes.enter_context(self._device.raw())
        self._modes.callback(self.write, _USUAL_MODES)
        self.write(_GAME_MODES)

    def _give_back_terminal(self) -> None:
        with suppress(Stopped, Exception):  # A terminal that has gone needs no restoring.
            self._modes.close()
