"""Reading every sound row that ordinary queries can still reach in a damaged database."""

import sqlite3
from contextlib import closing, suppress
from typing import Any, NamedTuple

from gridcade._store.checksums import Table, checksum
from gridcade._store.inspection import DamagedError, has_right_types, noticing_damage
from gridcade._store.versions import Version, Versions, layout_of

Values = tuple[Any, ...]  # A row's rowid, and then its columns without the checksum.

_HEADER_SIZE = 100


class Salvaged(NamedTuple):
    """What was found of one table."""

    rows: dict[int, tuple[int, Values]]  # By rowid, each with its checksum.
    is_whole: bool  # Whether the table showed no sign of damage.
    inventory: dict[int, int]  # The checksum of each row that it should have, by rowid.
    is_inventory_whole: bool


class Salvage(NamedTuple):
    version: Version
    tables: dict[str, Salvaged]


def salvage(data: bytes, versions: Versions) -> Salvage | None:
    """From the bytes of a database file. None if not even its version can be told."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.execute("PRAGMA user_version = 0")
        # Every header of ours is alike but for its counters, so a new one stands in for any.
        header = bytearray(db.serialize()[:_HEADER_SIZE])
        header[28:32] = bytes(4)  # With no count of pages, SQLite goes by the size of the file.
        header[44:48], header[56:60] = (4).to_bytes(4), (1).to_bytes(4)  # The format, and UTF-8.
        db.deserialize(bytes(header) + data[_HEADER_SIZE:])
        db.text_factory = lambda text: text.decode(errors="replace")
        db.execute("PRAGMA writable_schema = ON")  # It then skips what it cannot parse.
        version = _likeliest_version(db, versions)
        if version is None:
            return None
        return salvage_from(db, version)


def salvage_from(db: sqlite3.Connection, version: Version) -> Salvage:
    entries, is_read = _reach(db, "SELECT * FROM inventory")
    is_inventory_whole = is_read and _passes_check(db, "inventory")
    tables = {}
    for table in version.tables:
        inventory = {entry[1]: entry[-1] for entry in entries if entry[:1] == (table.name,)}
        found, is_read = _reach_rows(db, table.name, set(inventory))
        sound = [each for row in found if (each := _if_sound(row, table, version))]
        is_whole = is_read and len(sound) == len(found) and _passes_check(db, table.name)
        rows = {values[0]: (checksum, values) for checksum, values in sound}
        tables[table.name] = Salvaged(rows, is_whole, inventory, is_inventory_whole)
    return Salvage(version, tables)


def _likeliest_version(db: sqlite3.Connection, versions: Versions) -> Version | None:
    try:
        with noticing_damage():
            layout = layout_of(db)
    except DamagedError:
        return None
    best = min(versions.all(), key=lambda version: len(version.layout ^ layout))
    return best if best.layout & layout else None


def _reach_rows(db: sqlite3.Connection, table: str, listed: set[int]) -> tuple[list[Values], bool]:
    """A scan stops at a bad page, so the rows past it are asked for one by one."""
    query = f"SELECT rowid, * FROM {table} NOT INDEXED"
    rows, is_read = _reach(db, query)
    if not is_read:
        rows += _reach(db, f"{query} ORDER BY rowid DESC")[0]
    seen = {row[0] for row in rows}
    # Python's sqlite3 reads ahead, so a scan that fails keeps back its last good row.
    wanted = listed | (set() if is_read else {1} | {n + step for n in seen for step in (-1, 1)})
    for (index,) in _reach(db, f"SELECT name FROM pragma_index_list('{table}')")[0]:
        in_index = _reach(db, f'SELECT rowid FROM {table} INDEXED BY "{index}"')[0]
        wanted.update(rowid for (rowid,) in in_index)
    for rowid in wanted - seen:
        with suppress(OverflowError):
            rows += _reach(db, f"{query} WHERE rowid = ?", rowid)[0]
    return rows, is_read


def _if_sound(row: Values, table: Table, version: Version) -> tuple[int, Values] | None:
    """Columns are taken by their places, as their names may be what is damaged."""
    if not version.has_checksums:
        is_usable = len(row) == 1 + len(table.columns) and has_right_types(table, row[1:])
        return (checksum(*row), row) if is_usable else None
    at = 1 + table.checksum_place
    values = row[:at] + row[at + 1 :]
    return (row[at], values) if row[at : at + 1] == (checksum(*values),) else None


def _passes_check(db: sqlite3.Connection, table: str) -> bool:
    return _reach(db, f"PRAGMA integrity_check({table})") == ([("ok",)], True)


def _reach(db: sqlite3.Connection, query: str, *values: object) -> tuple[list[Values], bool]:
    """The rows that a query gives before it meets damage, and whether it got to its end."""
    rows = []
    try:
        with noticing_damage():
            for row in db.execute(query, values):
                rows.append(row)
    except DamagedError:
        return rows, False
    return rows, True
