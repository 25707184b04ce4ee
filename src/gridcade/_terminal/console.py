"""The real terminal: its modes, signals and keyboard. Nothing else imports blessed."""

import base64
import os
import select
import signal
import sys
import time
from contextlib import ExitStack, suppress
from types import FrameType
from typing import Self

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.machine import PLAINLY, terminal_encoding
from gridcade._terminal.inputs import Input, Notice, translate
from gridcade._terminal.key_records import KeyRecords
from gridcade._terminal.late_imports import modules_hidden, put_off
from gridcade._terminal.sequences import Splitter

# blessed would load every terminal's description, only to warn of names that are in none of them.
os.environ["BLESSED_NOWARN_UNKNOWN_CAPS"] = "1"
with put_off("asyncio", "secrets", "unittest", "unittest.mock"):
    import jinxed.terminfo  # type: ignore[import-untyped]

    with modules_hidden(jinxed.terminfo):
        from blessed import Terminal
        from blessed._capabilities import TermcapResponse
        from blessed.keyboard import resolve_sequence

_MOUSE_REPORTS = (1002, 1006)  # Drags, and positions as numbers.
_OTHER_REPORTS = (1004, 2004)  # Focus changes, and pasted text marked as such.
_HANGUP = 1  # SIGHUP, which Windows has no name for.
_NAP, _DOZE = 0.008, 0.2
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK", "SIGQUIT", "SIGTSTP", "SIGCONT", "SIGWINCH")


class Stopped(BaseException):
    """The program was told to end by a signal, or by the key that stands for one."""

    def __init__(self, signal_number: int) -> None:
        self.status = 128 + signal_number


class _QuietTerminal(Terminal):
    """Asks the terminal nothing at start-up, so one that never answers costs no wait."""

    def __init__(self) -> None:
        super().__init__(_xtgettcap_data=TermcapResponse(supported=False))

    def detect_term_program(self, timeout: float = 0, force: bool = False) -> str:
        return ""

    def _Terminal__init__capabilities(self) -> None:  # noqa: N802 - blessed's private name
        """Skips the slow patterns with which blessed measures styled text, as we never do."""

    def wait_for_input(self, timeout: float | None) -> bool:
        # Keys that came while blessed awaited the reply to a query are kept where kbhit is blind.
        return bool(self._keyboard_buf) or self.kbhit(timeout)

    def read_waiting(self) -> bytes:
        """What has come, without waiting for more."""
        if not self.kbhit(0):
            return b""
        if data := os.read(sys.stdin.fileno(), 1 << 16):
            return data
        raise EOFError

    def inputs_for(self, piece: str) -> list[Input]:
        """`piece` is one character, sequence or paste."""
        key = resolve_sequence(
            piece, self._keymap, self._keycodes, final=True, dec_mode_cache=self._dec_mode_cache
        )
        # Of a sequence that it does not know, blessed names the start.
        return translate(piece, key.name or "", key.mouse_xy) if key == piece else []


class _WindowsTerminal(_QuietTerminal):
    """Reads the console's key records, where blessed would read its bytes.

    That read waits after Shift, takes Ctrl-Z for the end, and loses what the code page lacks.
    """

    def __init__(self) -> None:
        self._records = KeyRecords()
        super().__init__()

    def read_waiting(self) -> bytes:
        return str(self.flushinp()).encode()

    if sys.platform == "win32":

        def kbhit(self, timeout: float | None = None) -> bool:
            """Leaves the text in `_event_buf`, where blessed looks first for input."""
            from jinxed.win32 import ConsoleInput  # type: ignore[import-untyped]

            end = None if timeout is None else time.monotonic() + timeout
            while super().kbhit(_time_until(end)):
                if self._event_buf:
                    return True
                key = ConsoleInput(self._keyboard_fd).read().Event.KeyEvent
                text = self._records.text(key.uChar, key.wVirtualKeyCode, key.wRepeatCount)
                self._event_buf.extend(text)
            return False

        def getch(self, decode_latin1: bool = False) -> str:
            self.kbhit()
            return self._event_buf.popleft()


def _time_until(moment: float | None) -> float | None:
    return None if moment is None else max(0.0, moment - time.monotonic())


class Console:
    """Use it in a `with`, which puts the terminal back however the block ends."""

    def __init__(self) -> None:
        if sys.stdin is None or not sys.stdin.isatty():
            raise GridcadeError(tr("playing needs a terminal, but standard input is not one"))
        if sys.stdout is None or not sys.stdout.isatty():
            raise GridcadeError(tr("playing needs a terminal, but standard output is not one"))
        if os.environ.get("TERM") == "dumb":
            raise GridcadeError(
                tr("playing needs a terminal that can move its cursor, but TERM=dumb")
            )
        # blessed takes NO_COLOR to forbid cursor movement too, so it must not see it.
        no_colour = os.environ.pop("NO_COLOR", "")
        self._term = term = _WindowsTerminal() if sys.platform == "win32" else _QuietTerminal()
        if no_colour:
            os.environ["NO_COLOR"] = no_colour
        self.colours: int = 0 if no_colour else term.number_of_colors
        self.is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        self._splitter = Splitter(terminal_encoding())
        self._modes = ExitStack()
        self._handlers = ExitStack()
        self._signals: list[int] = []
        self._pipe: tuple[int, int] | None = None  # A byte written to it ends a sleep.
        self._is_roused = False
        # While others depend on the program, no key stops it unasked, and it may be roused.
        self.is_live = False

    def __enter__(self) -> Self:
        self._catch_signals()
        self._take_terminal()
        return self

    def __exit__(self, *_: object) -> None:
        with self._handlers:
            self._give_back_terminal()

    def size(self) -> tuple[int, int]:
        return self._term.width or 80, self._term.height or 24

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

        Unless it `suspends`, Ctrl-Z is a key like any other.
        """
        waits = (timeout, _time_until(self._splitter.deadline))
        self._sleep(min((wait for wait in waits if wait is not None), default=None))
        inputs = self._take_signals()
        try:
            data = self._term.read_waiting()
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
                inputs += self._term.inputs_for(piece)
        return inputs

    def rouse(self) -> None:
        """From any thread: have `read` return now."""
        self._is_roused = True
        if self._pipe:
            with suppress(BlockingIOError):  # A full pipe ends a sleep just as well.
                os.write(self._pipe[1], b"\0")

    def _sleep(self, timeout: float | None) -> None:
        if self._pipe is None:
            self._nap(timeout, _NAP if self.is_live else _DOZE)
        elif not self._signals:
            ready, _, _ = select.select([sys.stdin, self._pipe[0]], [], [], timeout)
            if self._pipe[0] in ready:
                os.read(self._pipe[0], 1024)

    def _nap(self, timeout: float | None, longest: float) -> None:
        """On Windows no signal or thread can end a wait for a key, so the waits are short."""
        end = None if timeout is None else time.monotonic() + timeout
        while not (self._is_roused or self._signals) and (left := _time_until(end)) != 0:
            if self._term.wait_for_input(longest if left is None else min(left, longest)):
                break
        self._is_roused = False

    def _catch_signals(self) -> None:
        """Handlers only note a signal. The loop acts on it between frames, never within one."""
        for name in _SIGNALS:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                self._handlers.callback(signal.signal, number, signal.signal(number, self._note))
        if sys.platform != "win32":
            self._pipe = alarm, bell = os.pipe()
            os.set_blocking(bell, False)
            self._handlers.callback(os.close, alarm)
            self._handlers.callback(os.close, bell)
            self._handlers.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(bell))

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
            inputs.append(Notice.SPOILT)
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
        return Notice.SPOILT

    def _take_terminal(self) -> None:
        term, modes = self._term, self._modes
        # Raw, so that Ctrl-Z comes as a key and the screen is put back before the shell wakes.
        modes.enter_context(term.raw())
        modes.enter_context(term.fullscreen())
        modes.enter_context(term.hidden_cursor())
        # Without wrapping, the bottom right cell can be written and nothing scrolls.
        self.write("\x1b[?7l")
        modes.callback(self.write, "\x1b[0m\x1b[?7h")
        reports: tuple[int, ...] = _OTHER_REPORTS
        if sys.platform == "win32":
            # These fall back on the console's own records where it has no such reports.
            modes.enter_context(term.mouse_enabled(report_drag=True, timeout=0.1))
            modes.enter_context(term.notify_on_resize(timeout=0.1))
        else:
            reports = _MOUSE_REPORTS + _OTHER_REPORTS
        # The public calls ask first, and tmux, Apple's Terminal and older consoles never answer.
        term._dec_mode_set_enabled(*reports)
        modes.callback(term._dec_mode_set_disabled, *reports)

    def _give_back_terminal(self) -> None:
        with suppress(Stopped, Exception):  # A terminal that has gone needs no restoring.
            self._modes.close()
