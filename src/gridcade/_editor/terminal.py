"""A drawing in the terminal, with its cursor and its marks."""

from abc import abstractmethod
from functools import cache, partial

from gridcade._core.geometry import Point
from gridcade._editor.board import DrawingBoard
from gridcade._terminal.canvas import Char, Style, chars
from gridcade._terminal.painting import Painting, TerminalPainter, Tile, tiled
from gridcade._terminal.theme import Theme
from gridcade._ui.camera import Camera


class DrawingInTerminal(TerminalPainter):
    blank: str

    def __init__(self, board: DrawingBoard) -> None:
        self._board = board

    @abstractmethod
    def tile(self, theme: Theme, scale: int, char: str) -> Tile:
        """A new one, of `scale` rows and twice as many columns."""

    def scale(self, theme: Theme, size: tuple[int, int], width: int, height: int) -> int:
        return 1

    def paint(self, theme: Theme, camera: Camera, width: int, height: int) -> Painting:
        board = self._board
        size = len(board.rows[0]), len(board.rows)
        scale = self.scale(theme, size, width, height)
        view = camera.follow(board, board.cursor, size, (width // (2 * scale), height // scale), 1)
        dressed = cache(partial(self._dressed, theme, scale))

        def tile_at(cell: Point) -> Tile:
            return dressed(board.rows[cell.y][cell.x], cell in board.marks, cell == board.cursor)

        focus = Point((board.cursor.x - view.x) * 2 * scale, (board.cursor.y - view.y) * scale)
        return tiled(view, scale, tile_at, focus)

    def tool_picture(self, theme: Theme, char: str) -> list[Char]:
        return self._dressed(theme, 1, char, False, False)[0]

    def _dressed(
        self, theme: Theme, scale: int, char: str, is_marked: bool, is_cursor: bool
    ) -> Tile:
        tile = self.tile(theme, scale, char)
        row = tile[scale // 2]
        if char == self.blank:
            # A dot shows how far the drawing goes, even where floor has no colour.
            row[scale - 1 : scale] = theme.symbols("·", Style("faint", row[0][1].bg))
        if is_marked:
            row[scale] = ("!", Style("bad", "ground", bold=True, reverse=True))
        if is_cursor:
            lit = Style("accent", "ground", bold=True, reverse=True)
            # The smallest tile has no room for brackets, so it keeps its own characters.
            has_room = scale > 1 or char == self.blank
            row[0], row[-1] = chars(
                "{}" if has_room else (row[0][0] + row[1][0]).replace("█", "#"), lit
            )
        return tile


def letter(char: str, colour: str, reverse: bool = True) -> list[Char]:
    """Two columns, for a thing that has no picture."""
    text = f"{char if char.isascii() else '?'} "
    return chars(text, Style(colour, "surface", bold=True, reverse=reverse))
