"""Laying out a game in play: the board, its panel and its keys."""

from collections.abc import Sequence

from pygame import Rect

from gridcade._app.boards import DrawingBoard, SnakeBoard
from gridcade._app.pointer import Region
from gridcade._app.view import Button, Gauge, Meter, Play, Slider, Stat
from gridcade._core import geometry
from gridcade._window import hood
from gridcade._window.drawing_painter import TOOLS, draw_tools
from gridcade._window.menus import FOOTER, draw_footer
from gridcade._window.painters import Painter
from gridcade._window.sketch import plate
from gridcade._window.stage import Stage
from gridcade._window.widgets import draw_bar, round_button

HEADER = 56
_NOTICE = 46


def draw_play(stage: Stage, play: Play, painter: Painter | None) -> Rect | None:
    """Returns the part of the board round the player."""
    px, player = stage.px, None
    area = Rect(0, px(HEADER), stage.rect.width, stage.rect.height - px(HEADER + FOOTER))
    beside = Rect(0, 0, px(hood.WIDTH), area.height).move_to(
        topright=(area.right - px(12), area.top)
    )
    if play.hood:
        area.width = beside.left
    if isinstance(play.board, DrawingBoard):
        draw_tools(stage, play.tools, play.board.kind, area.top)
        area = Rect(0, area.top + px(TOOLS), area.width, area.height - px(TOOLS))
    # A snake's field is worth every pixel. Under a level, a strip is kept for advice.
    strip = 0 if isinstance(play.board, SnakeBoard) or not play.hints else px(_NOTICE)
    if painter:
        view = painter.draw(
            stage, area.move_to(height=area.height - strip).inflate(-px(16), -px(2))
        )
        stage.regions.append(Region(geometry.Rect(*view.shown), cell_at=view.cell_at))
        if play.hood:
            hood.draw_hood(stage, play.hood, beside, view)
        side = view.cell + 2 * max(view.cell // 2, px(36))
        player = Rect(0, 0, side, side).move_to(center=view.centre(*painter.board.focus))
    left = _draw_panel(stage, play.panel)
    title = stage.cut(play.title, 24, left - px(20), True)
    stage.write(title, 24, bold=True, midleft=(px(20), px(HEADER / 2)))
    draw_footer(stage, play.hints)
    if play.notice:
        words = stage.cut(play.notice.text, 18, area.width - px(80), True)
        pill = Rect(0, 0, stage.measure(words, 18, True) + px(40), px(36))
        pill.center = (
            area.centerx,
            area.bottom - px(20 if strip else 44) if painter else area.centery,
        )
        if player and not strip and pill.colliderect(player):
            pill.centery = area.top + px(44)
        plate(stage.surface, "raised", pill.inflate(2 * px(2), 2 * px(2)), pill.height)
        plate(stage.surface, "surface", pill, pill.height)
        stage.write(words, 18, play.notice.tone, True, center=pill.center)
    return player


def _draw_panel(stage: Stage, panel: Sequence[Gauge]) -> int:
    """From the right, leaving the corner to the sound button. Returns where it ends."""
    px, y = stage.px, stage.px(HEADER / 2)
    x = stage.rect.right - px(64)
    for gauge in reversed(panel):
        if isinstance(gauge, Button):
            round_button(stage, gauge.id, (x - px(17), y), gauge.id)
            x -= px(56)
            continue
        if isinstance(gauge, Stat):
            # In steps of a digit's width, so that the label does not jitter as the count changes.
            x -= stage.measure("0" * max(2, len(gauge.value)), 24, True)
            stage.write(gauge.value, 24, bold=True, midleft=(x, y))
        elif isinstance(gauge, Slider):
            x -= stage.measure("0" * (2 * len(gauge.value.partition("/")[2]) + 1), 16)
            stage.write(gauge.value, 16, midleft=(x, y + px(1)))
            track = Rect(0, 0, px(240), px(10)).move_to(midright=(x - px(18), y))
            draw_bar(stage, gauge, track, "accent")
            x = track.left - px(10)
        else:
            x = _draw_meter(stage, gauge, x, y)
        tone = (isinstance(gauge, Stat) and gauge.colour) or "quiet"
        x = stage.write(gauge.label, 15, tone, midright=(x - px(8), y + px(2))).left - px(24)
    return x


def _draw_meter(stage: Stage, meter: Meter, right: int, y: int) -> int:
    px = stage.px
    right -= stage.measure(f"{meter.total}/{meter.total}", 16, True)
    stage.write(f"{meter.value}/{meter.total}", 16, bold=True, midleft=(right, y + px(1)))
    bar = Rect(0, 0, px(110), px(14)).move_to(midright=(right - px(8), y + px(1)))
    colour = "accent" if meter.tone == "plain" else meter.tone
    if meter.total <= 10:
        each = bar.width // meter.total
        for n in range(meter.total):
            piece = Rect(bar.x + n * each, bar.y, each - px(3), bar.height)
            plate(stage.surface, colour if n < meter.value else "raised", piece, px(4))
    else:
        plate(stage.surface, "raised", bar, bar.height)
        if meter.value:
            width = max(bar.height, bar.width * meter.value // meter.total)
            plate(stage.surface, colour, bar.move_to(width=width), bar.height)
    return bar.left
