"""A level or a map in the editor, and the brushes to draw it with."""

from collections.abc import Sequence
from functools import cache
from string import digits

from gridcade._app.boards import DrawingBoard
from gridcade._app.camera import Camera
from gridcade._app.view import Tool
from gridcade._core.geometry import Point
from gridcade._terminal.canvas import Style, chars
from gridcade._terminal.painting import Painting, tiled
from gridcade._terminal.sokoban_tiles import Tile, largest_scale, tiles
from gridcade._terminal.theme import Theme
from gridcade._terminal.widgets import Line
from gridcade.snake._look import PORTAL_COLOURS


def paint_drawing(
    board: DrawingBoard, theme: Theme, camera: Camera, width: int, height: int
) -> Painting:
    size = len(board.rows[0]), len(board.rows)
    scale = largest_scale(theme, size, width, height) if board.kind == "sokoban" else 1
    view = camera.follow(board, board.cursor, size, (width // (2 * scale), height // scale), 1)

    def tile_at(cell: Point) -> Tile:
        char = board.rows[cell.y][cell.x]
        return _tile(theme, board.kind, scale, char, cell in board.marks, cell == board.cursor)

    focus = Point((board.cursor.x - view.x) * 2 * scale, (board.cursor.y - view.y) * scale)
    return tiled(view, scale, tile_at, focus)


def tool_line(tools: Sequence[Tool], kind: str, theme: Theme, width: int) -> Line:
    """Where there is no room for every name, only those in use have theirs."""
    for is_brief in (False, True):
        line = Line()
        for tool in tools:
            style = Style("accent", "ground", True, True) if tool.chosen else theme.style("quiet")
            label = f" {tool.label} " if tool.chosen or not is_brief else " "
            picture = _tile(theme, kind, 1, tool.char, False, False)[0] if tool.char else []
            line.add(
                chars(f" {tool.key}" + " " * bool(picture), style) + picture + chars(label, style),
                tool.id,
            )
        if len(line) <= width:
            break
    return line


@cache
def _tile(theme: Theme, kind: str, scale: int, char: str, is_marked: bool, is_cursor: bool) -> Tile:
    art = tiles(theme, scale)
    is_bare = char == (" " if kind == "sokoban" else ".")
    is_drawn = char == "#" or (kind == "sokoban" and char in "$*.@+")
    tile = [row.copy() for row in art[char if is_drawn else " "]]
    row = tile[scale // 2]
    if is_bare:
        # A dot shows how far the drawing goes, even where floor has no colour.
        row[scale - 1 : scale] = theme.symbols("·", Style("faint", row[0][1].bg))
    elif not is_drawn:
        colour = "bad" if char == "*" else "good"
        colour = PORTAL_COLOURS[int(char)] if char in digits else colour
        text = f"{char if char.isascii() else '?'} "
        row[:2] = chars(text, Style(colour, "surface", bold=True, reverse=char != "*"))
    if is_marked:
        row[scale] = ("!", Style("bad", "ground", bold=True, reverse=True))
    if is_cursor:
        lit = Style("accent", "ground", bold=True, reverse=True)
        # The smallest tile has no room for brackets, so it keeps its own characters.
        text = "{}" if scale > 1 or is_bare else (row[0][0] + row[1][0]).replace("█", "#")
        row[0], row[-1] = chars(text, lit)
    return tile
