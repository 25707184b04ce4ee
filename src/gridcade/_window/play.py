"""Laying out a game in play: the board, its panel and its keys."""

from collections.abc import Sequence

from pygame import Rect, Surface

from gridcade._core import geometry
from gridcade._ui.pointer import Region
from gridcade._ui.view import Button, Gauge, Meter, Play, Slider, Stat, Tool, shorter_panels
from gridcade._window import hood
from gridcade._window.canvas import Canvas
from gridcade._window.menus import FOOTER, draw_footer
from gridcade._window.painter import WindowPainter
from gridcade._window.sketch import plate, stamp
from gridcade._window.widgets import draw_bar, round_button

HEADER = 56
_NOTICE = 46
_TOOLS = 52
_LEAST_TITLE = 150


def draw_play(canvas: Canvas, play: Play, painter: WindowPainter | None) -> Rect | None:
    """Returns the part of the board round the player."""
    px, player = canvas.px, None
    area = Rect(0, px(HEADER), canvas.rect.width, canvas.rect.height - px(HEADER + FOOTER))
    beside = Rect(0, 0, px(hood.WIDTH), area.height).move_to(
        topright=(area.right - px(12), area.top)
    )
    if play.hood:
        area.width = beside.left
    if painter and play.tools:
        _draw_tools(canvas, play.tools, painter, area.top)
        area = Rect(0, area.top + px(_TOOLS), area.width, area.height - px(_TOOLS))
    # A field in motion is worth every pixel. Under a level, a strip is kept for advice.
    strip = 0 if (play.board and play.board.is_timed) or not play.hints else px(_NOTICE)
    if painter:
        view = painter.draw(
            canvas, area.move_to(height=area.height - strip).inflate(-px(16), -px(2))
        )
        canvas.regions.append(Region(geometry.Rect(*view.shown), cell_at=view.cell_at))
        if play.hood:
            hood.draw_hood(canvas, play.hood, beside, view)
        side = view.cell + 2 * max(view.cell // 2, px(36))
        player = Rect(0, 0, side, side).move_to(center=view.centre(*painter.board.focus))
    left = _draw_panel(canvas, _what_fits(canvas, play.panel))
    title = canvas.cut(play.title, 24, left - px(20), True)
    canvas.write(title, 24, bold=True, midleft=(px(20), px(HEADER / 2)))
    draw_footer(canvas, play.hints)
    if play.notice:
        words = canvas.cut(play.notice.text, 18, area.width - px(80), True)
        pill = Rect(0, 0, canvas.measure(words, 18, True) + px(40), px(36))
        pill.center = (
            area.centerx,
            area.bottom - px(20 if strip else 44) if painter else area.centery,
        )
        if player and not strip and pill.colliderect(player):
            pill.centery = area.top + px(44)
        plate(canvas.surface, "raised", pill.inflate(2 * px(2), 2 * px(2)), pill.height)
        plate(canvas.surface, "surface", pill, pill.height)
        canvas.write(words, 18, play.notice.tone, True, center=pill.center)
    return player


def _what_fits(canvas: Canvas, panel: Sequence[Gauge]) -> Sequence[Gauge]:
    """Each panel is measured by drawing it where it cannot be seen."""
    *longer, shortest = shorter_panels(panel)
    for gauges in longer:
        unseen = Canvas(Surface((canvas.rect.width, 1)), canvas.now, scale=canvas.scale)
        if _draw_panel(unseen, gauges) >= canvas.px(_LEAST_TITLE):
            return gauges
    return shortest


def _draw_panel(canvas: Canvas, panel: Sequence[Gauge]) -> int:
    """From the right, leaving the corner to the sound button. Returns where it ends."""
    px, y = canvas.px, canvas.px(HEADER / 2)
    x = canvas.rect.right - px(64)
    for gauge in reversed(panel):
        if isinstance(gauge, Button):
            round_button(canvas, gauge.icon, (x - px(17), y), gauge.id)
            x -= px(56)
            continue
        if isinstance(gauge, Stat):
            # In steps of a digit's width, so that the label does not jitter as the count changes.
            x -= canvas.measure("0" * max(2, len(gauge.value)), 24, True)
            canvas.write(gauge.value, 24, bold=True, midleft=(x, y))
        elif isinstance(gauge, Slider):
            x -= canvas.measure("0" * (2 * len(gauge.value.partition("/")[2]) + 1), 16)
            canvas.write(gauge.value, 16, midleft=(x, y + px(1)))
            track = Rect(0, 0, px(240), px(10)).move_to(midright=(x - px(18), y))
            draw_bar(canvas, gauge, track, "accent")
            x = track.left - px(10)
        else:
            x = _draw_meter(canvas, gauge, x, y)
        end = x - px(8), y + px(2)
        if isinstance(gauge, Stat) and gauge.colour:
            x = canvas.write(gauge.label, 17, gauge.colour, True, midright=end).left - px(16)
        else:
            x = canvas.write(gauge.label, 15, "quiet", midright=end).left - px(24)
    return x


def _draw_meter(canvas: Canvas, meter: Meter, right: int, y: int) -> int:
    px = canvas.px
    right -= canvas.measure(f"{meter.total}/{meter.total}", 16, True)
    canvas.write(f"{meter.value}/{meter.total}", 16, bold=True, midleft=(right, y + px(1)))
    bar = Rect(0, 0, px(110), px(14)).move_to(midright=(right - px(8), y + px(1)))
    colour = "accent" if meter.tone == "plain" else meter.tone
    if meter.total <= 10:
        each = bar.width // meter.total
        for n in range(meter.total):
            piece = Rect(bar.x + n * each, bar.y, each - px(3), bar.height)
            plate(canvas.surface, colour if n < meter.value else "raised", piece, px(4))
    else:
        plate(canvas.surface, "raised", bar, bar.height)
        if meter.value:
            width = max(bar.height, bar.width * meter.value // meter.total)
            plate(canvas.surface, colour, bar.move_to(width=width), bar.height)
    return bar.left


def _draw_tools(canvas: Canvas, tools: Sequence[Tool], painter: WindowPainter, top: int) -> None:
    px = canvas.px
    widths = [canvas.measure(tool.label, 16, True) + px(80 if tool.char else 44) for tool in tools]
    x = canvas.rect.centerx - (sum(widths) + px(8) * (len(tools) - 1)) // 2
    for tool, width in zip(tools, widths, strict=True):
        rect = Rect(x, top, width, px(_TOOLS - 10))
        is_hovered = canvas.clickable(rect, tool.id)
        if tool.chosen:
            plate(canvas.surface, "accent", rect.inflate(2 * px(3), 2 * px(3)), px(13))
        plate(canvas.surface, "raised" if tool.chosen or is_hovered else "surface", rect, px(10))
        canvas.write(tool.key, 13, "quiet", True, center=(x + px(16), rect.centery))
        if tool.char:
            square = Rect(0, 0, px(30), px(30)).move_to(center=(x + px(44), rect.centery))
            plate(canvas.surface, "ink", square, px(4))
            for sprite in painter.tool_sprites(tool.char, px(28)):
                stamp(canvas.surface, sprite, *square.center)
        tone = "accent" if tool.chosen else "plain"
        canvas.write(tool.label, 16, tone, True, midright=(rect.right - px(14), rect.centery))
        x += width + px(8)
