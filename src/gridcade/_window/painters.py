"""The painter for each kind of board."""

import pygame
from pygame import Surface

from gridcade._app.boards import Board, DrawingBoard, SnakeBoard
from gridcade._core.colours import theme_cache
from gridcade._window.drawing_painter import DrawingPainter
from gridcade._window.sketch import colour_of
from gridcade._window.snake_painter import SnakePainter
from gridcade._window.sokoban_painter import SokobanPainter
from gridcade._window.stage import Stage

Painter = SnakePainter | SokobanPainter | DrawingPainter


def painter_for(
    board: Board | DrawingBoard, behind: str = "ground", whole: bool = False
) -> Painter:
    if isinstance(board, DrawingBoard):
        return DrawingPainter(board)
    return (
        SnakePainter(board, whole)
        if isinstance(board, SnakeBoard)
        else SokobanPainter(board, behind, whole)
    )


@theme_cache(12)
def picture(board: Board, size: tuple[int, int], behind: str, scale: float) -> Surface:
    """A still of a whole board."""
    surface = Surface(size)
    surface.fill(colour_of(behind))
    painter_for(board, behind, whole=True).draw(
        Stage(surface, 0.0, scale=scale), pygame.Rect((0, 0), size)
    )
    return surface
