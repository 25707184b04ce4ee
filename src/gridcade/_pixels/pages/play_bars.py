"""The bars round a board on a small screen: its title, figures, tools, advice and buttons.

Each is drawn into a rectangle that `small_play` or `lesson` has chosen.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from gridcade._pixels.canvas import TAP, Canvas
from gridcade._pixels.icons import icon
from gridcade._pixels.pages.bars import HEADER, SOUND_BUTTON
from gridcade._pixels.painter import PixelPainter
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.sketch import disc, plate
from gridcade._pixels.widgets import capitalized, draw_box, round_button
from gridcade._ui.actions import Action
from gridcade._ui.view import (
    Button,
    Gauge,
    Hint,
    Id,
    Meter,
    Pager,
    Slider,
    Stat,
    Text,
    Tool,
    shorter_panels,
)

ROW = TAP + 2  # The height of a row of figures, tools or buttons.
GAP = 6
_ICONS: dict[Id, str] = {Action.BACK: "left", Action.MENU: "menu", Action.HELP: "help"}
_LEAST_SLIDER = 150
Item = TypeVar("Item")


def split_commands(
    panel: Sequence[Gauge], hints: Sequence[Hint]
) -> tuple[list[Button], list[Hint]]:
    """Return the commands that have an icon in the header, and those that need words."""
    icons = [
        Button(hint.id, hint.label, icon=_ICONS[hint.id]) for hint in hints if hint.id in _ICONS
    ]
    icons += [gauge for gauge in panel if isinstance(gauge, Button)]
    return icons, [hint for hint in hints if hint.id and all(hint.id != b.id for b in icons)]


def draw_header(canvas: Canvas, icons: Sequence[Button], left: int) -> Rect:
    """Draw Back at `left` and the other icons by the sound button. Return the room between."""
    px, right = canvas.px, canvas.rect.right - canvas.px(SOUND_BUTTON)
    pitch = px(TAP) + 1
    for button in reversed(icons):
        if button.id == Action.BACK:
            x, left = left + pitch // 2, left + pitch
        else:
            x, right = right - pitch // 2, right - pitch
        round_button(canvas, button.icon, (x, px(HEADER / 2)), button.id)
    left = max(left + px(2), px(12))
    return Rect(left, px(HEADER / 2) - px(ROW) // 2, right - left - px(4), px(ROW))


def draw_title(canvas: Canvas, title: str, rect: Rect, tone: str = "plain") -> None:
    canvas.write_in(rect, title, 19, tone, True)


def draw_figures(canvas: Canvas, panel: Sequence[Gauge], rect: Rect, size: int = 19) -> int:
    """Draw each figure under its label, in as few rows as fit. Return the last row's bottom."""
    most_rows = max(1, rect.height // canvas.px(ROW))
    figures = [gauge for gauge in panel if not isinstance(gauge, Button)]
    if not figures:
        return rect.y
    ways = (
        _figure_rows(gauges, count)
        for gauges in shorter_panels(figures)
        for count in range(1, most_rows + 1)
    )
    for rows in ways:
        widths = [[_figure_width(canvas, gauge, size) for gauge in row] for row in rows]
        if max(map(sum, widths)) <= rect.width:
            break
    line = rect._replace(height=canvas.px(ROW))
    for row, wanted in zip(rows, widths, strict=True):
        for gauge, cell in zip(row, _shares(line, wanted), strict=True):
            _draw_figure(canvas, gauge, cell, size)
        line = line.move(0, line.height)
    return line.y


def draw_tools(canvas: Canvas, tools: Sequence[Tool], painter: PixelPainter, rect: Rect) -> int:
    """Draw the editor's tools as pictures, in as many rows as they need. Return their bottom."""
    px = canvas.px
    rows = _in_rows(tools, math.ceil(len(tools) / (rect.width // px(TAP))))
    line = rect._replace(height=px(ROW))
    for row in rows:
        for tool, cell in zip(row, _shares(line, [1] * len(rows[0])), strict=False):
            is_lit = canvas.clickable(cell, tool.id) or tool.chosen
            face = cell.inflate(-px(8), -px(8))
            draw_box(canvas, face, 8, "accent" * tool.chosen, 2, "raised" if is_lit else "surface")
            if not tool.icon:
                plate(canvas.image, "ink", placed(px(30), px(30), center=face.center), px(4))
                sprites = painter.tool_sprites(tool.char, px(28))
            else:
                sprites = [icon(tool.icon, px(26), "plain")]
            for sprite in sprites:
                canvas.image.stamp(sprite, *face.center)
        line = line.move(0, line.height)
    return line.y


def draw_words(canvas: Canvas, texts: Sequence[Text], rect: Rect, is_centred: bool = True) -> None:
    """Write paragraphs in `rect`, as large as fits. What the smallest size cannot hold is cut."""
    for size in (17, 16, 15, 14, 13):
        lines = [(w, text.tone) for text in texts for w in canvas.wrap(text.text, size, rect.width)]
        most = max(1, rect.height // _leading(canvas, size))
        if len(lines) <= most:
            break
    shown = _in_lines([words for words, _ in lines], most)
    for (words, y), (_, tone) in zip(_spaced(canvas, shown, size, rect), lines, strict=False):
        at = {"center": (rect.centerx, y)} if is_centred else {"midleft": (rect.x, y)}
        canvas.write(words, size, tone, False, rect.width, **at)


def draw_buttons(canvas: Canvas, hints: Sequence[Hint], rect: Rect, abreast: int) -> int:
    """Draw buttons in rows along the bottom of `rect`, and return the first row's top."""
    px = canvas.px
    rows = _in_rows(hints, math.ceil(len(hints) / abreast)) if hints else []
    top = rect.bottom - len(rows) * px(ROW)
    for number, row in enumerate(rows):
        line = Rect(rect.x, top + number * px(ROW), rect.width, px(ROW))
        # Equal widths keep a button in its place, unless some word needs more.
        words = [
            max(canvas.measure(w, 14, True) for w in capitalized(hint.label).split())
            for hint in row
        ]
        is_even = max(words) + px(12) <= line.width // len(row)
        widths = [1 if is_even else max(px(TAP + 8), width + px(12)) for width in words]
        for hint, cell in zip(row, _shares(line, widths), strict=True):
            _draw_button(canvas, hint, cell)
    return top


def draw_pager(canvas: Canvas, pager: Pager, count: int, box: Rect) -> int:
    """Draw the button that turns the pages of `box`, in its corner. Return its left edge."""
    half = canvas.px(TAP) // 2 + 1
    x, y = box.right - half, box.y + half
    round_button(canvas, "right", (x, y), pager)
    return canvas.write(f"{pager.page(count) + 1}/{count}", 14, "quiet", midright=(x - half, y)).x


def draw_meter(canvas: Canvas, meter: Meter, bar: Rect) -> None:
    """Draw a meter's bar, in pieces if it counts only a few things."""
    px = canvas.px
    colour = "accent" if meter.tone == "plain" else meter.tone
    if meter.total <= 10:
        each = bar.width // meter.total
        for n in range(meter.total):
            piece = Rect(bar.x + n * each, bar.y, each - px(3), bar.height)
            plate(canvas.image, colour if n < meter.value else "raised", piece, px(4))
    else:
        plate(canvas.image, "raised", bar, bar.height)
        if meter.value:
            width = max(bar.height, bar.width * meter.value // meter.total)
            plate(canvas.image, colour, bar._replace(width=width), bar.height)


def draw_charge(canvas: Canvas, stat: Stat, bar: Rect) -> None:
    """Draw a player's charge as a thin bar, if it has one."""
    if stat.charge is not None:
        draw_meter(canvas, Meter("", stat.charge, 100, stat.charge_tone), bar)


def _draw_button(canvas: Canvas, hint: Hint, cell: Rect) -> None:
    px = canvas.px
    is_lit = canvas.clickable(cell, hint.id) and not canvas.on_touch
    face = cell.inflate(-px(4), -px(4))
    plate(canvas.image, "faint" if is_lit else "raised", face, px(10))
    room = face.width - px(6)
    label = capitalized(hint.label)
    lines = _in_lines(canvas.wrap(label, 14, room, True), 2) if " " in label else [label]
    size = 15 if all(canvas.measure(words, 15, True) <= room for words in lines) else 13
    tones = ["plain"] * len(lines)
    if len(lines) == 1 and not canvas.on_touch:
        lines, tones = [*lines, hint.key], [*tones, "quiet"]
    for (words, y), tone in zip(_spaced(canvas, lines, size, face), tones, strict=True):
        canvas.write(words, size, tone, True, fit=room, center=(face.centerx, y))


def _figure_rows(gauges: Sequence[Gauge], count: int) -> list[Sequence[Gauge]]:
    """Divide figures into `count` rows. If that is more than one, a slider has the last alone."""
    sliders = [gauge for gauge in gauges if isinstance(gauge, Slider)]
    others = [gauge for gauge in gauges if not isinstance(gauge, Slider)]
    if sliders and others and count > 1:
        return [*_in_rows(others, count - 1), sliders]
    return _in_rows(gauges, count)


def _figure_width(canvas: Canvas, gauge: Gauge, size: int) -> int:
    label = canvas.measure(gauge.label, 13, True)
    if isinstance(gauge, Stat):
        # Every digit counts as a 0, so that nothing jitters as a count changes.
        steady = "".join("0" if char.isdigit() else char for char in gauge.value)
        width = max(label, canvas.measure(steady, size, True), canvas.measure("00", size, True))
    elif isinstance(gauge, Meter):
        width = label + canvas.measure(f" {gauge.total}/{gauge.total}", 13, True) + canvas.px(8)
    else:
        width = canvas.px(_LEAST_SLIDER)
    return width + canvas.px(10)


def _draw_figure(canvas: Canvas, gauge: Gauge, cell: Rect, size: int) -> None:
    px = canvas.px
    room, above, below = cell.width - px(6), cell.y + px(11), cell.y + px(32)
    if isinstance(gauge, Stat):
        at = cell.centerx, above if gauge.value else cell.centery
        canvas.write(gauge.label, 13, gauge.colour or "quiet", bool(gauge.colour), room, center=at)
        canvas.write(gauge.value, size, bold=True, fit=room, center=(cell.centerx, below))
        bar = placed(min(room - px(4), px(70)), px(4), center=(cell.centerx, below + px(13)))
        draw_charge(canvas, gauge, bar)
        return
    if isinstance(gauge, Meter):
        bar = placed(min(room - px(10), px(150)), px(12), center=(cell.centerx, below))
        draw_meter(canvas, gauge, bar)
        value = f"{gauge.value}/{gauge.total}"
    else:
        assert isinstance(gauge, Slider)
        bar, value = placed(room - px(20), px(8), center=(cell.centerx, below)), gauge.value
        canvas.clickable(Rect(bar.x, cell.y, bar.width, cell.height), focus=gauge.id)
        filled = bar._replace(width=round(gauge.share * bar.width))
        plate(canvas.image, "raised", bar, bar.height)
        plate(canvas.image, "accent", filled, bar.height)
        canvas.image.stamp(disc("plain", px(20)), filled.right, below)
    end = canvas.write(value, 13, bold=True, midright=(bar.right, above)).x
    canvas.write(gauge.label, 13, "quiet", fit=end - bar.x - px(2), midleft=(bar.x, above))


def _in_rows(items: Sequence[Item], count: int) -> list[Sequence[Item]]:
    """Divide items evenly into at most `count` rows."""
    each = math.ceil(len(items) / count)
    return [items[n : n + each] for n in range(0, len(items), each)]


def _shares(line: Rect, wanted: Sequence[int]) -> list[Rect]:
    """Divide a line into cells, in proportion to the widths that they want."""
    edges = [line.x + line.width * sum(wanted[:n]) // sum(wanted) for n in range(len(wanted) + 1)]
    return [Rect(a, line.y, b - a, line.height) for a, b in pairwise(edges)]


def _in_lines(lines: Sequence[str], most: int) -> list[str]:
    """Return at most `most` lines. The last has all the rest, and is for the caller to cut."""
    return [*lines[: most - 1], " ".join(lines[most - 1 :])] if len(lines) > most else [*lines]


def _leading(canvas: Canvas, size: int) -> int:
    return canvas.px(size * 1.25)


def _spaced(
    canvas: Canvas, lines: Sequence[str], size: int, rect: Rect
) -> Iterator[tuple[str, int]]:
    """Yield each line with the y of its middle, so that together they are centred in `rect`."""
    leading = _leading(canvas, size)
    top = rect.centery - leading * (len(lines) - 1) // 2
    return ((words, top + number * leading) for number, words in enumerate(lines))
