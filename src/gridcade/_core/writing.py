"""Writing files, so that a crash leaves the old one or the new and never half."""

import glob
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, StrPath, read_bytes
from gridcade._core.language import tr

_TRIES = 20


def write_file(path: StrPath, data: bytes, limit: int | None = None) -> None:
    """Replace whatever the file holds. `limit` is the most that its reader takes."""
    _write(path, lambda file: data, limit)


def rewrite_file(path: StrPath, change: Callable[[bytes], bytes], limit: int) -> None:
    """Put `change` of what the file holds now in its place. A missing file holds nothing.

    If another program writes to the file meanwhile, `change` is called again, on the new bytes.
    """
    _write(path, lambda file: change(read_bytes(path, limit) if file.is_file() else b""), limit)


def check_writable(path: StrPath) -> None:
    """A new file could take the place of a read-only one, which its owner would not want."""
    file = Path(path)
    if file.exists() and not (file.stat().st_mode & stat.S_IWUSR and os.access(file, os.W_OK)):
        raise GridcadeError(tr("the file is read-only"), os.fspath(path))


def remove_drafts(path: StrPath) -> None:
    """Those that a killed program left. One that is still writing just starts again."""
    with suppress(OSError, ValueError):
        file = Path(os.path.realpath(path))
        for draft in file.parent.glob(f"{glob.escape(_draft_prefix(file))}*.tmp"):
            if draft.stem.removeprefix(_draft_prefix(file)).isdigit():
                draft.unlink()


def stamp(path: StrPath) -> tuple[int, int, int] | None:
    """What changes whenever the file does. None if it is not there."""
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


def _write(path: StrPath, contents: Callable[[Path], bytes], limit: int | None) -> None:
    name = os.fspath(path)
    with _naming(name):
        file = Path(os.path.realpath(path))  # A link to the file stays a link.
        remove_drafts(file)
        for _ in range(_TRIES):
            before = stamp(file)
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
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = tr("cannot write the file: {cause}", cause=error.strerror)
        raise GridcadeError(cause, name) from None
    except GridcadeError as error:
        raise GridcadeError(error.cause, name, error.line) from None


def _replace(file: Path, data: bytes, before: object) -> bool:
    """False, with nothing changed, if the file is no longer as its stamp was `before`."""
    if file.exists() and not file.is_file():
        file.write_bytes(data)  # A device or a pipe is written to, and never replaced.
        return True
    old = file.stat() if file.exists() else None
    check_writable(file)
    draft = file.with_name(f"{_draft_prefix(file)}{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            if old:
                _copy_rights(file, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if stamp(file) != before:
            return False
        if old and old.st_nlink > 1:
            _overwrite(file, data)  # A new file would leave its other names with the old one.
        else:
            draft.replace(file)
    except FileNotFoundError:
        if not file.parent.is_dir():
            raise
        return False
    finally:
        draft.unlink(missing_ok=True)
    return True


def _copy_rights(file: Path, draft: Path) -> None:
    if sys.platform != "win32":
        old = file.stat()
        # Only root may give a file away, but anyone may keep a group that they are in.
        for owner in (-1, old.st_uid):
            with suppress(OSError):
                os.chown(draft, owner, old.st_gid)
    with suppress(PermissionError):  # Some file systems have no rights to set.
        shutil.copystat(file, draft)


def _overwrite(file: Path, data: bytes) -> None:
    with file.open("r+b") as stream:
        stream.write(data)
        stream.truncate()
        os.fsync(stream.fileno())


def _draft_prefix(file: Path) -> str:
    return f".{file.name[:50]}."  # A name has a longest length.
