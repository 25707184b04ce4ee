"""The database's backup copy, and replacing a database file atomically."""

import os
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from gridcade._core.writing import free_name, rename
from gridcade._store.recovery import inspection
from gridcade._store.versions import Versions

_HEADER_SIZE = 100
# The parts of the header that a backup keeps. The rest are counters of the file's own.
_COPIED_FIELDS = (slice(0, 24), slice(28, 40), slice(44, 92))
_CHUNK = 1 << 18


def copy_of(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-copy")


def name_aside(path: Path, word: str) -> Path:
    """Return an unused file name beside the database, such as damaged-2026-01-31-1.sqlite3."""
    return free_name(path.with_name(f"{word}-{time.strftime('%Y-%m-%d')}.sqlite3"))


def keep_fuller_copy(db: sqlite3.Connection, path: Path, versions: Versions) -> Path | None:
    """If the backup has more rows than the database, save it under a new name, and return that.

    The database may have been replaced by another, and then the backup is all that is left of it.
    """
    copy = copy_of(path)
    if not copy.is_file():
        return None
    with (
        suppress(OSError, sqlite3.Error, inspection.DamagedError),
        closing(sqlite3.connect(copy)) as old,
    ):
        if _row_count(old, versions) > _row_count(db, versions):
            inspection.check(old, versions)
            aside = name_aside(path, "earlier")
            with draft_of(old, copy, like=path, sync=True) as draft:
                rename(draft, aside)
            return aside
    return None


def _row_count(db: sqlite3.Connection, versions: Versions) -> int:
    with inspection.noticing_damage():
        tables = versions.get(min(inspection.stated_version(db), versions.latest)).tables
        return sum(db.execute(f"SELECT count(*) FROM {t.name}").fetchone()[0] for t in tables)


def matches_copy(path: Path) -> bool:
    """Whether the database is identical to its backup, and so is undamaged.

    This is some fifty times quicker than checking its rows, and it checks the copy too.
    """
    try:
        with path.open("rb") as file, copy_of(path).open("rb") as copy:
            ours, theirs = file.read(_HEADER_SIZE), copy.read(_HEADER_SIZE)
            if any(ours[field] != theirs[field] for field in _COPIED_FIELDS):
                return False
            has_pages = False
            while piece := file.read(_CHUNK):
                if piece != copy.read(_CHUNK):
                    return False
                has_pages = True
            return has_pages and not copy.read(1)
    except OSError:
        return False


def renew_copy(db: sqlite3.Connection, path: Path) -> None:
    """Replace the backup with `db`, which must be undamaged and inside a transaction."""
    copy = copy_of(path)
    # It does not wait for the disk. A copy that a power cut spoils is renewed by the next run.
    with draft_of(db, copy, like=path, sync=False) as draft:
        rename(draft, copy)
    remove_drafts(copy)


@contextmanager
def draft_of(db: sqlite3.Connection, target: Path, like: Path, sync: bool) -> Iterator[Path]:
    """Write `db` to a temporary file beside `target`, with the permissions of the file `like`."""
    draft = target.with_name(f"{target.name}.{os.urandom(4).hex()}.new")
    try:
        with closing(sqlite3.connect(draft)) as new:
            draft.chmod(like.stat().st_mode | stat.S_IWUSR)  # Windows replaces no read-only file.
            new.execute("PRAGMA journal_mode = OFF")
            new.execute(f"PRAGMA synchronous = {'FULL' if sync else 'OFF'}")
            db.backup(new)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(target: Path) -> None:
    """Delete the half-written files that killed runs left beside `target`."""
    for draft in target.parent.glob(f"{target.name}.*.new"):
        with suppress(OSError):
            draft.unlink()
