"""Laying out a game in play on a small screen, such as a phone's, round the largest board.

The board's room never depends on what the bars say, so it cannot move under a finger.
"""

from gridcade._core.language import tr
from gridcade._pixels.canvas import TAP, Canvas
from gridcade._pixels.pages import hood
from gridcade._pixels.pages import play_bars as bars
from gridcade._pixels.pages.bars import HEADER
from gridcade._pixels.pages.play_bars import GAP, ROW
from gridcade._pixels.painter import LEAST_CELL, PixelPainter
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.viewport import Viewport
from gridcade._ui.view import Gauge, Play, Stat

_LEAST_SIDE, _MOST_SIDE = 248, 340  # The width of the column beside a board.
_ADVICE = 56
_HOOD_WIDTH, _HOOD_HEIGHT = 330, 256
_MOST_BUTTON = 150
_ABREAST = 5
_SCROLLS = 17  # With smaller cells than this, a board may scroll.


def draw_small_play(
    canvas: Canvas, play: Play, painter: PixelPainter | None, covered: int
) -> Viewport | None:
    """Draw a game in play, and return where its board is. It avoids the top `covered` pixels."""
    side = _side_width(canvas, play, painter)
    beside = None
    if painter and side:
        room, advice = _draw_side(canvas, play, painter, side)
    else:
        room, advice, beside = _draw_above_and_below(canvas, play, painter)
    view = None
    if painter:
        top = min(max(room.y, covered), room.centery)
        view = painter.draw(canvas, Rect(room.x, top, room.width, room.bottom - top))
        if beside:
            hood.draw_hood_page(canvas, play.hood, play.pager, beside, view)
    if play.notice:
        bars.draw_words(canvas, [play.notice], advice if painter else room)
    return view


def _side_width(canvas: Canvas, play: Play, painter: PixelPainter | None) -> int:
    """Return the width of a column for the bars, or 0 if the board is larger between them."""
    px, (width, height) = canvas.px, canvas.rect.size
    if painter is None or play.hood or width < height or canvas.is_narrow:
        return 0
    columns, rows = painter.size
    beside = min((width - px(_LEAST_SIDE)) / columns, height / rows)
    between = min(width / columns, (height - px(HEADER + ROW + GAP)) / rows)
    # Only Snake's figures are few enough for the header.
    if painter.board.is_timed and between > max(beside, px(LEAST_CELL)):
        return 0
    if play.tools or beside < px(_SCROLLS):  # It fills whatever room it has.
        return px(_LEAST_SIDE)
    return min(px(_MOST_SIDE), max(px(_LEAST_SIDE), width - height * columns // rows))


def _draw_side(canvas: Canvas, play: Play, painter: PixelPainter, width: int) -> tuple[Rect, Rect]:
    """Draw the bars in a column at the right. Return the room for the board, and for advice."""
    px, left = canvas.px, canvas.rect.right - width
    icons, buttons = bars.split_commands(play.panel, play.hints)
    bars.draw_header(canvas, icons, left)
    line = Rect(left + px(2), px(HEADER - 4), width - px(2 + GAP), px(26 if play.tools else TAP))
    bars.draw_title(canvas, play.title, line.inflate(-px(12), 0))
    line = line._replace(
        y=line.bottom, height=px(ROW) * (1 if play.tools else 2 if play.records else 3)
    )
    top = bars.draw_figures(canvas, _figures(play), line)
    top = bars.draw_figures(canvas, play.records, line._replace(y=top, height=px(ROW)), 15)
    if play.tools:
        top = bars.draw_tools(canvas, play.tools, painter, line._replace(y=top))
    rest = line._replace(y=top, height=canvas.rect.bottom - px(4) - top)
    bottom = bars.draw_buttons(canvas, buttons, rest, 2)
    room = Rect(0, 0, left, canvas.rect.height).inflate(-px(GAP), -px(GAP))
    return room, rest._replace(height=bottom - top).inflate(-px(8), 0)


def _draw_above_and_below(
    canvas: Canvas, play: Play, painter: PixelPainter | None
) -> tuple[Rect, Rect, Rect | None]:
    """Draw the bars. Return the room for the board, for advice, and for "how it works"."""
    px, beside = canvas.px, None
    icons, buttons = bars.split_commands(play.panel, play.hints)
    title = bars.draw_header(canvas, icons, px(2))
    body = Rect(
        px(4), px(HEADER - 2), canvas.rect.width - px(8), canvas.rect.height - px(HEADER + 2)
    )
    is_wide = not canvas.is_narrow and canvas.rect.width >= canvas.rect.height
    if is_wide:
        width = min(title.width // 4, canvas.measure(play.title, 19, True) + px(8))
        figures = title._replace(x=title.x + width, width=title.width - width)
        title = title._replace(width=width) if play.panel else title
        bars.draw_figures(canvas, _figures(play), figures)
        if play.hood:
            beside = body._replace(x=body.right - px(_HOOD_WIDTH), width=px(_HOOD_WIDTH))
            body = body._replace(width=beside.x - body.x - px(GAP))
    else:
        body = _draw_upright_top(canvas, play, painter, body)
    bars.draw_title(canvas, play.title, title)
    width = min(body.width, len(buttons) * px(_MOST_BUTTON))
    foot = placed(width, px(ROW), midbottom=(body.centerx, body.bottom))
    if is_wide and not play.hood:
        width = min(width, body.width * 3 // 5)
        foot = foot._replace(x=body.right - width, width=width)
        advice = foot._replace(x=body.x, width=foot.x - body.x - px(GAP))
    else:
        above = foot.y
        if play.hood and not is_wide:
            height = min(px(_HOOD_HEIGHT), body.height // 2)
            beside = body._replace(y=foot.y - px(4) - height, height=height)
            above = beside.y
        height = px(ROW if play.hood else _ADVICE)
        advice = body._replace(y=above - height, height=height).inflate(-px(8), 0)
    bars.draw_buttons(canvas, buttons, foot, _ABREAST)
    return body._replace(height=advice.y - body.y - px(2)), advice, beside


def _draw_upright_top(canvas: Canvas, play: Play, painter: PixelPainter | None, body: Rect) -> Rect:
    """Draw the figures, and under them any records or tools. Return the rest of `body`."""
    row = body._replace(height=canvas.px(ROW))
    second = row.move(0, row.height)
    has_second = play.records or play.tools or play.hood
    bars.draw_figures(
        canvas, _figures(play), row._replace(height=row.height * (1 if has_second else 2))
    )
    bars.draw_figures(canvas, play.records, second, 15)
    top = (row if play.hood else second).bottom
    if painter and play.tools:
        top = bars.draw_tools(canvas, play.tools, painter, second)
    top += canvas.px(2)
    return body._replace(y=top, height=body.bottom - top)


def _figures(play: Play) -> list[Gauge]:
    """Return the panel, with the names of the tools in use, as their buttons have only pictures."""
    chosen = [tool.label for tool in play.tools if tool.chosen]
    # In second place, the name is left out of a crowded panel.
    return [Stat(tr("Tool"), chosen[-1], place=2), *play.panel] if chosen else [*play.panel]
