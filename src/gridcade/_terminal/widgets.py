"""Lays out widgets (buttons, sliders, tables and text) as lines of clickable characters."""

from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest

from wcwidth import wrap

from gridcade._core.geometry import Rect
from gridcade._core.text import shown
from gridcade._terminal.canvas import Canvas, Char, Style, chars, columns, ljust
from gridcade._terminal.theme import Theme
from gridcade._ui.actions import Action
from gridcade._ui.pointer import Region
from gridcade._ui.view import (
    Button,
    Choice,
    Field,
    Gauge,
    Hint,
    Id,
    Meter,
    Slider,
    Stat,
    Table,
    Text,
    Widget,
    shorter_panels,
)

_BAR = 18
_METER = 10
_LEAST_WRAP = 24  # A table's second column is cut, not wrapped, in less room than this.


class Line:
    """One row of styled characters, with the parts of it that can be clicked."""

    def __init__(self, text: Iterable[Char] = ()) -> None:
        self.chars = list(text)
        self._spots: list[tuple[int, int, Id, Id]] = []

    def __len__(self) -> int:
        return len(self.chars)

    def add(self, text: list[Char], action: Id = "", focus: Id = "") -> "Line":
        if action or focus:
            self._spots.append((len(self.chars), len(text), action, focus))
        self.chars += text
        return self

    def holds(self, id: Id) -> bool:
        return any(focus == id for *_, focus in self._spots)

    def draw(self, canvas: Canvas, x: int, y: int) -> None:
        canvas.put(x, y, self.chars)
        for start, width, action, focus in self._spots:
            canvas.regions.append(Region(Rect(x + start, y, width, 1), action, focus))

    def draw_centred(self, canvas: Canvas, y: int) -> None:
        self.draw(canvas, (canvas.width - len(self)) // 2, y)


def hint_line(
    hints: Sequence[Hint], theme: Theme, width: int, key: Style, label: Style, pad: str = ""
) -> Line:
    """A row of as many key hints as fit. Help and quit are the last to be left out."""
    hints = list(hints)
    while True:
        for gap in ("   ", "  "):
            line = Line(chars(pad, label))
            for index, hint in enumerate(hints):
                line.add(chars(gap if index else "", label))
                line.add(chars(hint.key, key) + chars(" " + hint.label, label), hint.id)
            if len(line.add(chars(pad, label))) <= width or len(hints) <= 1:
                return line
        del hints[max(0, len(hints) - 3)]


def key_line(hints: Sequence[Hint], theme: Theme, width: int, bg: str = "ground") -> Line:
    key, label = theme.style("plain", bg, bold=True), theme.style("quiet", bg)
    return hint_line(hints, theme, width, key, label)


def panel_line(panel: Sequence[Gauge], theme: Theme, width: int) -> Line:
    """Lay out the gauges in a line. To fit, it shortens bars and then drops trailing players."""
    for gauges in shorter_panels(panel):
        for bar in (_METER, 5):
            if len(line := _gauges(gauges, theme, bar)) <= width:
                return line
    return _gauges(gauges, theme, 0)


def _gauges(panel: Sequence[Gauge], theme: Theme, bar: int) -> Line:
    line = Line()
    for gauge in panel:
        line.add(theme.text("  " if line else ""))
        if isinstance(gauge, Button):
            line.add(theme.text(f"[{gauge.label}]", "quiet"), gauge.id)
            continue
        colour = isinstance(gauge, Stat) and gauge.colour
        line.add(chars(gauge.label + " ", Style(colour or "quiet", "ground")))
        if isinstance(gauge, Stat):
            line.add(theme.text(gauge.value, bold=True) + _charge(gauge, theme, bar))
        elif isinstance(gauge, Slider):
            line.add(_bar(gauge, theme, max(3, 2 * bar), theme.style("accent")), focus=gauge.id)
            line.add(theme.text(f" {gauge.value}"))
        else:
            line.add(_meter(gauge, theme, bar))
    return line


def _charge(stat: Stat, theme: Theme, room: int) -> list[Char]:
    """A player's charge: a bar and a figure, only the figure, or with no `room` one character."""
    if stat.charge is None:
        return []
    style = theme.style(stat.charge_tone)
    if not room:
        levels = "_.:|" if theme.ascii else "▁▂▃▄▅▆▇█"
        return chars(levels[stat.charge * len(levels) // 101], style)
    figure = chars(f"{stat.charge:4}%", style)
    if room < _METER:
        return figure
    full = -(-stat.charge * room // 100)
    empty = theme.symbols("░" * (room - full), theme.style("faint"))
    return theme.symbols(" " + "█" * full, style) + empty + figure


def _meter(meter: Meter, theme: Theme, width: int) -> list[Char]:
    full = -(-meter.value * width // meter.total)
    tone = "accent" if meter.tone == "plain" else meter.tone
    count = f"{meter.value}/{meter.total}".rjust(2 * len(str(meter.total)) + (2 if width else 1))
    bar = theme.symbols("█" * full, theme.style(tone))
    return bar + theme.symbols("░" * (width - full), theme.style("faint")) + theme.text(count)


def widget_lines(
    widgets: Sequence[Widget], focus: Id, theme: Theme, width: int, bg: str, most_width: int = 0
) -> list[Line]:
    """Lay out widgets downwards, with a blank line between kinds. Buttons share a line.

    Text reads best in a narrow column, but buttons and tables may spread to `most_width`.
    """
    wide = max(width, most_width)
    lines: list[Line] = []
    for kind, run in groupby(widgets, key=lambda w: Slider if isinstance(w, Choice) else type(w)):
        group = list(run)
        lines += [Line()] if lines else []
        if kind is Button:
            lines += _buttons([w for w in group if isinstance(w, Button)], focus, theme, wide, bg)
            continue
        if controls := [w for w in group if isinstance(w, Choice | Slider)]:
            widest = max(6, *(columns(w.label) for w in controls))
            group = [w._replace(label=ljust(w.label, widest)) for w in controls]
        room = wide if kind is Table else width
        block = [line for widget in group for line in _lines(widget, focus, theme, room, bg)]
        if kind is not Text:
            # Padded to one width, so that centring leaves them aligned on the left.
            widest = max(map(len, block))
            block = [line.add(theme.text(" " * (widest - len(line)), bg=bg)) for line in block]
        lines += block
    return lines


def text_lines(text: Text, theme: Theme, width: int, bg: str = "ground") -> list[Line]:
    return [Line(theme.text(row, text.tone, bg)) for row in wrap(shown(text.text), width)]


def _lines(widget: Widget, focus: Id, theme: Theme, width: int, bg: str) -> list[Line]:
    if isinstance(widget, Text):
        return text_lines(widget, theme, width, bg)
    if isinstance(widget, Field):
        typed = (theme.text(f" {widget.text}") + theme.symbols("█", theme.style("accent")))[-width:]
        return [Line(theme.pad(typed, min(28, width)))]
    if isinstance(widget, Table):
        return _table(widget, theme, width, bg)
    assert isinstance(widget, Choice | Slider)
    return [_control(widget, widget.id == focus, theme, width, bg)]


def _table(table: Table, theme: Theme, width: int, bg: str) -> list[Line]:
    left, lines = max(columns(name) for name, _ in table.rows) + 3, []
    for name, meaning in table.rows:
        must_wrap = _LEAST_WRAP <= width - left < columns(meaning)
        parts = wrap(shown(meaning), width - left) if must_wrap else [meaning]
        for label, part in zip_longest([name], parts, fillvalue=""):
            row = theme.text(ljust(label, left), "accent", bg) + theme.text(part, bg=bg)
            lines.append(Line(theme.cut(row, width)))
    return lines


def _control(widget: Choice | Slider, focused: bool, theme: Theme, width: int, bg: str) -> Line:
    lit = theme.style("accent" if focused else "quiet", bg, bold=focused)
    line = Line(chars(f"{'>' if focused else ' '} {widget.label} ", lit))
    bar = max(4, min(_BAR, width - len(line) - 17))
    line.add(theme.symbols("◀ ", lit), Action.LEFT, widget.id)
    if isinstance(widget, Choice):
        value = theme.cut(theme.text(widget.value, bg=bg), bar)
        indent = theme.text(" " * ((bar - len(value)) // 2), bg=bg)
        line.add(theme.pad(indent + value, bar, bg), widget.id, widget.id)
    else:
        line.add(_bar(widget, theme, bar, lit), focus=widget.id)
    line.add(theme.symbols(" ▶", lit), Action.RIGHT, widget.id)
    if isinstance(widget, Slider):
        line.add(theme.text(ljust(f" {widget.value}", 12), bg=bg))
    return line


def _bar(slider: Slider, theme: Theme, width: int, lit: Style) -> list[Char]:
    thumb = round(slider.share * (width - 1))
    rest = theme.symbols("─" * (width - 1 - thumb), Style("faint", lit.bg))
    return theme.symbols("━" * thumb + "█", lit) + rest


def _buttons(buttons: list[Button], focus: Id, theme: Theme, width: int, bg: str) -> list[Line]:
    """Lay out buttons, closer together if that keeps them on one line."""
    span = sum(columns(f"[ {button.label} ]") for button in buttons)
    gaps = len(buttons) - 1
    gap = " " if span + gaps <= width < span + 2 * gaps else "  "
    lines = [Line()]
    for button in buttons:
        style = theme.style("plain", bg)
        if button.id == focus:
            style = Style("accent", "ground", bold=True, reverse=True)
        text = chars(f"[ {button.label} ]", style)
        if lines[-1] and len(lines[-1]) + len(gap) + len(text) > width:
            lines.append(Line())
        lines[-1].add(theme.text(gap if lines[-1] else "", bg=bg)).add(text, button.id, button.id)
    return lines
