"""The bytes of a collection: one file, standard input, or the files of an archive or a folder."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_bytes, read_stream
from gridcade._core.language import later, tr

MAX_BYTES = 200 * MB
MAX_FILES = 20_000
_SUFFIXES = (".txt", ".xsb", ".sok", ".slc", ".xml", ".lev", ".lvl", ".levels", ".map", "")
ARCHIVE_START = b"PK\x03\x04"
_START = 20_000
_TOO_MUCH = later("its files add up to more than the limit of {limit} MB")
_TOO_MANY = later("it has more than the limit of {limit:,} files")


class Source(NamedTuple):
    member: str | None  # Its name in an archive or a folder.
    data: bytes
    is_wanted: bool = True  # By its name. Of any other, there is only the start.


def sources(name: str) -> Iterator[Source]:
    if name != "-" and os.path.isdir(name):  # noqa: PTH112 - never raises
        yield from _folder(name)
        return
    data = _standard_input() if name == "-" else read_bytes(name, MAX_BYTES)
    if data.startswith(ARCHIVE_START):
        yield from _archive(name, data)
    else:
        yield Source(None, data)


def _standard_input() -> bytes:
    data = read_stream(sys.stdin.buffer, MAX_BYTES) if sys.stdin else b""
    if len(data) > MAX_BYTES:
        raise GridcadeError(
            tr(
                "standard input is larger than the limit of {max_bytes} MB",
                max_bytes=MAX_BYTES // MB,
            )
        )
    return data


def _folder(name: str) -> Iterator[Source]:
    everything = (Path(top, file) for top, _, files in os.walk(name) for file in files)
    paths = list(islice(everything, MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise GridcadeError(tr(_TOO_MANY, limit=MAX_FILES), name)
    members = {p.relative_to(name).as_posix(): p for p in paths if os.path.isfile(p)}  # noqa: PTH113
    wanted, others = _in_order(list(members))
    if sum(members[member].stat().st_size for member in wanted) > MAX_BYTES:
        raise GridcadeError(tr(_TOO_MUCH, limit=MAX_BYTES // MB), name)
    for member in wanted:
        yield Source(member, read_bytes(members[member], MAX_BYTES))
    for member in others:
        with suppress(OSError), members[member].open("rb") as stream:
            yield Source(member, stream.read(_START), is_wanted=False)


def _archive(name: str, data: bytes) -> Iterator[Source]:
    import zipfile  # Imported late to keep start-up quick.
    import zlib

    faults = zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError
    bounded = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(archive.filelist) > MAX_FILES:
                raise GridcadeError(tr(_TOO_MANY, limit=MAX_FILES), name)
            names, others = _in_order(archive.namelist())
            wanted = list(map(archive.getinfo, names))
            if sum(info.file_size for info in wanted) > MAX_BYTES:
                raise GridcadeError(tr(_TOO_MUCH, limit=MAX_BYTES // MB), name)
            for info in wanted:
                if info.compress_type not in bounded:
                    # Python cannot bound what the other methods expand to.
                    raise GridcadeError(tr("it uses an unusual compression; unpack it first"), name)
                with archive.open(info) as member:
                    yield Source(info.filename, member.read(info.file_size + 1))
            for info in map(archive.getinfo, others):
                if info.compress_type in bounded:
                    with suppress(*faults), archive.open(info) as member:
                        yield Source(info.filename, member.read(_START), is_wanted=False)
    except GridcadeError:
        raise
    except faults as error:
        raise GridcadeError(
            tr("the zip archive cannot be read: {error}", error=error), name
        ) from None


def _in_order(names: list[str]) -> tuple[list[str], list[str]]:
    """Those that are named as level files are, and the others; with 2.txt before 10.txt."""

    def natural(name: str) -> str:
        return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name.lower())

    wanted: list[str] = []
    others: list[str] = []
    for name in sorted(dict.fromkeys(names), key=natural):
        if not re.search(r"(^|/)(\.|__MACOSX)|/$", name):
            suffix = Path(name).suffix.lower()
            (wanted if suffix in _SUFFIXES or suffix[1:].isdigit() else others).append(name)
    return wanted, others
