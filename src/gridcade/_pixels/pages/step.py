"""Laying out a step of a lesson: its tabs and ticks, its passages, and the editor's place."""

from collections.abc import Sequence

from gridcade._core.colours import lighter, theme_cache
from gridcade._pixels.canvas import TAP, Canvas
from gridcade._pixels.image import Image
from gridcade._pixels.pages.bars import (
    HEADER,
    MARGIN,
    SOUND_BUTTON,
    draw_bars,
    draw_corners,
    draw_footer,
)
from gridcade._pixels.pages.figure import draw_figure
from gridcade._pixels.pages.passages import LINE, passage_rows
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.scroll import Scroll
from gridcade._pixels.sketch import Sketch, disc, plate
from gridcade._ui.actions import Action
from gridcade._ui.teaching.step_view import Figure, Tick
from gridcade._ui.view import Button, Id, StepPage

_TWO_COLUMNS = 900  # The least width for the editor or the pictures to stand beside the text.
_SHORT = 390  # Under this height, as over a phone's keyboard, the editor takes nearly all of it.
_WIDEST = 1500
_GAP = 8
_STATUS = 42


def draw_step(canvas: Canvas, page: StepPage, scroll: Scroll) -> None:
    px = canvas.px
    is_wide = canvas.rect.width >= px(_TWO_COLUMNS)
    page.reader.has_code_tab = page.code is not None and not is_wide
    tabs, tab = page.shown_tabs()
    is_on_code = page.reader.has_code_tab and tab == tabs[-1].id
    if is_on_code and canvas.rect.height < px(_SHORT):
        _draw_over_keyboard(canvas, (*tabs[:-1], *page.buttons[:1]))
        return
    room = _draw_frame(canvas, page)
    figures = [each for each in page.passages if isinstance(each, Figure)]
    side = None
    if is_wide:
        left = room._replace(width=(room.width - px(_GAP)) // 2)
        side = room._replace(x=left.right + px(_GAP), width=room.right - left.right - px(_GAP))
        if page.code:
            room, side = left, _draw_commands(canvas, page, side)
        else:
            bottom = _draw_commands(canvas, page, room).bottom
            room, side = (each._replace(height=bottom - each.y) for each in (left, side))
    else:
        room = _draw_commands(canvas, page, room)
    room = _draw_tabs_and_ticks(canvas, tabs, tab, page.ticks, room)
    if code_box := room if is_on_code else side if page.code else None:
        plate(canvas.image, "ink", code_box, px(8))
        canvas.code_box = code_box
    if is_on_code:
        return
    passages = page.passages
    if side and not page.code:
        passages = tuple(each for each in passages if not isinstance(each, Figure))
        _draw_figures(canvas, figures, side)
    plate(canvas.image, "surface", room, px(12))
    rows, anchored = passage_rows(canvas, passages, room.width - px(28), page.reader)
    page.reader.room = room.height // px(LINE)
    scroll.offset = page.reader.moved(scroll.offset, anchored, px(LINE))
    scroll.draw(canvas, rows, room.inflate(0, -px(12)))


def _draw_over_keyboard(canvas: Canvas, buttons: Sequence[Button]) -> None:
    """Draw one row of buttons, and leave the rest to the editor."""
    px, rect = canvas.px, canvas.rect
    row = Rect(px(4), px((HEADER - TAP) / 2), rect.width - px(4 + SOUND_BUTTON), px(TAP))
    _draw_buttons(canvas, buttons, buttons[-1].id, row, "accent")
    canvas.code_box = rect._replace(y=px(HEADER), height=rect.height - px(HEADER))


def _draw_frame(canvas: Canvas, page: StepPage) -> Rect:
    """Draw the title and the keys, and return the room between them."""
    px = canvas.px
    if canvas.is_compact:  # The other commands have buttons on the page.
        hints = [hint for hint in page.hints if hint.id in (Action.HELP, Action.BACK)]
        room = draw_bars(canvas, page.title, hints).inflate(-px(MARGIN), 0)
    else:
        has_editor = page.code is not None  # It takes the keys for back and help.
        left, right = draw_corners(canvas, has_editor, has_editor)
        title = Rect(left, 0, right - left, px(HEADER)).inflate(-px(16), 0)
        canvas.write_in(title, page.title, 24, bold=True)
        height = draw_footer(canvas, [hint for hint in page.hints if hint.key]) - px(HEADER)
        room = Rect(0, px(HEADER), canvas.rect.width, height).inflate(-2 * px(MARGIN), 0)
    return room.inflate(min(0, px(_WIDEST) - room.width), 0)


def _draw_commands(canvas: Canvas, page: StepPage, room: Rect) -> Rect:
    """Draw the status and the buttons at the foot of `room`, and return what is left above."""
    px = canvas.px
    row = room._replace(y=room.bottom - px(TAP + 4), height=px(TAP))
    widths = [canvas.measure(button.label, 16, True) + px(32) for button in page.buttons]
    whole = sum(widths) + px(6) * (len(widths) - 1)
    if room.width - whole >= px(300):
        status = row._replace(width=room.width - whole - px(_GAP))
        row = row._replace(x=row.right - whole, width=whole)
    else:
        status = row._replace(y=row.y - px(_STATUS), height=px(_STATUS))
    canvas.write_in(status.inflate(-px(8), 0), page.status.text, 15, page.status.tone)
    lit = page.buttons[0].id if page.code or page.status.tone == "good" else ""
    _draw_buttons(canvas, page.buttons, lit, row, "accent")
    return room._replace(height=max(1, status.y - room.y - px(4)))


def _draw_tabs_and_ticks(
    canvas: Canvas, tabs: Sequence[Button], tab: Id, ticks: Sequence[Tick], room: Rect
) -> Rect:
    px = canvas.px
    row = room._replace(height=px(TAP))
    pitch = min(px(TAP), room.width // max(1, len(ticks)))
    least = sum(canvas.measure(each.label, 16, True) + px(30) for each in tabs)
    if least + pitch * len(ticks) + px(_GAP) <= room.width:
        left, at = room.right - pitch * len(ticks), row
        row = row._replace(width=left - room.x - (px(_GAP) if ticks else 0))
    else:
        left, at = room.centerx - pitch * len(ticks) // 2, row
        row = row.move(0, px(TAP + 2))
    for number, tick in enumerate(ticks):
        _draw_tick(canvas, tick, number + 1, at._replace(x=left + number * pitch, width=pitch))
    _draw_buttons(canvas, tabs, tab, row, "plain")
    top = row.bottom + px(6)
    return room._replace(y=top, height=max(1, room.bottom - top))


def _draw_buttons(
    canvas: Canvas, buttons: Sequence[Button], lit: Id, row: Rect, colour: str
) -> None:
    """Fill `row` with buttons, of which one has `colour`."""
    px, x = canvas.px, row.x
    widths = [canvas.measure(button.label, 16, True) + px(30) for button in buttons]
    room = row.width - px(6) * (len(buttons) - 1)
    for button, width in zip(buttons, widths, strict=True):
        face = row._replace(x=x, width=room * width // sum(widths))
        usual = lighter("raised", 0.2) if canvas.clickable(face, button.id) else "raised"
        plate(canvas.image, colour if button.id == lit else usual, face, px(12))
        tone = "ink" if button.id == lit else "plain"
        canvas.write_in(face.inflate(-px(6), 0), button.label, 16, tone, True, "center")
        x = face.right + px(6)


def _draw_tick(canvas: Canvas, tick: Tick, number: int, rect: Rect) -> None:
    px, size = canvas.px, min(canvas.px(32), rect.width * 3 // 4)
    is_lit = canvas.clickable(rect, tick.id)
    if tick.is_current or is_lit:
        ring = disc("accent" if tick.is_current else "quiet", size + px(8))
        canvas.image.stamp(ring, *rect.center)
        canvas.image.stamp(disc("ground", size + px(3)), *rect.center)
    is_plain = tick.tone == "plain"
    canvas.image.stamp(disc("raised" if is_plain else tick.tone, size), *rect.center)
    canvas.write(str(number), 16, "plain" if is_plain else "ink", True, center=rect.center)
    if not is_plain:  # A mark too, as some eyes cannot tell the two colours apart.
        badge = placed(px(17), px(17), center=(rect.centerx + size * 0.42, rect.y + px(34)))
        canvas.image.stamp(_mark(tick.tone, badge.width), *badge.center)


@theme_cache(4)
def _mark(tone: str, size: int) -> Image:
    sketch = Sketch(size)
    sketch.disc("ground", 0, 0, 0.5)
    if tone == "good":
        sketch.stroke(tone, [(-0.26, 0), (-0.08, 0.2), (0.26, -0.2)], 0.14)
    else:
        for way in (-0.2, 0.2):
            sketch.stroke(tone, [(-0.2, way), (0.2, -way)], 0.14)
    return sketch.done()


def _draw_figures(canvas: Canvas, figures: Sequence[Figure], room: Rect) -> None:
    """Share the column beside the text among the figures."""
    gap = canvas.px(_GAP)
    pitch = (room.height + gap) // max(1, len(figures))
    for number, figure in enumerate(figures):
        rect = room._replace(y=room.y + number * pitch, height=pitch - gap)
        draw_figure(
            canvas, figure, rect, is_tall=len(figures) == 1 and rect.height > canvas.px(400)
        )
