"""`Document`, the base class of a file that is open in the editor, and its helper types."""

import itertools
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._core.writing import remove_drafts, stamp
from gridcade._editor.drawing import Drawing, DrawingBoard, text_of_rows
from gridcade._editor.history import History
from gridcade._editor.outline import Outline, Sheet
from gridcade._ui.board import Board
from gridcade._ui.context import Context
from gridcade._ui.screen import Screen
from gridcade._ui.tasks import Channel
from gridcade._ui.view import Text


class Brush(NamedTuple):
    """One thing that can be painted, such as a wall."""

    label: str
    chars: str  # The characters that count as this thing. The first is its toolbar icon.
    spreads: bool = True  # Whether a drag or a fill paints with it.


class Problem(NamedTuple):
    """What is wrong with a drawing, and which cells to mark for it."""

    text: str
    cells: Iterable[Point] = ()
    stops_play: bool = True


class Winnability(NamedTuple):
    """The solver's verdict on a drawing: a message, and the winning moves if it found any."""

    text: Text
    solution: str = ""


class UnfinishedError(GridcadeError):
    """Nothing was saved, because every changed drawing is unfinished."""


class Document(ABC):
    """A file that is open in the editor: its drawings, their order and their undo histories.

    Each game has a subclass, which reads, paints, checks and writes its own kind of drawing.
    """

    game: str  # The game's name, such as "sokoban".
    blank: str
    brushes: tuple[Brush, ...]
    board_type: type[DrawingBoard]
    file_name: str  # The name suggested when a new document is saved.
    start_label: str  # As in "A new Snake map".
    unnamed_label: str  # As in "New map".
    holds_many = False  # Whether a file has several drawings, each with a title and an author.
    can_trim = False
    ready: str = ""  # The message for a valid drawing. If it is empty, `judge` gives one.

    def __init__(self, path: str | None, encoding: str | None = None) -> None:
        self.path = path and os.path.abspath(path)  # noqa: PTH100 - links stay as they are
        self.warnings: tuple[GridcadeError, ...] = ()
        self.histories: dict[Sheet, History[Drawing]] = {}  # For each drawing opened so far.
        self.saved: dict[Sheet, Drawing] = {}  # Those drawings as they were last saved.
        self.unfinished: list[Sheet] = []  # Drawings that the last save had to leave out.
        self.is_option_on = False  # See `option_label`.
        self.begin(Outline((Sheet(0),)))
        self._seen = self._stamp()
        if self.path:
            remove_drafts(self.path)

    @property
    def order(self) -> tuple[Sheet, ...]:
        return self.outline.now.order

    @property
    def count(self) -> int:
        return len(self.order)

    @property
    def is_unsaved(self) -> bool:
        if any(self.is_drawn_on(sheet) and sheet in self.order for sheet in self.histories):
            return True
        if self.outline.now == self.saved_outline:
            return False
        drawn = tuple(sheet for sheet in self.order if not self.is_blank(sheet))
        return Outline(drawn, self.outline.now.details) != self.saved_outline

    @property
    def was_changed_by_another(self) -> bool:
        return self._stamp() not in (self._seen, None)

    def begin(self, in_file: Outline) -> None:
        """Start from the outline in the file. An empty file gets one blank drawing."""
        self.saved_outline = in_file
        self.outline = History(in_file._replace(order=in_file.order or (Sheet(0),)))
        self._numbers = itertools.count(self.count)

    def history(self, sheet: Sheet) -> History[Drawing]:
        if sheet not in self.histories:
            if stored := self.stored(sheet):
                self.saved[sheet] = stored
            self.histories[sheet] = History(stored or self.new())
        return self.histories[sheet]

    def is_drawn_on(self, sheet: Sheet) -> bool:
        """Whether the drawing has changed since it was last saved."""
        history = self.histories.get(sheet)
        return history is not None and history.now != (self.saved.get(sheet) or self.new())

    def is_blank(self, sheet: Sheet) -> bool:
        """Whether the drawing is newly added and still untouched."""
        return sheet in self.histories and sheet not in self.saved and not self.is_drawn_on(sheet)

    def new_sheet(self) -> Sheet:
        return Sheet(next(self._numbers))

    def add(self, place: int) -> Sheet:
        return self.add_drawings(place, [self.new()])[0]

    def add_drawings(self, place: int, drawings: list[Drawing]) -> list[Sheet]:
        """Add several drawings as one change that can be undone."""
        sheets = [self.new_sheet() for _ in drawings]
        for sheet, drawing in zip(sheets, drawings, strict=True):
            self.history(sheet).change(drawing)
        order = (*self.order[:place], *sheets, *self.order[place:])
        self.outline.change(self.outline.now._replace(order=order))
        return sheets

    def duplicate(self, sheet: Sheet, title: str) -> Sheet:
        """Add a copy of a drawing just after it."""
        copy = self.add(self.order.index(sheet) + 1)
        self.histories[copy] = History(self.history(sheet).now._replace(title=title))
        if sheet in self.saved:
            self.saved[copy] = self.saved[sheet]
        return copy

    def save(self, path: str) -> None:
        """Save to `path`. Raises, leaving the file intact, if the result would not read back."""
        self.check_name(path)
        self.write(path)
        self.path = os.path.abspath(path)  # noqa: PTH100
        self._seen = self._stamp()
        written = set(self.saved_outline.order).difference(self.unfinished)
        for sheet in written.intersection(self.histories):
            self.saved[sheet] = self.histories[sheet].now

    def check_suffix(self, path: str, *suffixes: str) -> None:
        if Path(path).suffix.lower() not in suffixes or os.path.isdir(path):  # noqa: PTH112
            cause = tr("cannot save under this name; end it in {suffix}", suffix=suffixes[0])
            raise GridcadeError(cause, path)

    @abstractmethod
    def place_of(self, saved: Drawing | None, now: Drawing, index: int) -> Sheet | None:
        """Find the sheet for autosaved work that began as `saved`. The file may have changed.

        Returns None if the file has the work already, as after a crash just after a save.
        """

    def offer_for_play(self, context: Context) -> None:  # noqa: B027 - optional
        """Called after a save, so that the game can add the file to those it offers for play."""

    def option_label(self) -> str:
        """Return the menu label of the game's own on/off option, or "" if it has none."""
        return ""

    def with_block(self, drawing: Drawing, block: tuple[str, ...], corner: Point) -> Drawing:
        return drawing.with_block(block, corner)

    def as_text(self, drawing: Drawing) -> str:
        """Return the whole drawing as text for the clipboard."""
        return text_of_rows(drawing.rows)

    def link_fragment(self, drawing: Drawing) -> str:
        """Return what follows the `#` in a link to the drawing. Raises if it can have none."""
        raise GridcadeError(tr("a link cannot carry this"))

    def trimmed(self, drawing: Drawing) -> Drawing:
        """Return the drawing without surplus walls and margins. Raises if it cannot be trimmed."""
        return drawing

    def judge(self, drawing: Drawing, channel: Channel) -> Winnability:
        """Decide whether a drawing can be won. Runs in the background, on an empty document."""
        return Winnability(Text(tr(self.ready), "good"))

    def solution_counts(self, sheet: Sheet, brief: bool = False) -> str:
        """Return the length of the drawing's best solution in words, or "" if it has none."""
        return ""

    def with_solution(self, sheet: Sheet, moves: str, solver: str) -> Drawing:
        """Return the drawing with `moves` if they beat its best. Raises if they cannot be saved."""
        return self.history(sheet).now

    def titles(self) -> set[str]:
        return {history.now.title for history in self.histories.values()}

    def fingerprints(self) -> list[str]:
        """Return a fingerprint of each drawing in the file, to recognise it after reordering."""
        return []

    def picture(self, drawing: Drawing) -> Board:
        return self.board_type(drawing.rows)

    def is_playable(self, drawing: Drawing) -> bool:
        problem = self.problem(drawing)
        return problem is None or not problem.stops_play

    @classmethod
    @abstractmethod
    def recognises_name(cls, path: str) -> bool:
        """Whether the file name alone shows that the file belongs to this game."""

    @classmethod
    @abstractmethod
    def recognises_content(cls, path: str) -> bool:
        """Whether the file's content could belong to this game. Asked if its name is no help."""

    @abstractmethod
    def play_test(self, context: Context, drawing: Drawing, won: Callable[[str], None]) -> Screen:
        """Return an unranked play-test of the drawing. `won` is called with the winning moves."""

    @abstractmethod
    def check_name(self, path: str) -> None:
        """Raise if this kind of document cannot be saved under that name."""

    @abstractmethod
    def stored(self, sheet: Sheet) -> Drawing | None: ...

    @abstractmethod
    def new(self) -> Drawing: ...

    @abstractmethod
    def write(self, path: str) -> None:
        """Write the file, and update `saved_outline` and `unfinished`."""

    @abstractmethod
    def paint(self, drawing: Drawing, cells: list[Point], brush: Brush, lifts: bool) -> Drawing:
        """Return the drawing with `cells` painted. With `lifts`, erase what the brush paints."""

    @abstractmethod
    def problem(self, drawing: Drawing) -> Problem | None: ...

    @abstractmethod
    def pasted(self, text: str) -> list[Drawing]:
        """Parse pasted text into drawings. Raises if it holds none."""

    def _stamp(self) -> object:
        return stamp(self.path) if self.path else None


@runtime_checkable
class Editable(Protocol):
    """A game spec that supports the editor, by naming its `Document` subclass."""

    def document_type(self) -> type[Document]: ...


def is_missing_or_empty(path: str) -> bool:
    return not os.path.lexists(path) or (os.path.isfile(path) and not os.path.getsize(path))  # noqa: PTH113, PTH202
