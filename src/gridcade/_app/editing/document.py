"""What the editor needs of a file, whichever game it is for."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gridcade._app.editing.drawing import Drawing, Sheet
from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._core.writing import remove_drafts, stamp


class Brush(NamedTuple):
    label: str
    chars: str  # The first is its picture, and a cell with any of them has its thing.
    spreads: bool = True  # Whether a drag or a fill paints with it.


class Problem(NamedTuple):
    text: str
    cells: Iterable[Point] = ()
    stops_play: bool = True


class Document(ABC):
    game: str
    blank: str
    brushes: tuple[Brush, ...]

    def __init__(self, path: str | None) -> None:
        self.path = path and os.path.abspath(path)  # noqa: PTH100 - links stay as they are
        self.count = 1
        self.sheets: dict[int, Sheet] = {}  # Those that have been looked at.
        self.warnings: tuple[GridcadeError, ...] = ()
        self._seen = self._stamp()
        if self.path:
            remove_drafts(self.path)

    @property
    def is_unsaved(self) -> bool:
        return any(sheet.is_unsaved for sheet in self.sheets.values())

    @property
    def ends_blank(self) -> bool:
        """Whether the last of several drawings has been added, and not yet drawn on."""
        last = self.sheets.get(self.count - 1)
        return self.count > 1 and last is not None and last.saved is None and not last.is_unsaved

    @property
    def was_changed_by_another(self) -> bool:
        return self._stamp() not in (self._seen, None)

    def sheet(self, index: int) -> Sheet:
        if index not in self.sheets:
            saved = self.stored(index)
            self.sheets[index] = Sheet(saved or self.new(), saved)
        return self.sheets[index]

    def save(self, path: str, index: int) -> int:
        """Raises, and leaves any file as it was, unless the drawings can be read back from it.

        Returns where drawing `index` is now, as another program may have added some before it.
        """
        self.check_name(path)
        index = self.write(path, index)
        self.path = os.path.abspath(path)  # noqa: PTH100
        self._seen = self._stamp()
        for place, sheet in self.sheets.items():
            if self.stored(place):
                sheet.saved = sheet.drawing
        return index

    def check_suffix(self, path: str, *suffixes: str) -> None:
        if Path(path).suffix.lower() not in suffixes or os.path.isdir(path):  # noqa: PTH112
            cause = tr("cannot save under this name; end it in {suffix}", suffix=suffixes[0])
            raise GridcadeError(cause, path)

    @abstractmethod
    def place_of(self, saved: Drawing | None, now: Drawing, index: int) -> int | None:
        """Where unsaved work goes that was begun on `saved`, in a file that may have changed.

        None if the file has it already, as when the program was killed just after a save.
        """

    @abstractmethod
    def check_name(self, path: str) -> None: ...

    @abstractmethod
    def stored(self, index: int) -> Drawing | None: ...

    @abstractmethod
    def new(self) -> Drawing: ...

    @abstractmethod
    def write(self, path: str, index: int) -> int: ...

    @abstractmethod
    def paint(self, drawing: Drawing, cells: list[Point], brush: Brush, lifts: bool) -> Drawing:
        """With `lifts`, the brush takes its own thing away."""

    @abstractmethod
    def problem(self, drawing: Drawing) -> Problem | None: ...

    @abstractmethod
    def pasted(self, text: str) -> tuple[str, ...]: ...

    def _stamp(self) -> object:
        return stamp(self.path) if self.path else None
