"""A collection of Sokoban levels in the editor."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import MAX_SIDE, Point
from gridcade._core.language import later, tr, trn
from gridcade._core.text import sentence
from gridcade._editor.document import Brush, Problem, Winnability
from gridcade._editor.drawing import Drawing, DrawingBoard
from gridcade._editor.outline import Sheet
from gridcade._games.sokoban.actions import WARNINGS
from gridcade._games.sokoban.board import SokobanBoard
from gridcade._games.sokoban.editing.collection_file import FiledLevels, holds_solutions
from gridcade._games.sokoban.editing.drawings import drawing_of, gaps, level_of, trimmed
from gridcade._games.sokoban.library.level_facts import level_fragment, level_text, par
from gridcade._games.sokoban.play.controls import LevelPlay
from gridcade._games.sokoban.play.screen import SokobanPlay
from gridcade._games.sokoban.records import level_solutions
from gridcade._games.sokoban.records.replays import SokobanReplay
from gridcade._games.sokoban.records.saved_levels import OpenLevel, SavedLevels
from gridcade._ui.board import Board
from gridcade._ui.context import Context
from gridcade._ui.screen import Screen
from gridcade._ui.tasks import Channel
from gridcade._ui.view import Text
from gridcade.sokoban import Collection, Game, Level, Status, solve
from gridcade.sokoban._facade import (
    count_pushes,
    counts,
    hush_slow_warning,
    lost_boxes,
    read_levels,
)

# By brush: what an occupied square becomes when painted (_PUT) or erased (_LIFTED).
_PUT = {"$": dict.fromkeys(".*+", "*"), "@": dict.fromkeys(".*+", "+")}
_PUT["."] = {"$": "*", "*": "*", "@": "+", "+": "+"}
_LIFTED = {"$": {"*": "."}, "@": {"+": "."}, ".": {"*": "$", "+": "@"}}
_PLAYER = Brush(later("Player"), "@+")
_SOLVER_SECONDS = 30
_NEW = ("#" * 10, *["#" + " " * 8 + "#"] * 6, "#" * 10)


class LevelDrawing(DrawingBoard):
    """A level in the editor, which names its painters."""

    terminal_painter = "gridcade._games.sokoban.paint.terminal:LevelDrawingInTerminal"
    pixel_painter = "gridcade._games.sokoban.paint.pixels.painter:LevelDrawingPainter"


class Levels(FiledLevels):
    """Sokoban's document: its brushes, its checks and its play-test."""

    game = "sokoban"
    blank = " "
    board_type = LevelDrawing
    file_name = "level.sok"
    start_label = later("A new Sokoban level")
    unnamed_label = later("New level")
    holds_many = True
    can_trim = True
    brushes = (
        Brush(later("Wall"), "#"),
        Brush(later("Floor"), " "),
        Brush(later("Box"), "$*"),
        Brush(later("Goal"), ".*+"),
        _PLAYER,
    )

    @classmethod
    def recognises_name(cls, path: str) -> bool:
        return Path(path).suffix.lower() in (".sok", ".xsb", ".slc") or os.path.isdir(path)  # noqa: PTH112

    @classmethod
    def recognises_content(cls, path: str) -> bool:
        return True  # Levels are found in any text.

    def play_test(self, context: Context, drawing: Drawing, won: Callable[[str], None]) -> Screen:
        return SokobanPlay(context, Collection((level_of(drawing),)), saved=PlayTest(context, won))

    def judge(self, drawing: Drawing, channel: Channel) -> Winnability:
        hush_slow_warning()
        result = solve(level_of(drawing), time_limit=_SOLVER_SECONDS, cancel=channel)
        if result.status is Status.SOLVED:
            found = counts(result.moves or 0, result.pushes or 0)
            text = Text(tr("It can be won: {counts}.", counts=found), "good")
            return Winnability(text, result.solution or "")
        if result.status is Status.IMPOSSIBLE:
            return Winnability(Text(tr("It cannot be won."), "bad"))
        return Winnability(Text(tr("The solver gave up: {reason}.", reason=result.reason), "quiet"))

    def solution_counts(self, sheet: Sheet, brief: bool = False) -> str:
        if (best := self._par(sheet)) is None:
            return ""
        moves, pushes = best
        return trn("{count} push", "{count} pushes", pushes) if brief else counts(moves, pushes)

    def with_solution(self, sheet: Sheet, moves: str, solver: str) -> Drawing:
        if not holds_solutions(self.path):
            raise GridcadeError(
                tr("SLC has no place for solutions or a level's notes; SOK keeps them")
            )
        drawing = self.history(sheet).now
        best = self._par(sheet)  # Its moves and pushes. Fewer pushes count first.
        if best and best[::-1] <= (count_pushes(moves), len(moves)):
            return drawing
        return drawing._replace(solution=moves, solver=solver)

    def picture(self, drawing: Drawing) -> Board:
        level = level_of(drawing)
        return super().picture(drawing) if level.error else SokobanBoard(Game(level))

    def is_playable(self, drawing: Drawing) -> bool:
        return Level(drawing.rows).error is None

    def new(self) -> Drawing:
        return Drawing(_NEW)

    def paint(self, drawing: Drawing, cells: list[Point], brush: Brush, lifts: bool) -> Drawing:
        char = brush.chars[0]
        if char == "@" and not lifts:
            drawing = self.paint(drawing, drawing.find("@+"), brush, lifts=True)
            cells = cells[-1:]
        if lifts:
            own = (cell for cell in cells if drawing.at(cell) in brush.chars)
            return drawing.changed({c: _LIFTED.get(char, {}).get(drawing.at(c), " ") for c in own})
        return drawing.changed({c: _PUT.get(char, {}).get(drawing.at(c), char) for c in cells})

    def with_block(self, drawing: Drawing, block: tuple[str, ...], corner: Point) -> Drawing:
        """Paste a block. If it holds a player, the drawing's old player is removed."""
        if Drawing(block).find(_PLAYER.chars):
            drawing = self.paint(drawing, drawing.find(_PLAYER.chars), _PLAYER, lifts=True)
        return drawing.with_block(block, corner)

    def trimmed(self, drawing: Drawing) -> Drawing:
        return trimmed(drawing)

    def problem(self, drawing: Drawing) -> Problem | None:
        level = Level(drawing.rows)
        if level.error:
            is_placed = len(drawing.find("@+")) == 1
            apart = (level.boxes | level.goals) - level.floor if is_placed else frozenset()
            return Problem(sentence(level.error), apart)
        if ways_out := gaps(level):
            return Problem(tr("The walls have a gap, so the player can walk out."), ways_out, False)
        if lost := lost_boxes(level, level.boxes & level.floor):
            return Problem(tr("A marked box can never reach a goal."), lost, False)
        return None

    def as_text(self, drawing: Drawing) -> str:
        return level_text(level_of(drawing), self.outline.now.details.author)

    def link_fragment(self, drawing: Drawing) -> str:
        if error := (level := level_of(drawing)).error:
            raise GridcadeError(error)
        return level_fragment(level.rows)

    def pasted(self, text: str) -> list[Drawing]:
        """Parse pasted levels, each with its title, its author and its best solution."""
        levels, drawings = read_levels(text), []
        for level in levels:
            if not level.rows or max(level.width, level.height) > MAX_SIDE:
                raise GridcadeError(level.error or "")
            drawing = drawing_of(level)._replace(author=level.author or levels.author)
            for best in level_solutions.joined([], level)[:1]:
                if best.solved:
                    drawing = drawing._replace(solution=best.moves, solver=best.maker or "")
            drawings.append(drawing)
        return drawings

    def _par(self, sheet: Sheet) -> tuple[int, int] | None:
        if not self.has_moves(sheet):
            return None  # This runs after every edit, and a large level is slow to build.
        with suppress(GridcadeError):  # A level that is too large to be redrawn has none.
            return par(self.level(sheet))
        return None


class PlayTest(SavedLevels):
    """Replaces `SavedLevels` in a play-test: it stores nothing, and reports a win to `won`."""

    def __init__(self, context: Context, won: Callable[[str], None]) -> None:
        super().__init__(context, "")
        self._won = won

    def record(self, levels: Collection, index: int) -> SokobanReplay:
        moves = self.of(levels[index]).play.forward.lurd
        self._won(moves)
        return SokobanReplay(levels[index], moves, self._context.settings.player)

    def _load(self, level: Level) -> OpenLevel:
        return OpenLevel(LevelPlay(Game(level), self._context.settings.is_on(WARNINGS)), None)
