"""Laying out "how it works": the panel beside a board that shows the game's data structures."""

import math
from collections.abc import Sequence
from itertools import pairwise

from gridcade._core.language import tr
from gridcade._pixels.canvas import TAP, Canvas
from gridcade._pixels.diagrams import diagram_height, draw_diagram
from gridcade._pixels.pages.play_bars import draw_pager, draw_title
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.sketch import disc, outline, plate
from gridcade._pixels.viewport import Viewport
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
from gridcade._ui.teaching.hood import EVENT_LINES, cell_list, event_lines
from gridcade._ui.view import Pager, Text

WIDTH = 390
_RING, _SLOTS, _CELL, _LINE, _HEADING = 112, 44, 18, 19, 28
_BEADS = 72
# By the grid's values: ground, body, food, obstacle, portal, poison, crate and open exit.
_TONES = ("faint", "good", "bad", "quiet", "accent", "player", "box", "plain")


def draw_hood(canvas: Canvas, exhibits: Sequence[Exhibit], box: Rect, view: Viewport) -> None:
    _draw_exhibits(canvas, exhibits, _draw_frame(canvas, box), view)


def draw_hood_page(
    canvas: Canvas, exhibits: Sequence[Exhibit], pager: Pager, box: Rect, view: Viewport
) -> None:
    """Draw the panel on a small screen, which has room for only some of its sections at a time."""
    px, inner = canvas.px, _draw_frame(canvas, box)
    below = box.y + px(TAP + 2)
    room = inner._replace(y=below, height=inner.bottom - below)
    pages = _pages(canvas, exhibits, room)
    heading, *rest = pages[pager.page(len(pages))]
    right = draw_pager(canvas, pager, len(pages), box) - px(6) if pages[1:] else inner.right
    assert isinstance(heading, Heading)
    draw_title(canvas, heading.text, Rect(inner.x, box.y, right - inner.x, below - box.y), "accent")
    _draw_exhibits(canvas, rest, room, view)


def _pages(canvas: Canvas, exhibits: Sequence[Exhibit], room: Rect) -> list[list[Exhibit]]:
    """Divide the panel at its headings. A page's first heading stands above its `room`."""
    starts = [n for n, exhibit in enumerate(exhibits) if isinstance(exhibit, Heading)]
    pages: list[list[Exhibit]] = []
    for start, end in pairwise([*starts, len(exhibits)]):
        section = [exhibit for exhibit in exhibits[start:end] if exhibit != Text("")]
        joined = [*pages[-1][1:], *section] if pages else []
        # A grid or a structure has no height of its own, and is given a whole page.
        heights = [_height(canvas, exhibit, room.width) or room.height for exhibit in joined]
        if pages and sum(heights) <= room.height:
            pages[-1] += section
        else:
            pages.append(section)
    return pages


def _draw_frame(canvas: Canvas, box: Rect) -> Rect:
    px = canvas.px
    plate(canvas.image, "raised", box, px(14))
    plate(canvas.image, "surface", box.inflate(-2 * px(1), -2 * px(1)), px(13))
    return box.inflate(-px(28), -px(14))


def _draw_exhibits(
    canvas: Canvas, exhibits: Sequence[Exhibit], inner: Rect, view: Viewport
) -> None:
    heights = [_height(canvas, each, inner.width) for each in exhibits]
    # Grids and structures share the room that is left. The first gets what the others do not need.
    flexible = [index for index, height in enumerate(heights) if not height]
    for number, index in reversed(list(enumerate(flexible, 1))):
        heights[index] = (inner.height - sum(heights)) // number
        if number > 1 and isinstance(each := exhibits[index], Holdings):
            heights[index] = min(heights[index], diagram_height(canvas, each, inner.width))
    y = inner.y
    for exhibit, height in zip(exhibits, heights, strict=True):
        rect = Rect(inner.x, y, inner.width, height)
        _draw(canvas, exhibit, rect, view)
        y = rect.bottom


def _height(canvas: Canvas, exhibit: Exhibit, width: int) -> int:
    if isinstance(exhibit, Text):
        return canvas.px(_LINE) * len(canvas.wrap(exhibit.text, 15, width))
    if isinstance(exhibit, Events):
        return canvas.px(_LINE) * EVENT_LINES
    heights = {Heading: _HEADING, Ring: _RING, Slots: _SLOTS, Redrawn: _HEADING + _LINE}
    return 0 if isinstance(exhibit, Occupancy | Holdings) else canvas.px(heights[type(exhibit)])


def _draw(canvas: Canvas, exhibit: Exhibit, rect: Rect, view: Viewport) -> None:
    px = canvas.px
    if isinstance(exhibit, Heading):
        words = canvas.cut(exhibit.text, 16, rect.width, True)
        canvas.write(words, 16, "accent", True, midleft=(rect.x, rect.y + px(16)))
    elif isinstance(exhibit, Text):
        for n, words in enumerate(canvas.wrap(exhibit.text, 15, rect.width)):
            canvas.write(words, 15, exhibit.tone, midleft=(rect.x, rect.y + px(_LINE * (n + 0.5))))
    elif isinstance(exhibit, Events):
        lines = event_lines(exhibit, lambda text: canvas.wrap(text, 15, rect.width))
        for n, words in enumerate(lines):
            canvas.write(words, 15, midleft=(rect.x, rect.y + px(_LINE * (n + 0.5))))
    elif isinstance(exhibit, Ring):
        _ring(canvas, exhibit, rect)
    elif isinstance(exhibit, Slots):
        _slots(canvas, exhibit, rect)
    elif isinstance(exhibit, Occupancy):
        _grid(canvas, exhibit, rect)
    elif isinstance(exhibit, Holdings):
        draw_diagram(canvas, exhibit, rect)
    else:
        _redrawn(canvas, exhibit, rect, view)


def _ring(canvas: Canvas, ring: Ring, rect: Rect) -> None:
    """Draw a circular queue as a ring, clockwise from slot 0 at the top."""
    px = canvas.px
    x, y, radius = rect.x + px(_RING / 2 + 8), rect.centery, px(_RING / 2 - 20)

    def place(slot: float, away: float) -> tuple[int, int]:
        angle = math.tau * slot / ring.capacity
        return round(x + away * math.sin(angle)), round(y - away * math.cos(angle))

    beads = min(_BEADS, ring.capacity)
    for n in range(beads):
        canvas.image.stamp(disc("faint", px(3)), *place(n * ring.capacity / beads, radius))
    for n in (*range(0, ring.length, max(1, ring.capacity // _BEADS)), ring.length - 1):
        canvas.image.stamp(disc("good", px(8)), *place(ring.front + n, radius))
    canvas.write("F", 14, "plain", True, center=place(ring.front, radius - px(14)))
    canvas.write("R", 14, "accent", True, center=place(ring.rear, radius + px(14)))
    for n, words in enumerate(ring.caption.split("  ")):
        canvas.write(words, 16, midleft=(x + radius + px(44), y + px(24) * (n - 1)))


def _slots(canvas: Canvas, slots: Slots, rect: Rect) -> None:
    px, words = canvas.px, f"+{slots.skipped}"
    gap = canvas.measure(words, 13, True) + px(12) if slots.skipped else 0
    each = (rect.width - gap) // (len(slots.at_front) + len(slots.at_rear))
    face = Rect(rect.x, rect.y + px(18), each - px(4), px(24))
    for slot in slots.at_front:
        _slot(canvas, slot, face)
        face = face.move(each, 0)
    if slots.skipped:
        middle = face.x + (gap - px(4)) // 2
        canvas.write("...", 13, "accent", True, center=(middle, rect.y + px(6)))
        canvas.write(words, 13, "accent", True, center=(middle, face.centery))
        face = face.move(gap, 0)
    for slot in slots.at_rear:
        _slot(canvas, slot, face)
        face = face.move(each, 0)


def _slot(canvas: Canvas, slot: QueueSlot, face: Rect) -> None:
    plate(canvas.image, "good" if slot.is_used else "raised", face, canvas.px(5))
    label, tone = f"{slot.pointers} {slot.number}".strip(), "plain" if slot.pointers else "quiet"
    above = face.centerx, face.y - canvas.px(10)
    canvas.write(label, 12, tone, bool(slot.pointers), center=above)
    canvas.write(slot.cell, 13, "ink" if slot.is_used else "quiet", True, center=face.center)


def _grid(canvas: Canvas, grid: Occupancy, rect: Rect) -> None:
    side = canvas.px(_CELL)
    room = rect.width // side, rect.height // side
    left, top, across, down = Camera().follow(grid, grid.focus, grid.size, room)
    for y in range(top, top + down):
        for x in range(left, left + across):
            value, is_changed = grid.values[y * grid.size[0] + x], (x, y) in grid.changed
            square = Rect(rect.x + (x - left) * side, rect.y + (y - top) * side, side - 1, side - 1)
            canvas.image.fill("accent" if is_changed else "ground", square)
            tone = "ink" if is_changed else _TONES[value]
            canvas.write(str(value), 12, tone, value > 0, center=square.center)


def _redrawn(canvas: Canvas, redrawn: Redrawn, rect: Rect, view: Viewport) -> None:
    """List and outline the cells that the step changed. A window redraws every cell anyway."""
    cells = sorted(redrawn.changed)
    _draw(canvas, Heading(tr("Cells changed: {count}", count=len(cells))), rect, view)
    _draw(canvas, Text(cell_list(cells[:6])), rect.move(0, canvas.px(_HEADING)), view)
    for cell in cells:
        square = placed(view.cell, view.cell, center=view.centre(*cell))
        if view.shown.encloses(square):
            outline(canvas.image, "accent", square, canvas.px(2))
