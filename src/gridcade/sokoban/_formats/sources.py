"""The bytes of a collection: one file, standard input, or the files of an archive or a folder."""

import io
import os
import re
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_bytes
from gridcade._core.language import later, tr

MAX_BYTES = 200 * MB
MAX_FILES = 20_000
_SUFFIXES = (".txt", ".xsb", ".sok", ".slc", ".xml", ".lev", ".lvl", ".map", "")
_TOO_MUCH = later("its files add up to more than the limit of {limit} MB")
_TOO_MANY = later("it has more than the limit of {limit:,} files")


def sources(name: str) -> Iterator[tuple[str | None, bytes]]:
    """Each file's name, or None if there is only the one, and its bytes."""
    if name != "-" and os.path.isdir(name):  # noqa: PTH112 - never raises
        yield from _folder(name)
        return
    data = _standard_input() if name == "-" else read_bytes(name, MAX_BYTES)
    if data.startswith(b"PK\x03\x04"):
        yield from _archive(name, data)
    else:
        yield None, data


def _standard_input() -> bytes:
    data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    if len(data) > MAX_BYTES:
        raise GridcadeError(
            tr(
                "standard input is larger than the limit of {max_bytes} MB",
                max_bytes=MAX_BYTES // MB,
            )
        )
    return data


def _folder(name: str) -> Iterator[tuple[str, bytes]]:
    everything = (Path(top, file) for top, _, files in os.walk(name) for file in files)
    paths = list(islice(everything, MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise GridcadeError(tr(_TOO_MANY, limit=MAX_FILES), name)
    members = {p.relative_to(name).as_posix(): p for p in paths if os.path.isfile(p)}  # noqa: PTH113
    wanted = _in_order(list(members))
    if sum(members[member].stat().st_size for member in wanted) > MAX_BYTES:
        raise GridcadeError(tr(_TOO_MUCH, limit=MAX_BYTES // MB), name)
    for member in wanted:
        yield member, read_bytes(members[member], MAX_BYTES)


def _archive(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    import zipfile  # Imported late to keep start-up quick.
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(archive.filelist) > MAX_FILES:
                raise GridcadeError(tr(_TOO_MANY, limit=MAX_FILES), name)
            wanted = [archive.getinfo(member) for member in _in_order(archive.namelist())]
            if sum(info.file_size for info in wanted) > MAX_BYTES:
                raise GridcadeError(tr(_TOO_MUCH, limit=MAX_BYTES // MB), name)
            for info in wanted:
                if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    # Python cannot bound what the other methods expand to.
                    raise GridcadeError(tr("it uses an unusual compression; unpack it first"), name)
                with archive.open(info) as member:
                    yield info.filename, member.read(info.file_size + 1)
    except GridcadeError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError) as error:
        raise GridcadeError(
            tr("the zip archive cannot be read: {error}", error=error), name
        ) from None


def _in_order(names: list[str]) -> list[str]:
    """Those that may hold levels, with 2.txt before 10.txt."""

    def is_wanted(name: str) -> bool:
        is_hidden = re.search(r"(^|/)(\.|__MACOSX)", name)
        suffix = Path(name).suffix.lower()
        return not is_hidden and name[-1:] != "/" and (suffix in _SUFFIXES or suffix[1:].isdigit())

    def natural(name: str) -> str:
        return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name.lower())

    return sorted(filter(is_wanted, dict.fromkeys(names)), key=natural)
