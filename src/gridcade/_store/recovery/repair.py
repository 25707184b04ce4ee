"""Repairs a damaged database by merging its readable rows with those of its backup copy.

Below, "the inventory" is the table that lists each row's id and checksum (see `checksums`).
`ours` is what was read from the damaged file, and `theirs` what was read from the backup.
"""

import os
import shutil
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from gridcade._core.errors import shown_path
from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph
from gridcade._core.writing import rename
from gridcade._store.recovery import backup, checksums, inspection
from gridcade._store.recovery.checksums import TableColumns
from gridcade._store.recovery.salvage import Salvage, SalvagedTable, Values, salvage, salvage_from
from gridcade._store.versions import Versions

_NOTHING = SalvagedTable({}, is_whole=False, inventory={}, is_inventory_whole=False)
_LONGEST_REPAIR = 60.0


class Rebuilt(NamedTuple):
    """A repaired database that has not yet replaced the damaged file, and what it lacks."""

    db: sqlite3.Connection  # In memory, and of the latest version.
    damaged: bytes  # The file that it was made from.
    lost: Counter[str]  # How many rows are known to be gone or out of date, by table.
    may_be_more: bool  # Whether the damage hides what else there was.
    copied: float | None  # When the copy was made, if one could be read.
    is_copy_damaged: bool


def rebuild(path: Path, versions: Versions) -> Rebuilt:
    """Merge the readable rows of the file and its backup into a database in memory."""
    damaged, copy = path.read_bytes(), backup.copy_of(path)
    try:
        copied = copy.read_bytes()
    except OSError:
        copied = b""
    ours, theirs = salvage(damaged, versions, copied), salvage(copied, versions)
    if theirs and _is_newer(copy, versions):
        raise inspection.NewerError(path)
    number = max((each.version.number for each in (ours, theirs) if each), default=versions.latest)
    ours, theirs = _upgraded(ours, number, versions), _upgraded(theirs, number, versions)
    db, lost, may_be_more = _merge(ours, theirs, number, versions)
    versions.migrate(db, number, versions.latest)
    db.commit()
    is_whole = theirs is not None and all(table.is_whole for table in theirs.tables.values())
    when = copy.stat().st_mtime if theirs else None
    return Rebuilt(db, damaged, lost, may_be_more, when, not is_whole)


def install(rebuilt: Rebuilt, path: Path) -> Path | None:
    """Put a rebuilt database in the damaged file's place.

    Returns where the damaged file is kept, or None if another run has changed it meanwhile. The
    last step swaps the files at once, so a kill or a full disk before it changes nothing.
    """
    path = path.resolve()  # A link to the file stays a link.
    with _repair_lock(path):
        backup.remove_drafts(path)
        with backup.draft_of(rebuilt.db, path, like=path, sync=True) as draft:
            return _swap(path, draft, rebuilt.damaged)


def _upgraded(found: Salvage | None, number: int, versions: Versions) -> Salvage | None:
    """Migrate salvaged rows to version `number`. The backup's schema may lag behind the file's."""
    if found is None or found.version.number == number:
        return found
    with closing(_merge(found, None, found.version.number, versions)[0]) as db:
        versions.migrate(db, found.version.number, number)
        version, tables = salvage_from(db, versions.get(number))
    # What the migration did not see, its inventory does not list.
    return Salvage(version, {name: _NOTHING._replace(rows=t.rows) for name, t in tables.items()})


def _merge(
    ours: Salvage | None, theirs: Salvage | None, number: int, versions: Versions
) -> tuple[sqlite3.Connection, Counter[str], bool]:
    db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    db.execute("BEGIN")
    versions.migrate(db, 0, number)
    version, lost, may_be_more = versions.get(number), Counter[str](), False
    for table in version.tables:
        damaged, copy = (each.tables[table.name] if each else _NOTHING for each in (ours, theirs))
        lost_rows = _lost_rows(damaged, copy)
        _insert(db, table, _rows_to_keep(damaged, copy, lost_rows))
        lost[table.name] = len(lost_rows)
        may_be_more |= not (damaged.is_whole or damaged.is_inventory_whole)
    if version.has_checksums:
        checksums.compute_all(db, version.tables)
    return db, +lost, may_be_more


def _rows_to_keep(damaged: SalvagedTable, copy: SalvagedTable, lost: set[int]) -> Iterator[Values]:
    """Yield the rows to restore, most reliable first, since the first with each key is kept."""
    inventory = damaged.inventory
    for rowid, (checksum, values) in [*damaged.rows.items(), *copy.rows.items()]:
        if inventory.get(rowid) == checksum:
            yield values
    # Damage to a table can bring a deleted row back into view, and the inventory then knows better.
    for rowid, (_, values) in damaged.rows.items():
        if rowid in inventory or damaged.is_whole or not damaged.is_inventory_whole:
            yield values
    # An older form of a row is better than none. The copy's other rows have been deleted since,
    # unless both the table and the inventory are too damaged to tell.
    for rowid, (_, values) in copy.rows.items():
        if rowid in lost or not (damaged.is_whole or damaged.is_inventory_whole):
            yield values


def _lost_rows(damaged: SalvagedTable, copy: SalvagedTable) -> set[int]:
    """Return the rowids that the inventory lists but neither file has."""
    if damaged.is_whole and not damaged.is_inventory_whole:
        return set()
    found = {checksum for each in (damaged, copy) for checksum, _ in each.rows.values()}
    return {
        rowid
        for rowid, checksum in damaged.inventory.items()
        if rowid not in damaged.rows and checksum not in found
    }


def _insert(db: sqlite3.Connection, table: TableColumns, rows: Iterator[Values]) -> None:
    by_rowid: dict[int, Values] = {}
    for values in rows:
        by_rowid.setdefault(values[0], values)
    marks = ", ".join("?" * (1 + len(table.columns)))
    db.executemany(
        f"INSERT OR IGNORE INTO {table.name} ({table.column_list()}) VALUES ({marks})",
        by_rowid.values(),
    )


def _is_newer(copy: Path, versions: Versions) -> bool:
    with closing(sqlite3.connect(copy)) as db, suppress(inspection.DamagedError):
        return inspection.is_newer(db, versions)
    return False


@contextmanager
def _repair_lock(path: Path) -> Iterator[None]:
    """Let one process repair at a time. It locks an empty file, as a damaged one may not lock."""
    with closing(sqlite3.connect(path.with_suffix(".lock"), timeout=_LONGEST_REPAIR)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _swap(path: Path, draft: Path, damaged: bytes) -> Path | None:
    aside = backup.name_aside(path, "damaged")
    file = aside.open("xb")
    is_swapped = False
    try:
        with file:
            shutil.copymode(path, aside)
            file.write(damaged)
            file.flush()
            os.fsync(file.fileno())
        if path.read_bytes() != damaged:
            return None
        # SQLite would play the old file's journal back into the new one.
        for suffix in ("-journal", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").replace(f"{aside}{suffix}")
        rename(draft, path)
        is_swapped = True
        return aside
    finally:
        if not (is_swapped and damaged):  # An empty file is not worth keeping.
            aside.unlink()


def damage_notice(rebuilt: Rebuilt, aside: Path) -> str:
    """Return the message for the player after a repair. `aside` is where the old file is kept."""
    if not rebuilt.damaged:
        return paragraph(tr("The database was missing or empty."), *_what_was_lost(rebuilt))
    return paragraph(
        tr("The database was damaged and has been repaired."),
        *_what_was_lost(rebuilt),
        tr("The damaged file is kept as {aside}", aside=shown_path(aside)),
    )


def _what_was_lost(rebuilt: Rebuilt) -> list[str]:
    sentences = []
    if rebuilt.lost:
        things = ", ".join(counted(table, count) for table, count in rebuilt.lost.items())
        sentences.append(tr("The latest changes to these were lost: {things}.", things=things))
    if rebuilt.may_be_more and rebuilt.copied is None:
        sentences.append(tr("There was no copy, so whatever could not be read is lost."))
    elif rebuilt.may_be_more:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(rebuilt.copied))
        sentences.append(
            tr("Its copy from {when} was used, so anything saved later may be lost.", when=when)
        )
        if rebuilt.is_copy_damaged:
            sentences.append(tr("The copy was damaged too, so earlier work may also be lost."))
    return sentences or [tr("Nothing was lost.")]


def counted(table: str, count: int) -> str:
    """Say how many of a table's rows there are, in the player's words."""
    names = {
        "saves": trn("{count} saved game", "{count} saved games", count),
        "scores": trn("{count} score", "{count} scores", count),
        "score_tables": trn("{count} table of scores", "{count} tables of scores", count),
        "snapshots": trn("{count} solution or snapshot", "{count} solutions or snapshots", count),
        "files": trn("{count} recent file", "{count} recent files", count),
    }
    return names.get(table) or trn("{count} other record", "{count} other records", count)
