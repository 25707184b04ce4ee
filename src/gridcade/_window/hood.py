"""Laying out what is under the hood, beside the board."""

import math
from collections.abc import Sequence

import pygame
from pygame import Rect

from gridcade._core.language import tr
from gridcade._ui.camera import Camera
from gridcade._ui.hood import cell_list
from gridcade._ui.view import Exhibit, Grid, Heading, Redrawn, Ring, Slots, Text
from gridcade._window.canvas import Canvas
from gridcade._window.sketch import colour_of, disc, fill, plate, stamp
from gridcade._window.viewport import Viewport

WIDTH = 390
_RING, _SLOTS, _CELL, _LINE, _HEADING = 112, 44, 18, 19, 28
_BEADS = 72
# By the grid's values: ground, body, food, obstacle and portal.
_TONES = ("faint", "good", "bad", "quiet", "accent")


def draw_hood(canvas: Canvas, exhibits: Sequence[Exhibit], box: Rect, view: Viewport) -> None:
    px = canvas.px
    plate(canvas.surface, "raised", box, px(14))
    plate(canvas.surface, "surface", box.inflate(-2 * px(1), -2 * px(1)), px(13))
    inner = box.inflate(-px(28), -px(14))
    heights = [_height(canvas, each, inner.width) for each in exhibits]
    y = inner.top
    for exhibit, height in zip(exhibits, heights, strict=True):
        # The grid takes whatever room the others leave.
        rect = Rect(inner.x, y, inner.width, height or inner.height - sum(heights))
        _draw(canvas, exhibit, rect, view)
        y = rect.bottom


def _height(canvas: Canvas, exhibit: Exhibit, width: int) -> int:
    if isinstance(exhibit, Text):
        return canvas.px(_LINE) * len(canvas.wrap(exhibit.text, 15, width))
    heights = {Heading: _HEADING, Ring: _RING, Slots: _SLOTS, Redrawn: _HEADING + _LINE}
    return 0 if isinstance(exhibit, Grid) else canvas.px(heights[type(exhibit)])


def _draw(canvas: Canvas, exhibit: Exhibit, rect: Rect, view: Viewport) -> None:
    px = canvas.px
    if isinstance(exhibit, Heading):
        words = canvas.cut(exhibit.text, 16, rect.width, True)
        canvas.write(words, 16, "accent", True, midleft=(rect.x, rect.y + px(16)))
    elif isinstance(exhibit, Text):
        for n, words in enumerate(canvas.wrap(exhibit.text, 15, rect.width)):
            canvas.write(words, 15, exhibit.tone, midleft=(rect.x, rect.y + px(_LINE * (n + 0.5))))
    elif isinstance(exhibit, Ring):
        _ring(canvas, exhibit, rect)
    elif isinstance(exhibit, Slots):
        _slots(canvas, exhibit, rect)
    elif isinstance(exhibit, Grid):
        _grid(canvas, exhibit, rect)
    else:
        _redrawn(canvas, exhibit, rect, view)


def _ring(canvas: Canvas, ring: Ring, rect: Rect) -> None:
    """Slot 0 is at the top, and the pointers go round clockwise."""
    px = canvas.px
    x, y, radius = rect.x + px(_RING / 2 + 8), rect.centery, px(_RING / 2 - 20)

    def place(slot: float, away: float) -> tuple[int, int]:
        angle = math.tau * slot / ring.capacity
        return round(x + away * math.sin(angle)), round(y - away * math.cos(angle))

    beads = min(_BEADS, ring.capacity)
    for n in range(beads):
        stamp(canvas.surface, disc("faint", px(3)), *place(n * ring.capacity / beads, radius))
    for n in (*range(0, ring.length, max(1, ring.capacity // _BEADS)), ring.length - 1):
        stamp(canvas.surface, disc("good", px(8)), *place(ring.front + n, radius))
    canvas.write("F", 14, "plain", True, center=place(ring.front, radius - px(14)))
    canvas.write("R", 14, "accent", True, center=place(ring.rear, radius + px(14)))
    for n, words in enumerate(ring.caption.split("  ")):
        canvas.write(words, 16, midleft=(x + radius + px(44), y + px(24) * (n - 1)))


def _slots(canvas: Canvas, slots: Slots, rect: Rect) -> None:
    each, px = rect.width // len(slots.slots), canvas.px
    for n, slot in enumerate(slots.slots):
        face = Rect(rect.x + n * each, rect.y + px(18), each - px(4), px(24))
        plate(canvas.surface, "good" if slot.is_used else "raised", face, px(5))
        label, tone = (
            f"{slot.pointers} {slot.number}".strip(),
            "plain" if slot.pointers else "quiet",
        )
        canvas.write(label, 12, tone, bool(slot.pointers), center=(face.centerx, rect.y + px(8)))
        canvas.write(slot.cell, 13, "ink" if slot.is_used else "quiet", True, center=face.center)


def _grid(canvas: Canvas, grid: Grid, rect: Rect) -> None:
    side = canvas.px(_CELL)
    room = rect.width // side, rect.height // side
    left, top, across, down = Camera().follow(grid, grid.focus, grid.size, room)
    for y in range(top, top + down):
        for x in range(left, left + across):
            value, is_changed = grid.values[y * grid.size[0] + x], (x, y) in grid.changed
            square = Rect(rect.x + (x - left) * side, rect.y + (y - top) * side, side - 1, side - 1)
            fill(canvas.surface, "accent" if is_changed else "ground", square)
            tone = "ink" if is_changed else _TONES[value]
            canvas.write(str(value), 12, tone, value > 0, center=square.center)


def _redrawn(canvas: Canvas, redrawn: Redrawn, rect: Rect, view: Viewport) -> None:
    """A window paints whole frames, so it shows the cells that made this one differ."""
    cells = sorted(redrawn.changed)
    _draw(canvas, Heading(tr("Cells changed: {count}", count=len(cells))), rect, view)
    _draw(canvas, Text(cell_list(cells[:6])), rect.move(0, canvas.px(_HEADING)), view)
    for cell in cells:
        square = Rect(0, 0, view.cell, view.cell).move_to(center=view.centre(*cell))
        if view.shown.contains(square):
            pygame.draw.rect(canvas.surface, colour_of("accent"), square, canvas.px(2))
