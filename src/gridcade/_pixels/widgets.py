"""Widgets in pixels: text, buttons, fields, sliders and key hints, laid out as rows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from gridcade._core.colours import lighter, theme_cache
from gridcade._pixels.canvas import TAP, Canvas
from gridcade._pixels.icons import icon
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.sketch import disc, plate
from gridcade._ui.actions import Action
from gridcade._ui.view import Button, Choice, Field, Hint, Id, Slider, Table, Text, Widget

_TEXT = 18
_GAP = 16


class Strip(NamedTuple):
    """A row that has been measured, and can be drawn once its place is known."""

    width: int
    height: int
    draw: Callable[[Rect], object] | None = None


def column(
    canvas: Canvas, widgets: Sequence[Widget], focus: Id, width: int, button_room: int = 0
) -> list[Strip]:
    """Lay out `widgets` as rows. Buttons go side by side, using `button_room` if it is wider."""
    rows: list[Strip] = []
    for kind, run in groupby(widgets, key=lambda w: Slider if isinstance(w, Choice) else type(w)):
        rows += [gap(canvas)] if rows else []
        if kind is Button:
            buttons = [w for w in run if isinstance(w, Button)]
            rows += _button_rows(canvas, buttons, focus, max(width, button_room))
        else:
            rows += [row for widget in run for row in _rows(canvas, widget, focus, width)]
    return rows


def gap(canvas: Canvas, height: int = _GAP) -> Strip:
    return Strip(0, canvas.px(height))


def line(canvas: Canvas, words: str, size: int, tone: str, bold: bool = False) -> Strip:
    def draw(rect: Rect) -> None:
        canvas.write(words, size, tone, bold, center=rect.center)

    return Strip(canvas.measure(words, size, bold), canvas.px(size * 1.4), draw)


def height_of(rows: list[Strip]) -> int:
    return sum(row.height for row in rows)


def draw_rows(rows: list[Strip], middle: int, top: int) -> None:
    for row in rows:
        if row.draw:
            row.draw(Rect(middle - row.width // 2, top, row.width, row.height))
        top += row.height


def hint_row(canvas: Canvas, hints: Sequence[Hint], width: int) -> Strip:
    """Lay out a row of keys and their meanings. If it is too wide, help and quit go last."""
    px = canvas.px
    pad, space = px(7), px(18)
    shown = []
    for hint in hints:
        cap_width = max(px(24), canvas.measure(hint.key, 13, True) + 2 * pad)
        shown.append((hint, cap_width, cap_width + pad + canvas.measure(hint.label, 15)))
    total = sum(whole + space for _, _, whole in shown) - space
    while total > width and len(shown) > 1:
        _, _, whole = shown.pop(max(0, len(shown) - 3))
        total -= whole + space

    def draw(rect: Rect) -> None:
        x, top = rect.x, rect.centery - px(12)
        y = top + px(24) // 2
        for hint, cap_width, whole in shown:
            lit = bool(hint.id) and canvas.clickable(Rect(x, rect.y, whole, rect.height), hint.id)
            plate(canvas.image, _raised(lit), Rect(x, top, cap_width, px(24)), px(6))
            canvas.write(hint.key, 13, bold=True, center=(x + cap_width // 2, y))
            tone = "plain" if lit else "quiet"
            canvas.write(hint.label, 15, tone, midleft=(x + cap_width + pad, y))
            x += whole + space

    return Strip(total, px(30), draw)


def draw_box(
    canvas: Canvas, rect: Rect, radius: int, border: str, width: int, colour: str = "surface"
) -> None:
    """Draw a rounded box, inside a border of `width` unless that border's colour is ""."""
    if border:
        outer = rect.inflate(2 * canvas.px(width), 2 * canvas.px(width))
        plate(canvas.image, border, outer, canvas.px(radius + width))
    plate(canvas.image, colour, rect, canvas.px(radius))


def round_button(
    canvas: Canvas, name: str, centre: tuple[int, int], action: Id, focus: Id = ""
) -> None:
    size = canvas.px(34)
    reach = canvas.px(TAP) if canvas.is_small else size
    lit = canvas.clickable(placed(reach, reach, center=centre), action, focus)
    canvas.image.stamp(disc(_raised(lit), size), *centre)
    canvas.image.stamp(icon(name, canvas.px(17), "plain"), *centre)


@theme_cache(2)
def _raised(is_lit: bool) -> str:
    return lighter("raised", 0.2 if is_lit else 0)


def _rows(canvas: Canvas, widget: Widget, focus: Id, width: int) -> Iterator[Strip]:
    if isinstance(widget, Text):
        size = _TEXT if widget.tone == "plain" else _TEXT - 2
        for words in canvas.wrap(widget.text, size, width)[:6]:
            yield line(canvas, words, size, widget.tone)
    elif isinstance(widget, Field):
        yield Strip(min(width, canvas.px(440)), canvas.px(48), partial(_field, canvas, widget))
    elif isinstance(widget, Table):
        left = max(canvas.measure(name, 16, True) for name, _ in widget.rows) + canvas.px(24)
        whole = left + max(canvas.measure(meaning, 16) for _, meaning in widget.rows)
        for name, meaning in widget.rows:
            yield Strip(whole, canvas.px(24), partial(_table_row, canvas, name, meaning, left))
    elif isinstance(widget, Choice | Slider):
        draw = partial(_control, canvas, widget, widget.id == focus)
        yield Strip(min(width, canvas.px(500)), canvas.px(42), draw)


def _field(canvas: Canvas, field: Field, rect: Rect) -> None:
    plate(canvas.image, "ink", rect, canvas.px(10))
    # Long text is cut at its start, so that the end being typed stays visible.
    words = canvas.cut((field.text + field.composing)[::-1], 20, rect.width - canvas.px(36))[::-1]
    typed = canvas.write(words, 20, midleft=(rect.x + canvas.px(14), rect.centery))
    caret = placed(canvas.px(3), canvas.px(26), midleft=(typed.right, typed.centery))
    plate(canvas.image, "accent", caret, 0)
    canvas.caret, canvas.field = caret, rect
    if field.composing:
        width = min(typed.width, canvas.measure(field.composing, 20))
        underline = placed(width, canvas.px(2), topright=(caret.x, caret.bottom))
        plate(canvas.image, "accent", underline, 0)


def draw_bar(canvas: Canvas, slider: Slider, track: Rect, tone: str) -> None:
    canvas.clickable(track.inflate(0, canvas.px(24)), focus=slider.id)
    x = track.x + round(slider.share * track.width)
    plate(canvas.image, "raised", track, track.height)
    plate(canvas.image, tone, track._replace(width=x - track.x), track.height)
    canvas.image.stamp(disc("plain", canvas.px(22)), x, track.centery)


def _table_row(canvas: Canvas, name: str, meaning: str, left: int, rect: Rect) -> None:
    canvas.write(name, 16, "accent", True, midleft=(rect.x, rect.centery))
    canvas.write(meaning, 16, midleft=(rect.x + left, rect.centery))


def _control(canvas: Canvas, widget: Choice | Slider, focused: bool, rect: Rect) -> None:
    tone, y, px = "accent" if focused else "quiet", rect.centery, canvas.px
    track = placed(rect.width - px(310), px(10), center=rect.center)
    canvas.write(widget.label, 17, tone, True, midright=(track.x - px(60), y))
    if focused:
        canvas.image.stamp(disc(tone, px(8)), rect.x + px(14), y)
    round_button(canvas, "left", (track.x - px(32), y), Action.LEFT, widget.id)
    round_button(canvas, "right", (track.right + px(32), y), Action.RIGHT, widget.id)
    if isinstance(widget, Choice):
        canvas.clickable(track.inflate(0, px(24)), widget.id, widget.id)
        canvas.write(widget.value, 17, bold=True, fit=track.width, center=track.center)
    else:
        draw_bar(canvas, widget, track, tone)
        canvas.write(widget.value, 16, midleft=(track.right + px(60), y))


def _button_rows(canvas: Canvas, buttons: list[Button], focus: Id, width: int) -> list[Strip]:
    """Lay out buttons at equal widths, unless only their own widths fit them in one row."""
    least, padding, space = canvas.px(110), canvas.px(40), canvas.px(14)
    widths = {b.id: max(least, canvas.measure(b.label, 19, True) + padding) for b in buttons}
    widest = max(widths.values())

    def span(some: list[Button]) -> int:
        return sum(widths[button.id] + space for button in some) - space

    abreast = max(1, (width + space) // (widest + space))
    if abreast < len(buttons) and span(buttons) <= width:
        abreast = len(buttons)
    else:
        widths = dict.fromkeys(widths, widest)

    def draw(some: list[Button], rect: Rect) -> None:
        x = rect.x
        for button in some:
            face = Rect(x, rect.y + canvas.px(3), widths[button.id], canvas.px(46))
            hovered, focused = canvas.clickable(face, button.id, button.id), button.id == focus
            colour = "accent" if focused else _raised(hovered)
            plate(canvas.image, colour, face, canvas.px(12))
            canvas.write(button.label, 19, "ink" if focused else "plain", True, center=face.center)
            x = face.right + space

    groups = [buttons[n : n + abreast] for n in range(0, len(buttons), abreast)]
    return [Strip(span(group), canvas.px(52), partial(draw, group)) for group in groups]
