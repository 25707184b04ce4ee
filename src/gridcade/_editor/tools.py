"""The drawing in hand, with a cursor and a brush."""

from gridcade._core.geometry import Direction, Point
from gridcade._editor.document import Document
from gridcade._editor.drawing import Drawing, History, line


class Tools:
    """A stroke lasts from a press to the next, or while the pen is down, and is undone whole."""

    def __init__(self, document: Document, index: int) -> None:
        self.document = document
        self.brush = document.brushes[0]
        self.is_pen_down = self.fills = False
        self._lifts = self._has_painted = False
        self.turn_to(index)

    @property
    def history(self) -> History:
        return self.document.history(self.index)

    @property
    def drawing(self) -> Drawing:
        return self.history.drawing

    def turn_to(self, index: int) -> None:
        self.index, self.is_pen_down = index, False
        middle = Point(self.drawing.width // 2, self.drawing.height // 2)
        self.board = self.document.board_type(self.drawing.rows, middle)

    def show(self) -> None:
        drawing, (x, y) = self.drawing, self.board.cursor
        self.board.rows = drawing.rows
        self.board.cursor = Point(min(x, drawing.width - 1), min(y, drawing.height - 1))

    def steer(self, way: Direction) -> None:
        if self.drawing.has(near := self.board.cursor.step(way)):
            if self.is_pen_down:
                self.stroke(near)
            self.board.cursor = near

    def press(self, cell: Point) -> None:
        """A stroke that starts on the brush's own thing takes that away."""
        if not self.drawing.has(cell):
            return
        self.board.cursor, self._has_painted = cell, False
        self._lifts = self.drawing.at(cell) in self.brush.chars and not self.fills
        if self.fills:
            self.fill()
        else:
            self._paint([cell])

    def stroke(self, cell: Point) -> None:
        drawing = self.drawing
        cell = Point(
            min(max(cell.x, 0), drawing.width - 1), min(max(cell.y, 0), drawing.height - 1)
        )
        if cell != self.board.cursor and not self.fills and self.brush.spreads:
            self._paint(list(line(self.board.cursor, cell)))
            self.board.cursor = cell

    def toggle_pen(self) -> None:
        self.is_pen_down, self.fills = not self.is_pen_down, False
        self._lifts = self._has_painted = False
        if self.is_pen_down:
            self._paint([self.board.cursor])

    def fill(self) -> None:
        cursor, self._lifts, self._has_painted = self.board.cursor, False, False
        others = self.drawing.patch(cursor) - {cursor} if self.brush.spreads else set()
        self._paint([*others, cursor])

    def erase(self) -> None:
        self.change(self.drawing.changed({self.board.cursor: self.document.blank}))

    def rotate(self) -> None:
        x, y = self.board.cursor
        self.board.cursor = Point(self.drawing.height - 1 - y, x)
        self.change(self.drawing.rotated())

    def mirror(self) -> None:
        x, y = self.board.cursor
        self.board.cursor = Point(self.drawing.width - 1 - x, y)
        self.change(self.drawing.mirrored())

    def change(self, drawing: Drawing) -> None:
        self._has_painted = False
        self.history.change(drawing)

    def undo(self) -> None:
        self._has_painted = False
        self.history.undo()

    def redo(self) -> None:
        self._has_painted = False
        self.history.redo()

    def _paint(self, cells: list[Point]) -> None:
        drawing = self.document.paint(self.drawing, cells, self.brush, self._lifts)
        if self.history.change(drawing, amends=self._has_painted):
            self._has_painted = True
