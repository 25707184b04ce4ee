"""Laying out a listing: a table of rows to choose from, perhaps with a picture beside it."""

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.pages.menus import FOOTER, draw_footer
from gridcade._pixels.painter import picture
from gridcade._pixels.rect import Rect
from gridcade._pixels.sketch import plate
from gridcade._pixels.widgets import round_button
from gridcade._ui.actions import Action
from gridcade._ui.view import Listing

_TEXT = 17
_ROW = 37


def draw_listing(canvas: Canvas, listing: Listing) -> None:
    px, middle = canvas.px, canvas.rect.centerx
    canvas.write(listing.title, 36, bold=True, center=(middle, px(46)))
    y = px(84)
    if pages := listing.pages:
        name = canvas.cut(f"{pages.value} ({pages.label})", 19, px(560), True)
        canvas.write(name, 19, "accent", True, center=(middle, y + px(18)))
        round_button(canvas, "left", (middle - px(310), y + px(18)), Action.LEFT)
        round_button(canvas, "right", (middle + px(310), y + px(18)), Action.RIGHT)
        y += px(44)
    widths = _widths(canvas, listing)
    left = middle - px(460) if listing.picture else middle - sum(widths) // 2
    if listing.picture:
        preview = picture(listing.picture, (px(400), px(400)), "ground", canvas.scale)
        canvas.image.put(preview, (middle + px(80), y + px(10)))
    if listing.head and listing.rows:
        _cells(canvas, listing.head, widths, (left, y + px(14)), "quiet")
        y += px(32)
    room = max(1, (canvas.rect.height - px(FOOTER + 40) - y) // px(_ROW))
    first = listing.first_shown(room)
    for row in listing.rows[first : first + room]:
        rect = Rect(left - px(18), y, sum(widths) + px(18), px(_ROW - 4))
        canvas.clickable(rect, row.id, row.id)
        focused = row.id == listing.focus
        plate(canvas.image, "raised" if focused else "surface", rect, px(8))
        _cells(canvas, row.cells, widths, (left, rect.centery), "accent" if focused else "plain")
        y += px(_ROW)
    note = listing.note
    y = max(y, px(545)) if listing.picture else y
    if len(listing.rows) > room:
        note = listing.range_text(room)
        round_button(canvas, "up", (middle - px(100), y + px(20)), Action.REWIND)
        round_button(canvas, "down", (middle + px(100), y + px(20)), Action.FORWARD)
    canvas.write(canvas.cut(note, 15, px(940)), 15, "quiet", center=(middle, y + px(20)))
    draw_footer(canvas, listing.hints)


def _widths(canvas: Canvas, listing: Listing) -> list[int]:
    table = [row.cells for row in listing.rows] + ([listing.head] if listing.head else [])
    widths = [
        max(canvas.measure(c[:80], _TEXT) for c in cells) for cells in zip(*table, strict=True)
    ]
    least, most = (520, 520) if listing.picture else (640, 920)
    spare = max(canvas.px(30), (canvas.px(least) - sum(widths)) // max(1, len(widths)))
    widths = [width + spare for width in widths]
    while sum(widths) > canvas.px(most):
        widths[widths.index(max(widths))] -= canvas.px(10)
    return widths


def _cells(
    canvas: Canvas, cells: tuple[str, ...], widths: list[int], at: tuple[int, int], tone: str
) -> None:
    x, y = at
    for cell, width in zip(cells, widths, strict=True):
        canvas.write(canvas.cut(cell, _TEXT, width - canvas.px(16)), _TEXT, tone, midleft=(x, y))
        x += width
