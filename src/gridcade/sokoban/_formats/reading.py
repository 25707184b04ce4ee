"""Loads a collection of levels from text, a file, a folder or a zip archive.

A file in a format that gridcade does not read is refused, with the name of that format.
"""

import dataclasses
import os
import re
import warnings
from contextlib import suppress
from functools import partial
from pathlib import Path

from gridcade._core.encoding import decode, encoding_of, is_assumed
from gridcade._core.errors import GridcadeError
from gridcade._core.files import CONTENT, StrPath, check_path, tidy
from gridcade._core.language import later, tr
from gridcade.sokoban._formats.rows import other_game
from gridcade.sokoban._formats.slc import is_slc, read_slc
from gridcade.sokoban._formats.sok_reader import Parts, read_sok
from gridcade.sokoban._formats.sources import Filter, Source, sources
from gridcade.sokoban._level import Collection, Level

CAMPAIGN = CONTENT / "levels" / "campaign.sok"
_OTHER_GRIDS = {".hsb": "Hexoban", ".tsb": "Trioban"}
_NO_LEVEL = later("no Sokoban level found; a level is three rows or more, walled with #")
_LOOKED_AT = 200_000  # Characters searched for signs of a format.
# These are looked for before reading: they are not text, or have rows that would pass for levels.
_MISLEADING = {
    "PuzzleScript": r"(?ims)(?!.*^comment-end)(?>.*?^legend *+$)(?=.*?^[^\n] = ).*?^levels *+$",
    "SokoSolve (.ssx)": r"(?s)\s*+<.{0,2000}?(?<=<)SokobanLibrary\b",
    "RTF": r"\{\\rtf",
    "PDF": r"%PDF-",
    "gzip": r"\x1f\x8b\x08",
    "bzip2": r"BZh[1-9]1AY",
    "xz": r"\xfd7zXZ",
    "7-Zip": r"7z\xbc\xaf'\x1c",
    "RAR": r"Rar!\x1a",
    "PNG": r"\x89PNG",
    "GIF": r"GIF8[79]a",
    "JPEG": r"\xff\xd8\xff",
    "SQLite": r"SQLite format 3",
    "JSON": r"""\s*+(?:\[\s*+)*+(?:\{\s*+"[^"\n]*+"\s*+:|(?<=[\s\[])"[^"\n]*+"\s*+,\s*+")""",
}
# These are looked for in a file that turned out to have no level.
_OTHERS = {
    "PDDL": r"(?is)(?:\s|;[^\n]*+)*+\(define\s*+\(",
    "JSON": r"\s*+\[\s*+[\[{\"]",
    "XML": r"(?i)\s*+<(?!!doctype html|html)[?a-z][^<>]*+>\s*+<(?!!doctype html|html)",
}
_NUMBERS = later("the file seems to be a grid of numbers; gridcade reads XSB, SOK and SLC")
_PROGRAM = later("the file seems to be a program or its data; gridcade reads XSB, SOK and SLC")
_SIGNS = later("the file seems to use another sign for walls; gridcade reads XSB, SOK and SLC")
_DESCRIBED = {
    _NUMBERS: r"(?m)(?:^[ \t\[{(]*+(?:[0-9][ \t,;]*+){3,}+[\]}), \t]*+(?:\n|\Z)){3}",
    _PROGRAM: r"""(?m)^[ \t\[{(-]*+["'][ _-]*+#{3}|#{3}\\n""",
    _SIGNS: r"(?m)^([^\s#])\1{3,}+\n(?:\1[^\n]++(?<=\1)\n){1,256}?\1{4}",
}


def parse_collection(text: str) -> Collection:
    """Read levels from text in any of the formats of docs/level-files.md."""
    return _warned(read_levels(text))


def load_collection(path: StrPath | None = None, *, encoding: str | None = None) -> Collection:
    """Read a file, a zip archive, a folder, standard input ("-") or the campaign."""
    if path is not None:
        check_path(path, "levels are loaded from one path")
    return _warned(read_collection(path, encoding))


def read_levels(text: str, parts: list[Parts] | None = None) -> Collection:
    """As `parse_collection`, for a caller that shows the warnings itself."""
    collection = levels_in(text, parts)
    if not collection.levels:
        raise GridcadeError(_why_no_level(tidy(text)))
    return collection


def read_collection(
    path: StrPath | None, encoding: str | None = None, only: Filter | None = None
) -> Collection:
    """As `load_collection`, for a caller that shows the warnings itself.

    `only` picks by their names the files of an archive or a folder that are read.
    """
    name = os.fspath(CAMPAIGN if path is None else path)
    decode(b" ", encoding)  # Refuses an unknown encoding before any file is read.
    parts = None
    with suppress(MemoryError):  # The error is made later, when the memory is free again.
        files = sources(name, encoding, only)
        parts = [(each.member, _read(name, each, encoding)) for each in files]
    if parts is None:
        raise GridcadeError(tr("there is not enough memory to read it"), name)
    found = [
        GridcadeError(each.cause, member or name, each.line)
        for member, part in parts
        for each in part._warnings
    ]
    parts = [(member, part) for member, part in parts if part.levels]
    if not parts:
        raise next((each for each in found if not each.line), GridcadeError(tr(_NO_LEVEL), name))
    whole = parts[0][1] if len(parts) == 1 else Collection(())
    if parts[0][0] is not None:  # They are the members of an archive or a folder.
        levels = (lv for member, part in parts for lv in _member_levels(str(member), part, whole))
        titles = tuple((str(member), part.title) for member, part in parts)
        whole = dataclasses.replace(whole, levels=tuple(levels), _files=titles)
    title = whole.title or Path(name).stem.strip("-")
    assumed = dict.fromkeys(each for _, part in parts for each in part._assumed)
    return dataclasses.replace(whole, title=title, _warnings=tuple(found), _assumed=tuple(assumed))


def levels_in(text: str, parts: list[Parts] | None = None) -> Collection:
    """Parse SLC or plain text into a collection, which may be empty. See `read_sok` on `parts`."""
    text = tidy(text)
    if is_slc(text):
        return read_slc(text)
    _refuse_misleading_format(text)
    return read_sok(text, parts)


def _warned(collection: Collection) -> Collection:
    for warning in collection._warnings:
        warnings.warn(str(warning), stacklevel=3)
    return collection


def _read(name: str, source: Source, encoding: str | None) -> Collection:
    """Read one file. In an archive or a folder, an unreadable file becomes one faulty level."""
    if source.data is None:
        cause = tr("it may hold levels, but is not named as a level file; open it by itself")
        return Collection((), _warnings=(GridcadeError(cause),))
    read_as = encoding or encoding_of(source.data)
    try:
        _refuse_misleading_format(source.data[:16].decode("latin-1"))  # Before a guess garbles it.
        read = read_levels if source.member is None else levels_in
        part = read(decode(source.data, read_as))
    except GridcadeError as error:
        if source.member is None:
            raise GridcadeError(error.cause, name, error.line) from None
        return Collection((Level((), line=error.line, _fault=error.cause),))
    if game := _OTHER_GRIDS.get(Path(source.member or name).suffix.lower()):
        levels = (dataclasses.replace(level, _fault=other_game(game)) for level in part)
        part = dataclasses.replace(part, levels=tuple(levels), notes=f"Game: {game}\n{part.notes}")
    is_a_guess = encoding is None and is_assumed(read_as, source.data)
    return dataclasses.replace(part, _assumed=(read_as,) if is_a_guess else ())


def _member_levels(member: str, part: Collection, whole: Collection) -> list[Level]:
    """Return the levels of one file in an archive or folder, with its author and header."""
    path = Path(member)
    name = (path.name if path.suffix[1:].isdigit() else path.stem) if len(part) == 1 else ""
    moved = partial(dataclasses.replace, file=member)
    levels = [moved(lv, title=lv.title or name, author=lv.author or part.author) for lv in part]
    if part is not whole:
        header = [f"Collection: {part.title}" if part.title else "", *part.notes.split("\n")]
        comments = *part._comments, *(f":: {line}" for line in header if line)
        levels[0] = dataclasses.replace(levels[0], _comments=(*comments, *levels[0]._comments))
    return levels


def _refuse_misleading_format(text: str) -> None:
    if cause := _name_format(text[:_LOOKED_AT], _MISLEADING):
        raise GridcadeError(cause)


def _why_no_level(text: str) -> str:
    """Return the message for a text with no level, naming the format that it seems to have."""
    start = text[:10_000]
    described = (tr(cause) for cause, sign in _DESCRIBED.items() if re.search(sign, start))
    return _name_format(start, _OTHERS) or next(described, tr(_NO_LEVEL))


def _name_format(text: str, formats: dict[str, str]) -> str | None:
    name = next((name for name, sign in formats.items() if re.match(sign, text)), None)
    return name and tr("the file seems to be {name}; gridcade reads XSB, SOK and SLC", name=name)
