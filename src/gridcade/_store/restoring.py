"""Restores a backup by adding what the player's data lacks. Nothing that is there is removed."""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from gridcade._core.files import MB, read_bytes
from gridcade._core.writing import free_name, write_file, write_numbered
from gridcade._store import recent_files
from gridcade._store.backup_file import (
    CHOICES,
    EARLIER,
    FILES,
    LESSONS,
    MAX_BYTES,
    REPLAYS,
    Backup,
    parse_choices,
)
from gridcade._store.choices import Choices
from gridcade._store.fields import BAD_ROW, Row
from gridcade._store.recovery.checksums import TableColumns
from gridcade._store.store import Store

_MOST_KNOWN = 1000  # Recent files, among which a copy of a restored one is looked for.

Moved = Mapping[str, str]  # The path here of each file that the backup knew by another path.


class _Rule(NamedTuple):
    """How a table's rows are merged."""

    identity: str  # The columns in which two rows for the same thing are equal.
    rank: str = ""  # Of two such rows, the higher in this column stays. With none, ours stays.


# Scores come before saves, so that a game which has ended since does not come back.
RULES = {
    "score_tables": _Rule("key"),
    "scores": _Rule("game"),
    "saves": _Rule("id", "updated"),
    "snapshots": _Rule("level solved move_count push_count moves board source maker name"),
    "stars": _Rule("stage", "stars"),
    "files": _Rule("path", "opened"),
    "collections": _Rule("path part"),
    "bookmarks": _Rule("path part", "opened"),
}


def restore(store: Store, choices: Choices, backup: Backup) -> Counter[str]:
    """Add a backup's files, rows and choices. Returns how many rows each table has gained."""
    moved = _restore_files(store, backup)
    tables = {table.name: table for table in store.versions.get(store.versions.latest).tables}

    def merge(db: sqlite3.Connection) -> Counter[str]:
        return Counter({name: _merge(db, backup.db, tables[name], moved) for name in RULES})

    added = store.write_now(merge)
    for key, theirs in parse_choices(backup.members.get(CHOICES, b"")[:MB]).items():
        choices.set(key, _merged_choice(choices.get(key), _with_paths(theirs, moved)))
    return added


def restore_code(store: Store, backup: Backup) -> list[str]:
    """Add the code typed in lessons. Of two texts, the older joins the lesson's earlier ones.

    Returns the names of the files for which the text here was the newer.
    """
    folder, newer_here = store.folder / LESSONS, []
    # Deeper names first, so that the earlier texts keep their order.
    for name in sorted(backup.members, key=lambda name: (-name.count("/"), len(name), name)):
        path, theirs = store.folder / name, backup.members[name]
        if path.suffix != ".py" or path.parent not in (folder, folder / EARLIER):
            continue
        time = backup.modified.get(name, 0)
        if path.parent != folder:
            _keep_earlier(folder, path.stem.rpartition("-")[0], theirs, time)
        elif _holds(path, {".": theirs}):
            continue
        elif path.exists() and path.stat().st_mtime >= time:
            _keep_earlier(folder, path.stem, theirs, time)
            newer_here.append(path.name)
        else:
            if path.exists():
                _keep_earlier(folder, path.stem, read_bytes(path, MAX_BYTES), path.stat().st_mtime)
            folder.mkdir(parents=True, exist_ok=True)
            write_file(path, theirs, replace=True)
            os.utime(path, (time, time))
    return newer_here


def _keep_earlier(folder: Path, lesson: str, text: bytes, time: float) -> None:
    (earlier := folder / EARLIER).mkdir(parents=True, exist_ok=True)
    known = (path for path in earlier.iterdir() if path.stem.rpartition("-")[0] == lesson)
    if not any(_holds(path, {".": text}) for path in known):
        os.utime(write_numbered(earlier / f"{lesson}.py", text), (time, time))


def keep_files(path: Path, contents: Mapping[str, bytes]) -> Path:
    """Write a file, or a folder's files by their names in it, and return where that is.

    A single file has the name ".". If something else is at `path`, the name gets a number. If an
    equal copy is there already, or under such a numbered name, nothing is written.
    """
    numbered = (each for each in path.parent.glob("*") if each.stem.rpartition("-")[0] == path.stem)
    for old in (path, *numbered):
        if old.suffix == path.suffix and _holds(old, contents):
            return old
    place = free_name(path) if os.path.lexists(path) else path
    for name, data in contents.items():
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        write_file(place / name, data)
    return place


def _holds(path: Path, contents: Mapping[str, bytes]) -> bool:
    with suppress(OSError, ValueError):
        return all(
            (path / name).is_file()
            and (path / name).stat().st_size == len(data)
            and read_bytes(path / name, MAX_BYTES) == data
            for name, data in contents.items()
        )
    return False


def _restore_files(store: Store, backup: Backup) -> Moved:
    """Write the replays, and those of the player's files that are not here, to the data folder."""
    home = store.folder
    opened: dict[str, dict[str, bytes]] = {}
    for name, data in backup.members.items():
        parts = PurePosixPath(name).parts
        if parts[0] == REPLAYS and parts[1:]:
            keep_files(home / name, {".": data})
        elif parts[0] == FILES:  # As files/NUMBER/NAME, and in a folder further parts.
            opened.setdefault("/".join(parts[:3]), {})["/".join(parts[3:]) or "."] = data
    known = [Path(file.path) for file in recent_files.recent(store, _MOST_KNOWN)]

    def place_of(name: str, contents: Mapping[str, bytes]) -> Path:
        # A file that went to another device and has come back is still where it was opened.
        equal = (path for path in known if path.name == name and _holds(path, contents))
        return next(equal, None) or keep_files(home / FILES / name, contents)

    return {
        old: str(place_of(PurePosixPath(name).name, opened[name]))
        for old, name in backup.paths.items()
        if name in opened and not (Path(old).is_absolute() and _holds(Path(old), opened[name]))
    }


def _merge(
    db: sqlite3.Connection, source: sqlite3.Connection, table: TableColumns, moved: Moved
) -> int:
    """Add one table's rows from `source`, and return how many were new or newer."""
    name, (identity, rank) = table.name, RULES[table.name]
    # Numbered ids are those of the other database, so a row gets a new one here.
    columns = {
        title: column
        for title, column in table.columns.items()
        if not (title in ("id", "former_id") and column.type is int)
    }
    same = " AND ".join(f"{title} IS :{title}" for title in identity.split())
    is_known = f"SELECT 1 FROM {name} WHERE {same}" + (f" AND {rank} >= :{rank}" if rank else "")
    if name == "saves":
        is_known += " UNION ALL SELECT 1 FROM scores WHERE game = :id"
    insert = f"REPLACE INTO {name} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"
    added = 0
    for values in source.execute(f"SELECT {', '.join(columns)} FROM {name} ORDER BY rowid"):
        if not all(map(lambda column, value: column.accepts(value), columns.values(), values)):
            continue
        row = _moved_row(dict(zip(columns, values, strict=True)), moved)
        is_missing = name == "files" and not os.path.exists(row["path"])  # noqa: PTH110
        if not is_missing and not db.execute(is_known, row).fetchall():
            db.execute(insert, row)
            added += not row.get("finished")  # No list shows the save of a level that is won.
    return added


def _moved_row(row: Row, moved: Moved) -> Row:
    """Return the row with the paths that its files have here."""
    for column in ("path", "file"):
        if path := row.get(column):
            with suppress(UnicodeError):  # Windows has no such path.
                row[column] = os.fsencode(_with_paths(os.fsdecode(path), moved))
    with suppress(*BAD_ROW):
        state = json.loads(row["state"])
        if new := moved.get(old := state["file"]):
            row["state"] = json.dumps(state | {"file": new})
            row["key"] = row["key"].replace(ascii(old), ascii(new))  # As the editor's keys have it.
    return row


def _with_paths(value: Any, moved: Moved, depth: int = 4) -> Any:
    """Return JSON data with each moved path replaced."""
    if isinstance(value, list) and depth:
        return [_with_paths(each, moved, depth - 1) for each in value]
    if isinstance(value, dict) and depth:
        return {key: _with_paths(each, moved, depth - 1) for key, each in value.items()}
    return moved.get(value, value) if isinstance(value, str) else value


def _merged_choice(ours: object, theirs: object) -> object:
    """Our choice stays, but a list of paths gains those that it lacks."""
    if isinstance(ours, list) and isinstance(theirs, list):
        paths = (each for each in theirs if isinstance(each, str) and os.path.isabs(each))  # noqa: PTH117
        return [*ours, *(path for path in paths if path not in ours)]
    return theirs if ours is None else ours
