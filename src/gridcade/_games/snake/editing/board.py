"""A map in the editor, and its painters."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._editor.board import DrawingBoard

if TYPE_CHECKING:
    from gridcade._pixels.painter import PixelPainter
    from gridcade._terminal.painting import TerminalPainter


class MapDrawing(DrawingBoard):
    def terminal_painter(self) -> TerminalPainter:
        from gridcade._games.snake.terminal.drawing import MapDrawingInTerminal

        return MapDrawingInTerminal(self)

    def window_painter(self, behind: str = "ground", whole: bool = False) -> PixelPainter:
        from gridcade._games.snake.window.painter import MapDrawingPainter

        return MapDrawingPainter(self)
