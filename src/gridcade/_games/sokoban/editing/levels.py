"""A collection of Sokoban levels in the editor."""

import dataclasses
import os
import threading
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.files import read_bytes
from gridcade._core.geometry import MAX_SIDE, Point
from gridcade._core.language import later, tr
from gridcade._core.text import sentence
from gridcade._core.writing import is_same_file, rewrite_file, write_file
from gridcade._editor.document import Brush, Document, Problem
from gridcade._editor.drawing import Drawing, padded
from gridcade._games.sokoban.editing.board import LevelDrawing
from gridcade._games.sokoban.editing.redrawing import (
    drawing_of,
    find_drawn,
    is_drawn_as,
    level_of,
    redrawn,
)
from gridcade._games.sokoban.editing.trimming import gaps, trimmed
from gridcade._games.sokoban.saved_levels import Trial
from gridcade._games.sokoban.screens.play import SokobanPlay
from gridcade._ui.context import Context
from gridcade._ui.screen import Screen
from gridcade._ui.view import Text
from gridcade.sokoban import Collection, Level, Status, solve
from gridcade.sokoban._facade import (
    ARCHIVE_START,
    MAX_BYTES,
    LevelFile,
    counts,
    hush_slow_warning,
    lost_boxes,
    read_collection,
    read_levels,
    warnings_of,
    written_anew,
)

# What a brush makes of a square with a goal or a box on it, and what is left when it lifts.
_PUT = {"$": dict.fromkeys(".*+", "*"), "@": dict.fromkeys(".*+", "+")}
_PUT["."] = {"$": "*", "*": "*", "@": "+", "+": "+"}
_LIFTED = {"$": {"*": "."}, "@": {"+": "."}, ".": {"*": "$", "+": "@"}}
_PLAYER = Brush(later("Player"), "@+")
_PATIENCE = 30
_NEW = ("#" * 10, *["#" + " " * 8 + "#"] * 6, "#" * 10)


class Levels(Document):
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

    def __init__(self, path: str | None, encoding: str | None = None) -> None:
        super().__init__(path)
        self._file: LevelFile | None = LevelFile(b"", encoding)  # None for an archive or a folder.
        self._levels = Collection(())
        if self.path and os.path.exists(self.path):  # noqa: PTH110 - never raises
            data = b"" if os.path.isdir(self.path) else read_bytes(self.path, MAX_BYTES)  # noqa: PTH112
            if os.path.isdir(self.path) or data.startswith(ARCHIVE_START):  # noqa: PTH112
                self._file, self._levels = None, read_collection(self.path, encoding)
            else:
                self._take(_opened(data, encoding, self.path))
        self.count = max(1, len(self._levels))
        self.warnings = warnings_of(self._levels)

    @classmethod
    def is_named_as_one(cls, path: str) -> bool:
        return Path(path).suffix.lower() in (".sok", ".xsb", ".slc") or os.path.isdir(path)  # noqa: PTH112

    @classmethod
    def may_be_in(cls, path: str) -> bool:
        return True  # Levels are found in any text.

    def trial(self, context: Context, drawing: Drawing) -> Screen:
        return SokobanPlay(context, Collection((level_of(drawing),)), saved=Trial(context))

    def judge(self, drawing: Drawing, stop: threading.Event) -> Text:
        hush_slow_warning()
        result = solve(level_of(drawing), time_limit=_PATIENCE, cancel=stop)
        if result.status is Status.SOLVED:
            found = counts(result.moves or 0, result.pushes or 0)
            return Text(tr("It can be won: {counts}.", counts=found), "good")
        if result.status is Status.IMPOSSIBLE:
            return Text(tr("It cannot be won."), "bad")
        return Text(tr("The solver gave up: {reason}.", reason=result.reason), "quiet")

    def check_name(self, path: str) -> None:
        self.check_suffix(path, ".sok", ".xsb", ".txt", ".slc")

    def stored(self, index: int) -> Drawing | None:
        return drawing_of(self._levels[index]) if index < len(self._levels) else None

    def new(self) -> Drawing:
        return Drawing(_NEW)

    def place_of(self, saved: Drawing | None, now: Drawing, index: int) -> int | None:
        if index < len(self._levels) and is_drawn_as(self._levels[index], now):
            return None
        if saved and (found := find_drawn(self._levels, saved, index)) is not None:
            return found
        if find_drawn(self._levels, now, index) is not None:
            return None
        found = max([len(self._levels), *(n + 1 for n in self.histories)])
        self.count = found + 1
        return found

    def write(self, path: str, index: int) -> int:
        file, is_own = self._file, self.path is not None and is_same_file(path, self.path)
        written, places = LevelFile(b""), dict[int, int]()

        def change(data: bytes) -> bytes:
            nonlocal file, written, places
            if file and is_own and data != file.data:
                file = LevelFile(data, file.encoding)
            levels = file.levels if file else self._levels
            changed, added, places = self._changes(levels)
            if file:
                written = file.revised(changed, added, path)
            else:
                whole = (*(changed.get(n, level) for n, level in enumerate(levels)), *added)
                written = written_anew(dataclasses.replace(levels, levels=whole), path)
            return written.data

        if is_own:
            rewrite_file(path, change, MAX_BYTES)
        else:
            write_file(path, change(b""), MAX_BYTES)
        has_shifted, ends_blank = file is not self._file, self.ends_blank
        self._take(written)
        if has_shifted:  # Any level that was only looked at may have moved, or changed.
            self.histories = {new: self.histories[old] for old, new in places.items()}
            self.count = len(self._levels)
            return places.get(index, min(index, self.count - 1))
        self.count = len(self._levels) + (1 if ends_blank else 0)
        return index

    def _take(self, file: LevelFile) -> None:
        self._file, self._levels = file, file.levels

    def _changes(self, levels: Collection) -> tuple[dict[int, Level], list[Level], dict[int, int]]:
        """What the unsaved drawings change and add in `levels`, and where each of them goes."""
        changed: dict[int, Level] = {}
        added: list[Level] = []
        places = {}
        for index in range(len(self._levels), self.count):
            self.history(index)
        for index, history in sorted(self.histories.items()):
            is_blank = self.ends_blank and index == self.count - 1
            if is_blank or (history.saved and not history.is_unsaved):
                continue
            place = find_drawn(levels, history.saved, index) if history.saved else None
            if history.saved and place is not None and place not in changed:
                changed[place] = redrawn(levels[place], history.saved, history.drawing)
            else:
                place = len(levels) + len(added)
                added.append(level_of(history.drawing))
            places[index] = place
        return changed, added, places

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
        """A level has one player, so the block's takes the place of the drawing's."""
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

    def pasted(self, text: str) -> tuple[str, ...]:
        level = read_levels(text)[0]
        if not level.rows or max(level.width, level.height) > MAX_SIDE:
            raise GridcadeError(level.error or "")
        return padded(level.rows, " ")


def _opened(data: bytes, encoding: str | None, path: str) -> LevelFile:
    try:
        return LevelFile(data, encoding)
    except GridcadeError as error:
        raise GridcadeError(error.cause, path, error.line) from None
