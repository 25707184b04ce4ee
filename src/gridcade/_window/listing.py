"""Laying out a list of rows."""

from pygame import Rect

from gridcade._app.actions import Action
from gridcade._app.view import Listing
from gridcade._window.menus import FOOTER, draw_footer
from gridcade._window.painters import picture
from gridcade._window.sketch import plate
from gridcade._window.stage import Stage
from gridcade._window.widgets import round_button

_TEXT = 17
_ROW = 38


def draw_listing(stage: Stage, listing: Listing) -> None:
    px, middle = stage.px, stage.rect.centerx
    stage.write(listing.title, 36, bold=True, center=(middle, px(46)))
    y = px(84)
    if pages := listing.pages:
        name = stage.cut(f"{pages.value} ({pages.label})", 19, px(560), True)
        stage.write(name, 19, "accent", True, center=(middle, y + px(18)))
        round_button(stage, "left", (middle - px(310), y + px(18)), Action.LEFT)
        round_button(stage, "right", (middle + px(310), y + px(18)), Action.RIGHT)
        y += px(44)
    widths = _widths(stage, listing)
    left = middle - px(460) if listing.picture else middle - sum(widths) // 2
    if listing.picture:
        preview = picture(listing.picture, (px(400), px(400)), "ground", stage.scale)
        stage.surface.blit(preview, (middle + px(80), y + px(10)))
    if listing.head and listing.rows:
        _cells(stage, listing.head, widths, (left, y + px(14)), "quiet")
        y += px(32)
    room = max(1, (stage.rect.height - px(FOOTER + 40) - y) // px(_ROW))
    first = listing.first_shown(room)
    for row in listing.rows[first : first + room]:
        rect = Rect(left - px(18), y, sum(widths) + px(18), px(_ROW - 4))
        stage.clickable(rect, row.id, row.id)
        focused = row.id == listing.focus
        plate(stage.surface, "raised" if focused else "surface", rect, px(8))
        _cells(stage, row.cells, widths, (left, rect.centery), "accent" if focused else "plain")
        y += px(_ROW)
    note = listing.note
    y = max(y, px(545)) if listing.picture else y
    if len(listing.rows) > room:
        note = listing.range_text(room)
        round_button(stage, "up", (middle - px(100), y + px(20)), Action.REWIND)
        round_button(stage, "down", (middle + px(100), y + px(20)), Action.FORWARD)
    stage.write(stage.cut(note, 15, px(940)), 15, "quiet", center=(middle, y + px(20)))
    draw_footer(stage, listing.hints)


def _widths(stage: Stage, listing: Listing) -> list[int]:
    table = [row.cells for row in listing.rows] + [listing.head] * bool(listing.head)
    widths = [
        max(stage.measure(c[:80], _TEXT) for c in cells) for cells in zip(*table, strict=True)
    ]
    least, most = (520, 520) if listing.picture else (640, 920)
    spare = max(stage.px(30), (stage.px(least) - sum(widths)) // max(1, len(widths)))
    widths = [width + spare for width in widths]
    while sum(widths) > stage.px(most):
        widths[widths.index(max(widths))] -= stage.px(10)
    return widths


def _cells(
    stage: Stage, cells: tuple[str, ...], widths: list[int], at: tuple[int, int], tone: str
) -> None:
    x, y = at
    for cell, width in zip(cells, widths, strict=True):
        stage.write(stage.cut(cell, _TEXT, width - stage.px(16)), _TEXT, tone, midleft=(x, y))
        x += width
