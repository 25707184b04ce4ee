"""The screen that a file opens on."""

import os
from pathlib import Path

from gridcade._app.campaign import campaign
from gridcade._app.context import Context
from gridcade._app.level_facts import fault_of
from gridcade._app.screen import Screen
from gridcade._app.screens.dialogs import Message
from gridcade._app.screens.snake_title import SnakeTitle
from gridcade._app.screens.sokoban_play import SokobanPlay
from gridcade._app.sokoban_progress import Progress, last_played
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import shown
from gridcade._store import files
from gridcade.snake import Game
from gridcade.snake._variant import load_variant
from gridcade.sokoban import Collection, Level
from gridcade.sokoban._formats.reading import read_collection
from gridcade.sokoban._level import check_level_number


def open_collection(context: Context, file: str | None, encoding: str | None = None) -> Collection:
    """Read a collection, and remember its file for the browser."""
    levels = campaign() if file is None else read_collection(file, encoding)
    context.warn(levels._warnings)
    if file and file != "-" and (os.path.isfile(file) or os.path.isdir(file)):  # noqa: PTH112, PTH113
        path = str(Path(file).absolute())
        files.remember(context.store, files.Opened(path, shown(levels.title), len(levels)))
    return levels


def numbered_level(levels: Collection, number: int, file: str | None) -> Level:
    """Level `number`, counted from 1, which must be there and be playable."""
    check_level_number(number, len(levels), file)
    level = levels[number - 1]
    if level.error:
        raise GridcadeError(level.error, ", ".join(filter(None, [file, level.file])), level.line)
    return level


def open_levels(
    context: Context, file: str | None, number: int | None = None, encoding: str | None = None
) -> Screen:
    """Level `number` of a collection, or else the one to come back to."""
    levels = open_collection(context, file, encoding)
    notice = ""
    if number is None and (index := last_played(context, levels)) is not None:
        number = index + 1
    elif number is None:
        number = next((n for n, level in enumerate(levels, 1) if not level.error), 1)
        if number > 1:
            notice = tr("Level 1 was skipped. {fault}", fault=fault_of(levels[0]))
    numbered_level(levels, number, file)
    progress = Progress(context, "" if file == "-" else file)
    return SokobanPlay(context, levels, number - 1, notice, progress)


def open_dropped(context: Context, file: str) -> Screen:
    """The game in a file of any kind, or a message that says why there is none."""
    try:
        if file.lower().endswith(".toml"):
            variant = load_variant(file)
            Game(variant.rules)
            return SnakeTitle(context, variant)
        return open_levels(context, file)
    except GridcadeError as error:
        return Message(context, tr("Cannot open this file"), str(error))
