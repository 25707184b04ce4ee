"""Reading a collection, whatever it comes in."""

import dataclasses
import os
import warnings
from pathlib import Path

from gridcade._core.encoding import decode
from gridcade._core.errors import GridcadeError
from gridcade._core.files import CONTENT, StrPath, check_path, tidy
from gridcade._core.language import later, tr
from gridcade.sokoban._formats.left_out import has_a_board
from gridcade.sokoban._formats.slc import is_slc, read_slc
from gridcade.sokoban._formats.sok_reader import Layout, read_sok
from gridcade.sokoban._formats.sources import ARCHIVE_START, Source, sources
from gridcade.sokoban._formats.unwrapping import refuse_other_formats
from gridcade.sokoban._level import Collection, Level

CAMPAIGN = CONTENT / "levels" / "campaign.sok"
_NO_LEVEL = later("no Sokoban level found; a level is three rows or more, walled with #")


def parse_collection(text: str) -> Collection:
    """Read levels from text in any of the formats of docs/level-files.md."""
    return _warned(read_levels(text))


def load_collection(path: StrPath | None = None, *, encoding: str | None = None) -> Collection:
    """Read a file, a zip archive, a folder, standard input ("-") or the campaign."""
    if path is not None:
        check_path(path, "levels are loaded from one path")
    return _warned(read_collection(path, encoding))


def read_levels(text: str, layouts: list[Layout] | None = None) -> Collection:
    """As `parse_collection`, for a caller that shows the warnings itself."""
    collection = levels_in(text, layouts)
    if not collection.levels:
        raise GridcadeError(tr(_NO_LEVEL))
    return collection


def read_collection(path: StrPath | None, encoding: str | None = None) -> Collection:
    """As `load_collection`, for a caller that shows the warnings itself."""
    name = os.fspath(CAMPAIGN if path is None else path)
    decode(b" ", encoding)  # Refuses an unknown encoding before any file is read.
    parts = [(source.member, _part(name, source, encoding)) for source in sources(name)]
    found = [
        GridcadeError(each.cause, member or name, each.line)
        for member, part in parts
        for each in part._warnings
    ]
    parts = [(member, part) for member, part in parts if part.levels]
    if not parts:
        raise next((each for each in found if not each.line), GridcadeError(tr(_NO_LEVEL), name))
    whole = parts[0][1] if len(parts) == 1 else Collection(())
    if parts[0][0] is not None:
        levels = (lv for member, part in parts for lv in _members(str(member), part, whole))
        whole = dataclasses.replace(whole, levels=tuple(levels))
    title = whole.title or Path(name).stem.strip("-")
    return dataclasses.replace(whole, title=title, _warnings=tuple(found))


def levels_in(text: str, layouts: list[Layout] | None = None) -> Collection:
    """It may have none."""
    text = tidy(text)
    if is_slc(text):
        return read_slc(text)
    refuse_other_formats(text)
    return read_sok(text, layouts)


def _warned(collection: Collection) -> Collection:
    for warning in collection._warnings:
        warnings.warn(str(warning), stacklevel=3)
    return collection


def _part(name: str, source: Source, encoding: str | None) -> Collection:
    if not source.is_wanted:
        is_archive = source.data.startswith(ARCHIVE_START) and str(source.member).endswith(".zip")
        if not (is_archive or has_a_board(tidy(source.data.decode("latin-1")))):
            return Collection(())
        cause = tr("it may hold levels, but is not named as a level file; open it by itself")
        return Collection((), _warnings=(GridcadeError(cause),))
    try:
        return levels_in(decode(source.data, encoding))
    except GridcadeError as error:
        if source.member is None:
            raise GridcadeError(error.cause, name, error.line) from None
        return Collection((Level((), line=error.line, _fault=error.cause),))


def _members(member: str, part: Collection, whole: Collection) -> list[Level]:
    """The levels of one of many files keep what their own file said of them."""
    path = Path(member)
    name = path.name if path.suffix[1:].isdigit() else path.stem
    levels = [
        dataclasses.replace(
            level,
            file=member,
            title=level.title or (name if len(part) == 1 else ""),
            author=level.author or part.author,
        )
        for level in part
    ]
    if part is not whole:
        header = [f"Collection: {part.title}" if part.title else "", *part.notes.split("\n")]
        comments = *part._comments, *(f":: {line}" for line in header if line)
        levels[0] = dataclasses.replace(levels[0], _comments=(*comments, *levels[0]._comments))
    return levels
