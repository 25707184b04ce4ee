"""Laying out title pages, dialogs and notices."""

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.effects import ease_out
from gridcade._pixels.image import Image
from gridcade._pixels.pages.bars import FOOTER, HEADER, MARGIN, draw_bars, draw_footer
from gridcade._pixels.painter import picture
from gridcade._pixels.rect import Rect, Size, placed
from gridcade._pixels.scroll import Scroll
from gridcade._pixels.widgets import (
    Strip,
    centred,
    column,
    command_rows,
    draw_box,
    draw_rows,
    gap,
    height_of,
    hint_row,
    line,
    lines,
)
from gridcade._ui.actions import Action
from gridcade._ui.view import Button, Cover, Dialog, Field, Hint, Text

_EDGE = 6  # The least room round a dialog.
_BESIDE = 420  # The width of a dialog beside a board, on a small screen.
_LEAST_BANNER = 60
_OPENING_TIME = 0.16


def notice_box(canvas: Canvas, notice: str) -> tuple[Rect, list[Strip]]:
    """Lay out a message from the program, at the top of the canvas."""
    px = canvas.px
    if canvas.is_small:  # It leaves the header's buttons in sight.
        rows, top = lines(canvas, notice, 16, "plain", canvas.rect.width - px(48)), px(HEADER)
    else:
        rows, top = (
            column(canvas, [Text(notice)], "", min(px(820), canvas.rect.width - px(48))),
            px(8),
        )
    width = max(row.width for row in rows) + px(36)
    return placed(width, height_of(rows) + px(20), midtop=(canvas.rect.centerx, top)), rows


def draw_notice(canvas: Canvas, notice: str) -> None:
    box, rows = notice_box(canvas, notice)
    draw_box(canvas, box, 12, "accent", 2)
    draw_rows(rows, box.centerx, box.y + canvas.px(10))


def draw_cover(canvas: Canvas, cover: Cover, scroll: Scroll) -> None:
    """Draw a title page. Its picture takes the spare height, or is left out if there is little."""
    px, widest = canvas.px, canvas.rect.width - 2 * canvas.px(MARGIN)
    body = column(canvas, cover.widgets, cover.focus, min(px(720), widest), min(px(960), widest))
    if canvas.is_compact:
        area, title = draw_bars(canvas, cover.title, cover.hints, cover.tone), Strip(0, 0)
    else:
        area = canvas.rect._replace(height=draw_footer(canvas, cover.hints))
        title = line(canvas, canvas.cut(cover.title, 56, px(800), True), 56, cover.tone, True)
    spare = area.height - title.height - height_of(body) - px(24)
    rows = [title, gap(canvas, 6)]
    if spare >= px(_LEAST_BANNER):
        size = (
            min(px(760), widest),
            max(px(_LEAST_BANNER), min(px(240), widest // 2, spare - px(32))),
        )
        still = picture(cover.picture, size, "ground", canvas.scale)
        rows += [Strip(*size, lambda rect: canvas.image.put(still, rect.topleft)), gap(canvas, 18)]
    rows += body
    scroll.draw(canvas, centred(rows, area.height), area, cover.focus)


def draw_dialog(
    canvas: Canvas,
    dialog: Dialog,
    age: float,
    avoid: Rect | None,
    veil: Image,
    scroll: Scroll,
    room: Rect | None = None,
) -> Rect:
    """Draw a dialog in the middle of `room` or the canvas, or clear of `avoid`. Return its box.

    It slides up as it opens. If it is too tall, all of it scrolls but the hints.
    """
    px = canvas.px
    opened = 1.0 if canvas.is_calm else ease_out(age / _OPENING_TIME)
    if opened < 1:
        canvas.moving = True
    shade = 130 if dialog.tone == "plain" and not room else 50
    canvas.image.put_faded(veil, (0, 0), round(opened * shade))
    side, above, below = _padding(canvas)
    avoid = None if room else avoid
    room = room or canvas.rect.inflate(-2 * px(_EDGE), -2 * px(_EDGE))
    rows, hints = _dialog_rows(canvas, dialog, room.width - 2 * side)
    width = min(room.width, max(px(280), *(row.width for row in rows + hints)) + 2 * side)
    height = min(room.height, height_of(rows + hints) + above + below)
    box = placed(room.width if canvas.is_narrow else width, height, center=room.center)
    if canvas.on_touch and any(isinstance(widget, Field) for widget in dialog.widgets):
        box = box._replace(y=room.y)  # Above the keyboard, which may cover half of the canvas.
    elif avoid and box.overlaps(avoid):
        places = [box._replace(y=y) for y in (avoid.bottom, avoid.y - box.height)]
        places += [box._replace(x=x) for x in (avoid.right, avoid.x - box.width)]
        room = canvas.rect.inflate(0 if canvas.is_small else -2 * px(FOOTER), -2 * px(FOOTER))
        box = next((place for place in places if room.encloses(place)), box)
    box = box.move(0, round(min(px(14), canvas.rect.bottom - box.bottom) * (1 - opened)))
    draw_box(canvas, box, 18, "raised", 2)
    area = Rect(box.x, box.y + above, box.width, max(1, height - above - below - height_of(hints)))
    scroll.draw(canvas, rows, area, dialog.focus, from_top=True)
    draw_rows(hints, box.centerx, area.bottom)
    return box


def side_by_side(canvas: Canvas, dialog: Dialog, cells: Size) -> tuple[Rect, Rect] | None:
    """Divide the canvas between a board of so many cells and a dialog, if both fit whole."""
    px, (side, above, below) = canvas.px, _padding(canvas)
    whole = canvas.rect.inflate(-2 * px(_EDGE), -2 * px(_EDGE))
    is_upright = whole.height > whole.width
    widest = px(_BESIDE) if canvas.is_small and not is_upright else whole.width
    rows, hints = _dialog_rows(canvas, dialog, widest - 2 * side)
    height = height_of(rows + hints) + above + below
    if is_upright:
        box = whole._replace(y=whole.bottom - height, height=height)
        board = whole._replace(y=px(HEADER - _EDGE), height=box.y - px(HEADER + _EDGE))
    else:
        width = widest if canvas.is_small else max(row.width for row in rows + hints) + 4 * side
        box = whole._replace(x=whole.right - width, width=width)
        board = whole._replace(width=box.x - whole.x - px(_EDGE))
    cell = min(board.width // cells[0], board.height // cells[1])
    least = px(17 if canvas.is_small else 56)
    return (board, box) if height <= whole.height and cell >= least else None


def _padding(canvas: Canvas) -> tuple[int, int, int]:
    """Return the room inside a dialog's border: at each side, above and below."""
    px = canvas.px
    return (px(14), px(10), px(10)) if canvas.is_small else (px(32), px(20), px(24))


def _without_buttons(dialog: Dialog) -> list[Hint]:
    """Return the hints for what none of a dialog's own buttons does."""
    buttons = [widget for widget in dialog.widgets if isinstance(widget, Button)]
    ids, labels = {b.id for b in buttons}, {b.label.casefold() for b in buttons}
    if buttons:
        ids.add(Action.ACCEPT)
    if Action.NO in ids:
        ids.add(Action.BACK)
    return [h for h in dialog.hints if h.id not in ids and h.label.casefold() not in labels]


def _dialog_rows(canvas: Canvas, dialog: Dialog, widest: int) -> tuple[list[Strip], list[Strip]]:
    """Lay out a dialog's title and widgets, and then its hints."""
    px = canvas.px
    width = min(widest, px(640 if canvas.is_small else 540))
    if canvas.is_compact:
        title = lines(canvas, dialog.title, 24 if canvas.is_small else 30, dialog.tone, width, True)
        hints = command_rows(canvas, _without_buttons(dialog), width)
    else:
        title = [line(canvas, canvas.cut(dialog.title, 30, px(860), True), 30, dialog.tone, True)]
        hints = [hint_row(canvas, dialog.hints, width)] if dialog.hints else []
    rows = [*title, gap(canvas, 8), *column(canvas, dialog.widgets, dialog.focus, width)]
    return rows, [gap(canvas), *hints] if hints else []
