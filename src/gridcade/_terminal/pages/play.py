"""Laying out a game in play: the board, its panel and its keys."""

from collections.abc import Sequence

from gridcade._core.geometry import Point
from gridcade._terminal.canvas import Canvas, Style, chars
from gridcade._terminal.pages.hood import HoodPanel, hood_width
from gridcade._terminal.painting import Painting, TerminalPainter, painter_for
from gridcade._terminal.theme import Theme
from gridcade._terminal.widgets import Line, key_line, panel_line, text_lines
from gridcade._ui.camera import Camera
from gridcade._ui.view import Play, Stat, Tool

_NOTHING = Painting([], Point(0, 0), Point)


def draw_play(
    canvas: Canvas, theme: Theme, camera: Camera, play: Play, hood: HoodPanel
) -> Point | None:
    """Draw a game in play, and return where the player is on the canvas."""
    board = play.board
    painter = painter_for(board) if board else None
    if painter and not play.hood and (player := painter.draw_page(canvas, theme, camera, play)):
        return player
    width, height = canvas.width, canvas.height - 2
    keys, top, bottom = key_line(play.hints, theme, width - 2), 0, height + 1
    if painter and play.hood:
        span, width = width, width - hood_width(width)
        painting = painter.paint_beside_hood(theme, camera, width, height)
    elif board and painter and board.is_timed:
        painting = painter.paint(theme, camera, width, height)
        # The panel and the keys keep close to the field, where the player's eyes are.
        top = (height - painting.height) // 2
        # Notices get a row of their own below the field, if there is one to spare.
        bottom = top + painting.height + (2 if painting.height < height else 1)
        span = min(width, max(painting.width, len(keys)))
    else:
        # One row is kept for advice, so that it never hides the level.
        room = height - (2 if play.tools or play.records else 1)
        painting = painter.paint(theme, camera, width, room) if painter else _NOTHING
        more = len(text_lines(play.notice, theme, width - 2)) - 1 if play.notice else 0
        if painter and 0 < more < room and painting.height + 2 * more > room:
            height -= more  # The level moves up for longer advice, but only if it has to.
            painting = painter.paint(theme, camera, width, room - more)
        span = min(width, max(painting.width, 80))
    x, y = (width - painting.width) // 2, 1 + (height - painting.height) // 2
    y = max(y, 2) if play.records else y
    painting.draw(canvas, x, y)
    if painter and play.hood:
        hood.draw(canvas, theme, play, painting)
    has_spare_row = y > top + (2 if play.records else 1) and not (play.tools or play.hood)
    _draw_header(canvas, theme, play, span, top, has_spare_row)
    if painter and play.tools:
        _tool_line(play.tools, painter, theme, width).draw_centred(canvas, 1)
    # A timed field is in a frame, whose lowest row may be written over.
    first_free = y + painting.height - (1 if board and board.is_timed else 0)
    rows = range(bottom - 1, first_free - 1, -1) if board else range(y, bottom)
    draw_advice(canvas, theme, play, rows, width)
    keys.draw_centred(canvas, bottom)
    return Point(x + painting.focus.x, y + painting.focus.y) if board else None


def _draw_header(
    canvas: Canvas, theme: Theme, play: Play, span: int, y: int, has_spare_row: bool
) -> None:
    # Where the panel can leave players out, the title keeps its first word.
    may_shorten = any(isinstance(gauge, Stat) and gauge.place for gauge in play.panel)
    panel = panel_line(play.panel, theme, canvas.width - (14 if may_shorten else 8))
    title = theme.text(play.title, "accent", bold=True)
    span = min(canvas.width, max(span, len(title) + len(panel) + 4))
    left = (canvas.width - span) // 2 + 1
    if has_spare_row and len(title) + len(panel) + 4 > span:
        canvas.put(left, y, theme.cut(title, span - 2))
        y += 1
    else:
        canvas.put(left, y, theme.cut(title, span - len(panel) - 4))
    panel.draw(canvas, left + span - 2 - len(panel), y)
    records = panel_line(play.records, theme, canvas.width - 2)
    records.draw(canvas, max(1, left + span - 2 - len(records)), y + 1)


def draw_advice(canvas: Canvas, theme: Theme, play: Play, rows: Sequence[int], width: int) -> None:
    """Write the page's notice on as many of `rows` as it needs, taking them in their order.

    The rows are clear of the board's cells, so a notice that needs more of them is cut short.
    """
    if not play.notice:
        return
    lines = [line.chars for line in text_lines(play.notice, theme, width - 2)]
    taken, space = sorted(rows[: len(lines)]), theme.text(" ")
    if len(lines) > len(taken):
        last = len(taken) - 1
        lines[last] = theme.cut(lines[last] + space + lines[last + 1], width - 2)
    for y, line in zip(taken, lines, strict=False):
        canvas.put((width - len(line) - 2) // 2, y, space + line + space)


def _tool_line(tools: Sequence[Tool], painter: TerminalPainter, theme: Theme, width: int) -> Line:
    """The row of tools. Where room is short, only those in use show their names."""
    for is_brief in (False, True):
        line = Line()
        for tool in tools:
            style = Style("accent", "ground", True, True) if tool.chosen else theme.style("quiet")
            label = f" {tool.label} " if tool.chosen or not is_brief else " "
            picture = painter.tool_picture(theme, tool.char) if tool.char else []
            key = f" {tool.key} " if picture else f" {tool.key}"
            line.add(chars(key, style) + picture + chars(label, style), tool.id)
        if len(line) <= width:
            break
    return line
