"""A collection's file in the editor: reading it, and writing the changes back."""

import dataclasses
import os
from abc import ABC
from pathlib import Path
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.files import read_bytes
from gridcade._core.language import tr
from gridcade._core.writing import is_same_file, rewrite_file, write_file
from gridcade._editor.document import Document, UnfinishedError
from gridcade._editor.drawing import Drawing
from gridcade._editor.history import History
from gridcade._editor.outline import Details, Outline, Sheet, matches, merged
from gridcade._games.sokoban.editing.drawings import (
    drawing_of,
    find_drawn,
    is_drawn_as,
    level_of,
    mark_of,
    redrawn,
    with_solution_of,
)
from gridcade.sokoban import Collection, Level
from gridcade.sokoban._facade import (
    ARCHIVE_START,
    MAX_BYTES,
    LevelFile,
    check_reads_back,
    read_collection,
    warnings_of,
    written_anew,
)


class _Plan(NamedTuple):
    """The levels to write, in order, and the error of each drawing that cannot be written."""

    levels: dict[Sheet, Level]
    unfinished: dict[Sheet, GridcadeError]


class FiledLevels(Document, ABC):
    """The part of Sokoban's document that reads its file and writes the changes back."""

    def __init__(self, path: str | None, encoding: str | None = None) -> None:
        super().__init__(path)
        self._file: LevelFile | None = LevelFile(b"", encoding)  # None for an archive or a folder.
        levels = Collection(())
        if self.path and os.path.exists(self.path):  # noqa: PTH110 - never raises
            data = b"" if os.path.isdir(self.path) else read_bytes(self.path, MAX_BYTES)  # noqa: PTH112
            if os.path.isdir(self.path) or data.startswith(ARCHIVE_START):  # noqa: PTH112
                self._file, levels = None, read_collection(self.path, encoding)
            else:
                self._file = _opened(data, encoding, self.path)
                levels = self._file.levels
        self._marks: list[str] | None = None
        # A deleted level stays here, so that undo can bring it back whole, even after a save.
        self._known: dict[Sheet, Level] = {}
        self._take(levels, tuple(map(Sheet, range(len(levels)))))
        self.begin(self.saved_outline)
        self.warnings = warnings_of(levels)

    def check_name(self, path: str) -> None:
        self.check_suffix(path, ".sok", ".xsb", ".txt", ".slc")

    def stored(self, sheet: Sheet) -> Drawing | None:
        return drawing_of(self._known[sheet]) if sheet in self._known else None

    def titles(self) -> set[str]:
        return super().titles() | {level.title for level in self._levels}

    def fingerprints(self) -> list[str]:
        if self._marks is None:
            self._marks = list(map(mark_of, self._levels))
        return self._marks

    def duplicate(self, sheet: Sheet, title: str) -> Sheet:
        copy = super().duplicate(sheet, title)
        if sheet in self._known:
            self._known[copy] = self._known[sheet]
        return copy

    def level(self, sheet: Sheet, with_new_solution: bool = True) -> Level:
        """Return the level as it is drawn now, with the notes and solutions from its file."""
        if sheet not in self.histories:
            return self._known[sheet]
        drawing = self.histories[sheet].now
        if sheet not in self._known:
            level = level_of(drawing)
        elif self.is_drawn_on(sheet):
            level = redrawn(self._known[sheet], self.saved[sheet], drawing)
        else:
            return self._known[sheet]
        return with_solution_of(drawing, level) if with_new_solution else level

    def has_moves(self, sheet: Sheet) -> bool:
        """Whether the level has any stored moves, even ones that do not solve it."""
        known = self._known.get(sheet)
        return bool(self.history(sheet).now.solution or (known and known.snapshots))

    def place_of(self, saved: Drawing | None, now: Drawing, index: int) -> Sheet | None:
        levels = self._levels
        if index < len(levels) and _has_all_of(levels[index], now):
            return None
        if saved and (found := find_drawn(levels, saved, index)) is not None:
            return self.saved_outline.order[found]
        if find_drawn(levels, now, index) is not None:
            return None
        is_first = not levels.levels and not self.histories
        return self.order[0] if is_first else self.add(self.count)

    def write(self, path: str) -> None:
        is_own = self.path is not None and is_same_file(path, self.path)
        written, plan = LevelFile(b""), _Plan({}, {})

        def change(data: bytes) -> bytes:
            nonlocal written, plan
            if self._file and is_own and data != self._file.data:
                self._merge_outside_changes(LevelFile(data, self._file.encoding))
            plan = self._plan(path)
            self.unfinished = list(plan.unfinished)
            if not plan.levels:
                causes = (error.cause for error in plan.unfinished.values())
                raise GridcadeError(next(causes, tr("nothing has been drawn yet")))
            written = self._written(plan.levels, path)
            return written.data

        if is_own:
            rewrite_file(path, change, MAX_BYTES)
        else:
            write_file(path, change(b""), MAX_BYTES, replace=True)
        if plan.unfinished and is_own and self._file and written.data == self._file.data:
            self._seen = self._stamp()  # It has been written, though with the same bytes.
            raise UnfinishedError(plan.unfinished[self.unfinished[0]].cause)
        self._file = written
        self._take(written.levels, tuple(plan.levels))
        # The file may spell the details its own way, and that is no change of the player's.
        self.outline.replace_now(self.outline.now._replace(details=self.saved_outline.details))

    def _take(self, levels: Collection, sheets: tuple[Sheet, ...]) -> None:
        self._levels = levels
        self._marks = None
        self._known.update(zip(sheets, levels, strict=True))
        self.saved_outline = Outline(sheets, Details(levels.title, levels.author, levels.notes))

    def _merge_outside_changes(self, file: LevelFile) -> None:
        """Merge another program's changes to the file. A level changed by both is kept twice."""
        base = self.saved_outline
        marks = dict(zip(base.order, self.fingerprints(), strict=True))
        found = matches(marks, list(map(mark_of, file.levels)))
        sheets = (found[n] if n in found else self.new_sheet() for n in range(len(file.levels)))
        self._file = file
        self._take(file.levels, tuple(sheets))
        if not file.levels.levels:
            return  # The file has gone, and all that the editor has is put back.
        still_there = set(found.values())
        # A level edited here but deleted from the file counts as added, so that it stays.
        order = (each for each in base.order if each in still_there or not self.is_drawn_on(each))
        outline = merged(base._replace(order=tuple(order)), self.outline.now, self.saved_outline)
        # Clear the undo history, or undo would delete the levels just merged in.
        self.outline = History(outline if outline.order else self.saved_outline)

    def _plan(self, path: str) -> _Plan:
        """Choose the levels to write. For an unfinished drawing, the file keeps its old level."""
        plan, filed = _Plan({}, {}), set(self.saved_outline.order)
        for number, sheet in enumerate(self.order, 1):
            if self.is_blank(sheet):
                continue
            try:
                level = self.level(sheet, with_new_solution=holds_solutions(path))
                if sheet not in filed or level.rows != self._known[sheet].rows:
                    check_reads_back(level, number, path)
                plan.levels[sheet] = level
            except GridcadeError as error:
                plan.unfinished[sheet] = error
                if sheet in filed:
                    plan.levels[sheet] = self._known[sheet]
        return plan

    def _written(self, levels: dict[Sheet, Level], path: str) -> LevelFile:
        title, author, notes = self.outline.now.details
        if self._file is None or not self._levels.levels:
            whole = dataclasses.replace(self._levels, levels=tuple(levels.values()))
            return written_anew(whole, path).described(title, author, notes, path)
        places = {sheet: place for place, sheet in enumerate(self.saved_outline.order)}
        changed: dict[int, Level] = {}
        added: list[Level] = []
        for sheet, level in levels.items():
            if sheet not in places:
                places[sheet] = len(self._levels) + len(added)
                # A copy's comments, or those of a level that was deleted, are in the file already.
                added.append(dataclasses.replace(level, _comments=()))
            elif level is not self._known[sheet]:
                changed[places[sheet]] = level
        file = self._file.revised(changed, added, path)
        file = file.rearranged([places[sheet] for sheet in levels], path)
        return file.described(title, author, notes, path)


def holds_solutions(path: str | None) -> bool:
    return Path(path or "").suffix.lower() != ".slc"


def _has_all_of(level: Level, drawing: Drawing) -> bool:
    return is_drawn_as(level, drawing) and with_solution_of(drawing, level) is level


def _opened(data: bytes, encoding: str | None, path: str) -> LevelFile:
    try:
        return LevelFile(data, encoding)
    except GridcadeError as error:
        raise GridcadeError(error.cause, path, error.line) from None
