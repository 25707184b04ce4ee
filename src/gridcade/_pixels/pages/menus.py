"""Laying out title pages, dialogs, notices and the footer."""

from collections.abc import Sequence

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.effects import ease_out
from gridcade._pixels.image import Image
from gridcade._pixels.painter import picture
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.widgets import (
    Strip,
    column,
    draw_box,
    draw_rows,
    gap,
    height_of,
    hint_row,
    line,
)
from gridcade._ui.view import Cover, Dialog, Hint, Text

FOOTER = 46
_LEAST_BANNER = 60
_OPENING_TIME = 0.16


def notice_box(canvas: Canvas, notice: str) -> tuple[Rect, list[Strip]]:
    """Lay out a message from the program, at the top of the canvas."""
    px = canvas.px
    rows = column(canvas, [Text(notice)], "", min(px(820), canvas.rect.width - px(48)))
    width = max(row.width for row in rows) + px(36)
    return placed(width, height_of(rows) + px(20), midtop=(canvas.rect.centerx, px(8))), rows


def draw_notice(canvas: Canvas, notice: str) -> None:
    box, rows = notice_box(canvas, notice)
    draw_box(canvas, box, 12, "accent", 2)
    draw_rows(rows, box.centerx, box.y + canvas.px(10))


def draw_cover(canvas: Canvas, cover: Cover) -> None:
    """Draw a title page. Its picture takes the spare height, or is left out if there is little."""
    px = canvas.px
    body = column(canvas, cover.widgets, cover.focus, px(720), button_room=px(960))
    title = line(canvas, canvas.cut(cover.title, 56, px(800), True), 56, cover.tone, True)
    room = canvas.rect.height - px(FOOTER)
    spare = room - title.height - height_of(body) - px(24)
    rows = [title, gap(canvas, 6)]
    if spare >= px(_LEAST_BANNER):
        size = px(760), max(px(_LEAST_BANNER), min(px(240), spare - px(32)))
        still = picture(cover.picture, size, "ground", canvas.scale)
        rows += [Strip(*size, lambda rect: canvas.image.put(still, rect.topleft)), gap(canvas, 18)]
    rows += body
    draw_rows(rows, canvas.rect.centerx, (room - height_of(rows)) // 2)
    draw_footer(canvas, cover.hints)


def draw_footer(canvas: Canvas, hints: Sequence[Hint]) -> None:
    row = hint_row(canvas, hints, canvas.rect.width - canvas.px(20))
    draw_rows([row], canvas.rect.centerx, canvas.rect.bottom - canvas.px(FOOTER - 6))


def draw_dialog(
    canvas: Canvas, dialog: Dialog, age: float, avoid: Rect | None, veil: Image
) -> None:
    """Draw a dialog in the middle, or else clear of `avoid`. It slides up as it opens."""
    px = canvas.px
    opened = 1.0 if canvas.is_calm else ease_out(age / _OPENING_TIME)
    if opened < 1:
        canvas.moving = True
    canvas.image.put_faded(veil, (0, 0), round(opened * (130 if dialog.tone == "plain" else 50)))
    body = column(canvas, dialog.widgets, dialog.focus, px(540))
    title = canvas.cut(dialog.title, 30, px(860), True)
    rows = [line(canvas, title, 30, dialog.tone, True), gap(canvas, 8), *body]
    if dialog.hints:
        rows += [gap(canvas), hint_row(canvas, dialog.hints, px(540))]
    width = max(px(280), *(row.width for row in rows)) + px(64)
    box = placed(width, height_of(rows) + px(44), center=canvas.rect.center)
    if avoid and box.overlaps(avoid):
        places = [box._replace(y=y) for y in (avoid.bottom, avoid.y - box.height)]
        places += [box._replace(x=x) for x in (avoid.right, avoid.x - box.width)]
        room = canvas.rect.inflate(-2 * px(FOOTER), -2 * px(FOOTER))
        box = next((place for place in places if room.encloses(place)), box)
    box = box.move(0, round(px(14) * (1 - opened)))
    draw_box(canvas, box, 18, "raised", 2)
    draw_rows(rows, box.centerx, box.y + px(20))
