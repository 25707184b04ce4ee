"""The backup file that a player makes in Settings: writing one, and checking one before its use.

It is a ZIP archive of the database, the settings, the choices, the replays, the code typed in
lessons, and the files that the player opened or drew. Its index, backup.json, says at which path
the database knew each of those, and when the code was last changed.
"""

import io
import json
import os
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_bytes
from gridcade._core.language import tr
from gridcade._core.writing import write_file
from gridcade._store import schema
from gridcade._store.fields import require
from gridcade._store.recovery import inspection
from gridcade._store.store import DATABASE, Store
from gridcade._store.versions import Versions

FORMAT, VERSION = "gridcade-backup", 1
INDEX, SETTINGS, CHOICES = "backup.json", "settings.toml", "choices.json"
REPLAYS, FILES, LESSONS = "replays", "files", "lessons"  # In a backup and in the data folder.
EARLIER = "earlier"  # The folder in LESSONS for texts that have been replaced.
MAX_BYTES = 250 * MB  # Of the file, and of all that it unpacks to.
MAX_FILES = 50_000
_ROOM_FOR_NAMES = 20 * MB
_SQLITE_HEADER = b"SQLite format 3\0"
_PATHS_IN_USE = """
    SELECT path FROM files UNION
    SELECT CAST(json_extract(state, '$.file') AS BLOB) FROM saves WHERE json_valid(state)
"""
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


class Backup(NamedTuple):
    """A backup that has passed every check."""

    db: sqlite3.Connection  # In memory, and of the latest version.
    members: dict[str, bytes]  # The other files, by their names in the archive.
    paths: dict[str, str]  # For each path that the player opened, its file or folder in there.
    modified: dict[str, float]  # The time of each lesson's file, in seconds since 1970.


def write(store: Store, path: str) -> int:
    """Write a new backup file. Returns how many opened folders and large files were left out."""
    members, used = _own_files(store)
    paths, left_out = dict[str, str](), 0
    for file in sorted(filter(os.path.exists, used)):
        name = f"{FILES}/{len(paths) + 1}/{_portable(Path(file).name)}"
        try:
            members |= _copy_of(Path(file), name, store.folder, members)
            paths[file] = name
        except GridcadeError:
            left_out += 1
    modified = {}
    for pattern in (f"{LESSONS}/*.py", f"{LESSONS}/{EARLIER}/*.py"):
        for code in filter(Path.is_file, store.folder.glob(pattern)):
            name = _portable(code.relative_to(store.folder).as_posix())
            members[name], modified[name] = read_bytes(code, MAX_BYTES), code.stat().st_mtime
    index = {"format": FORMAT, "version": VERSION, "paths": paths, "modified": modified}
    members[INDEX] = json.dumps(index).encode()
    _check_size(sum(map(len, members.values())), len(members))
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    write_file(path, packed.getvalue(), MAX_BYTES)
    return left_out


def read(path: str, versions: Versions) -> Backup:
    """Read a backup, or a database file alone. Raises GridcadeError unless all of it is good."""
    data = read_bytes(path, MAX_BYTES)
    try:
        if data.startswith(_SQLITE_HEADER):
            return Backup(_database(data, versions), {}, {}, {})
        members, paths, modified = _unpack(data)
        return Backup(_database(members.pop(DATABASE), versions), members, paths, modified)
    except GridcadeError as error:
        raise GridcadeError(error.cause, path) from None
    except (*_UNREADABLE, KeyError, sqlite3.Error, inspection.DamagedError):
        raise GridcadeError(tr("the backup is cut short or damaged"), path) from None


def is_backup(path: str) -> bool:
    """Whether a file looks like a backup, rather than like an archive of levels."""
    with suppress(OSError, *_UNREADABLE), zipfile.ZipFile(path) as archive:
        return INDEX in archive.namelist()
    return path.endswith(Path(DATABASE).suffix)


def parse_choices(data: bytes) -> dict[str, Any]:
    """Return the choices in the contents of choices.json, or none if they are damaged."""
    with suppress(ValueError, RecursionError):
        if isinstance(choices := json.loads(data), dict):
            return choices
    return {}


def _own_files(store: Store) -> tuple[dict[str, bytes], set[str]]:
    """Return the data folder's files by name, and the paths of the player's files that they use."""

    def copy(db: sqlite3.Connection) -> tuple[bytes, set[str]]:
        return db.serialize(), {os.fsdecode(path) for (path,) in db.execute(_PATHS_IN_USE) if path}

    folder = store.folder
    store.writer.flush(timeout=10, retry=True)
    found = store.read(copy, check_all=True)
    if found is None and (folder / DATABASE).exists():
        raise GridcadeError(store.failure or tr("the database is damaged"))
    database, used = found or (b"", set())
    members = {DATABASE: database}
    for file in (folder / SETTINGS, folder / CHOICES, *(folder / REPLAYS).rglob("*")):
        if file.is_file():
            members[_portable(file.relative_to(folder).as_posix())] = read_bytes(file, MAX_BYTES)
    for choice in parse_choices(members.get(CHOICES, b"")).values():
        if isinstance(choice, list):  # Such as the player's own maps.
            used.update(each for each in choice if isinstance(each, str) and os.path.isabs(each))  # noqa: PTH117
    return members, used | {str(file) for file in (folder / FILES).glob("*")}


def _copy_of(path: Path, name: str, home: Path, so_far: dict[str, bytes]) -> dict[str, bytes]:
    """Read a file as the member `name`, or a folder as those below it. Raises if it cannot go in.

    A folder from outside the data folder stays out, as it may hold much that is not levels.
    """
    room = MAX_BYTES - _ROOM_FOR_NAMES - sum(map(len, so_far.values()))
    files = [path]
    if path.is_dir() and path.is_relative_to(home / FILES):
        files = [file for file in path.rglob("*") if file.is_file()]
    members = {}
    for file in files:
        _check_size(0, len(so_far) + len(files) + 1)
        member = PurePosixPath(name, _portable(file.relative_to(path).as_posix()))
        members[str(member)] = data = read_bytes(file, room)
        room -= len(data)
    return members


def _portable(name: str) -> str:
    """Replace what a file's name may hold here, but not in an archive or on every system."""
    text = name.encode(errors="replace").decode()
    return "".join("_" if char in '<>:"\\|?*' or char < " " else char for char in text)


def _unpack(data: bytes) -> tuple[dict[str, bytes], dict[str, str], dict[str, float]]:
    if not data.startswith(b"PK"):
        raise _foreign()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if INDEX not in archive.namelist():
            raise _foreign()
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        _check_size(sum(entry.file_size for entry in entries), len(entries))
        members = dict(_read_entries(archive, entries))
    index = json.loads(members.pop(INDEX))
    if not isinstance(index, dict) or index.get("format") != FORMAT:
        raise _foreign()
    require(isinstance(index["version"], int))
    if index["version"] > VERSION:
        raise _newer()
    require(isinstance(paths := index["paths"], dict))
    require(all(isinstance(name, str) and _is_safe(name) for name in paths.values()))
    require(isinstance(modified := index.get("modified", {}), dict))
    require(all(isinstance(time, int | float) and 0 <= time < 2**33 for time in modified.values()))
    return members, paths, modified


def _read_entries(
    archive: zipfile.ZipFile, entries: list[zipfile.ZipInfo]
) -> Iterator[tuple[str, bytes]]:
    for entry in entries:
        # Only these methods stop at the stated size, which a forged archive may understate.
        require(entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED))
        require(_is_safe(entry.filename))
        with archive.open(entry) as stream:
            yield entry.filename, stream.read(entry.file_size + 1)


def _is_safe(name: str) -> bool:
    """Whether a member's name stays inside the folder that it is unpacked in."""
    return name == _portable(name) and all(part.strip(". ") for part in name.split("/"))


def _database(data: bytes, versions: Versions) -> sqlite3.Connection:
    """Load a database's bytes, check every row, and migrate them to the latest version."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        if data:
            db.deserialize(data)
            _check_database(db, versions)
        versions.migrate(db, inspection.stated_version(db), versions.latest)
        db.backup(checked := sqlite3.connect(":memory:", isolation_level=None))
    return checked


def _check_database(db: sqlite3.Connection, versions: Versions) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
        raise _foreign()
    if inspection.is_newer(db, versions):
        raise _newer()
    # gridcade stores no trigger, and a migration would run one.
    require(not db.execute("SELECT 1 FROM sqlite_master WHERE type = 'trigger'").fetchall())
    inspection.check(db, versions)


def _check_size(size: int, files: int) -> None:
    if size > MAX_BYTES or files > MAX_FILES:
        cause = tr("a backup can hold at most {limit:g} MB, in {files} files")
        raise GridcadeError(cause.format(limit=MAX_BYTES / MB, files=MAX_FILES))


def _foreign() -> GridcadeError:
    return GridcadeError(tr("this is not a gridcade backup"))


def _newer() -> GridcadeError:
    return GridcadeError(tr("the backup is from a newer gridcade; upgrade to restore it"))
