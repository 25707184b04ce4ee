"""The bytes of a collection: one file, standard input, or the files of an archive or a folder."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gridcade._core.encoding import DOS_ENCODINGS, decode, encoding_of
from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_bytes, read_stream, tidy
from gridcade._core.language import later, tr
from gridcade.sokoban._formats.cutting import ROW_WITH_THE_PLAYER

MAX_BYTES = 200 * MB
MAX_FILES = 20_000
_SUFFIX = re.compile(r"(?i)|\.(?:txt|xsb|sok|sokomaze|slc|xml|lev|lvl|levels|map|[0-9]++)")
_HIDDEN = re.compile(r"(^|/)(\.|__MACOSX)|/$")
_UTF_8_NAME = 0x800
_Read = Callable[[str], bytes]
Filter = Callable[[str], bool]
ARCHIVE_START = b"PK\x03\x04"
_SAMPLE_BYTES = 20_000
_TOO_MANY = later("it has more than the limit of {limit:,} files")


class Source(NamedTuple):
    """One file of a collection."""

    member: str | None  # Its name in an archive or a folder.
    data: bytes | None  # None if it may hold levels, but is left out for its name.


def sources(name: str, encoding: str | None, only: Filter | None = None) -> Iterator[Source]:
    if name != "-" and os.path.isdir(name):  # noqa: PTH112 - never raises
        return _folder(name, only)
    data = _standard_input() if name == "-" else read_bytes(name, MAX_BYTES)
    is_archive = data.startswith(ARCHIVE_START)
    return _archive(name, data, encoding, only) if is_archive else iter([Source(None, data)])


def _standard_input() -> bytes:
    data = read_stream(sys.stdin.buffer, MAX_BYTES) if sys.stdin else b""
    if len(data) > MAX_BYTES:
        cause = later("standard input is larger than the limit of {max_bytes} MB")
        raise GridcadeError(tr(cause, max_bytes=MAX_BYTES // MB))
    return data


def _folder(name: str, only: Filter | None) -> Iterator[Source]:
    everything = (Path(top, file) for top, _, files in os.walk(name) for file in files)
    paths = list(islice(everything, MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise GridcadeError(tr(_TOO_MANY, limit=MAX_FILES), name)
    members = {p.relative_to(name).as_posix(): p for p in paths if os.path.isfile(p)}  # noqa: PTH113

    def start(member: str) -> bytes:
        with suppress(OSError), members[member].open("rb") as stream:
            return stream.read(_SAMPLE_BYTES)
        return b""

    def read(member: str) -> bytes:
        return read_bytes(members[member], MAX_BYTES)

    sizes = {member: path.stat().st_size for member, path in members.items()}
    return _level_files(name, sizes, start, read, only)


def _archive(name: str, data: bytes, encoding: str | None, only: Filter | None) -> Iterator[Source]:
    import zipfile  # Imported late to keep start-up quick.
    import zlib

    faults = zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError

    def read(member: str, most: int = MAX_BYTES) -> bytes:
        info = members[member]
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python cannot bound what the other methods expand to.
            raise GridcadeError(tr("it uses an unusual compression; unpack it first"), name)
        with archive.open(info) as stream:
            return stream.read(min(most, info.file_size + 1))

    def start(member: str) -> bytes:
        with suppress(GridcadeError, *faults):
            return read(member, _SAMPLE_BYTES)
        return b""

    if data.count(b"PK\x01\x02") > 2 * MAX_FILES:  # Before an object is made for each entry.
        raise GridcadeError(tr(_TOO_MANY, limit=MAX_FILES), name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(archive.filelist) > MAX_FILES:
                raise GridcadeError(tr(_TOO_MANY, limit=MAX_FILES), name)
            # Names that are not marked as UTF-8 are in whatever their maker's system used.
            unmarked = [each for each in archive.filelist if not each.flag_bits & _UTF_8_NAME]
            raw = {each: each.orig_filename.encode("cp437") for each in unmarked}
            encoding = encoding or encoding_of(b"\n".join(raw.values()), DOS_ENCODINGS)
            names = {n: decode(text, encoding) for n, text in raw.items() if not text.isascii()}
            members = {names.get(each, each.filename): each for each in archive.filelist}
            sizes = {member: info.file_size for member, info in members.items()}
            yield from _level_files(name, sizes, start, read, only)
    except GridcadeError:
        raise
    except faults as error:
        cause = tr("the zip archive cannot be read: {error}", error=error)
        raise GridcadeError(cause, name) from None


def _level_files(
    name: str, sizes: dict[str, int], start: _Read, read: _Read, only: Filter | None
) -> Iterator[Source]:
    """Yield the files that are named like level files, with 2.txt before 10.txt."""

    def natural(member: str) -> str:
        return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), member.lower())

    def has_a_board(member: str) -> bool:
        return ROW_WITH_THE_PLAYER.search(tidy(start(member).decode("latin-1"))) is not None

    members = sorted((each for each in sizes if not _HIDDEN.search(each)), key=natural)
    wanted = {each for each in members if _SUFFIX.fullmatch(Path(each).suffix)}
    others = {each for each in members if each not in wanted and has_a_board(each)}
    archives = {each for each in members if each.endswith(".zip")}
    # Other files with a board are read too if they are the majority, or else only reported.
    if others - archives and len(others - archives) > sum(map(has_a_board, wanted)):
        wanted |= others - archives
    if sum(sizes[member] for member in wanted) > MAX_BYTES:
        cause = tr("its files add up to more than the limit of {limit} MB", limit=MAX_BYTES // MB)
        raise GridcadeError(cause, name)
    for member in filter(only, members):
        if member in wanted:
            yield Source(member, read(member))
        elif member in others or (member in archives and start(member).startswith(ARCHIVE_START)):
            yield Source(member, None)
