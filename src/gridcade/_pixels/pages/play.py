"""Laying out a game in play: the board, its panel and its keys."""

from collections.abc import Sequence

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.pages import hood
from gridcade._pixels.pages.bars import HEADER, draw_footer
from gridcade._pixels.pages.play_bars import draw_charge, draw_meter
from gridcade._pixels.pages.small_play import draw_small_play
from gridcade._pixels.painter import PixelPainter
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.sketch import plate
from gridcade._pixels.viewport import Viewport
from gridcade._pixels.widgets import draw_bar, draw_box, round_button
from gridcade._ui.pointer import Region
from gridcade._ui.view import Button, Gauge, Play, Slider, Stat, Text, Tool, shorter_panels

_NOTICE = 40
_TOOLS = 52
_RECORDS = 20
_LEAST_TITLE = 150
_TRACK, _METER = 240, 110  # The widths of a slider's track and of a meter's bar.


def draw_play(
    canvas: Canvas,
    play: Play,
    painter: PixelPainter | None,
    covered: int = 0,
    free: Rect | None = None,
) -> Rect | None:
    """Draw a game in play, and return the area round the player, which dialogs avoid.

    The board keeps clear of the top `covered` pixels, where the program has a message. It keeps
    inside `free`, if that is all that a dialog leaves.
    """
    if not canvas.is_small:
        view = _draw_page(canvas, play, painter, covered, free or canvas.rect)
    elif painter and free:
        view = painter.draw(canvas, free)
    else:
        view = draw_small_play(canvas, play, painter, covered)
    if not (painter and view):
        return None
    canvas.regions.append(Region(view.shown, cell_at=view.cell_at))
    side = view.cell + 2 * max(view.cell // 2, canvas.px(36))
    return placed(side, side, center=view.centre(*painter.board.focus))


def _draw_page(
    canvas: Canvas, play: Play, painter: PixelPainter | None, covered: int, free: Rect
) -> Viewport | None:
    px, view = canvas.px, None
    top = max(px(HEADER), covered)
    area = Rect(0, top, canvas.rect.width, draw_footer(canvas, play.hints) - top)
    beside = placed(px(hood.WIDTH), area.height, topright=(area.right - px(12), area.y))
    if play.hood:
        area = area._replace(width=beside.x)
    if painter and play.tools:
        _draw_tools(canvas, play.tools, painter, area.y)
        area = Rect(0, area.y + px(_TOOLS), area.width, area.height - px(_TOOLS))
    if play.records:
        area = Rect(0, area.y + px(_RECORDS), area.width, area.height - px(_RECORDS))
    # Notices have a strip below the board, so they neither hide a piece nor move the board.
    strip = Rect(area.x, area.bottom - px(_NOTICE), area.width, px(_NOTICE))
    if painter:
        room = Rect(area.x, area.y, area.width, area.height - strip.height).clip(free)
        view = painter.draw(canvas, room.inflate(-px(16), -px(2)))
        if play.hood:
            hood.draw_hood(canvas, play.hood, beside, view)
    left = _draw_panel(canvas, play.panel)
    _draw_records(canvas, play.records)
    canvas.write(play.title, 24, bold=True, fit=left - px(20), midleft=(px(20), px(HEADER / 2)))
    if play.notice:
        _draw_advice(canvas, play.notice, strip if painter else area)
    return view


def _draw_advice(canvas: Canvas, notice: Text, strip: Rect) -> None:
    """Draw a notice in the middle of `strip`, on two smaller lines if one is too short."""
    px, room = canvas.px, strip.width - canvas.px(48)
    size, lines = 18, [notice.text]
    if canvas.measure(notice.text, size, True) > room:
        size, (first, *rest) = 13, canvas.wrap(notice.text, 14, room)
        lines = [first, " ".join(rest)] if rest else [first]
    width = min(room, max(canvas.measure(words, size, True) for words in lines))
    pill = placed(width + px(36), px(_NOTICE - 8), center=strip.center)
    draw_box(canvas, pill, 16, "raised", 2)
    for number, words in enumerate(lines):
        y = pill.y + pill.height * (2 * number + 1) // (2 * len(lines))
        canvas.write(words, size, notice.tone, True, fit=room, center=(pill.centerx, y))


def _draw_panel(canvas: Canvas, panel: Sequence[Gauge]) -> int:
    """Draw as much of the panel as leaves room for a title, and return its left edge."""
    right = canvas.rect.right - canvas.px(64)  # Clear of the sound button.
    for gauges in shorter_panels(panel):
        widths = [_gauge_widths(canvas, gauge) for gauge in gauges]
        left = right - sum(map(sum, widths))
        if left >= canvas.px(_LEAST_TITLE):
            break
    x = left
    for gauge, (label_width, value_width) in zip(gauges, widths, strict=True):
        _draw_gauge(canvas, gauge, x + label_width)
        x += label_width + value_width
    return left


def _draw_records(canvas: Canvas, records: Sequence[Stat]) -> None:
    """Draw as much of the line of records as fits, ending at the right margin."""
    px = canvas.px
    for stats in shorter_panels(records):
        pairs = [(stat.label, stat.value) for stat in stats if isinstance(stat, Stat)]
        width = sum(canvas.measure(a, 15) + canvas.measure(b, 15, True) + px(32) for a, b in pairs)
        if width <= canvas.rect.width - px(16):
            break
    x, y = canvas.rect.right - width + px(4), px(HEADER + 4)
    for label, value in pairs:
        x = canvas.write(label, 15, "quiet", midleft=(x, y)).right + px(8)
        x = canvas.write(value, 15, bold=True, midleft=(x, y)).right + px(24)


def _track_width(canvas: Canvas) -> int:
    return min(canvas.px(_TRACK), canvas.rect.width // 5)


def _gauge_widths(canvas: Canvas, gauge: Gauge) -> tuple[int, int]:
    """Return the widths of a panel item's label, with its padding, and of its value."""
    px = canvas.px
    if isinstance(gauge, Button):
        return 0, px(56)
    if isinstance(gauge, Stat):
        # In steps of a digit's width, so that the label does not jitter as the count changes.
        value = canvas.measure("0" * max(2, len(gauge.value)), 24, True)
        if gauge.colour:
            return px(16) + canvas.measure(gauge.label, 17, True) + px(8), value
    elif isinstance(gauge, Slider):
        digits = 2 * len(gauge.value.partition("/")[2]) + 1
        value = px(10) + _track_width(canvas) + px(18) + canvas.measure("0" * digits, 16)
    else:
        value = px(_METER) + px(8) + canvas.measure(f"{gauge.total}/{gauge.total}", 16, True)
    return px(24) + canvas.measure(gauge.label, 15) + px(8), value


def _draw_gauge(canvas: Canvas, gauge: Gauge, x: int) -> None:
    """Draw one item of the panel, with its value starting at `x` and its label to the left."""
    px, y = canvas.px, canvas.px(HEADER / 2)
    if isinstance(gauge, Button):
        round_button(canvas, gauge.icon, (x + px(56) - px(17), y), gauge.id)
        return
    if isinstance(gauge, Stat):
        canvas.write(gauge.value, 24, bold=True, midleft=(x, y))
    elif isinstance(gauge, Slider):
        track = placed(_track_width(canvas), px(10), midleft=(x + px(10), y))
        canvas.write(gauge.value, 16, midleft=(track.right + px(18), y + px(1)))
        draw_bar(canvas, gauge, track, "accent")
    else:
        bar = placed(px(_METER), px(14), midleft=(x, y + px(1)))
        count = f"{gauge.value}/{gauge.total}"
        canvas.write(count, 16, bold=True, midleft=(bar.right + px(8), y + px(1)))
        draw_meter(canvas, gauge, bar)
    end = x - px(8), y + px(2)
    if isinstance(gauge, Stat) and gauge.colour:
        left = canvas.write(gauge.label, 17, gauge.colour, True, midright=end).x
        right = x + _gauge_widths(canvas, gauge)[1]
        draw_charge(canvas, gauge, Rect(left, y + px(16), right - left, px(5)))
    else:
        canvas.write(gauge.label, 15, "quiet", midright=end)


def _draw_tools(canvas: Canvas, tools: Sequence[Tool], painter: PixelPainter, top: int) -> None:
    px = canvas.px
    widths = [canvas.measure(tool.label, 16, True) + px(80 if tool.char else 44) for tool in tools]
    x = canvas.rect.centerx - (sum(widths) + px(8) * (len(tools) - 1)) // 2
    for tool, width in zip(tools, widths, strict=True):
        rect = Rect(x, top, width, px(_TOOLS - 10))
        is_hovered = canvas.clickable(rect, tool.id)
        colour = "raised" if tool.chosen or is_hovered else "surface"
        draw_box(canvas, rect, 10, "accent" if tool.chosen else "", 3, colour)
        canvas.write(tool.key, 13, "quiet", True, center=(x + px(16), rect.centery))
        if tool.char:
            square = placed(px(30), px(30), center=(x + px(44), rect.centery))
            plate(canvas.image, "ink", square, px(4))
            for sprite in painter.tool_sprites(tool.char, px(28)):
                canvas.image.stamp(sprite, *square.center)
        tone = "accent" if tool.chosen else "plain"
        canvas.write(tool.label, 16, tone, True, midright=(rect.right - px(14), rect.centery))
        x += width + px(8)
