"""The signal that comes when a terminal closes, which would end the program on the spot."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_hangup(function: Callable[[], object]) -> Iterator[None]:
    """Windows has no such signal, and what nohup has made the program deaf to stays so."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        yield
        return
    before = signal.signal(signal.SIGHUP, lambda *_: function())
    try:
        yield
    finally:
        signal.signal(signal.SIGHUP, before)
