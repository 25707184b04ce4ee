"""What the editor needs of a file, whichever game it is for."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._core.writing import remove_drafts, stamp
from gridcade._editor.board import DrawingBoard
from gridcade._editor.drawing import Drawing, History
from gridcade._ui.context import Context
from gridcade._ui.screen import Screen
from gridcade._ui.view import Text


class Brush(NamedTuple):
    label: str
    chars: str  # The first is its picture, and a cell with any of them has its thing.
    spreads: bool = True  # Whether a drag or a fill paints with it.


class Problem(NamedTuple):
    text: str
    cells: Iterable[Point] = ()
    stops_play: bool = True


class Document(ABC):
    game: str  # Its spec's name.
    blank: str
    brushes: tuple[Brush, ...]
    board_type: type[DrawingBoard]
    file_name: str  # To offer for one that has none.
    start_label: str  # As in "A new Snake map".
    unnamed_label: str  # As in "New map".
    holds_many = False  # Whether it has several drawings, each with a title and an author.
    can_trim = False
    ready: str = ""  # What to say of a drawing with no problem. With none, `judge` is asked.

    def __init__(self, path: str | None, encoding: str | None = None) -> None:
        self.path = path and os.path.abspath(path)  # noqa: PTH100 - links stay as they are
        self.count = 1
        self.histories: dict[int, History] = {}  # Those that have been looked at.
        self.warnings: tuple[GridcadeError, ...] = ()
        self._seen = self._stamp()
        if self.path:
            remove_drafts(self.path)

    @property
    def is_unsaved(self) -> bool:
        return any(history.is_unsaved for history in self.histories.values())

    @property
    def ends_blank(self) -> bool:
        """Whether the last of several drawings has been added, and not yet drawn on."""
        last = self.histories.get(self.count - 1)
        return self.count > 1 and last is not None and last.saved is None and not last.is_unsaved

    @property
    def was_changed_by_another(self) -> bool:
        return self._stamp() not in (self._seen, None)

    def history(self, index: int) -> History:
        if index not in self.histories:
            saved = self.stored(index)
            self.histories[index] = History(saved or self.new(), saved)
        return self.histories[index]

    def save(self, path: str, index: int) -> int:
        """Raises, and leaves any file as it was, unless the drawings can be read back from it.

        Returns where drawing `index` is now, as another program may have added some before it.
        """
        self.check_name(path)
        index = self.write(path, index)
        self.path = os.path.abspath(path)  # noqa: PTH100
        self._seen = self._stamp()
        for place, history in self.histories.items():
            if self.stored(place):
                history.saved = history.drawing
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

    def option_label(self) -> str:
        """For the menu, if it has an option of its own to turn on and off."""
        return ""

    def toggle_option(self) -> None:  # noqa: B027 - optional
        """See `option_label`."""

    def with_block(self, drawing: Drawing, block: tuple[str, ...], corner: Point) -> Drawing:
        return drawing.with_block(block, corner)

    def trimmed(self, drawing: Drawing) -> Drawing:
        """Without the walls and the margins that play no part. Raises if it cannot tell which."""
        return drawing

    def judge(self, drawing: Drawing, stop: threading.Event) -> Text:
        """Whether it can be won. It runs in the background, until `stop` is set."""
        return Text(tr(self.ready), "good")

    @classmethod
    @abstractmethod
    def is_named_as_one(cls, path: str) -> bool:
        """Whether the name alone says that the file is of this kind."""

    @classmethod
    @abstractmethod
    def may_be_in(cls, path: str) -> bool:
        """Of a file that has something in it, and a name that says nothing."""

    @abstractmethod
    def trial(self, context: Context, drawing: Drawing) -> Screen:
        """A game on it, of which nothing is kept."""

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


def is_missing_or_empty(path: str) -> bool:
    return not os.path.lexists(path) or (os.path.isfile(path) and not os.path.getsize(path))  # noqa: PTH113, PTH202
