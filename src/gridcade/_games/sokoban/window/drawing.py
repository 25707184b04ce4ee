"""A level in the editor, in the window."""

from pygame import Surface

from gridcade._core.geometry import Direction
from gridcade._editor.window import DrawingPainter
from gridcade._games.sokoban.window import art
from gridcade._window.marks import mark


class LevelDrawingPainter(DrawingPainter):
    has_bricks = True

    def sprites(self, char: str, size: int) -> list[Surface]:
        sprites = [art.goal(size)] if char in ".*+" else []
        if char in "$*":
            sprites.append(art.crate(size, char == "*"))
        if char in "@+":
            sprites.append(art.player(size, Direction.DOWN, 0, False))
        if char not in " .$*@+":
            sprites.append(mark(size, "dead"))
        return sprites
