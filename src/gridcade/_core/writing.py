"""Safe, atomic file writing, used for every file that gridcade writes.

A file is replaced only when the caller says so, and only once the new content is on the disk in a
temporary file beside it. So a crash or a full disk leaves the old file or the new one.
"""

import glob
import os
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, StrPath, read_bytes
from gridcade._core.language import tr

_TRIES = 20
_LOCK_PAUSE = 0.05


class NameTakenError(GridcadeError):
    """A file is there already, and nobody asked to replace it."""


class TornFileError(GridcadeError):
    """A file was left half written, so it must not be read and changed again."""


def write_file(
    path: StrPath, data: bytes, limit: int | None = None, *, replace: bool = False
) -> None:
    """Write a new file, or with `replace` over one. More than `limit` bytes is an error."""
    _write(path, lambda file: data, limit, replace)


def free_name(path: Path) -> Path:
    """Return the first of NAME-1.EXT, NAME-2.EXT and so on that is not taken."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def write_numbered(path: Path, data: bytes) -> Path:
    """Write a new file under `free_name(path)`, and return that name."""
    while True:
        with suppress(NameTakenError):  # Another program has just taken it.
            write_file(numbered := free_name(path), data)
            return numbered


def write_under_free_name(path: Path, data: bytes) -> Path:
    """Write a new file with that name, or with a number after it if it is taken."""
    try:
        write_file(path, data)
    except NameTakenError:
        return write_numbered(path, data)
    return path


def rewrite_file(path: StrPath, change: Callable[[bytes], bytes], limit: int) -> None:
    """Replace the file's contents with `change(contents)`. A missing file counts as empty.

    If another program writes to the file meanwhile, `change` is called again, on the new bytes.
    """

    def contents(file: Path) -> bytes:
        return change(read_bytes(path, limit) if file.is_file() else b"")

    _write(path, contents, limit, replace=True)


def check_may_write(path: StrPath, replace: bool) -> None:
    """Raise if the file exists and `replace` is false. Commands also call this before long work.

    A device or a pipe is allowed, as it holds nothing that could be lost.
    """
    if not replace and (os.path.isfile(path) or _is_broken_link(path)):  # noqa: PTH113 - never raises
        cause = tr("the file is there already; --force overwrites it")
        raise NameTakenError(cause, os.fspath(path))


def check_writable(path: StrPath) -> None:
    """Raise if the file is read-only, since a rename would replace it regardless."""
    file = Path(path)
    if file.exists() and not (file.stat().st_mode & stat.S_IWUSR and os.access(file, os.W_OK)):
        raise GridcadeError(tr("the file is read-only"), os.fspath(path))


def rename(old: Path, new: Path) -> None:
    """Rename a file atomically, replacing any file called `new`.

    It retries, because Windows refuses while either file is open, as in a virus scanner.
    """
    for _ in range(_TRIES):
        with suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(_LOCK_PAUSE)
    old.replace(new)


def remove_drafts(path: StrPath) -> None:
    """Delete temporary files that a killed program left. One that is still writing will retry."""
    with suppress(OSError, ValueError):
        file = Path(os.path.realpath(path))
        for temp in file.parent.glob(f"{glob.escape(_temp_prefix(file))}*.tmp"):
            if temp.stem.removeprefix(_temp_prefix(file)).isdigit():
                temp.unlink()


def stamp(path: StrPath) -> tuple[int, int, int] | None:
    """The file's inode, modification time and size, to detect changes. None if it is missing."""
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def is_same_file(one: StrPath, other: StrPath) -> bool:
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return False


def _is_broken_link(path: StrPath) -> bool:
    return os.path.lexists(path) and not os.path.exists(path)  # noqa: PTH110 - never raises


def _write(
    path: StrPath, contents: Callable[[Path], bytes], limit: int | None, replace: bool
) -> None:
    name = os.fspath(path)
    with _as_errors_about(name):
        check_may_write(path, replace)
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(contents(Path(path)))  # A device or a pipe is never replaced.
            return
        file = Path(os.path.realpath(path))  # A link to the file stays a link.
        remove_drafts(file)
        for _ in range(_TRIES):
            before = stamp(file)
            check_may_write(path, replace)  # Again, as another program may just have made it.
            data = contents(file)
            if limit is not None and len(data) > limit:
                cause = tr(
                    "the file would be larger than the limit of {limit:g} MB", limit=limit / MB
                )
                raise GridcadeError(cause)
            if _replace(file, data, before):
                return
        raise GridcadeError(tr("another program keeps changing the file"))


@contextmanager
def _as_errors_about(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = tr("cannot write the file: {cause}", cause=error.strerror)
        raise GridcadeError(cause, name) from None
    except GridcadeError as error:
        error.file = name
        raise


def _replace(file: Path, data: bytes, before: object) -> bool:
    """Write `data` through a temporary file. Returns False if the file changed since `before`."""
    old = file.stat() if file.exists() else None
    check_writable(file)
    temp = file.with_name(f"{_temp_prefix(file)}{os.getpid()}.tmp")
    try:
        with temp.open("wb") as stream:
            if old:
                _copy_permissions(file, temp)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if stamp(file) != before:
            return False
        if old is None:
            _create(file, temp)
        elif old.st_nlink > 1:
            _overwrite(file, data, temp)  # A rename would break the file's hard links.
        else:
            rename(temp, file)
    except FileExistsError:
        return False
    except FileNotFoundError:
        if not file.parent.is_dir():
            raise
        return False
    finally:
        with suppress(OSError):  # The next write removes one that is left.
            temp.unlink()
    return True


def _create(file: Path, temp: Path) -> None:
    file.touch(exist_ok=False)  # Of two programs that want the name, only one gets it.
    try:
        rename(temp, file)
    except OSError:
        file.unlink()
        raise


def _copy_permissions(file: Path, temp: Path) -> None:
    if sys.platform != "win32":
        old = file.stat()
        # Only root may give a file away, but anyone may keep a group that they are in.
        for owner in (-1, old.st_uid):
            with suppress(OSError):
                os.chown(temp, owner, old.st_gid)
    with suppress(PermissionError):  # Some file systems have no permissions.
        shutil.copystat(file, temp)


def _overwrite(file: Path, data: bytes, temp: Path) -> None:
    """Overwrite a file in place. This is not atomic, so a rescue copy is kept until it is done."""
    copy = free_name(file.with_stem(f"{file.stem[:50]}-rescued"))
    rename(temp, copy)
    size = file.stat().st_size
    try:
        _write_at(file, size, data[size:])  # First, so that a full disk stops it with nothing lost.
    except OSError:
        os.truncate(file, size)
        copy.unlink()
        raise
    try:
        _write_at(file, 0, data)
    except OSError as error:
        cause = tr(
            "the file is only partly written: {cause}; all of it is in {path}",
            cause=error.strerror,
            path=copy,
        )
        raise TornFileError(cause) from None
    copy.unlink()


def _write_at(file: Path, start: int, data: bytes) -> None:
    """Write `data` at offset `start`, and cut the file off after it."""
    with file.open("r+b") as stream:
        stream.seek(start)
        stream.write(data)
        stream.truncate()
        os.fsync(stream.fileno())


def _temp_prefix(file: Path) -> str:
    return f".{file.name[:50]}."  # Cut short, as file systems limit a name's length.
