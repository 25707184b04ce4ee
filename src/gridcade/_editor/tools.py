"""The editor's tools: the cursor, the brushes, filling and selecting, and their toolbar."""

from enum import Enum, auto

from gridcade._core.geometry import Direction, Point
from gridcade._core.language import tr
from gridcade._editor.document import Brush, Document
from gridcade._editor.drawing import Drawing, line
from gridcade._editor.history import History
from gridcade._editor.outline import Sheet
from gridcade._editor.selection import Selection
from gridcade._ui.actions import Action
from gridcade._ui.context import Context
from gridcade._ui.view import Text, Tool


class Mode(Enum):
    """What a click does."""

    PAINT = auto()
    FILL = auto()
    SELECT = auto()


class Tools:
    """Applies the chosen tool to the open drawing.

    A stroke lasts from one press to the next, or while the pen is down, and is undone whole.
    """

    def __init__(self, document: Document, sheet: Sheet) -> None:
        self.document = document
        self.brush = document.brushes[0]
        self.mode = Mode.PAINT
        self.is_pen_down = False
        self.selection: Selection | None = None
        self.lifts = False  # Whether this stroke erases.
        self.open_sheet(sheet)

    @property
    def history(self) -> History[Drawing]:
        return self.document.history(self.sheet)

    @property
    def drawing(self) -> Drawing:
        return self.history.now

    @property
    def place(self) -> int:
        """The index of the open drawing in its collection."""
        return self.document.order.index(self.sheet)

    def open_place(self, place: int) -> None:
        """Open the drawing at index `place`, clamped to the collection."""
        sheet = self.document.order[max(0, min(place, self.document.count - 1))]
        if sheet != self.sheet:
            self.open_sheet(sheet)

    def keep_in_collection(self, place: int) -> None:
        """If the open drawing has been deleted, open the one now at index `place`."""
        if self.sheet not in self.document.order:
            self.open_place(place)

    def open_sheet(self, sheet: Sheet) -> None:
        self.sheet, self.is_pen_down = sheet, False
        self.end_gesture()
        self.board = self.document.board_type(self.drawing.rows)

    def update_board(self) -> None:
        self.board.rows = self.drawing.rows
        self.board.cursor = self.drawing.nearest(self.board.cursor)
        self.board.selected = self.selection.area if self.selection else None

    def take_brush(self, brush: Brush) -> None:
        self.brush = brush
        if self.mode == Mode.SELECT:
            self.toggle_mode(Mode.SELECT)

    def toggle_mode(self, mode: Mode) -> None:
        self.mode, self.is_pen_down = Mode.PAINT if self.mode == mode else mode, False
        self.end_gesture()

    def steer(self, way: Direction) -> None:
        if self.drawing.has(near := self.board.cursor.step(way)):
            if self.is_pen_down or self.selection:
                self.stroke(near)
            if not self.selection:
                self.board.cursor = near

    def accept(self) -> None:
        if self.selection and self.selection.is_carried:
            self.end_gesture()
        else:
            self.press(self.board.cursor)

    def press(self, cell: Point) -> None:
        """Start a stroke at `cell`. It erases if the cell already holds what the brush paints."""
        if not self.drawing.has(cell):
            return
        self.board.cursor, self._stroke = cell, object()
        is_eraser = self.brush.chars == self.document.blank
        self.lifts = self.drawing.at(cell) in self.brush.chars and not is_eraser
        if self.selection and self.selection.area.contains(*cell):
            self.selection.pick_up()
        elif self.mode == Mode.SELECT:
            self.selection = Selection(self.document, self.history, cell)
        elif self.mode == Mode.FILL:
            self.fill()
        else:
            self._paint([cell])

    def stroke(self, cell: Point) -> None:
        cursor, cell = self.board.cursor, self.drawing.nearest(cell)
        if cell == cursor:
            return
        if self.selection:
            self.board.cursor = self.selection.follow(cursor, cell)
        elif self.mode == Mode.PAINT and self.brush.spreads:
            self._paint(list(line(cursor, cell)))
            self.board.cursor = cell

    def right_click(self, cell: Point, dragged: bool) -> None:
        """Erase cells, whichever brush is chosen."""
        cell = self.drawing.nearest(cell)
        if not dragged:
            self.end_gesture()
        cells = line(self.board.cursor, cell) if dragged else [cell]
        erased = self.drawing.changed(dict.fromkeys(cells, self.document.blank))
        self.history.change(erased, self._stroke)
        self.board.cursor = cell

    def toggle_pen(self) -> None:
        self.is_pen_down, self.mode, self.lifts = not self.is_pen_down, Mode.PAINT, False
        self.end_gesture()
        if self.is_pen_down:
            self._paint([self.board.cursor])

    def fill(self) -> None:
        self.end_gesture()
        cursor, self.lifts = self.board.cursor, False
        others = self.drawing.flood(cursor) - {cursor} if self.brush.spreads else set()
        self._paint([*others, cursor])

    def erase(self) -> None:
        if self.selection:
            self.change(self.selection.without_block())
        else:
            self.change(self.drawing.changed({self.board.cursor: self.document.blank}))

    def paste_block(self, rows: tuple[str, ...]) -> None:
        """Paste a block at the cursor, as a floating selection that can still be moved."""
        self.mode, self.is_pen_down = Mode.SELECT, False
        self.selection = Selection(self.document, self.history, self.board.cursor)
        self.selection.take(rows)
        self.board.cursor = Point(self.selection.area.x, self.selection.area.y)

    def rotate(self) -> None:
        x, y = self.board.cursor
        self.board.cursor = Point(self.drawing.height - 1 - y, x)
        self.change(self.drawing.rotated())

    def mirror(self) -> None:
        x, y = self.board.cursor
        self.board.cursor = Point(self.drawing.width - 1 - x, y)
        self.change(self.drawing.mirrored())

    def change(self, drawing: Drawing) -> None:
        self.end_gesture()
        self.history.change(drawing)

    def undo(self) -> None:
        self.end_gesture()
        self.history.undo()

    def redo(self) -> None:
        self.end_gesture()
        self.history.redo()

    def end_gesture(self) -> None:
        """End the stroke, and leave any block where it is."""
        self._stroke = object()  # The gesture by which the history knows the next stroke.
        self.selection = None

    def _paint(self, cells: list[Point]) -> None:
        painted = self.document.paint(self.drawing, cells, self.brush, self.lifts)
        self.history.change(painted, self._stroke)


def toolbar(tools: Tools) -> tuple[Tool, ...]:
    brushes = tools.document.brushes
    in_hand = None if tools.mode == Mode.SELECT else tools.brush
    bar = []
    for number, brush in enumerate(brushes, 1):
        char, icon = brush.chars[0], "eraser" if brush.chars == tools.document.blank else ""
        bar.append(Tool(brush, str(number), tr(brush.label), char, brush == in_hand, icon))
    modes = (Mode.FILL, tr("Fill"), "paint pot"), (Mode.SELECT, tr("Select"), "select")
    for mode, label, icon in modes:
        bar.append(Tool(mode, str(len(bar) + 1), label, "", tools.mode == mode, icon))
    return tuple(bar)


def selecting_advice(tools: Tools, context: Context) -> Text | None:
    if tools.mode != Mode.SELECT:
        return None
    selection, label = tools.selection, context.keys.label
    if context.on_touch:
        advice = tr("Drag the block to move it.") if selection else tr("Drag over a block.")
    elif selection is None:
        advice = tr("Drag over a block, or press {key} at its corner.", key=label(Action.ACCEPT))
    elif selection.is_carried:
        advice = tr("Move the block, and press {key} to put it down.", key=label(Action.ACCEPT))
    else:
        advice = tr(
            "Drag the block, or press {key} to pick it up. {copy} copies and {erase} erases.",
            key=label(Action.ACCEPT),
            copy=label(Action.COPY_BLOCK),
            erase=label(Action.ERASE),
        )
    return Text(advice, "quiet")
