"""A level in the editor, and its painters."""

from gridcade._editor.board import DrawingBoard


class LevelDrawing(DrawingBoard):
    """A level in the editor, which names its painters."""

    terminal_painter = "gridcade._games.sokoban.terminal.drawing:LevelDrawingInTerminal"
    pixel_painter = "gridcade._games.sokoban.paint.pixels.painter:LevelDrawingPainter"
