"""Recovers every intact row that SQL queries can still read from a damaged database.

Below, "the inventory" is the table that lists each row's id and checksum (see `checksums`).
"""

import operator
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

from gridcade._store.recovery.checksums import Column, TableColumns, checksum
from gridcade._store.recovery.inspection import DamagedError, noticing_damage
from gridcade._store.versions import Version, Versions, layout_of

Values = tuple[Any, ...]  # A row's rowid, and then its columns without the checksum.

_ROWID_BITS = 64
_HEADER_SIZE = 100
_PAGE_SIZE, _RESERVED_BYTES, _PAGE_COUNT = slice(16, 18), slice(20, 21), slice(28, 32)
_MEND_DEFINITION = """
    UPDATE sqlite_master SET type = :type, name = :name, tbl_name = :table, sql = :sql
    WHERE name = :name OR sql = :sql
"""


class SalvagedTable(NamedTuple):
    """What was found of one table."""

    rows: dict[int, tuple[int, Values]]  # By rowid, each with its checksum.
    is_whole: bool  # Whether the table showed no sign of damage.
    inventory: dict[int, int]  # The checksum of each row that it should have, by rowid.
    is_inventory_whole: bool


class Salvage(NamedTuple):
    """What was found in one damaged file: its schema's version, and each table's rows."""

    version: Version
    tables: dict[str, SalvagedTable]

    def row_count(self) -> int:
        return sum(len(table.rows) for table in self.tables.values())


def salvage(data: bytes, versions: Versions, copy: bytes = b"") -> Salvage | None:
    """Recover the rows in a database file's bytes. Returns None if its version is unknown.

    `copy` is the rolling copy's bytes, whose first page may stand in for a damaged one.
    """
    found = []
    for start in _starts_to_try(data, copy):
        if each := _salvage(start + data[len(start) :], versions):
            found.append(each)
            if all(table.is_whole or table.is_inventory_whole for table in each.tables.values()):
                break
    return max(found, key=Salvage.row_count, default=None)


def salvage_from(db: sqlite3.Connection, version: Version) -> Salvage:
    entries, is_read = _try_query(db, "SELECT * FROM inventory")
    is_inventory_whole = is_read and _passes_check(db, "inventory")
    tables = {}
    for table in version.tables:
        inventory = {entry[1]: entry[-1] for entry in entries if entry[:1] == (table.name,)}
        found, is_read = _read_rows(db, table, version, set(inventory))
        sound = [each for row in found if (each := _if_sound(row, table, version))]
        is_whole = is_read and len(sound) == len(found) and _passes_check(db, table.name)
        rows = {each[1][0]: each for each in sound}
        tables[table.name] = SalvagedTable(rows, is_whole, inventory, is_inventory_whole)
    return Salvage(version, tables)


def _starts_to_try(data: bytes, copy: bytes) -> Iterator[bytes]:
    """Yield replacements for the start of the file, as SQLite needs a valid first page."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE any (thing)")
        header = bytearray(db.serialize()[:_HEADER_SIZE])
    header[_PAGE_COUNT] = bytes(4)  # SQLite then goes by the size of the file.
    yield bytes(header)
    if copy:  # The rest of the page says where each table starts, which seldom changes.
        yield bytes(header) + copy[_HEADER_SIZE : int.from_bytes(header[_PAGE_SIZE])]
    if len(data) > _HEADER_SIZE:  # Another build of SQLite may have shaped its pages otherwise.
        header[_PAGE_SIZE], header[_RESERVED_BYTES] = data[_PAGE_SIZE], data[_RESERVED_BYTES]
        yield bytes(header)


def _salvage(data: bytes, versions: Versions) -> Salvage | None:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.deserialize(data)
        db.text_factory = lambda text: text.decode(errors="replace")
        db.execute("PRAGMA writable_schema = ON")  # It then skips a definition that is damaged.
        version = _likeliest_version(db, versions)
        if version is None:
            return None
        for kind, name, table, sql in version.definitions:
            _try_query(
                db, _MEND_DEFINITION, {"type": kind, "name": name, "table": table, "sql": sql}
            )
        db.execute("PRAGMA writable_schema = RESET")  # Which reads the definitions again.
        db.execute("PRAGMA writable_schema = ON")
        return salvage_from(db, version)


def _likeliest_version(db: sqlite3.Connection, versions: Versions) -> Version | None:
    try:
        with noticing_damage():
            layout = layout_of(db)
    except DamagedError:
        return None
    words = {word for definition in layout for word in definition[1:]}

    def likeness(version: Version) -> int:
        return len(words.intersection(word for each in version.layout for word in each[1:]))

    best = max(versions.all(), key=likeness)  # Of equals the earliest, which lacks the least.
    return best if likeness(best) else None


def _read_rows(
    db: sqlite3.Connection, table: TableColumns, version: Version, listed: set[int]
) -> tuple[list[Values], bool]:
    """Read a table as `_try_query` does, and then fetch rows beyond any bad page one by one."""
    name, stored_checksum = table.name, "checksum" if version.has_checksums else "NULL"
    query = f"SELECT {stored_checksum}, {table.column_list(f'{name}.')} FROM {name} NOT INDEXED"
    rows, is_read = _try_query(db, query)
    if not is_read:
        rows += _try_query(db, f"{query} ORDER BY rowid DESC")[0]
    seen = {row[1] for row in rows}
    # Python's sqlite3 reads ahead, so a scan that fails keeps back its last good row.
    wanted = listed | (set() if is_read else {1} | {n + step for n in seen for step in (-1, 1)})
    for (index,) in _try_query(db, f"SELECT name FROM pragma_index_list('{name}')")[0]:
        in_index = _try_query(db, f'SELECT rowid FROM {name} INDEXED BY "{index}"')[0]
        wanted.update(rowid for (rowid,) in in_index)
    for rowid in wanted - seen:
        if isinstance(rowid, int) and rowid.bit_length() < _ROWID_BITS:
            rows += _try_query(db, f"{query} WHERE rowid = ?", [rowid])[0]
    return rows, is_read


def _if_sound(row: Values, table: TableColumns, version: Version) -> tuple[int, Values] | None:
    """Return an intact row's checksum and values, or None. Older schemas are judged by types."""
    if version.has_checksums:
        return (row[0], row[1:]) if row[0] == checksum(*row[1:]) else None
    values = row[1], *map(_of_its_type, table.columns.values(), row[2:])
    wrong_types = sum(map(operator.is_not, values, row[1:]))
    return (checksum(*values), values) if wrong_types <= 1 else None  # With more, it is garbage.


def _of_its_type(column: Column, value: object) -> object:
    """Convert a value to its column's type: bytes are decoded, and other misfits become blank."""
    if column.accepts(value):
        return value
    if column.type is str and isinstance(value, bytes):
        return value.decode(errors="replace")
    return column.type()


def _passes_check(db: sqlite3.Connection, table: str) -> bool:
    return _try_query(db, f"PRAGMA integrity_check({table})") == ([("ok",)], True)


def _try_query(db: sqlite3.Connection, query: str, values: Any = ()) -> tuple[list[Values], bool]:
    """Return the rows that a query gives before it meets damage, and whether it finished."""
    rows = []
    try:
        with noticing_damage():
            for row in db.execute(query, values):
                rows.append(row)
    except DamagedError:
        return rows, False
    return rows, True
