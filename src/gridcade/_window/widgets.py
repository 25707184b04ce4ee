"""Widgets, stacked in a column and drawn."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pygame import Rect

from gridcade._app.actions import Action
from gridcade._app.view import Button, Choice, Field, Hint, Slider, Table, Text, Widget
from gridcade._core.colours import lighter
from gridcade._window.icons import icon
from gridcade._window.sketch import disc, plate, stamp
from gridcade._window.stage import Stage

_TEXT = 18
_GAP = 16


class Row(NamedTuple):
    width: int
    height: int
    draw: Callable[[Rect], object] | None = None


def column(stage: Stage, widgets: Sequence[Widget], focus: str, width: int) -> list[Row]:
    """Rows for `widgets`, with a gap between kinds. Buttons go side by side."""
    rows: list[Row] = []
    for kind, run in groupby(widgets, key=lambda w: Slider if isinstance(w, Choice) else type(w)):
        rows += [gap(stage)] if rows else []
        if kind is Button:
            rows += _button_rows(stage, [w for w in run if isinstance(w, Button)], focus, width)
        else:
            rows += [row for widget in run for row in _rows(stage, widget, focus, width)]
    return rows


def gap(stage: Stage, height: int = _GAP) -> Row:
    return Row(0, stage.px(height))


def line(stage: Stage, words: str, size: int, tone: str, bold: bool = False) -> Row:
    def draw(rect: Rect) -> None:
        stage.write(words, size, tone, bold, center=rect.center)

    return Row(stage.measure(words, size, bold), stage.px(size * 1.4), draw)


def draw_rows(rows: list[Row], middle: int, top: int) -> None:
    for row in rows:
        if row.draw:
            row.draw(Rect(middle - row.width // 2, top, row.width, row.height))
        top += row.height


def hint_row(stage: Stage, hints: Sequence[Hint], width: int) -> Row:
    """Key caps with their meanings. The last two, help and quit, are the last to go."""
    hints, pad, space = list(hints), stage.px(7), stage.px(18)

    def sizes(hint: Hint) -> tuple[int, int]:
        cap = max(stage.px(24), stage.measure(hint.key, 13, True) + 2 * pad)
        return cap, cap + pad + stage.measure(hint.label, 15)

    def total() -> int:
        return sum(sizes(hint)[1] + space for hint in hints) - space

    while total() > width and len(hints) > 1:
        del hints[max(0, len(hints) - 3)]

    def draw(rect: Rect) -> None:
        x = rect.x
        for hint in hints:
            cap_width, whole = sizes(hint)
            lit = bool(hint.id) and stage.clickable(Rect(x, rect.y, whole, rect.height), hint.id)
            cap = Rect(x, rect.centery - stage.px(12), cap_width, stage.px(24))
            plate(stage.surface, lighter("raised", 0.2 * lit), cap, stage.px(6))
            stage.write(hint.key, 13, bold=True, center=cap.center)
            tone = "plain" if lit else "quiet"
            stage.write(hint.label, 15, tone, midleft=(cap.right + pad, cap.centery))
            x += whole + space

    return Row(total(), stage.px(30), draw)


def round_button(
    stage: Stage, name: str, centre: tuple[int, int], action: str, focus: str = ""
) -> None:
    size = stage.px(34)
    rect = Rect(0, 0, size, size).move_to(center=centre)
    lit = stage.clickable(rect, action, focus)
    stamp(stage.surface, disc(lighter("raised", 0.2 * lit), size), *centre)
    stamp(stage.surface, icon(name, stage.px(17), "plain"), *centre)


def _rows(stage: Stage, widget: Widget, focus: str, width: int) -> Iterator[Row]:
    if isinstance(widget, Text):
        size = _TEXT if widget.tone == "plain" else _TEXT - 2
        for words in stage.wrap(widget.text, size, width)[:6]:
            yield line(stage, words, size, widget.tone)
    elif isinstance(widget, Field):
        yield Row(min(width, stage.px(440)), stage.px(48), partial(_field, stage, widget))
    elif isinstance(widget, Table):
        left = max(stage.measure(name, 16, True) for name, _ in widget.rows) + stage.px(24)
        whole = left + max(stage.measure(meaning, 16) for _, meaning in widget.rows)
        for name, meaning in widget.rows:
            yield Row(whole, stage.px(24), partial(_table_row, stage, name, meaning, left))
    elif isinstance(widget, Choice | Slider):
        draw = partial(_control, stage, widget, widget.id == focus)
        yield Row(min(width, stage.px(500)), stage.px(42), draw)


def _field(stage: Stage, field: Field, rect: Rect) -> None:
    plate(stage.surface, "ink", rect, stage.px(10))
    # The end shows, since that is where the typing is.
    words = stage.cut((field.text + field.composing)[::-1], 20, rect.width - stage.px(36))[::-1]
    typed = stage.write(words, 20, midleft=(rect.x + stage.px(14), rect.centery))
    caret = Rect(0, 0, stage.px(3), stage.px(26)).move_to(midleft=typed.midright)
    plate(stage.surface, "accent", caret, 0)
    stage.caret = caret
    if field.composing:
        width = min(typed.width, stage.measure(field.composing, 20))
        underline = Rect(0, 0, width, stage.px(2)).move_to(topright=caret.bottomleft)
        plate(stage.surface, "accent", underline, 0)


def draw_bar(stage: Stage, slider: Slider, track: Rect, tone: str) -> None:
    stage.clickable(track.inflate(0, stage.px(24)), focus=slider.id)
    x = track.x + round(slider.share * track.width)
    plate(stage.surface, "raised", track, track.height)
    plate(stage.surface, tone, track.move_to(width=x - track.x), track.height)
    stamp(stage.surface, disc("plain", stage.px(22)), x, track.centery)


def _table_row(stage: Stage, name: str, meaning: str, left: int, rect: Rect) -> None:
    stage.write(name, 16, "accent", True, midleft=rect.midleft)
    stage.write(meaning, 16, midleft=(rect.x + left, rect.centery))


def _control(stage: Stage, widget: Choice | Slider, focused: bool, rect: Rect) -> None:
    tone, y, px = "accent" if focused else "quiet", rect.centery, stage.px
    track = Rect(0, 0, rect.width - px(310), px(10)).move_to(center=rect.center)
    stage.write(widget.label, 17, tone, True, midright=(track.left - px(60), y))
    if focused:
        stamp(stage.surface, disc(tone, px(8)), rect.x + px(14), y)
    round_button(stage, "left", (track.left - px(32), y), Action.LEFT, widget.id)
    round_button(stage, "right", (track.right + px(32), y), Action.RIGHT, widget.id)
    if isinstance(widget, Choice):
        stage.clickable(track.inflate(0, px(24)), widget.id, widget.id)
        stage.write(
            stage.cut(widget.value, 17, track.width, True), 17, bold=True, center=track.center
        )
        return
    draw_bar(stage, widget, track, tone)
    stage.write(widget.value, 16, midleft=(track.right + px(60), y))


def _button_rows(stage: Stage, buttons: list[Button], focus: str, width: int) -> list[Row]:
    each = max(stage.px(110), *(stage.measure(b.label, 19, True) + stage.px(40) for b in buttons))
    space = stage.px(14)
    abreast = max(1, (width + space) // (each + space))

    def draw(some: list[Button], rect: Rect) -> None:
        for n, button in enumerate(some):
            face = Rect(rect.x + n * (each + space), rect.y + stage.px(3), each, stage.px(46))
            hovered, focused = stage.clickable(face, button.id, button.id), button.id == focus
            colour = "accent" if focused else lighter("raised", 0.2 * hovered)
            plate(stage.surface, colour, face, stage.px(12))
            stage.write(button.label, 19, "ink" if focused else "plain", True, center=face.center)

    groups = [buttons[n : n + abreast] for n in range(0, len(buttons), abreast)]
    return [Row(len(g) * (each + space) - space, stage.px(52), partial(draw, g)) for g in groups]
