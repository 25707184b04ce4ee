"""Laying out a game in play: the board, its panel and its keys."""

from gridcade._app.boards import DrawingBoard, SnakeBoard, SokobanBoard
from gridcade._app.camera import Camera
from gridcade._app.view import Button, Play, Slider, Stat
from gridcade._core.geometry import Point
from gridcade._terminal.canvas import Canvas, Style, chars
from gridcade._terminal.drawing_painter import paint_drawing, tool_line
from gridcade._terminal.hood import HoodPanel, hood_width
from gridcade._terminal.painting import Painting
from gridcade._terminal.snake_painter import paint_snake
from gridcade._terminal.sokoban_painter import paint_sokoban
from gridcade._terminal.theme import Theme
from gridcade._terminal.widgets import Line, hint_line, key_line, panel_line, widget_lines


def draw_play(
    canvas: Canvas, theme: Theme, camera: Camera, play: Play, hood: HoodPanel
) -> Point | None:
    """Returns where the player is on the canvas."""
    board = play.board
    if play.hood:
        return _draw_beside_hood(canvas, theme, camera, play, hood)
    if isinstance(board, SnakeBoard) and board.look.cells == "narrow":
        return _draw_console(canvas, theme, camera, play, board)
    width, height = canvas.width, canvas.height - 2
    keys = key_line(play.hints, theme, width - 2)
    if isinstance(board, SnakeBoard):
        painting = paint_snake(board, theme, camera, width, height)
        # The panel and the keys keep close to the field, where the player's eyes are.
        top = (height - painting.height) // 2
        bottom = top + painting.height + 1
        span = min(width, max(painting.width, len(keys)))
    else:
        # One row is kept for advice, so that it never hides the level.
        painting = _paint_puzzle(board, theme, camera, width, height - 1 - bool(play.tools))
        top, bottom, span = 0, height + 1, min(width, max(painting.width, 80))
    x, y = (width - painting.width) // 2, 1 + (height - painting.height) // 2
    painting.draw(canvas, x, y)
    _draw_header(canvas, theme, play, span, top)
    if isinstance(board, DrawingBoard):
        tools = tool_line(play.tools, board.kind, theme, width)
        tools.draw(canvas, (width - len(tools)) // 2, 1)
    keys.draw(canvas, (width - len(keys)) // 2, bottom)
    _draw_notice(canvas, theme, play, bottom - 1 if board else height // 2, width)
    return Point(x + painting.focus.x, y + painting.focus.y) if board else None


def _draw_beside_hood(
    canvas: Canvas, theme: Theme, camera: Camera, play: Play, hood: HoodPanel
) -> Point:
    width, height = canvas.width - hood_width(canvas.width), canvas.height - 2
    if isinstance(play.board, SnakeBoard):
        # Never half blocks, so that each character that is redrawn is of one cell.
        is_wide = play.board.look.cells != "narrow" and 2 * play.board.game.rules.width <= width
        cells = "wide" if is_wide else "narrow"
        painting = paint_snake(play.board, theme, camera, width, height, cells)
    else:
        painting = _paint_puzzle(play.board, theme, camera, width, height - 2)
    x, y = (width - painting.width) // 2, 1 + (height - painting.height) // 2
    painting.draw(canvas, x, y)
    hood.draw(canvas, theme, play, painting)
    _draw_header(canvas, theme, play, canvas.width, 0)
    keys = key_line(play.hints, theme, canvas.width - 2)
    keys.draw(canvas, (canvas.width - len(keys)) // 2, height + 1)
    _draw_notice(canvas, theme, play, height, width)
    return Point(x + painting.focus.x, y + painting.focus.y)


def _paint_puzzle(
    board: SokobanBoard | DrawingBoard | None, theme: Theme, camera: Camera, width: int, height: int
) -> Painting:
    if board is None:
        return Painting([], Point(0, 0), Point)
    if isinstance(board, DrawingBoard):
        return paint_drawing(board, theme, camera, width, height)
    return paint_sokoban(board, theme, camera, width, height)


def _draw_header(canvas: Canvas, theme: Theme, play: Play, span: int, y: int) -> None:
    panel = panel_line(play.panel, theme, canvas.width - 8)
    title = theme.text(play.title, "accent", bold=True)
    span = min(canvas.width, max(span, len(title) + len(panel) + 4))
    left = (canvas.width - span) // 2 + 1
    canvas.put(left, y, theme.cut(title, span - len(panel) - 4))
    panel.draw(canvas, left + span - 2 - len(panel), y)


def _draw_notice(canvas: Canvas, theme: Theme, play: Play, y: int, width: int) -> None:
    if play.notice:
        lines = widget_lines([play.notice], "", theme, width - 2, "ground")
        for offset, line in enumerate(lines, 1 - len(lines)):
            padded = theme.text(" ") + line.chars + theme.text(" ")
            canvas.put((width - len(padded)) // 2, y + offset, padded)


def _draw_console(
    canvas: Canvas, theme: Theme, camera: Camera, play: Play, board: SnakeBoard
) -> Point:
    """The console game's layout. What has no room under the frame goes on its bottom line."""
    look = board.look
    painting = paint_snake(board, theme, camera, canvas.width, canvas.height)
    spare = min(2, canvas.height - painting.height)
    x, y = (canvas.width - painting.width) // 2, (canvas.height - painting.height - spare) // 2
    painting.draw(canvas, x, y)
    plain = Style(look.border_colour, look.ground_colour)
    # The snake's own style, so that a move that changes the count need not change colour.
    count = Style(look.snake_colour, look.ground_colour, bold=True)
    canvas.put(x + 2, y, theme.cut(chars(f" {play.title} ", plain), painting.width - 4))
    panel = Line()
    for gauge in play.panel:
        if isinstance(gauge, Slider):
            bar = panel_line([gauge], theme, canvas.width // 2)
            bar.draw(canvas, min(canvas.width, max(x + painting.width, 60)) - len(bar) - 2, y)
        elif not isinstance(gauge, Button):
            value = gauge.value if isinstance(gauge, Stat) else f"{gauge.value}/{gauge.total}"
            panel.add(chars(f" {gauge.label} ", plain) + chars(f"{value:<4}", count))
            panel.add(chars(" ", plain))
    last = y + painting.height - 1
    left = max(0, min(x + 2, canvas.width - len(panel)))
    panel.draw(canvas, left, last + min(1, spare))
    if spare == 2:
        keys = key_line(play.hints, theme, canvas.width)
        keys.draw(canvas, (canvas.width - len(keys)) // 2, last + 2)
    else:
        room = canvas.width - left - len(panel) - 3
        keys = hint_line(play.hints, theme, room, count, plain, pad=" ")
        right = max(x + painting.width - 2, left + len(panel) + len(keys))
        keys.draw(canvas, right - len(keys), last + spare)
    _draw_notice(canvas, theme, play, y, canvas.width)
    return Point(x + painting.focus.x, y + painting.focus.y)
