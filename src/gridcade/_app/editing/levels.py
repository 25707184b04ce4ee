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
from gridcade.sokoban import Collection, Level, load_collection, parse_collection
from gridcade.sokoban._deadlocks import lost_boxes
from gridcade.sokoban._formats.revising import revised
from gridcade.sokoban._formats.sources import MAX_BYTES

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
        self._encoding = encoding
        self._levels, self._data = Collection(()), b""
        self.reread()

    def reread(self) -> None:
        if self.path and os.path.exists(self.path):  # noqa: PTH110 - never raises
            is_file = os.path.isfile(self.path)  # noqa: PTH113
            self._data = read_bytes(self.path, MAX_BYTES) if is_file else b""
            if self._data.strip() or not is_file:
                self._levels = load_collection(self.path, encoding=self._encoding)
        self.count = max(self.count, len(self._levels))

    def check_name(self, path: str) -> None:
        self.check_suffix(path, ".sok", ".xsb", ".txt", ".slc")

    def stored(self, index: int) -> Drawing | None:
        if index >= len(self._levels):
            return None
        level = self._levels[index]
        rows = padded((row[:MAX_SIDE] for row in level.rows[:MAX_SIDE]), " ")
        return Drawing(rows, level.title, level.author)

    def new(self) -> Drawing:
        return Drawing(_NEW)

    def place_of(self, saved: Drawing | None, index: int) -> int:
        places = (n for n in (index, *range(len(self._levels))) if self.stored(n) == saved)
        found = next(places, None) if saved else None
        if found is None:
            found = max([len(self._levels), *(n + 1 for n in self.sheets)])
            self.count = found + 1
        return found

    def contents(self, path: str) -> bytes:
        self.check_name(path)
        levels = list(self._levels)
        for index in range(self.count - self.ends_blank):
            sheet = self.sheet(index) if index >= len(self._levels) else self.sheets.get(index)
            if sheet and sheet.saved is None:
                levels.append(level_of(sheet.drawing))
            elif sheet and sheet.is_unsaved:
                old, new = levels[index], level_of(sheet.drawing)
                levels[index] = dataclasses.replace(new, notes=old.notes, snapshots=old.snapshots)
        data, self._encoding = revised(self._data, self._encoding, self._levels, levels, path)
        return data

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
        level = parse_collection(text)[0]
        if not level.rows or max(level.width, level.height) > MAX_SIDE:
            raise GridcadeError(level.error or "")
        return padded(level.rows, " ")
