"""Catching the signals that end the program, as when its terminal closes, so that it can save."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

# The first is from a terminal that closes. Windows has only the second, which is Ctrl-Break.
_HANGUPS = [getattr(signal, name) for name in ("SIGHUP", "SIGBREAK") if hasattr(signal, name)]
_CLOSE_EVENTS = (2, 5, 6)  # Windows' numbers for a console that closes, a log-off and a shutdown.
_TIME_TO_CLOSE = 5.0  # After so many seconds Windows ends the process in any case.


@contextmanager
def on_hangup(function: Callable[[], object], *other_signals: int) -> Iterator[None]:
    """Within the block, call `function` on a hang-up signal, unless that is ignored (nohup)."""
    with ExitStack() as handlers:
        for number in (*_HANGUPS, *other_signals):
            if signal.getsignal(number) != signal.SIG_IGN:
                before = signal.signal(number, lambda *_: function())
                handlers.callback(signal.signal, number, before)
        yield


@contextmanager
def closing_console_as_signal() -> Iterator[None]:
    """On Windows, turn the closing of the console into a signal, so that the game can save."""
    if sys.platform == "win32":
        import ctypes

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield


def on_console_event(event: int) -> bool:
    """Raise a signal if the console is closing, and wait, since returning ends the process.

    Windows calls this on a separate thread. Returning False leaves Ctrl-C and Ctrl-Break to Python.
    """
    if event not in _CLOSE_EVENTS:
        return False
    signal.raise_signal(_HANGUPS[0])
    time.sleep(_TIME_TO_CLOSE)  # The main thread saves meanwhile, and ends the process.
    return True
