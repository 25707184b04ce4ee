"""A level in the editor, in the terminal."""

from gridcade._editor.terminal import DrawingInTerminal, letter
from gridcade._games.sokoban.terminal.tiles import largest_scale, tiles
from gridcade._terminal.painting import Tile
from gridcade._terminal.theme import Theme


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
