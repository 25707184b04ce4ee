"""Writing a collection back with a few levels changed, and nothing else lost."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gridcade._core.encoding import decode
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade.sokoban._formats import parse_collection
from gridcade.sokoban._formats.slc import write_slc
from gridcade.sokoban._formats.sok_writer import write_sok
from gridcade.sokoban._level import Collection, Level


def revised(
    data: bytes, encoding: str | None, old: Collection, levels: Sequence[Level], path: str
) -> tuple[bytes, str | None]:
    """The bytes for `path` and their encoding, where `data` held `old`.

    Only the changed boards are replaced, if the file then reads as it should. Otherwise it is all
    written anew, which keeps what it says but not its layout.
    """
    is_slc = Path(path).suffix.lower() == ".slc"
    if data.strip() and not is_slc and b"<SokobanLevels" not in data[:2000]:
        spliced = _spliced(data, old, levels)
        if list(map(_facts, _read(spliced, encoding))) == list(map(_facts, levels)):
            return spliced, encoding
    if is_slc and any(level.snapshots or level.notes for level in levels):
        raise GridcadeError(tr("SLC has no place for solutions or a level's notes; SOK keeps them"))
    whole = dataclasses.replace(old, levels=tuple(levels))
    fresh = (write_slc if is_slc else write_sok)(whole).encode(errors="replace")
    found = _read(fresh, "utf-8")
    for index, level in enumerate(levels):
        if index >= len(found) or found[index].rows != level.rows or not level.rows:
            cause = tr(
                "level {number} could not be read back; "
                "a level needs walls round it, and something inside them",
                number=index + 1,
            )
            raise GridcadeError(cause)
    return fresh, "utf-8"


def _spliced(data: bytes, old: Collection, levels: Sequence[Level]) -> bytes:
    lines = data.splitlines(keepends=True)
    ending = lines[0][len(lines[0].rstrip(b"\r\n")) :] or b"\n"
    for before, after in reversed(list(zip(old, levels, strict=False))):
        if before.rows != after.rows and before.line:
            board = [(row or "-").encode() + ending for row in after.rows]
            lines[before.line - 1 : before.line - 1 + len(before.rows)] = board
    if added := tuple(levels[len(old) :]):
        text = "\n" * (1 + (not data.endswith(ending))) + write_sok(Collection(added))
        lines.append(text.encode(errors="replace").replace(b"\n", ending))
    return b"".join(lines)


def _read(data: bytes, encoding: str | None) -> tuple[Level, ...]:
    with suppress(GridcadeError):
        return parse_collection(decode(data, encoding)).levels
    return ()


def _facts(level: Level) -> tuple[object, ...]:
    return level.rows, level.title, level.author, level.notes, level.snapshots
