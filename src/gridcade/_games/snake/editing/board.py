"""A map in the editor, and its painters."""

from gridcade._editor.drawing import DrawingBoard


class MapDrawing(DrawingBoard):
    terminal_painter = "gridcade._games.snake.terminal.drawing:MapDrawingInTerminal"
    pixel_painter = "gridcade._games.snake.paint.pixels.painter:MapDrawingPainter"
