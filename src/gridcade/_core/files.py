"""Reading text files with a size limit, whatever their encoding and line endings."""

import os
import re
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from gridcade._core.encoding import decode
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.language import tr

CONTENT = Path(__file__).parent.parent / "_content"
MB = 1_000_000

StrPath = str | os.PathLike[str]

_CHUNK = 1 * MB
# With the zeros gone, UTF-16 with no byte order mark reads as plain text too.
_INVISIBLE = re.compile("[\ufeff\u200b\x1a\0]")
_BINARY = re.compile("[\x01-\x08\x0e-\x19]")
_ODD_SPACES = re.compile("[\xa0\u2002\u2003\u2007\u202f]")


def check_path(path: object, wanted: str) -> None:
    """Raise unless `path` is a string or a path. `wanted` starts the error message."""
    if not isinstance(path, str | os.PathLike):
        raise GridcadeError(f"{wanted}, not {quote(path)}")


def read_bytes(path: StrPath, limit: int) -> bytes:
    """A file's bytes, refused without being read if there are more than `limit`."""
    name, file = os.fspath(path), Path(path)
    too_big = GridcadeError(
        tr("the file is larger than the limit of {limit:g} MB", limit=limit / MB), name
    )
    if "\0" in name:
        raise GridcadeError(tr("this is not a file's name"), name)
    try:
        if file.is_dir():
            raise GridcadeError(tr("this is a folder, not a file"), name)
        if file.stat().st_size > limit:
            raise too_big
        with file.open("rb") as stream:
            data = read_stream(stream, limit)  # Pipes and devices do not tell their size.
    except FileNotFoundError:
        raise GridcadeError(tr("no such file") + _nearest_file(file), name) from None
    except OSError as error:
        cause = tr("cannot read the file: {cause}", cause=error.strerror)
        raise GridcadeError(cause, name) from None
    if len(data) > limit:
        raise too_big
    return data


def read_stream(stream: BinaryIO, limit: int) -> bytes:
    """Read to the end or just past `limit`, in chunks, as one big read allocates its full size."""
    pieces, size = [], 0
    while size <= limit and (piece := stream.read(_CHUNK)):
        pieces.append(piece)
        size += len(piece)
    return b"".join(pieces)


def read_text(path: StrPath, limit: int) -> str:
    text = decode(read_bytes(path, limit))
    if len(_BINARY.findall(text)) * 50 > len(text) or text.startswith("\0" * 4):
        raise GridcadeError(tr("this is not a text file"), os.fspath(path))
    return text


def split_lines(text: str) -> list[str]:
    # Not str.splitlines, which also splits at characters that occur inside legacy titles.
    return tidy(text).split("\n")


def tidy(text: str) -> str:
    """Normalise line endings and spaces, and remove invisible characters left by copying."""
    if not text.isascii() or "\x1a" in text or "\0" in text:
        text = _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text))
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _nearest_file(missing: Path) -> str:
    from difflib import get_close_matches  # Imported late to keep start-up quick.

    try:
        names = [entry.name for entry in islice(missing.parent.iterdir(), 2000)]
    except OSError:
        return ""
    nearest = get_close_matches(missing.name, names, n=1, cutoff=0.8)
    return "; " + tr("did you mean {nearest!r}?", nearest=nearest[0]) if nearest else ""
