"""Stopping a command whose jobs each have a best so far, which they must get to hand back."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from gridcade._cli.signals import Stops
from gridcade._core.errors import GridcadeError


class Flag(NamedTuple):
    """It is set by removing a folder. Unlike an event, it can go with a task to another process."""

    folder: Path

    def set(self) -> None:
        with suppress(OSError):
            self.folder.rmdir()

    def is_set(self) -> bool:
        return not self.folder.exists()


class WindingDown(Stops):
    """A signal to stop only sets `flag`, and the work is expected to end soon after."""

    def __init__(self) -> None:
        self.flag = Flag(Path(tempfile.mkdtemp(prefix="gridcade-")))
        super().__init__()

    def __exit__(self, *details: object) -> None:
        self.flag.set()
        super().__exit__(*details)

    @contextmanager
    def work(self) -> Iterator[None]:
        try:
            with super().work():
                yield
        except GridcadeError:
            if not self.was_asked:  # Else the same signal has ended the workers.
                raise

    def _hear(self, *_: object) -> None:
        self.was_asked = True
        self.flag.set()
