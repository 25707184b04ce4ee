"""The editor's rectangular selection, which can be picked up and moved."""

from typing import NamedTuple

from gridcade._core.geometry import Point, Rect
from gridcade._editor.document import Document
from gridcade._editor.drawing import Drawing
from gridcade._editor.history import History


class _Carried(NamedTuple):
    """A block that is being moved, and the drawing without it, so that nothing under it is lost."""

    rows: tuple[str, ...]
    under: Drawing


class Selection:
    """A rectangle that is marked out and may then be moved. All its moves undo together."""

    def __init__(self, document: Document, history: History[Drawing], corner: Point) -> None:
        self.area = Rect(corner.x, corner.y, 1, 1)
        self._document, self._history, self._anchor = document, history, corner
        self._carried: _Carried | None = None

    @property
    def is_carried(self) -> bool:
        return self._carried is not None

    @property
    def rows(self) -> tuple[str, ...]:
        return self._history.now.block(self.area)

    def pick_up(self) -> None:
        if self._carried is None:
            self._carried = _Carried(self.rows, self.without_block())

    def take(self, rows: tuple[str, ...]) -> None:
        """Start moving a pasted block. The drawing grows if the block does not fit."""
        drawing, width, height = self._history.now, len(rows[0]), len(rows)
        wider, taller = max(0, width - drawing.width), max(0, height - drawing.height)
        self._carried = _Carried(rows, drawing.resized(0, 0, wider, taller, self._document.blank))
        self.area = self.area._replace(width=width, height=height)
        self._carry(self._carried, 0, 0)

    def follow(self, start: Point, end: Point) -> Point:
        """Resize or move the selection with the cursor, and return where the cursor ends up."""
        before = self.area
        if self._carried:
            self._carry(self._carried, end.x - start.x, end.y - start.y)
            return Point(start.x + self.area.x - before.x, start.y + self.area.y - before.y)
        left, right = sorted((self._anchor.x, end.x))
        top, bottom = sorted((self._anchor.y, end.y))
        self.area = Rect(left, top, right - left + 1, bottom - top + 1)
        return end

    def without_block(self) -> Drawing:
        if self._carried:
            return self._carried.under
        blank = (self._document.blank * self.area.width,) * self.area.height
        return self._history.now.with_block(blank, Point(self.area.x, self.area.y))

    def _carry(self, load: _Carried, dx: int, dy: int) -> None:
        x = max(0, min(self.area.x + dx, load.under.width - self.area.width))
        y = max(0, min(self.area.y + dy, load.under.height - self.area.height))
        self.area = self.area._replace(x=x, y=y)
        drawing = self._document.with_block(load.under, load.rows, Point(x, y))
        self._history.change(drawing, gesture=self)
