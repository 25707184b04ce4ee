"""The real terminal: its modes, signals and keyboard. Nothing else imports blessed."""

import base64
import os
import select
import signal
import sys
from contextlib import ExitStack, suppress
from types import FrameType
from typing import Self

from blessed import Terminal
from blessed._capabilities import TermcapResponse

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._terminal.inputs import Input, Notice, translate

# Mouse drags, mouse positions as numbers, focus changes, and pasted text marked as such.
_REPORTS = (1002, 1006, 1004, 2004)
_ESC_DELAY = 0.025
_PASTE_DELAY = 1
_HANGUP = 1  # SIGHUP, which Windows has no name for.
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGCONT", "SIGWINCH")


class Stopped(BaseException):
    """The program was told to end by a signal, or by the key that stands for one."""

    def __init__(self, signal_number: int) -> None:
        self.status = 128 + signal_number


class _QuietTerminal(Terminal):
    """Asks the terminal nothing at start-up, so one that never answers costs no wait."""

    def __init__(self) -> None:
        super().__init__(_xtgettcap_data=TermcapResponse(supported=False))
        self._keyboard_decoder.errors = "ignore"  # A byte in the wrong encoding is no key.

    def detect_term_program(self, timeout: float = 0, force: bool = False) -> str:
        return ""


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
        self._term = term = _QuietTerminal()
        if no_colour:
            os.environ["NO_COLOR"] = no_colour
        self.colours: int = 0 if no_colour else term.number_of_colors
        self.is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        self._modes = ExitStack()
        self._handlers = ExitStack()
        self._signals: list[int] = []
        self._alarm: int | None = None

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
                sys.stdout.buffer.write(text.encode(sys.stdout.encoding, "replace"))
                sys.stdout.buffer.flush()
            except OSError:
                raise Stopped(_HANGUP) from None

    def copy(self, text: str) -> None:
        """Ask the terminal to put `text` on the clipboard, which most will, over SSH too."""
        self.write(f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\x07")

    def read(self, timeout: float | None) -> list[Input]:
        """Sleep until there is input or `timeout` has passed, and return all the input."""
        self._sleep(timeout)
        inputs = self._take_signals()
        try:
            self._gather_paste()
            while key := self._term.inkey(timeout=0, esc_delay=_ESC_DELAY):
                if key == "\x03":
                    raise Stopped(signal.SIGINT)
                if key == "\x1a":
                    return [*inputs, self._suspend()]
                if key == "\x1b[":
                    self._skip_sequence()
                else:
                    inputs += translate(str(key), key.name or "", key.mouse_xy)
        except (EOFError, OSError):
            raise Stopped(_HANGUP) from None
        return inputs

    def _gather_paste(self) -> None:
        """A long paste comes in pieces, and blessed would take the first piece for keys."""
        text = self._term.flushinp()
        while text.rfind("\x1b[200~") > text.rfind("\x1b[201~") and self._term.kbhit(_PASTE_DELAY):
            text += self._term.flushinp()
        self._term.ungetch(text)

    def _skip_sequence(self) -> None:
        """Drop the rest of a sequence that blessed does not know, or it would arrive as keys."""
        while (key := self._term.inkey(timeout=_ESC_DELAY)) and not "@" <= key <= "~":
            pass

    def _sleep(self, timeout: float | None) -> None:
        if self._alarm is None:
            self._term.kbhit(timeout)
        elif not self._signals:
            ready, _, _ = select.select([sys.stdin, self._alarm], [], [], timeout)
            if self._alarm in ready:
                os.read(self._alarm, 1024)

    def _catch_signals(self) -> None:
        """Handlers only note a signal. The loop acts on it between frames, never within one."""
        for name in _SIGNALS:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                self._handlers.callback(signal.signal, number, signal.signal(number, self._note))
        if sys.platform != "win32":
            self._alarm, bell = os.pipe()
            os.set_blocking(bell, False)
            self._handlers.callback(os.close, self._alarm)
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
        if sys.platform == "win32":
            modes.enter_context(term.mouse_enabled(report_drag=True, timeout=0.1))
            modes.enter_context(term.notify_on_resize(timeout=0.1))
            modes.enter_context(term.focus_events(timeout=0.1))
        else:
            # The public calls ask first, and tmux and Apple's Terminal never answer.
            term._dec_mode_set_enabled(*_REPORTS)
            modes.callback(term._dec_mode_set_disabled, *_REPORTS)

    def _give_back_terminal(self) -> None:
        with suppress(Stopped, Exception):  # A terminal that has gone needs no restoring.
            self._modes.close()
