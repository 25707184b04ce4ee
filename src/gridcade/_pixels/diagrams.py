"""Draws one data structure in pixels: arrays, a linked list, a circular queue or a grid."""

import math

from gridcade._core.colours import theme_cache
from gridcade._core.language import tr
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.image import Image
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.sketch import Sketch, plate
from gridcade._ui.teaching import excerpts
from gridcade._ui.teaching.diagrams import Arrays, Box, Chain, Circle, Grid, Holdings
from gridcade._ui.teaching.excerpts import Line, Links

_TEXT, _SMALL_TEXT, _LABEL = 14, 11, 18  # Two sizes of text, and the height of a line of labels.
_MOST_BOX = 84
_SLOT_ROW = 34
_NODE, _LINK, _NODE_ROW = (42, 32), 26, 54
_RING, _LEAST_RING = 230, 170
_CELL, _LEAST_CELL = 30, 16
_MOST_BANDS = 3  # The rows of boxes that a long structure asks for.


def diagram_height(canvas: Canvas, holds: Holdings, width: int) -> int:
    """The height that suits a structure at this width. In less, it shows less of itself."""
    px = canvas.px
    if isinstance(holds, Grid):
        return px(_LABEL) + min(len(holds.rows), 16) * _cell_size(canvas, holds, width, px(_RING))
    notes = px(_LABEL) if excerpts.strays(holds) else 0
    count = max(1, excerpts.length_of(holds))
    if isinstance(holds, Circle):
        return min(width, px(_RING)) + notes
    if isinstance(holds, Chain):
        rows = math.ceil(count / _nodes_abreast(canvas, holds, width))
        return min(rows, _MOST_BANDS) * px(_NODE_ROW) + px(_LABEL) + notes
    abreast = max(1, (width - _margin(canvas, holds, width)) // _least_slot(canvas, holds))
    return min(math.ceil(count / abreast), _MOST_BANDS - 1) * _band_height(canvas, holds)


def draw_diagram(canvas: Canvas, holds: Holdings, room: Rect) -> None:
    """Draw a structure in the middle of `room`, or as much of it as fits."""
    px = canvas.px
    if isinstance(holds, Grid):
        _grid(canvas, holds, room)
        return
    if notes := "   ".join(excerpts.strays(holds)):
        canvas.write(notes, 13, "bad", True, room.width, midbottom=(room.centerx, room.bottom))
        room = room._replace(height=room.height - px(_LABEL))
    if not excerpts.length_of(holds):
        canvas.write(tr("empty"), _TEXT, "quiet", center=room.center)
    elif isinstance(holds, Chain):
        _chain(canvas, holds, room)
    elif isinstance(holds, Circle) and min(room.size) >= px(_LEAST_RING):
        _ring(canvas, holds, room)
    else:
        _slots(canvas, holds, room)


def _text_width(canvas: Canvas, line: Line, size: int) -> int:
    longest = excerpts.longest_text(boxes for _, boxes in excerpts.rows_of(line))
    return min(canvas.measure(longest, size, True), canvas.px(_MOST_BOX))


def _margin(canvas: Canvas, line: Line, width: int) -> int:
    """The room for the arrays' names."""
    names = (canvas.measure(name, 15, True) + canvas.px(4) for name, _ in excerpts.rows_of(line))
    return min(max(names, default=0), width // 4)


def _least_slot(canvas: Canvas, line: Line) -> int:
    return max(canvas.px(16), _text_width(canvas, line, _TEXT) + canvas.px(7))


def _band_height(canvas: Canvas, line: Line) -> int:
    labels = 2 if isinstance(line, Circle) else 1
    return labels * canvas.px(_LABEL) + len(excerpts.rows_of(line)) * canvas.px(_SLOT_ROW)


def _slots(canvas: Canvas, line: Arrays | Circle, room: Rect) -> None:
    """Draw numbered slots from left to right, and go on below for as long as there is room."""
    px, named, pointers = canvas.px, excerpts.rows_of(line), excerpts.pointer_names(line)
    left, least = room.x + _margin(canvas, line, room.width), _least_slot(canvas, line)
    least = max(least, canvas.measure(str(excerpts.length_of(line)), _SMALL_TEXT) + px(3))
    least = max(1, min(least, (room.right - left) // 3))  # Room for a box between two gaps.
    abreast, tall = max(1, (room.right - left) // least), _band_height(canvas, line)
    shown = excerpts.line_excerpt(line, abreast * max(1, room.height // tall))
    pitch = min((room.right - left) // min(abreast, len(shown)), max(least, px(44)))
    bands = math.ceil(len(shown) / abreast)
    down = min(px(_SLOT_ROW), (room.height - tall) // len(named) + px(_SLOT_ROW))
    top = max(room.y, room.centery - bands * tall // 2)
    label_end = room.x
    for number, place in enumerate(shown):
        band, column = divmod(number, abreast)
        face = Rect(
            left + column * pitch, top + band * tall + px(_LABEL), pitch - px(2), down - px(4)
        )
        if place is not None:
            canvas.write(str(place), _SMALL_TEXT, "quiet", midbottom=(face.centerx, face.y - px(2)))
        for name, boxes in named:
            if column == 0:
                canvas.write(name, 15, "quiet", True, left - room.x, midleft=(room.x, face.centery))
                label_end = room.x
            _box(canvas, boxes, place, face, px(4))
            face = face.move(0, down)
        if place is not None and place in pointers:
            canvas.image.stamp(_arrow(px(9), -math.pi / 2, "plain"), face.centerx, face.y)
            label_end = _label(
                canvas, pointers[place], face.centerx, face.y + px(10), room, label_end
            )


def _label(canvas: Canvas, name: str, x: int, y: int, room: Rect, start: int) -> int:
    """Write a pointer's name as near `x` as it fits, after `start`. Return where it ends."""
    width = canvas.measure(name, 13, True)
    x = max(start, min(x - width // 2, room.right - width))
    return canvas.write(name, 13, "plain", True, room.right - x, midleft=(x, y)).right + canvas.px(
        6
    )


def _node_width(canvas: Canvas, chain: Chain) -> int:
    return max(canvas.px(_NODE[0]), _text_width(canvas, chain, _TEXT) + canvas.px(8))


def _nodes_abreast(canvas: Canvas, chain: Chain, width: int) -> int:
    return max(1, width // (_node_width(canvas, chain) + canvas.px(_LINK)))


def _chain(canvas: Canvas, chain: Chain, room: Rect) -> None:
    """Draw a linked list in rows that zigzag, so that each node is beside the one before."""
    px, pointers = canvas.px, excerpts.pointer_names(chain)
    abreast, down = _nodes_abreast(canvas, chain, room.width), px(_NODE_ROW)
    shown = excerpts.line_excerpt(chain, abreast * max(1, (room.height - px(_LABEL)) // down))
    across, rows = room.width // abreast, math.ceil(len(shown) / abreast)
    top = room.centery - (rows - 1) * down // 2 + (px(_LABEL) // 2 if rows == 1 else 0)

    def centre(number: int) -> tuple[int, int]:
        row, column = divmod(number, abreast)
        column = abreast - 1 - column if row % 2 else column
        return room.x + column * across + across // 2, top + row * down

    for number, place in enumerate(shown):
        face = placed(_node_width(canvas, chain), px(_NODE[1]), center=centre(number))
        _box(canvas, chain.boxes, place, face, px(8))
        if place is None:
            continue
        if any(links := excerpts.links_after(chain, place)) and number + 1 < len(shown):
            (x, y), (next_x, next_y) = centre(number), centre(number + 1)
            sprite = _link(px(_LINK - 4), math.atan2(next_y - y, next_x - x), links)
            canvas.image.stamp(sprite, (x + next_x) // 2, (y + next_y) // 2)
        if place in pointers:
            is_entered_from_above = number > 0 and number % abreast == 0
            y = face.bottom + px(9) if is_entered_from_above else face.y - px(9)
            _label(canvas, pointers[place], face.centerx, y, room, room.x)


def _ring(canvas: Canvas, circle: Circle, room: Rect) -> None:
    """Draw a ring buffer and its pointers, clockwise from slot 0 at the top."""
    px = canvas.px
    side = min(max(px(32), _text_width(canvas, circle, _SMALL_TEXT) + px(6)), px(44))
    number_width = canvas.measure(str(len(circle.boxes)), _SMALL_TEXT) + px(3)
    diameter = min(room.width - 2 * number_width, room.height - px(26), px(1.2 * _RING))
    radius = (diameter - side) // 2
    shown = excerpts.line_excerpt(circle, int(math.tau * radius / side))

    def angle_of(number: int) -> float:
        return math.tau * number / len(shown) - math.pi / 2

    def spot(number: int, away: float) -> tuple[int, int]:
        x, y = away * math.cos(angle_of(number)), away * math.sin(angle_of(number))
        return round(room.centerx + x), round(room.centery + y)

    for number, slot in enumerate(shown):
        _box(canvas, circle.boxes, slot, placed(side, side, center=spot(number, radius)), side)
        if slot is not None:
            wide = canvas.measure(str(slot), _SMALL_TEXT) * abs(math.cos(angle_of(number))) / 2
            at = spot(number, radius + side / 2 + max(px(7), wide + px(3)))
            canvas.write(str(slot), _SMALL_TEXT, "quiet", center=at)
    # The pointers' names stay in the middle, where they cannot run into each other.
    pointers = [each for each in circle.pointers if each.place in range(len(circle.boxes))]
    for number, (name, slot) in enumerate(pointers):
        tone = "accent" if number % 2 else "plain"
        if slot in shown:
            sharing = [each.place for each in pointers[:number]].count(slot)
            at = spot(shown.index(slot), radius - side / 2 - px(9) * (1 + sharing))
            canvas.image.stamp(_arrow(px(16), angle_of(shown.index(slot)), tone), *at)
        y = room.centery + px(_LABEL) * (2 * number + 1 - len(pointers)) // 2
        canvas.write(f"{name} {slot}", _TEXT, tone, True, radius * 3 // 2, center=(room.centerx, y))


def _cell_size(canvas: Canvas, grid: Grid, width: int, height: int) -> int:
    px, columns = canvas.px, max(map(len, grid.rows), default=0)
    fitting = min((width - px(_LABEL)) // max(1, columns), height // max(1, len(grid.rows)))
    return max(px(_LEAST_CELL), min(px(_CELL), fitting))


def _grid(canvas: Canvas, grid: Grid, room: Rect) -> None:
    px, label = canvas.px, canvas.px(_LABEL)
    if not any(grid.rows):
        canvas.write(tr("empty"), _TEXT, "quiet", center=room.center)
        return
    down = _cell_size(canvas, grid, room.width, room.height - label)
    text = canvas.measure(excerpts.longest_text(grid.rows), _SMALL_TEXT, True)
    across = max(down, min(text, px(_MOST_BOX)) + px(4))
    xs, ys = excerpts.grid_excerpt(
        grid, (room.width - label) // across, (room.height - label) // down
    )
    left = room.centerx - (len(xs) * across - label) // 2
    top = room.centery - (len(ys) * down - label) // 2
    for column, x in enumerate(xs):
        at = left + column * across + across // 2, top - px(2)
        canvas.write("…" if x is None else str(x), _SMALL_TEXT, "quiet", midbottom=at)
    for row, y in enumerate(ys):
        face = Rect(left, top + row * down, across - px(2), down - px(2))
        at = left - px(4), face.centery
        canvas.write("…" if y is None else str(y), _SMALL_TEXT, "quiet", midright=at)
        for column, x in enumerate(xs):
            if x is not None and y is not None:
                _box(canvas, grid.rows[y], x, face.move(column * across, 0), px(3))


def _box(
    canvas: Canvas, boxes: tuple[Box, ...], place: int | None, face: Rect, radius: int
) -> None:
    """Draw the box at `place`, or dots for those that are left out."""
    if place is None:
        canvas.write("…", _TEXT, "quiet", True, center=face.center)
    if place is None or place >= len(boxes):
        return
    box, edge = boxes[place], canvas.px(1)
    if box.is_written:  # An outline too, as some eyes cannot tell the two colours apart.
        plate(canvas.image, "plain", face.inflate(2 * edge, 2 * edge), radius + edge)
    colour = "accent" if box.is_written else "good" if box.is_used else "raised"
    plate(canvas.image, colour, face, radius)
    if box.text:
        fits = canvas.measure(box.text, _TEXT, True) <= face.width - 2 * edge
        size = _TEXT if fits and face.height > canvas.px(_TEXT + 2) else _SMALL_TEXT
        tone = "ink" if box.is_used or box.is_written else "quiet"
        canvas.write(box.text, size, tone, box.is_used, face.width, center=face.center)


@theme_cache(32)
def _link(size: int, angle: float, links: Links) -> Image:
    """Return the sprite of what joins two nodes: an arrow for each link."""
    sketch = Sketch(size, angle=angle)
    for way, is_linked in zip((1, -1), links, strict=True):
        if is_linked:
            y = -0.18 * way if all(links) else 0
            sketch.stroke("quiet", [(-0.4 * way, y), (0.3 * way, y)], 0.07)
            sketch.polygon("quiet", [(0.48 * way, y), (0.2 * way, y - 0.16), (0.2 * way, y + 0.16)])
    return sketch.done()


@theme_cache(32)
def _arrow(size: int, angle: float, colour: str) -> Image:
    sketch = Sketch(size, angle=angle)
    sketch.polygon(colour, [(0.48, 0), (-0.34, -0.34), (-0.14, 0), (-0.34, 0.34)])
    return sketch.done()
