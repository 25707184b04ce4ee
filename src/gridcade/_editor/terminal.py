"""Paints the editor's drawing in the terminal, with its cursor, selection and faulty cells."""

from abc import abstractmethod
from functools import cache, partial

from gridcade._core.geometry import Point, Rect
from gridcade._editor.drawing import DrawingBoard
from gridcade._terminal.canvas import Char, Style, chars
from gridcade._terminal.painting import Painting, TerminalPainter, Tile
from gridcade._terminal.theme import Theme
from gridcade._ui.camera import Camera


class DrawingInTerminal(TerminalPainter):
    """The base class for painting a drawing. Each game's subclass supplies the tiles."""

    blank: str

    def __init__(self, board: DrawingBoard) -> None:
        self._board = board

    @abstractmethod
    def tile(self, theme: Theme, scale: int, char: str) -> Tile:
        """Return a new tile for `char`, of `scale` rows and twice as many columns."""

    def scale(self, theme: Theme, size: tuple[int, int], width: int, height: int) -> int:
        return 1

    def paint(self, theme: Theme, camera: Camera, width: int, height: int) -> Painting:
        board = self._board
        size = len(board.rows[0]), len(board.rows)
        scale = self.scale(theme, size, width, height)
        view = camera.follow(board, board.cursor, size, (width // (2 * scale), height // scale), 1)
        decorated = cache(partial(self._decorated, theme, scale))
        # For speed, lay plain tiles everywhere, and then redo the few special cells.
        shown = [row[view.x : view.x + view.width] for row in board.rows[view.y :][: view.height]]
        plain = {char: decorated(char, False, False, False) for char in set("".join(shown))}
        tiles = [[plain[char] for char in row] for row in shown]
        selected = self._selected_in(view)
        for cell in {board.cursor, *board.faults, *selected}:
            if view.contains(*cell):
                looks = cell in board.faults, cell in selected, cell == board.cursor
                char = board.rows[cell.y][cell.x]
                tiles[cell.y - view.y][cell.x - view.x] = decorated(char, *looks)
        rows = [[char for tile in row for char in tile[n]] for row in tiles for n in range(scale)]
        focus = Point((board.cursor.x - view.x) * 2 * scale, (board.cursor.y - view.y) * scale)
        return Painting(
            rows, focus, lambda x, y: Point(view.x + x // (2 * scale), view.y + y // scale)
        )

    def tool_picture(self, theme: Theme, char: str) -> list[Char]:
        return self._decorated(theme, 1, char, False, False, False)[0]

    def _selected_in(self, view: Rect) -> set[Point]:
        if (area := self._board.selected) is None:
            return set()
        xs = range(max(area.x, view.x), min(area.x + area.width, view.x + view.width))
        ys = range(max(area.y, view.y), min(area.y + area.height, view.y + view.height))
        return {Point(x, y) for y in ys for x in xs}

    def _decorated(
        self, theme: Theme, scale: int, char: str, marked: bool, selected: bool, cursor: bool
    ) -> Tile:
        tile = self.tile(theme, scale, char)
        row = tile[scale // 2]
        if char == self.blank:
            # A dot shows how far the drawing goes, even where floor has no colour.
            row[scale - 1 : scale] = theme.symbols("·", Style("faint", row[0][1].bg))
        if selected:
            # In reverse, so that it shows without colour too. A large tile has it in one corner.
            text = "::" if scale > 1 else _own_text(row)
            tile[0][:2] = chars(text, Style("good", "ground", reverse=True))
        if marked:
            row[scale] = ("!", Style("bad", "ground", bold=True, reverse=True))
        if cursor:
            lit = Style("accent", "ground", bold=True, reverse=True)
            # The smallest tile has no room for brackets, so it keeps its own characters.
            has_room = scale > 1 or char == self.blank
            row[0], row[-1] = chars("{}" if has_room else _own_text(row), lit)
        return tile


def _own_text(row: list[Char]) -> str:
    return (row[0][0] + row[1][0]).replace("█", "#")


def letter(char: str, colour: str, reverse: bool = True) -> list[Char]:
    """Return a two-column tile that shows `char` itself, for a thing with no picture."""
    text = f"{char if char.isascii() else '?'} "
    return chars(text, Style(colour, "surface", bold=True, reverse=reverse))
