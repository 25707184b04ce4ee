"""Reading text files as people really save them, and writing files safely."""

import os
import re
from pathlib import Path

from gridcade._core.encoding import decode
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

CONTENT = Path(__file__).parent.parent / "_content"
MB = 1_000_000

StrPath = str | os.PathLike[str]

_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_ODD_SPACES = re.compile("[\xa0\u2002\u2003\u2007\u202f]")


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
            data = stream.read(limit + 1)  # Pipes and devices do not tell their size.
    except FileNotFoundError:
        raise GridcadeError(tr("no such file") + _nearest_file(file), name) from None
    except OSError as error:
        raise GridcadeError(
            tr("cannot read the file: {cause}", cause=error.strerror), name
        ) from None
    if len(data) > limit:
        raise too_big
    return data


def read_text(path: StrPath, limit: int) -> str:
    text = decode(read_bytes(path, limit))
    if text.count("\0") * 100 > len(text):
        raise GridcadeError(tr("this is not a text file"), os.fspath(path))
    return text


def split_lines(text: str) -> list[str]:
    # Not str.splitlines, which also splits at characters that occur inside legacy titles.
    return tidy(text).split("\n")


def tidy(text: str) -> str:
    """With one kind of line ending, and none of the invisible characters that copying leaves."""
    if not text.isascii() or "\x1a" in text:
        text = _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text))
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _nearest_file(missing: Path) -> str:
    from difflib import get_close_matches  # Imported late to keep start-up quick.
    from itertools import islice

    try:
        names = [entry.name for entry in islice(missing.parent.iterdir(), 2000)]
    except OSError:
        return ""
    nearest = get_close_matches(missing.name, names, n=1, cutoff=0.8)
    return "; " + tr("did you mean {nearest!r}?", nearest=nearest[0]) if nearest else ""


def write_file(path: StrPath, data: bytes) -> None:
    """`write_whole` for a file that the user named, with an error that names it back."""
    try:
        write_whole(Path(path), data)
    except OSError as error:
        raise GridcadeError(
            tr("cannot write the file: {cause}", cause=error.strerror), os.fspath(path)
        ) from None


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash leaves the old one or the new and never half."""
    path = Path(os.path.realpath(path))  # A link to the file stays a link.
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A device or a pipe is written to, and never replaced.
        return
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
