"""Sokoban in the terminal: a level in play, its thumbnail, and a drawing in the editor."""

from gridcade._core.geometry import Point
from gridcade._games.sokoban.board import SokobanBoard
from gridcade._games.sokoban.terminal.thumbnail import thumbnail
from gridcade._games.sokoban.terminal.tiles import largest_scale, marked, tiles
from gridcade._terminal.canvas import Char
from gridcade._terminal.painting import Painting, TerminalPainter, Tile, tiled
from gridcade._terminal.theme import Theme
from gridcade._ui.camera import Camera


class SokobanInTerminal(TerminalPainter):
    """Paints a level in play, with the largest tiles that fit."""

    def __init__(self, board: SokobanBoard) -> None:
        self._board = board

    def paint(self, theme: Theme, camera: Camera, width: int, height: int) -> Painting:
        board = self._board
        game, level = board.shown, board.shown.level
        scale = largest_scale(theme, (level.width, level.height), width, height)
        room = width // (scale * 2), height // scale
        view = camera.follow(board, board.focus, (level.width, level.height), room)
        art = tiles(theme, scale)

        def tile_at(cell: Point) -> Tile:
            key = game.at(cell)
            key = "-" if key == " " and cell not in level.floor else key
            mark = board.marks.get(cell) or board.overlay.get(cell, "")
            if mark or cell == board.cursor:
                return marked(theme, scale, key, mark, cell == board.cursor)
            return art[key]

        focus = Point(
            (board.focus.x - view.x) * scale * 2, (board.focus.y - view.y) * scale + scale // 2
        )
        return tiled(view, scale, tile_at, focus)

    def paint_thumbnail(self, theme: Theme, width: int, height: int) -> list[list[Char]]:
        return thumbnail(self._board.game, theme, width, height)
