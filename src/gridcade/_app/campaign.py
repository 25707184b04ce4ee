"""The bundled levels, and what a screen has to say of any level: its notes, par and fault."""

import dataclasses

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade.sokoban import Collection, Level, load_collection
from gridcade.sokoban._formats.notes import take_value
from gridcade.sokoban._moves import count_pushes


def campaign() -> Collection:
    """With its titles in the player's language."""
    levels = load_collection()
    titled = tuple(dataclasses.replace(level, title=tr(level.title)) for level in levels)
    return dataclasses.replace(levels, levels=titled, title=tr(levels.title))


def note(level: Level, key: str) -> str:
    """A line of its notes such as "Chapter: ..." or "Lesson: ...", or nothing."""
    value = take_value(level.notes.split("\n"), key)
    return tr(value) if value else ""


def fault_of(level: Level) -> str:
    """With its line and, in an archive or a folder, its file."""
    fault = str(GridcadeError(level.error or "", level.file, level.line))
    return f"{fault}." if level.file else sentence(fault)


def par(level: Level) -> tuple[int, int] | None:
    """The moves and pushes of the stored solution with the fewest pushes."""
    lengths = ((len(moves), count_pushes(moves)) for moves in level.solutions)
    return min(lengths, key=lambda pair: pair[::-1], default=None)
