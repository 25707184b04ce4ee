"""A collection of Sokoban levels in the editor."""

import dataclasses
import os
from textwrap import dedent

from gridcade._app.editing.document import Brush, Document, Problem
from gridcade._app.editing.drawing import Drawing, padded
from gridcade._core.errors import GridcadeError
from gridcade._core.files import read_bytes
from gridcade._core.geometry import MAX_SIDE, Point
from gridcade._core.language import later, tr
from gridcade._core.text import sentence
from gridcade._core.writing import is_same_file, rewrite_file, write_file
from gridcade.sokoban import Collection, Level
from gridcade.sokoban._deadlocks import lost_boxes
from gridcade.sokoban._formats.reading import read_collection, read_levels
from gridcade.sokoban._formats.revising import LevelFile, written_anew
from gridcade.sokoban._formats.sources import ARCHIVE_START, MAX_BYTES

# What a brush makes of a square with a goal or a box on it, and what is left when it lifts.
_PUT = {"$": dict.fromkeys(".*+", "*"), "@": dict.fromkeys(".*+", "+")}
_PUT["."] = {"$": "*", "*": "*", "@": "+", "+": "+"}
_LIFTED = {"$": {"*": "."}, "@": {"+": "."}, ".": {"*": "$", "+": "@"}}
_NEW = ("#" * 10, *["#" + " " * 8 + "#"] * 6, "#" * 10)


def level_of(drawing: Drawing) -> Level:
    """Without the blank margins."""
    rows = dedent("\n".join(row.rstrip() for row in drawing.rows)).strip("\n").split("\n")
    return Level(tuple(rows), title=drawing.title, author=drawing.author)


class Levels(Document):
    game = "sokoban"
    blank = " "
    brushes = (
        Brush(later("Wall"), "#"),
        Brush(later("Floor"), " "),
        Brush(later("Box"), "$*"),
        Brush(later("Goal"), ".*+"),
        Brush(later("Player"), "@+"),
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
        self.warnings = self._levels._warnings

    def check_name(self, path: str) -> None:
        self.check_suffix(path, ".sok", ".xsb", ".txt", ".slc")

    def stored(self, index: int) -> Drawing | None:
        return _drawing_of(self._levels[index]) if index < len(self._levels) else None

    def new(self) -> Drawing:
        return Drawing(_NEW)

    def place_of(self, saved: Drawing | None, now: Drawing, index: int) -> int | None:
        if index < len(self._levels) and _is_drawn_as(self._levels[index], now):
            return None
        if saved and (found := _find(self._levels, saved, index)) is not None:
            return found
        if _find(self._levels, now, index) is not None:
            return None
        found = max([len(self._levels), *(n + 1 for n in self.sheets)])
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
            self.sheets = {new: self.sheets[old] for old, new in places.items()}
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
            self.sheet(index)
        for index, sheet in sorted(self.sheets.items()):
            is_blank = self.ends_blank and index == self.count - 1
            if is_blank or (sheet.saved and not sheet.is_unsaved):
                continue
            place = _find(levels, sheet.saved, index) if sheet.saved else None
            if sheet.saved and place is not None and place not in changed:
                changed[place] = _redrawn(levels[place], sheet.saved, sheet.drawing)
            else:
                place = len(levels) + len(added)
                added.append(level_of(sheet.drawing))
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

    def problem(self, drawing: Drawing) -> Problem | None:
        level = Level(drawing.rows)
        if level.error:
            is_placed = len(drawing.find("@+")) == 1
            apart = (level.boxes | level.goals) - level.floor if is_placed else frozenset()
            return Problem(sentence(level.error), apart)
        edges = (0, level.width - 1), (0, level.height - 1)
        if gaps := [cell for cell in level.floor if cell.x in edges[0] or cell.y in edges[1]]:
            return Problem(tr("The walls have a gap, so the player can walk out."), gaps, False)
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


def _drawing_of(level: Level) -> Drawing:
    rows = padded((row[:MAX_SIDE] for row in level.rows[:MAX_SIDE]), " ")
    return Drawing(rows, level.title, level.author)


def _is_drawn_as(level: Level, drawing: Drawing) -> bool:
    is_named_so = (level.title, level.author) == (drawing.title, drawing.author)
    return is_named_so and level_of(_drawing_of(level)) == level_of(drawing)


def _find(levels: Collection, drawing: Drawing, likely: int) -> int | None:
    places = (n for n in (likely, *range(len(levels))) if n < len(levels))
    return next((n for n in places if _is_drawn_as(levels[n], drawing)), None)


def _redrawn(old: Level, before: Drawing, after: Drawing) -> Level:
    """With its stored moves turned as its board has been."""
    if max(old.width, old.height) > MAX_SIDE and after.rows != before.rows:
        raise GridcadeError(old.error or "")  # Only a part of it was shown.
    turn = str.maketrans(before.turn + before.turn.upper(), after.turn + after.turn.upper())
    return dataclasses.replace(
        old,
        rows=old.rows if after.rows == before.rows else level_of(after).rows,
        title=after.title,
        author=after.author,
        snapshots=tuple(each._replace(moves=each.moves.translate(turn)) for each in old.snapshots),
        _fault=None,
    )
