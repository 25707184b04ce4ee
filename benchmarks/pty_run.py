"""A program on an 80x24 pseudo-terminal, with its output timed. Linux only."""

import fcntl
import os
import select
import struct
import subprocess
import tempfile
import termios
import time
from pathlib import Path

# What a terminal answers to: cursor position, device attributes.
ANSWERS = {b"\x1b[6n": b"\x1b[1;1R", b"\x1b[c": b"\x1b[?62c"}


class Run:
    def __init__(self, command, files=None, answers=True, env=None):
        self._home = home = tempfile.TemporaryDirectory()
        for name, text in (files or {}).items():
            path = Path(home.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        self._answers = ANSWERS if answers else {}
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        env = {
            "HOME": home.name,
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LANG": "C.UTF-8",
            **(env or {}),
        }
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=env, start_new_session=True
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        self._home.cleanup()

    def send(self, keys):
        os.write(self._master, keys.encode())

    def burst(self, timeout=5.0):
        """When the next output began, and all of it up to a pause of 3 ms."""
        data, when = b"", None
        while select.select([self._master], [], [], 0.003 if data else timeout)[0]:
            when = when or time.perf_counter()
            data += os.read(self._master, 1 << 16)
        for query, answer in self._answers.items():
            if query in data:
                os.write(self._master, answer)
        return when, data

    def until(self, text):
        """Read until `text` has come, and return the time by then."""
        seen = b""
        while text.encode() not in seen:
            when, data = self.burst()
            assert when, f"{text!r} never came"
            seen += data
        return time.perf_counter()

    def cpu_percent(self, seconds):
        """The share of one core that the program uses in the next `seconds`."""
        before, end = cpu_seconds(self.process.pid), time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self.burst(left)
        return 100 * (cpu_seconds(self.process.pid) - before) / seconds


def cpu_seconds(pid):
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in threads) / 1e9
