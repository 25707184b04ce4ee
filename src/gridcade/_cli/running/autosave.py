"""Writing a long command's results as they come, so that even a kill loses few of them."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.writing import TornFileError, write_numbered
from gridcade._store.store import home
from gridcade.sokoban import Collection, Level
from gridcade.sokoban._facade import converted

_PAUSE = 1.0


class Autosave:
    """Writes a long command's results to its file at intervals, on another thread.

    `write` is the function that adds levels, or their solutions, to `file`.
    """

    def __init__(self, file: str, write: Callable[[Sequence[Level]], None]) -> None:
        self._file, self._write = file, write
        self._waiting: list[Level] = []
        self._torn: TornFileError | None = None
        self._is_over = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_over.set()
        self._thread.join()
        try:
            self._write_waiting()
        except GridcadeError as error:
            raise self._rescue(error) from None

    def add(self, level: Level) -> None:
        self._waiting.append(level)

    def _work(self) -> None:
        pause = _PAUSE
        while not self._is_over.wait(pause):
            started = time.perf_counter()
            with suppress(GridcadeError):  # It may be temporary. The final write reports it.
                self._write_waiting()
            # Pause longer after a slow write, so that saving takes at most a quarter of the time.
            pause = max(_PAUSE, 3 * (time.perf_counter() - started))

    def _write_waiting(self) -> None:
        if self._torn:
            raise self._torn
        if levels := self._waiting.copy():
            try:
                self._write(levels)
            except TornFileError as error:
                self._torn = error
                raise
            del self._waiting[: len(levels)]

    def _rescue(self, error: GridcadeError) -> GridcadeError:
        """Put the results in a new file beside the old, or else in the player's folder."""
        file = Path(self._file)
        for folder in (file.parent, home()):
            path = folder / f"{file.stem}-rescued.sok"
            with suppress(GridcadeError, OSError):
                folder.mkdir(parents=True, exist_ok=True)
                path = write_numbered(path, converted(Collection(tuple(self._waiting)), path).data)
                cause = tr("{cause}; the results are in {path}", cause=error.cause, path=path)
                return GridcadeError(cause, self._file, error.line)
        return error
