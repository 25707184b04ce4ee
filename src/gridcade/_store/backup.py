"""The rolling copy of the database, and writing a whole database file in one step."""

import os
import sqlite3
import stat
from contextlib import closing, suppress
from pathlib import Path

from gridcade._core.writing import rename

_HEADER_SIZE = 100
# The parts of the header that a backup keeps. The rest are counters of the file's own.
_COPIED_FIELDS = (slice(0, 24), slice(28, 40), slice(44, 92))
_PIECE = 1 << 18


def copy_of(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-copy")


def matches_copy(path: Path) -> bool:
    """Whether the file is still as it was when it was copied, and so is sound.

    This is some fifty times quicker than checking its rows, and it checks the copy too.
    """
    try:
        with path.open("rb") as file, copy_of(path).open("rb") as copy:
            ours, theirs = file.read(_HEADER_SIZE), copy.read(_HEADER_SIZE)
            if any(ours[field] != theirs[field] for field in _COPIED_FIELDS):
                return False
            has_pages = False
            while piece := file.read(_PIECE):
                if piece != copy.read(_PIECE):
                    return False
                has_pages = True
            return has_pages and not copy.read(1)
    except OSError:
        return False


def renew_copy(db: sqlite3.Connection, path: Path) -> None:
    """`db` is the sound database at `path`, in a transaction that keeps it from changing."""
    copy = copy_of(path)
    # It does not wait for the disk. A copy that a power cut spoils is renewed by the next run.
    draft = write_draft(db, copy, like=path, sync=False)
    try:
        rename(draft, copy)
    finally:
        draft.unlink(missing_ok=True)
    remove_drafts(copy)


def write_draft(db: sqlite3.Connection, target: Path, like: Path, sync: bool) -> Path:
    """Write `db` to a new file beside `target`, with the permissions of the file `like`."""
    draft = target.with_name(f"{target.name}.{os.urandom(4).hex()}.new")
    try:
        with closing(sqlite3.connect(draft)) as new:
            draft.chmod(like.stat().st_mode | stat.S_IWUSR)  # Windows replaces no read-only file.
            new.execute("PRAGMA journal_mode = OFF")
            new.execute(f"PRAGMA synchronous = {'FULL' if sync else 'OFF'}")
            db.backup(new)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    return draft


def remove_drafts(target: Path) -> None:
    """Those that killed runs left."""
    for draft in target.parent.glob(f"{target.name}.*.new"):
        with suppress(OSError):
            draft.unlink()
