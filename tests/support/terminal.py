"""The real program on a pseudo-terminal, with its screen read by pyte."""

import os
import select
import signal
import struct
import subprocess
import sys
import time
from contextlib import suppress

import pyte
import pytest

UP, DOWN, RIGHT, LEFT, ESC, ENTER = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b", "\r"
GRIDCADE = (sys.executable, "-m", "gridcade")
PATIENCE = 20


class Terminal:
    def __init__(self, *args, size=(80, 24), env=None, command=GRIDCADE):
        self._fcntl = pytest.importorskip("fcntl", reason="needs a Unix pseudo-terminal")
        self._termios = termios = pytest.importorskip("termios")
        self.master, self._slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(*size)
        self._modes = termios.tcgetattr(self._slave)
        hidden = ("NO_COLOR", "COLORTERM", "LINES", "COLUMNS")
        base = {name: value for name, value in os.environ.items() if name not in hidden}

        def as_from_a_shell():
            self._fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            # Tests that run as a background job would pass on its deafness to these.
            for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
                signal.signal(number, signal.SIG_DFL)

        self.process = subprocess.Popen(
            [*command, *args],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env={**base, "TERM": "xterm-256color", "PYTHONUTF8": "1", **(env or {})},
            start_new_session=True,
            preexec_fn=as_from_a_shell,
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def resize(self, width, height):
        self.screen.resize(height, width)
        size = struct.pack("4H", height, width, 0, 0)
        self._fcntl.ioctl(self.master, self._termios.TIOCSWINSZ, size)

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())
        return self

    def click(self, label):
        x, y = self.find(label)
        return self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def find(self, text):
        return next(
            (row.index(text), y) for y, row in enumerate(self.screen.display) if text in row
        )

    def read(self, seconds):
        """Take in what comes for so long, and return it."""
        start, end = len(self.output), time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._read_once(left)
        return self.output[start:]

    def wait(self, condition):
        """Wait for a text to show, or for a function to be true."""
        holds = (lambda: condition in self.text) if isinstance(condition, str) else condition
        end = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < end, f"waited in vain for {condition!r}:\n{self.text}"
            self._read_once(0.05)
        return self

    def finish(self):
        self.wait(lambda: self.process.poll() is not None)
        self._read_once(0.05)
        return self.process.returncode

    def is_restored(self):
        def last(on, off):
            return self.output.rfind(off) > self.output.rfind(on) >= 0

        return (
            self._termios.tcgetattr(self.master) == self._modes
            and not self.screen.cursor.hidden
            and self.screen.cursor.attrs == self.screen.default_char
            and last(b"\x1b[?1049h", b"\x1b[?1049l")
            and last(b"\x1b[?7l", b"\x1b[?7h")
            and last(b"1004;2004h", b"1004;2004l")
        )

    def close(self):
        self.process.kill()
        self.process.wait()
        for descriptor in (self.master, self._slave):
            with suppress(OSError):
                os.close(descriptor)

    def _read_once(self, timeout):
        # Until the output pauses, so that a frame is never seen half drawn.
        end = time.monotonic() + timeout + 0.5
        while select.select([self.master], [], [], timeout)[0] and time.monotonic() < end:
            data = os.read(self.master, 1 << 16)
            self.output += data
            self._stream.feed(data)
            timeout = 0.003
