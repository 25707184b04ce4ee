"""A level in the editor, and its painters."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._editor.board import DrawingBoard

if TYPE_CHECKING:
    from gridcade._pixels.painter import PixelPainter
    from gridcade._terminal.painting import TerminalPainter


class LevelDrawing(DrawingBoard):
    def terminal_painter(self) -> TerminalPainter:
        from gridcade._games.sokoban.terminal.drawing import LevelDrawingInTerminal

        return LevelDrawingInTerminal(self)

    def window_painter(self, behind: str = "ground", whole: bool = False) -> PixelPainter:
        from gridcade._games.sokoban.window.painter import LevelDrawingPainter

        return LevelDrawingPainter(self)
