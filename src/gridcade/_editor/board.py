"""A level or a map in the editor, as its painters show it."""

from gridcade._core.geometry import Point, Rect
from gridcade._ui.board import Board


class DrawingBoard(Board):
    """A drawing with its cursor, its selection and its `marks`, which are the cells at fault."""

    def __init__(self, rows: tuple[str, ...], cursor: Point) -> None:
        super().__init__()
        self.rows, self.cursor = rows, cursor
        self.marks: set[Point] = set()
        self.selected: Rect | None = None

    @property
    def focus(self) -> Point:
        return self.cursor
