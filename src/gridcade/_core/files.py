"""Reading text files as people really save them."""

import codecs
import os
import re
from pathlib import Path

from gridcade._core.errors import GridcadeError

CONTENT = Path(__file__).parent.parent / "_content"
MB = 1_000_000

StrPath = str | os.PathLike[str]

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_ODD_SPACES = re.compile("[\xa0\u2007\u202f]")


def read_bytes(path: StrPath, limit: int) -> bytes:
    """A file's bytes, refused without being read if there are more than `limit`."""
    name, file = os.fspath(path), Path(path)
    too_big = GridcadeError(f"the file is larger than the limit of {limit / MB:g} MB", name)
    if "\0" in name:
        raise GridcadeError("this is not a file's name", name)
    try:
        if file.is_dir():
            raise GridcadeError("this is a folder, not a file", name)
        if file.stat().st_size > limit:
            raise too_big
        with file.open("rb") as stream:
            data = stream.read(limit + 1)  # Pipes and devices do not tell their size.
    except FileNotFoundError:
        raise GridcadeError("no such file" + _nearest_file(file), name) from None
    except OSError as error:
        raise GridcadeError(f"cannot read the file: {error.strerror}", name) from None
    if len(data) > limit:
        raise too_big
    return data


def read_text(path: StrPath, limit: int) -> str:
    text = decode(read_bytes(path, limit))
    if text.count("\0") * 100 > len(text):
        raise GridcadeError("this is not a text file", os.fspath(path))
    return text


def decode(data: bytes) -> str:
    """Text from bytes of unknown encoding. Boards are ASCII, so this never refuses."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    start = data[:400]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros) and start.count(0) < zeros.count(0) * 1.2:
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # Line by line, so that one damaged character does not garble the rest.
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def split_lines(text: str) -> list[str]:
    """Lines under any ending, without the invisible characters that copying leaves behind."""
    text = _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text))
    # Not str.splitlines, which also splits at characters that occur inside legacy titles.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _nearest_file(missing: Path) -> str:
    from difflib import get_close_matches  # Imported late to keep start-up quick.
    from itertools import islice

    try:
        names = [entry.name for entry in islice(missing.parent.iterdir(), 2000)]
    except OSError:
        return ""
    nearest = get_close_matches(missing.name, names, n=1, cutoff=0.8)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""
