"""Laying out the home screen, title pages and dialogs."""

import math
from collections.abc import Sequence

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.effects import ease_out
from gridcade._pixels.icons import app_icon
from gridcade._pixels.image import Image
from gridcade._pixels.painter import picture
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.sketch import plate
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
from gridcade._ui.view import Button, Cover, Dialog, Hint, Home, Id, Text

FOOTER = 46
_CARD_ROWS, _LEAST_COLUMNS = 2, 4
_CARD_LINES = 3
_LEAST_BANNER = 60
_OPENING_TIME = 0.16


def draw_home(canvas: Canvas, home: Home, with_pictures: bool) -> None:
    px = canvas.px
    cards = [(name, button) for name, group in home.groups for button in group if button.picture]
    others = [button for _, group in home.groups for button in group if not button.picture]
    # In a narrow window more games make the cards narrower, so that all stay in view.
    columns = max(_LEAST_COLUMNS, math.ceil(len(cards) / _CARD_ROWS))
    space, rows = px(14), math.ceil(len(cards) / columns)
    widest = min(columns * (px(228) + space), canvas.rect.width - px(16))
    size = widest // columns - space, px(208)
    height = px(150) + rows * (size[1] + space)
    top = (canvas.rect.height - px(FOOTER) - height) // 2 + px(8)
    words = canvas.measure("gridcade", 46, True) + px(16) + canvas.measure(home.tagline, 18)
    left = canvas.rect.centerx - (words + px(76)) // 2
    span = columns * (size[0] + space) - space
    if others[0].id == "continue":
        left, last = canvas.rect.centerx - span // 2, others.pop(0)
        right = min(left + span, canvas.rect.right - px(64))  # Clear of the sound button.
        rect = Rect(0, top + px(16), min(px(470), right - left - words - px(100)), px(44))
        label = f"{last.label}: {last.detail}"
        _button(canvas, rect._replace(x=right - rect.width), last.id, label, home.focus)
    canvas.image.stamp(app_icon(px(64)), left + px(32), top + px(38))
    name = canvas.write("gridcade", 46, bold=True, midleft=(left + px(76), top + px(36)))
    canvas.write(home.tagline, 18, "quiet", midleft=(name.right + px(16), top + px(45)))
    for n, (group, button) in enumerate(cards):
        row, place = divmod(n, columns)
        abreast = min(columns, len(cards) - row * columns)
        # A short row's cards are wider, so that every card has another above or below it.
        step = (span + space) / abreast
        x = round(canvas.rect.centerx - span / 2 + place * step)
        rect = Rect(x, top + px(92) + row * (size[1] + space), round(step) - space, size[1])
        shown = button if with_pictures else button._replace(picture=None)
        _card(canvas, rect, group, shown, button.id == home.focus)
    widths = [canvas.measure(button.label, 17, True) for button in others]
    spare = (span + space - sum(widths)) / len(others)
    y, start = top + px(92) + rows * (size[1] + space), canvas.rect.centerx - span / 2
    for button, width in zip(others, widths, strict=True):
        rect = Rect(round(start), y, round(width + spare - space), px(44))
        _button(canvas, rect, button.id, button.label, home.focus)
        start += width + spare
    draw_footer(canvas, home.hints)


def _button(canvas: Canvas, rect: Rect, id: Id, label: str, focus: Id) -> None:
    canvas.clickable(rect, id, id)
    plate(canvas.image, "accent" if id == focus else "raised", rect, canvas.px(12))
    tone = "ink" if id == focus else "plain"
    canvas.write(label, 17, tone, True, fit=rect.width - canvas.px(12), center=rect.center)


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


def _card(canvas: Canvas, rect: Rect, group: str, button: Button, focused: bool) -> None:
    px = canvas.px
    canvas.clickable(rect, button.id, button.id)
    colour, tone = ("raised", "accent") if focused else ("surface", "plain")
    draw_box(canvas, rect, 14, "accent" if focused else "", 3, colour)
    inner = rect.inflate(-px(24), -px(24))
    if button.picture:
        still = picture(button.picture(), (inner.width, px(104)), colour, canvas.scale)
        canvas.image.put(still, inner.topleft)
    y = inner.y + px(121)
    name = canvas.write(button.label, 21, tone, True, fit=inner.width, midleft=(inner.x, y))
    if name.right + canvas.measure(group.upper(), 11, True) < inner.right:
        canvas.write(group.upper(), 11, "quiet", True, midright=(inner.right, y + px(2)))
    lines = list(canvas.wrap(button.detail, 14, inner.width))
    if len(lines) > _CARD_LINES:
        lines[_CARD_LINES - 1 :] = [canvas.cut(" ".join(lines[_CARD_LINES - 1 :]), 14, inner.width)]
    for n, words in enumerate(lines):
        canvas.write(words, 14, "quiet", midleft=(inner.x, y + px(22 + 17 * n)))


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
