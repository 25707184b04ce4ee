"""Laying out the "how it works" panel, beside the board."""

import textwrap

from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._terminal.canvas import Canvas, Char, Rows, Style, chars
from gridcade._terminal.diagrams import diagram_rows, least_height
from gridcade._terminal.painting import Painting
from gridcade._terminal.theme import Theme
from gridcade._terminal.widgets import text_lines
from gridcade._ui.camera import Camera
from gridcade._ui.teaching.diagrams import (
    Events,
    Exhibit,
    Heading,
    Holdings,
    Occupancy,
    QueueSlot,
    Redrawn,
    Ring,
    Slots,
)
from gridcade._ui.teaching.hood import cell_list, event_lines
from gridcade._ui.view import Play, Text

_LIT = Style("accent", "ground", bold=True, reverse=True)
_SLOT = 4  # At least, so that slots seldom move sideways as the snake does.


def hood_width(width: int) -> int:
    return max(min(40, width - 12), min(64, width * 2 // 5))


class HoodPanel:
    """Draws the panel that shows a game's data structures as it is played."""

    def __init__(self) -> None:
        self._camera = Camera()
        self._rows: Rows = []
        self._redrawn: list[Point] = []

    def draw(self, canvas: Canvas, theme: Theme, play: Play, painting: Painting) -> None:
        self._find_redrawn(painting)
        left, height = canvas.width - hood_width(canvas.width), canvas.height - 2
        width = canvas.width - left - 2
        parts = [self._lines(each, theme, width) for each in play.hood]
        for index, each in enumerate(play.hood):
            if isinstance(each, Occupancy):  # It takes whatever room the others leave.
                room = width // 2, height - sum(map(len, parts))
                parts[index] = self._grid(each, theme, room, play.board) if room[1] > 0 else []
        structures = [(n, each) for n, each in enumerate(play.hood) if isinstance(each, Holdings)]
        # From the last, so that the main structure gets what the others have no use for.
        for number, (index, each) in reversed(list(enumerate(structures, 1))):
            share = (height - sum(map(len, parts))) // number
            parts[index] = diagram_rows(each, theme, width, max(least_height(each), share))
        canvas.put_all(left, 1, [theme.symbols("│", theme.style("faint"))] * height)
        lines = [theme.cut(line, width) for part in parts for line in part]
        canvas.put_all(left + 2, 1, lines[:height])

    def _find_redrawn(self, painting: Painting) -> None:
        """Find the characters that changed, in the same way as the terminal's output does."""
        old, self._rows = self._rows, painting.rows
        if old != painting.rows and list(map(len, old)) == list(map(len, painting.rows)):
            cells = (
                painting.cell_at(x, y)
                for y, rows in enumerate(zip(old, painting.rows, strict=True))
                for x, (before, after) in enumerate(zip(*rows, strict=True))
                if before != after
            )
            self._redrawn = list(dict.fromkeys(cells))

    def _lines(self, exhibit: Exhibit, theme: Theme, width: int) -> Rows:
        if isinstance(exhibit, Heading):
            return [theme.text(exhibit.text, "accent", bold=True)]
        if isinstance(exhibit, Text):
            return [line.chars for line in text_lines(exhibit, theme, width)] or [[]]
        if isinstance(exhibit, Ring):
            return _ring(exhibit, theme, width)
        if isinstance(exhibit, Slots):
            return _slots(exhibit, theme, width)
        if isinstance(exhibit, Events):
            wrap = textwrap.TextWrapper(width, subsequent_indent="  ").wrap
            return [theme.text(text) for text in event_lines(exhibit, wrap)]
        if isinstance(exhibit, Redrawn):
            heading = Heading(tr("Cells redrawn: {count}", count=len(self._redrawn)))
            return [*self._lines(heading, theme, width), theme.text(cell_list(self._redrawn[:12]))]
        return []

    def _grid(self, grid: Occupancy, theme: Theme, room: tuple[int, int], board: object) -> Rows:
        left, top, across, down = self._camera.follow(board, grid.focus, grid.size, room)
        lines = []
        for y in range(top, top + down):
            line: list[Char] = []
            for x in range(left, left + across):
                value = grid.values[y * grid.size[0] + x]
                style = theme.style("plain", bold=True) if value else theme.style("faint")
                line += chars(str(value), _LIT if (x, y) in grid.changed else style)
                line += theme.text(" ")
            lines.append(line)
        return lines


def _ring(ring: Ring, theme: Theme, width: int) -> Rows:
    """Draw a circular queue's array as a bar, in which the queue wraps from right to left."""
    front, rear = (slot * width // ring.capacity for slot in (ring.front, ring.rear))
    wraps = ring.front > ring.rear
    bar: list[Char] = []
    for x in range(width):
        is_used = (x >= front or x <= rear) if wraps else front <= x <= rear
        bar += theme.symbols("█" if is_used else "░", theme.style("good" if is_used else "faint"))
    marks = [" "] * (width + 1)
    marks[front], marks[rear + 1 if rear == front else rear] = "F", "R"
    return [bar, theme.text("".join(marks).rstrip()[-width:], bold=True), theme.text(ring.caption)]


def _slots(slots: Slots, theme: Theme, width: int) -> Rows:
    """Draw each slot's index over its value. Where room is short, unused slots are left out."""
    gap = [(theme.symbols("…", theme.style("accent")), theme.text(f"+{slots.skipped}", "accent"))]
    for with_unused in (True, False):
        front, rear = (
            [_slot(slot, theme) for slot in end if slot.is_used or with_unused]
            for end in (slots.at_front, slots.at_rear)
        )
        numbers: list[Char] = []
        cells: list[Char] = []
        for number, cell in front + (gap if slots.skipped else []) + rear:
            start = max(len(numbers), len(cells)) + 1 if cells else 0
            numbers += theme.text(" " * (start - len(numbers))) + number
            cells += theme.text(" " * (start - len(cells))) + cell
        if max(len(numbers), len(cells)) <= width:
            break
    return [numbers, cells]


def _slot(slot: QueueSlot, theme: Theme) -> tuple[list[Char], list[Char]]:
    tone = "plain" if slot.is_used else "faint"
    number = theme.text(f"{slot.pointers}{slot.number}", tone, bold=slot.is_used)
    return number, chars(slot.cell.ljust(_SLOT), Style(tone, "ground", reverse=slot.is_used))
