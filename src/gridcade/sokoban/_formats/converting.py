"""Writing a whole collection anew, and finding out what that would lose by reading it back."""

import dataclasses
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.files import StrPath, split_lines
from gridcade._core.language import later, tr
from gridcade._core.writing import write_file
from gridcade.sokoban._formats.reading import levels_in
from gridcade.sokoban._formats.rows import standard_rows
from gridcade.sokoban._formats.slc import write_slc
from gridcade.sokoban._formats.sok_writer import write_sok
from gridcade.sokoban._formats.sources import MAX_BYTES
from gridcade.sokoban._level import Collection, Level, Snapshot, refusal
from gridcade.sokoban._moves import MAX_MOVES, expand

Writer = Callable[[Collection], str]
_WRITERS = {".sok": write_sok, ".xsb": write_sok, ".txt": write_sok, ".slc": write_slc}
_ASSUMED = later("the text was assumed to be in {encoding}; if not, name the right --encoding")
_NOT_A_BOARD = later(
    "level {number} could not be read back; a level needs walls round it, and something inside them"
)


class Converted(NamedTuple):
    """A collection as a file's bytes, with the number of levels written and what was lost."""

    data: bytes
    levels: int
    losses: list[GridcadeError]


def save_collection(collection: Collection, path: StrPath) -> None:
    """Write SOK or SLC, by the extension. The file is replaced whole or not at all."""
    data, levels, losses = converted(collection, path)
    if levels < sum(1 for level in collection if level.rows):
        raise GridcadeError(losses[0].cause, os.fspath(path))
    write_file(path, data, MAX_BYTES, replace=True)


def converted(collection: Collection, path: StrPath) -> Converted:
    """Encode a collection in `path`'s format, without any board that would not read back."""
    write = _writer_for(path)
    text, kept, losses = write(collection), collection, []
    again = _read_back(text)
    if not _has_same_boards(collection, again):
        is_kept = [_reads_back(level, write) for level in collection]
        losses = [_lost_board(n + 1, collection[n]) for n, fits in enumerate(is_kept) if not fits]
        kept = dataclasses.replace(collection, levels=tuple(compress(collection, is_kept)))
        again = _read_back(text := write(kept))
        if not kept.levels or not _has_same_boards(kept, again):
            cause = losses[0].cause if losses else tr("the levels could not be read back")
            raise GridcadeError(cause, os.fspath(path))
    losses += _lost_text(kept, again, write)
    losses += (GridcadeError(tr(_ASSUMED, encoding=name)) for name in collection._assumed)
    return Converted(text.encode(errors="replace"), len(kept), losses)


def _writer_for(path: StrPath) -> Writer:
    suffix = Path(path).suffix.lower()
    if suffix not in _WRITERS:
        cause = later("cannot tell a format from {suffix}; end the name in .sok or .slc")
        raise GridcadeError(tr(cause, suffix=quote(suffix)), os.fspath(path))
    return _WRITERS[suffix]


def check_holds_solutions(file: str) -> None:
    if _WRITERS.get(Path(file).suffix.lower()) is not write_sok:
        raise GridcadeError(tr("solutions are written as SOK; end the name in .sok"), file)


def check_reads_back(level: Level, number: int, path: StrPath) -> None:
    """Raise if `path`'s format cannot hold this level's board, such as an empty room."""
    if not _reads_back(level, _writer_for(path)):
        raise _lost_board(number, level)


def is_same_collection(one: Collection, other: Collection) -> bool:
    """Whether two collections have the same boards, titles, authors, notes and snapshots."""
    is_alike = _metadata(one) == _metadata(other) and len(one) == len(other)
    return is_alike and all(map(_is_same_level, one, other))


def _is_same_level(one: Level, other: Level) -> bool:
    is_alike = _metadata(one) == _metadata(other) and len(one.snapshots) == len(other.snapshots)
    snapshots_match = map(_is_same_snapshot, one.snapshots, other.snapshots)
    return is_alike and _is_same_board(one, other) and all(snapshots_match)


def _is_same_snapshot(one: Snapshot, other: Snapshot) -> bool:
    if (_lines(one.title), _lines(one.notes)) == (_lines(other.title), _lines(other.notes)):
        with suppress(GridcadeError):
            old, new = one.moves, other.moves
            return old == new or expand(old, MAX_MOVES) == expand(new, MAX_MOVES)
    return False


def _metadata(part: Level | Collection) -> object:
    """Return the metadata to compare. Lines of notes are sorted, since SLC reorders them."""
    return part.title, part.author, part._comments, _lines(part.notes)


def _lines(text: str) -> list[str]:
    return sorted(filter(None, map(str.strip, split_lines(text))))


def _is_same_board(one: Level, other: Level) -> bool:
    standard = ("\n".join(map(str.rstrip, standard_rows(list(n.rows)))) for n in (one, other))
    return one.rows == other.rows or len({board.strip("\n") for board in standard}) == 1


def _has_same_boards(one: Collection, other: Collection) -> bool:
    return len(one) == len(other) and all(map(_is_same_board, one, other))


def _reads_back(level: Level, write: Writer) -> bool:
    alone = Collection((Level(level.rows),))
    return _has_same_boards(alone, _read_back(write(alone)))


def _read_back(text: str) -> Collection:
    with suppress(GridcadeError):
        return levels_in(text)
    return Collection(())


def _lost_board(number: int, level: Level) -> GridcadeError:
    if level._fault:
        return GridcadeError(tr("level {number}, {fault}", number=number, fault=refusal(level)))
    return GridcadeError(tr(_NOT_A_BOARD, number=number))


def _lost_text(old: Collection, new: Collection, write: Writer) -> Iterator[GridcadeError]:
    if write is write_slc:
        if any(level.snapshots or level.notes for level in old):
            cause = tr("SLC has no place for solutions or a level's notes; SOK keeps them")
            yield GridcadeError(cause)
        if old._comments or any(level._comments for level in old):
            yield GridcadeError(tr("SLC has no place for :: comments; SOK keeps them"))
        return
    if _metadata(old) != _metadata(new):
        yield GridcadeError(tr("the collection's notes would not read back as they are"))
    for number, (one, other) in enumerate(zip(old, new, strict=True), 1):
        if not _is_same_level(one, other):
            cause = tr("the notes of level {number} would not read back as they are", number=number)
            yield GridcadeError(cause)
            return
