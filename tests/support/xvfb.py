"""A virtual X display, and a program's real window on it."""

import mmap
import os
import struct
import subprocess
import tempfile
import time
from pathlib import Path

from gridcade._core.colours import rgb


class Xvfb:
    def __init__(self, size=(1400, 800)):
        self._folder = tempfile.TemporaryDirectory()
        read, write = os.pipe()
        command = ["Xvfb", "-displayfd", str(write), "-fbdir", self._folder.name, "-noreset"]
        command += ["-nolisten", "tcp", "-screen", "0", "{}x{}x24".format(*size)]
        self._processes = [subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL)]
        os.close(write)
        with os.fdopen(read) as pipe:
            display = ":" + pipe.readline().strip()
        hidden = ("SDL_VIDEODRIVER", "WAYLAND_DISPLAY", "PYTHONDONTWRITEBYTECODE")
        self.env = {name: value for name, value in os.environ.items() if name not in hidden}
        self.env |= {
            "DISPLAY": display,
            "HOME": self._folder.name,
            "GRIDCADE_HOME": self._folder.name,
        }
        with Path(self._folder.name, "Xvfb_screen0").open("rb") as file:
            self._screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        # An XWD file: a header, a table of colours, then four bytes a pixel.
        header = struct.unpack_from(">20I", self._screen)
        self._start = header[0] + 12 * header[19]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self._processes):
            process.terminate()
            process.wait()
        self._folder.cleanup()

    def start(self, *command, **options):
        self._processes.append(subprocess.Popen(command, env=self.env, **options))
        return self._processes[-1]

    def xdotool(self, *args):
        command = ["xdotool", *map(str, args)]
        return subprocess.check_output(command, env=self.env, text=True, timeout=20).strip()

    def count(self, colour):
        """How many pixels have the colour."""
        return self._screen[self._start :].count(bytes(rgb(colour))[::-1])

    def wait(self, colour, least=50):
        end = time.monotonic() + 20
        while self.count(colour) < least:
            assert time.monotonic() < end, f"{colour} never showed"
            time.sleep(0.005)
