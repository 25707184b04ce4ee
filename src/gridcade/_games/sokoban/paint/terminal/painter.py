"""Sokoban in the terminal: a level in play, its thumbnail, and a drawing in the editor."""

from gridcade._core.geometry import Point
from gridcade._editor.terminal import DrawingInTerminal, letter
from gridcade._games.sokoban.board import SokobanBoard
from gridcade._games.sokoban.paint.terminal.tiles import largest_scale, marked, tiles
from gridcade._terminal.canvas import Char, chars
from gridcade._terminal.half_blocks import half_blocks
from gridcade._terminal.painting import Painting, TerminalPainter, Tile, tiled
from gridcade._terminal.theme import Theme
from gridcade._ui.camera import Camera
from gridcade.sokoban import Game

_COLOURS = {"#": "wall", "$": "box", "*": "box on goal", ".": "goal", "@": "player", "+": "player"}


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


class LevelDrawingInTerminal(DrawingInTerminal):
    """Paints a level in the editor."""

    blank = " "

    def scale(self, theme: Theme, size: tuple[int, int], width: int, height: int) -> int:
        return largest_scale(theme, size, width, height)

    def tile(self, theme: Theme, scale: int, char: str) -> Tile:
        is_known = char in "#$*.@+ "
        tile = [row.copy() for row in tiles(theme, scale)[char if is_known else " "]]
        if not is_known:
            tile[scale // 2][:2] = letter(char, "good")
        return tile


def thumbnail(game: Game, theme: Theme, width: int, height: int) -> list[list[Char]]:
    """Draw a whole level in a few characters, skipping rows and columns evenly if needed."""
    level = game.level
    room = 2 * height if theme.pixels else height
    scale = min(1, width / level.width, room / level.height)
    columns = _spread(level.width, scale)
    rows = [[Point(x, y) for x in columns] for y in _spread(level.height, scale)]

    def colour(cell: Point) -> str:
        return _COLOURS.get(game.at(cell), "floor" if cell in level.floor else "ground")

    if not theme.pixels:
        return [chars("".join(map(game.at, row)), theme.style("plain")) for row in rows]
    pixels = [[colour(cell) for cell in row] for row in rows]
    if len(pixels) % 2:
        pixels.append(["ground"] * len(pixels[0]))
    return half_blocks(pixels)


def _spread(length: int, scale: float) -> list[int]:
    """Pick evenly spaced indexes below `length`, always with both ends (the outer walls)."""
    gaps = max(1, round(length * scale) - 1)
    return [round(n * (length - 1) / gaps) for n in range(gaps + 1)]
