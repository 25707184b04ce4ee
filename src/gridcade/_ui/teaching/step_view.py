"""The parts of a `StepPage`, which is the page of one step of a lesson."""

from typing import NamedTuple

from gridcade._ui.board import Board
from gridcade._ui.teaching.diagrams import Heading, Holdings
from gridcade._ui.teaching.prose import CodeLines, Paragraph
from gridcade._ui.view import Button, Id, Stat


class Tick(NamedTuple):
    """A step's place in the row of steps. `state` says in words what its `tone` shows."""

    id: Id
    label: str
    state: str
    tone: str  # good, bad, or plain for a step that is not written yet.
    is_current: bool


class Figure(NamedTuple):
    """A small board beside the data structures that hold it, at one moment."""

    caption: str
    board: Board
    size: tuple[int, int]  # Of the board, in cells.
    structures: tuple[tuple[str, Holdings], ...]
    stats: tuple[Stat, ...] = ()
    tone: str = "quiet"  # Of the caption.
    call: str = ""  # The call that has led to this moment.
    controls: tuple[Button, ...] = ()  # A live picture's, each with its key as its detail.


class Anchor(NamedTuple):
    """A heading to which the page can be asked to scroll."""

    text: str


Passage = Heading | Anchor | Paragraph | CodeLines | Figure


class Reader:
    """What the layout has made of a step's page, which lasts from frame to frame."""

    def __init__(self) -> None:
        self.has_code_tab = False  # Whether the editor has a tab, for want of room beside the text.
        self.turn_to(None)

    def turn_to(self, anchor: Anchor | None) -> None:
        """Show the passages from their top, or else with `anchor` in sight."""
        self.anchor = anchor
        self.visit = object()  # Tells this showing from the last.
        self.picture_height = 0  # The most that the live picture has needed.
        self.top = 0  # The lines that a terminal has hidden above.
        self.room = 0  # How many lines are in sight.
        self._lines = 0  # By which the keys have asked to scroll since the last frame.

    def scroll(self, lines: int) -> None:
        self._lines += lines

    def moved(self, top: int, anchor_at: int, line_height: int = 1) -> int:
        """Return where the top of the page goes, after what the screen has asked for."""
        top = (anchor_at if self.anchor else top) + self._lines * line_height
        self.anchor, self._lines = None, 0
        return max(0, top)
