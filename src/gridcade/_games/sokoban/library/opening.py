"""Opening a file, a folder or an archive of levels, or a saved game, on the right screen."""

import os
from functools import partial
from pathlib import Path
from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.options import check_level_number
from gridcade._core.text import shown
from gridcade._games.sokoban.library import catalogue, level_files
from gridcade._games.sokoban.library.bundled import campaign
from gridcade._games.sokoban.library.collection_list import FolderList
from gridcade._games.sokoban.library.level_browser import LevelBrowser
from gridcade._games.sokoban.library.level_facts import fault_of, linked_level
from gridcade._games.sokoban.play.endless import EndlessPlay, LevelQueue
from gridcade._games.sokoban.play.screen import SokobanPlay
from gridcade._games.sokoban.records.saved_levels import SavedLevels, saved_place
from gridcade._store import recent_files
from gridcade._store.saves import Save
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Screen
from gridcade.sokoban import Collection, Level
from gridcade.sokoban._facade import DIFFICULTIES, read_collection, warnings_of


class OpenedFile:
    """A file, a folder or an archive that the player opens, which Levels lists from then on.

    A list of collections that has not changed comes from the catalogue, and no file is read.
    """

    def __init__(self, context: Context, file: str, encoding: str | None = None) -> None:
        self._context, self._file, self._encoding = context, file, encoding
        self.path = os.path.abspath(file) if level_files.is_on_disk(file) else ""  # noqa: PTH100
        self._whole: Collection | None = None
        self._parts: level_files.Parts = {}
        store, stamp = context.store, self.path and level_files.stamp_of(self.path, encoding)
        known = level_files.known_contents(store, self.path, stamp) if self.path else None
        if known is None or len(known.collections) == 1:
            self.whole()
        self.contents = known or level_files.summarise(self._parts, stamp)
        self.is_list = len(self.contents.collections) > 1
        self.title = self.contents.collections[0].title
        if self.is_list:
            self.title = shown(Path(self.path).stem) or tr("Levels")
        if self.path:
            if known is None:
                catalogue.remember(store, self.path, self.contents)
            opened = recent_files.Opened(self.path, self.title, self.contents.levels)
            recent_files.remember(store, opened)

    def whole(self) -> Collection:
        """All its levels, numbered as the commands number them."""
        if self._whole is None:
            self._whole = read_collection(self._file, self._encoding)
            self._parts = level_files.parts_of(self._whole)
            self._context.warn(warnings_of(self._whole))
        return self._whole

    def place_of(self, number: int) -> tuple[str, int]:
        """Return the part that holds level `number` of the whole, and its index there."""
        level = numbered_level(self.whole(), number, self._file)
        parts = self._parts.items()
        return next((part, n) for part, c in parts for n, each in enumerate(c) if each is level)

    def collection(self, part: str) -> tuple[Collection, SavedLevels]:
        if (levels := self._parts.get(part)) is None:
            levels = level_files.read_part(self.path, part, self._encoding)
            self._context.warn(warnings_of(levels))
        return levels, SavedLevels(self._context, self.path, part=part)

    def browse(self, part: str | None = None, index: int | None = None) -> Screen:
        """Return the list of its collections, or the grid of one, or else one level of that."""
        if part is None and self.is_list:
            source = self.path, self._encoding
            return FolderList(self._context, self.title, source, self.contents, self.browse)
        return browse(self._context, *self.collection(part or ""), index)


def browse(context: Context, levels: Collection, saved: SavedLevels, index: int | None) -> Screen:
    """Return a collection's grid at the level that was last open, or else the level at `index`."""

    def play(index: int) -> Screen:
        return SokobanPlay(context, levels, index, saved=saved)

    if index is not None and index < len(levels):
        return play(index)
    return LevelBrowser(context, levels, partial(saved.last_open, levels), lambda n: Push(play(n)))


def numbered_level(levels: Collection, number: int, file: str | None) -> Level:
    """Return level `number`, counted from 1. Raises if it is missing or unplayable."""
    check_level_number(number, len(levels), file)
    level = levels[number - 1]
    if level.error:
        raise GridcadeError(level.error, ", ".join(filter(None, [file, level.file])), level.line)
    return level


def open_levels(
    context: Context, file: str | None, number: int | None = None, encoding: str | None = None
) -> Screen:
    """Return a screen that plays level `number` or, by default, where the player left off.

    With no `number`, a folder or an archive of several collections opens as a list of them.
    """
    if file is None:
        level_files.bundled_contents(context.store)  # Continue needs them in the catalogue.
        levels, saved = campaign(), SavedLevels(context, None)
    else:
        opened, part = OpenedFile(context, file, encoding), ""
        if number is not None:
            part, index = opened.place_of(number)
            number = index + 1
        elif opened.is_list:
            return opened.browse()
        levels, saved = opened.collection(part)
    notice = ""
    if number is None and (last := saved.last_open(levels)) is not None:
        number = last + 1
    elif number is None:
        number = next((n for n, level in enumerate(levels, 1) if not level.error), 1)
        if number > 1:
            notice = tr("Level 1 was skipped. {fault}", fault=fault_of(levels[0]))
    numbered_level(levels, number, file)
    return SokobanPlay(context, levels, number - 1, notice, saved)


def open_linked(context: Context, rows: str) -> Screen:
    """Return a screen that plays the level of a link."""
    return SokobanPlay(context, Collection((linked_level(rows),)), saved=SavedLevels(context, ""))


def open_saved(context: Context, save: Save, state: dict[str, Any]) -> Screen:
    """Return a screen that resumes the saved level or, if it is finished, the next unsolved."""
    levels, file, part, index = saved_place(state)
    if state.get("endless") in DIFFICULTIES:
        level = None if save.finished else levels[index]
        return EndlessPlay(context, LevelQueue(context, state["endless"]), level, save)
    if file is None:
        level_files.bundled_contents(context.store)
    saved = SavedLevels(context, file, None if save.finished else save, part=part)
    start = saved.next_unsolved(levels, index) if save.finished else index
    if start is None:
        context.tell(tr("Every level here is solved."))
    return browse(context, levels, saved, start)
