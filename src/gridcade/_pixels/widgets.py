"""Widgets in pixels: text, buttons, fields, sliders and key hints, laid out as rows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, zip_longest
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
    ids: tuple[Id, ...] = ()  # Of its widgets that can have the focus.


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


def gap(canvas: Canvas, height: int = 0) -> Strip:
    return Strip(0, canvas.px(height or (_GAP // 2 if canvas.is_small else _GAP)))


def line(canvas: Canvas, words: str, size: int, tone: str, bold: bool = False) -> Strip:
    def draw(rect: Rect) -> None:
        canvas.write(words, size, tone, bold, center=rect.center)

    return Strip(canvas.measure(words, size, bold), canvas.px(size * 1.4), draw)


def lines(
    canvas: Canvas, words: str, size: int, tone: str, width: int, bold: bool = False
) -> list[Strip]:
    """Lay out text on as many centred lines as it needs."""
    parts = canvas.wrap(words, size, width, bold) if words else ()
    return [line(canvas, part, size, tone, bold) for part in parts]


def height_of(rows: Sequence[Strip]) -> int:
    return sum(row.height for row in rows)


def centred(rows: Sequence[Strip], height: int) -> list[Strip]:
    """Return the rows after a gap that puts them in the middle of `height`, if they fit in it."""
    return [Strip(0, max(0, height - height_of(rows)) // 2), *rows]


def draw_rows(rows: Sequence[Strip], middle: int, top: int) -> None:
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


def command_rows(canvas: Canvas, hints: Sequence[Hint], width: int) -> list[Strip]:
    """Lay out hints as buttons, in as many rows as they need. Keys are named if keys are in use."""
    px, space = canvas.px, canvas.px(8)

    def key_width(hint: Hint) -> int:
        return 0 if canvas.on_touch else canvas.measure(hint.key, 15, True) + space

    def draw(buttons: list[tuple[Hint, int]], rect: Rect) -> None:
        x = rect.x
        for hint, wide in buttons:
            face = Rect(x, rect.y + px(3), wide, px(TAP))
            plate(canvas.image, _raised(canvas.clickable(face, hint.id)), face, px(12))
            label, key = capitalized(hint.label), key_width(hint)
            at = face.centerx + key // 2, face.centery
            words = canvas.write(label, 16, bold=True, center=at)
            if key:
                canvas.write(hint.key, 15, "quiet", True, midright=(words.x - space, face.centery))
            x = face.right + space

    groups: list[list[tuple[Hint, int]]] = []
    for hint in (hint for hint in hints if hint.id):
        words = key_width(hint) + canvas.measure(capitalized(hint.label), 16, True)
        wide = max(px(72), words + px(24))
        if not groups or sum(other + space for _, other in groups[-1]) + wide > width:
            groups.append([])
        groups[-1].append((hint, wide))
    return [
        Strip(sum(wide + space for _, wide in group) - space, px(TAP + 6), partial(draw, group))
        for group in groups
    ]


def capitalized(label: str) -> str:
    return label[:1].upper() + label[1:]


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
    reach = canvas.px(TAP) if canvas.is_compact else size
    lit = canvas.clickable(placed(reach, reach, center=centre), action, focus)
    canvas.image.stamp(disc(_raised(lit), size), *centre)
    canvas.image.stamp(icon(name, canvas.px(17), "plain"), *centre)


@theme_cache(2)
def _raised(is_lit: bool) -> str:
    return lighter("raised", 0.2 if is_lit else 0)


def _rows(canvas: Canvas, widget: Widget, focus: Id, width: int) -> Iterator[Strip]:
    if isinstance(widget, Text):
        size = _TEXT if widget.tone == "plain" else _TEXT - 2
        for words in canvas.wrap(widget.text, size, width)[: None if canvas.is_compact else 6]:
            yield line(canvas, words, size, widget.tone)
    elif isinstance(widget, Field):
        yield Strip(min(width, canvas.px(440)), canvas.px(48), partial(_field, canvas, widget))
    elif isinstance(widget, Table):
        yield from _table_rows(canvas, widget, width if canvas.is_compact else canvas.rect.width)
    elif isinstance(widget, Choice | Slider):
        control, height = (_compact_control, TAP + 4) if canvas.is_compact else (_control, 42)
        draw = partial(control, canvas, widget, widget.id == focus)
        yield Strip(min(width, canvas.px(500)), canvas.px(height), draw, (widget.id,))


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
    reach = canvas.px(TAP) - track.height if canvas.is_compact else canvas.px(24)
    canvas.clickable(track.inflate(0, reach), focus=slider.id)
    x = track.x + round(slider.share * track.width)
    plate(canvas.image, "raised", track, track.height)
    plate(canvas.image, tone, track._replace(width=x - track.x), track.height)
    canvas.image.stamp(disc("plain", canvas.px(22)), x, track.centery)


def _table_rows(canvas: Canvas, table: Table, width: int) -> Iterator[Strip]:
    """Lay out two columns, whose text wraps if together they are wider than `width`."""
    names = max((canvas.measure(name, 16, True) for name, _ in table.rows), default=0)
    meanings = max((canvas.measure(meaning, 16) for _, meaning in table.rows), default=0)
    space = canvas.px(14 if canvas.is_narrow else 24)
    left = min(names + space, max(width * 2 // 5, width - meanings))
    whole = min(width, left + meanings)
    for name, meaning in table.rows:
        cells = canvas.wrap(name, 16, left - space, True), canvas.wrap(meaning, 16, whole - left)
        for parts in zip_longest(*cells, fillvalue=""):
            yield Strip(whole, canvas.px(24), partial(_table_row, canvas, *parts, left))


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


def _compact_control(canvas: Canvas, widget: Choice | Slider, focused: bool, rect: Rect) -> None:
    """Draw a choice or a slider in less width than `_control`, with room for fingers."""
    tone, y, px = "accent" if focused else "quiet", rect.centery, canvas.px
    label = rect._replace(width=rect.width * 3 // 10)
    # A slider's thumb reaches past its track.
    side = px(TAP) + (px(6) if isinstance(widget, Slider) else 0)
    track = placed(rect.width - label.width - 2 * side, px(10), midleft=(label.right + side, y))
    round_button(canvas, "left", (label.right + px(TAP) // 2, y), Action.LEFT, widget.id)
    round_button(canvas, "right", (rect.right - px(TAP) // 2, y), Action.RIGHT, widget.id)
    if isinstance(widget, Choice):
        face = track.inflate(0, px(TAP) - track.height)
        canvas.clickable(face, widget.id, widget.id)
        canvas.write_in(face, widget.value, 17, bold=True, anchor="center")
    else:
        draw_bar(canvas, widget, track, tone)
        label = label._replace(height=rect.height // 2)
        canvas.write_in(label.move(0, label.height - px(2)), widget.value, 16)
    canvas.write_in(label, widget.label, 17, tone, True)


def _button_rows(canvas: Canvas, buttons: list[Button], focus: Id, width: int) -> list[Strip]:
    """Lay out buttons at equal widths, unless only their own widths fit them in one row."""
    size, *lengths = (17, 90, 20, 8) if canvas.is_small else (19, 110, 40, 14)
    least, padding, space = map(canvas.px, lengths)
    widths = {b.id: max(least, canvas.measure(b.label, size, True) + padding) for b in buttons}
    widths = {id: min(width, wide) for id, wide in widths.items()}
    widest = max(widths.values())

    def span(some: list[Button]) -> int:
        return sum(widths[button.id] + space for button in some) - space

    abreast = max(1, (width + space) // (widest + space))
    if abreast < len(buttons) and span(buttons) <= width:
        abreast = len(buttons)
    else:
        widths = dict.fromkeys(widths, widest)

    def draw(some: list[Button], rect: Rect) -> None:
        x, extra = rect.x, (rect.width - span(some)) // len(some)
        for button in some:
            face = Rect(x, rect.y + canvas.px(3), widths[button.id] + extra, canvas.px(46))
            hovered, focused = canvas.clickable(face, button.id, button.id), button.id == focus
            colour = "accent" if focused else _raised(hovered)
            plate(canvas.image, colour, face, canvas.px(12))
            tone, inner = "ink" if focused else "plain", face.inflate(-space, 0)
            canvas.write_in(inner, button.label, size, tone, True, "center")
            x = face.right + space

    groups = [buttons[n : n + abreast] for n in range(0, len(buttons), abreast)]
    return [
        Strip(
            width if canvas.is_narrow else span(group),
            canvas.px(52),
            partial(draw, group),
            tuple(button.id for button in group),
        )
        for group in groups
    ]
