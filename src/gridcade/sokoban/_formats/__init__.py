"""Reading and writing collections of levels."""

import dataclasses
import os
import re
from pathlib import Path

from gridcade._core.encoding import decode
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.files import CONTENT, StrPath, tidy, write_file
from gridcade._core.language import later, tr
from gridcade.sokoban._formats.boards import UNREADABLE
from gridcade.sokoban._formats.slc import read_slc, write_slc
from gridcade.sokoban._formats.sok_reader import read_sok
from gridcade.sokoban._formats.sok_writer import write_sok
from gridcade.sokoban._formats.sources import sources
from gridcade.sokoban._level import Collection, Level

CAMPAIGN = CONTENT / "levels" / "campaign.sok"
_NO_LEVEL = later("no Sokoban level found; a level is three rows or more, walled with #")
_WRITERS = {".sok": write_sok, ".xsb": write_sok, ".txt": write_sok, ".slc": write_slc}


def parse_collection(text: str) -> Collection:
    """Read levels from text in any of the formats of docs/sokoban.md."""
    collection = _parse(text)
    if not collection.levels:
        raise GridcadeError(tr(_NO_LEVEL))
    return collection


def load_collection(path: StrPath | None = None, *, encoding: str | None = None) -> Collection:
    """Read a file, a zip archive, a folder, standard input ("-") or the campaign."""
    name = os.fspath(CAMPAIGN if path is None else path)
    decode(b" ", encoding)  # Refuses an unknown encoding before any file is read.
    parts = []
    for member, data in sources(name):
        try:
            parts.append((member, _parse(decode(data, encoding))))
        except GridcadeError as error:
            if member is None:
                raise GridcadeError(error.cause, name, error.line) from None
            parts.append((member, Collection((Level((), line=error.line, _fault=error.cause),))))
    parts = [(member, part) for member, part in parts if part.levels]
    if not parts:
        raise GridcadeError(tr(_NO_LEVEL), name)
    whole = parts[0][1] if len(parts) == 1 else Collection(())
    if parts[0][0] is not None:
        levels = (_as_member(level, str(member), part) for member, part in parts for level in part)
        whole = dataclasses.replace(whole, levels=tuple(levels))
    return dataclasses.replace(whole, title=whole.title or Path(name).stem.strip("-"))


def save_collection(collection: Collection, path: StrPath) -> None:
    """Write SOK or SLC, by the extension. The file is replaced whole or not at all."""
    suffix = Path(path).suffix.lower()
    if suffix not in _WRITERS:
        cause = tr(
            "cannot tell a format from {suffix}; end the name in .sok or .slc", suffix=quote(suffix)
        )
        raise GridcadeError(cause, os.fspath(path))
    write_file(path, _WRITERS[suffix](collection).encode(errors="replace"))


def check_holds_solutions(file: str) -> None:
    if _WRITERS.get(Path(file).suffix.lower()) is not write_sok:
        raise GridcadeError(tr("solutions are written as SOK; end the name in .sok"), file)


def writable(collection: Collection) -> Collection:
    """Without the levels whose boards could not even be read, which have nothing to write."""
    levels = (
        lv for lv in collection if lv.rows and not (lv.error or "").startswith(tr(UNREADABLE))
    )
    return dataclasses.replace(collection, levels=tuple(levels))


def _parse(text: str) -> Collection:
    text = tidy(text).replace("\0", "")
    is_xml = re.match(r"\s*<", text) and "<SokobanLevels" in text
    return read_slc(text) if is_xml else read_sok(text)


def _as_member(level: Level, member: str, part: Collection) -> Level:
    """A level from one of many files keeps what its own file said of it."""
    title = level.title or (Path(member).stem if len(part) == 1 else "")
    return dataclasses.replace(level, file=member, title=title, author=level.author or part.author)
