"""The terminal's painters for a game of Snake and for a map in the editor."""

from string import digits

from gridcade._core.colours import is_light, mix, resolve
from gridcade._core.geometry import Point
from gridcade._editor.terminal import DrawingInTerminal, letter
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.paint.terminal.field import paint_map, paint_snake
from gridcade._terminal.canvas import Canvas, Rows, Style, chars, columns, half_blocks
from gridcade._terminal.pages.play import draw_advice
from gridcade._terminal.painting import Painting, TerminalPainter, Tile
from gridcade._terminal.theme import Theme
from gridcade._terminal.widgets import Line, hint_line, key_line, panel_line
from gridcade._ui.camera import Camera
from gridcade._ui.view import Button, Play, Slider, Stat
from gridcade.snake import Cell
from gridcade.snake._facade import PORTAL_COLOURS


class SnakeInTerminal(TerminalPainter):
    """Paints a game of Snake in characters."""

    list_margin = -6

    def __init__(self, board: SnakeBoard) -> None:
        self._board = board
        self._is_narrow = board.look.cells == "narrow"

    def paint(self, theme: Theme, camera: Camera, width: int, height: int) -> Painting:
        return paint_snake(self._board, theme, camera, width, height)

    def paint_beside_hood(self, theme: Theme, camera: Camera, width: int, height: int) -> Painting:
        """Paint without half blocks, so that each redrawn character is of one cell."""
        is_wide = not self._is_narrow and 2 * self._board.game.rules.width <= width
        cells = "wide" if is_wide else "narrow"
        return paint_snake(self._board, theme, camera, width, height, cells)

    def paint_preview(self, theme: Theme, width: int, height: int) -> Painting:
        rules = self._board.game.rules
        fits_wide = 2 * rules.width + 2 <= width and rules.height + 2 <= height
        cells = "wide" if fits_wide else "half" if theme.pixels else "narrow"
        return paint_map(self._board, theme, width, height, cells)

    def paint_banner(self, theme: Theme, width: int, height: int) -> Painting:
        cells = "narrow" if self._is_narrow else "wide"
        return paint_snake(self._board, theme, Camera(), width, height, cells)

    def draw_page(self, canvas: Canvas, theme: Theme, camera: Camera, play: Play) -> Point | None:
        return _draw_classic(canvas, theme, camera, play, self._board) if self._is_narrow else None

    def paint_thumbnail(self, theme: Theme, width: int, height: int) -> Rows:
        """Paint the field so that each pixel or character stands for a block of cells."""
        rules = self._board.game.rules
        scale = min(1, width / rules.width, 2 * height / rules.height)
        # Pixels come in pairs, one above the other.
        pixel_rows = 2 * max(1, round(rules.height * scale / 2))
        columns = _divide(rules.width, round(rules.width * scale))
        rows = _divide(rules.height, pixel_rows if theme.pixels else min(height - 1, pixel_rows))
        blocks = [[[Point(x, y) for x in xs for y in ys] for xs in columns] for ys in rows]
        if theme.pixels:
            return half_blocks([[self._block_colour(b, theme) for b in row] for row in blocks])
        return [theme.text("".join(map(self._block_letter, row)), "quiet") for row in blocks]

    def _block_colour(self, block: list[Point], theme: Theme) -> str:
        look = self._board.look
        rock = self._share_of_rock(block)
        ground = mix(look.ground_colour, look.obstacle_colour, rock if theme.rich else round(rock))
        marks = {"E": look.bonus_colour, "o": look.snake_colour, "O": look.border_colour}
        return marks.get(self._block_letter(block), ground)

    def _block_letter(self, block: list[Point]) -> str:
        game = self._board.game
        if game.rules.exit in block:
            return "E"
        if game.snake.head in block:
            return "o"
        if any(game.at(cell) is Cell.PORTAL for cell in block):
            return "O"
        return "#" if self._share_of_rock(block) >= 0.3 else "."

    def _share_of_rock(self, block: list[Point]) -> float:
        return [self._board.game.at(cell) for cell in block].count(Cell.OBSTACLE) / len(block)


def _draw_classic(
    canvas: Canvas, theme: Theme, camera: Camera, play: Play, board: SnakeBoard
) -> Point:
    """Lay out the page as the classic console game did, with the text under the frame."""
    look = board.look
    painting = paint_snake(board, theme, camera, canvas.width, canvas.height)
    spare = min(2, canvas.height - painting.height)
    x, y = (canvas.width - painting.width) // 2, (canvas.height - painting.height - spare) // 2
    painting.draw(canvas, x, y)
    plain = Style(look.border_colour, look.ground_colour)
    # Counts use the snake's style, which saves a colour escape code on each move.
    count = Style(look.snake_colour, look.ground_colour, bold=True)
    title = theme.cut(chars(f" {play.title} ", plain), painting.width - 4)
    # With no row above the frame, a notice shares the title's, and must not cut it short.
    is_crowded = play.notice and 2 * (x + len(title) + 3) + columns(play.notice.text) > canvas.width
    canvas.put(x + 2, y, [] if is_crowded and y == 0 else title)
    panel = Line()
    for gauge in play.panel:
        if isinstance(gauge, Slider):
            bar = panel_line([gauge], theme, canvas.width // 2)
            bar.draw(canvas, min(canvas.width, max(x + painting.width, 60)) - len(bar) - 2, y)
        elif not isinstance(gauge, Button):
            value = gauge.value if isinstance(gauge, Stat) else f"{gauge.value}/{gauge.total}"
            if isinstance(gauge, Stat) and gauge.charge is not None:
                value += f" {gauge.charge}%"
            label = plain
            if isinstance(gauge, Stat) and gauge.colour and not is_light(look.ground_colour):
                label = Style(gauge.colour, look.ground_colour)
            panel.add(chars(f" {gauge.label} ", label) + chars(f"{value:<4}", count))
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
    draw_advice(canvas, theme, play, range(y, -1, -1), canvas.width)
    return Point(x + painting.focus.x, y + painting.focus.y)


class MapDrawingInTerminal(DrawingInTerminal):
    """Paints a map in the editor in characters."""

    blank = "."

    def tile(self, theme: Theme, scale: int, char: str) -> Tile:
        if char == ".":
            return [chars("  ", Style(bg=resolve("floor")))]
        if char == "#":
            wall = resolve("wall")
            if theme.ascii:
                return [chars("##", Style(wall, "floor"))]
            return [chars("██" if theme.coloured else "░░", Style(wall, wall))]
        if char == "*":
            return [letter(char, "bad", reverse=False)]
        return [letter(char, PORTAL_COLOURS[int(char)] if char in digits else "good")]


def _divide(length: int, parts: int) -> list[range]:
    """Divide `length` cells into `parts` ranges, none of them empty."""
    starts = [round(n * length / parts) for n in range(parts + 1)]
    return [
        range(min(starts[n], length - 1), max(starts[n + 1], starts[n] + 1)) for n in range(parts)
    ]
