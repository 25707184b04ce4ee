"""Opening a collection of levels, or a saved game, on the right level."""

import os
from pathlib import Path
from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.options import check_level_number
from gridcade._core.text import shown
from gridcade._games.sokoban.library.bundled import campaign
from gridcade._games.sokoban.library.level_facts import fault_of
from gridcade._games.sokoban.play.endless import EndlessPlay, LevelQueue
from gridcade._games.sokoban.play.screen import SokobanPlay
from gridcade._games.sokoban.records.saved_levels import SavedLevels, last_played, saved_place
from gridcade._store import recent_files
from gridcade._store.saves import Save
from gridcade._ui.context import Context
from gridcade._ui.screen import Screen
from gridcade.sokoban import Collection, Level
from gridcade.sokoban._facade import DIFFICULTIES, read_collection, warnings_of


def open_collection(context: Context, file: str | None, encoding: str | None = None) -> Collection:
    """Read a collection, and remember its file for the browser."""
    levels = campaign() if file is None else read_collection(file, encoding)
    context.warn(warnings_of(levels))
    if file and file != "-" and (os.path.isfile(file) or os.path.isdir(file)):  # noqa: PTH112, PTH113
        opened = recent_files.Opened(str(Path(file).absolute()), shown(levels.title), len(levels))
        recent_files.remember(context.store, opened)
    return levels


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
    """Return a screen that plays level `number` or, by default, where the player left off."""
    levels = open_collection(context, file, encoding)
    notice = ""
    if number is None and (index := last_played(context, levels)) is not None:
        number = index + 1
    elif number is None:
        number = next((n for n, level in enumerate(levels, 1) if not level.error), 1)
        if number > 1:
            notice = tr("Level 1 was skipped. {fault}", fault=fault_of(levels[0]))
    numbered_level(levels, number, file)
    saved = SavedLevels(context, "" if file == "-" else file)
    return SokobanPlay(context, levels, number - 1, notice, saved)


def open_saved(context: Context, save: Save, state: dict[str, Any]) -> Screen:
    """Return a screen that resumes the saved level or, if that was won, plays the next."""
    levels, file, index = saved_place(state)
    if state.get("endless") in DIFFICULTIES:
        level = None if save.finished else levels[index]
        return EndlessPlay(context, LevelQueue(context, state["endless"]), level, save)
    if save.finished and index + 1 < len(levels):
        index += 1
    return SokobanPlay(context, levels, index, saved=SavedLevels(context, file, save))
