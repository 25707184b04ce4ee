"""A map in the editor, in the terminal."""

from string import digits

from gridcade._core.colours import resolve
from gridcade._editor.terminal import DrawingInTerminal, letter
from gridcade._terminal.canvas import Style, chars
from gridcade._terminal.painting import Tile
from gridcade._terminal.theme import Theme
from gridcade.snake._facade import PORTAL_COLOURS


class MapDrawingInTerminal(DrawingInTerminal):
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
