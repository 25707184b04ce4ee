"""Detects damaged and missing rows, by a checksum on each row and an inventory table of all rows.

Triggers keep both up to date. Tables and columns are read from SQLite, so any schema works.
"""

import sqlite3
import zlib
from typing import NamedTuple

_PYTHON_TYPES = {"TEXT": str, "INTEGER": int, "REAL": float, "BLOB": bytes}


class Column(NamedTuple):
    """The type of one column, and whether it may be NULL."""

    type: type
    is_required: bool

    def accepts(self, value: object) -> bool:
        """Whether a value has its type, which is the only check on a row with no checksum."""
        return isinstance(value, self.type) or (value is None and not self.is_required)


class TableColumns(NamedTuple):
    """A table's name and columns."""

    name: str
    columns: dict[str, Column]  # Without `checksum`.

    def column_list(self, prefix: str = "") -> str:
        """Return the rowid and the columns as an SQL list. A checksum covers exactly these."""
        return ", ".join(f'{prefix}"{name}"' for name in ("rowid", *self.columns))


def checksum(*values: object) -> int:
    """Return a row's CRC-32. It is stored, so it uses `ascii`, which is alike in every Python."""
    return zlib.crc32(ascii(values).encode())


def tables_of(db: sqlite3.Connection) -> list[TableColumns]:
    """List the tables of player data, leaving out the inventory and SQLite's own."""
    query = """SELECT name FROM sqlite_master
        WHERE type = 'table' AND name != 'inventory' AND name NOT GLOB 'sqlite_*'"""
    tables = []
    for (name,) in db.execute(query).fetchall():
        columns = _columns_of(db, name)
        columns.pop("checksum", None)
        tables.append(TableColumns(name, columns))
    return tables


def add_columns(db: sqlite3.Connection) -> None:
    for table in tables_of(db):
        if "checksum" not in _columns_of(db, table.name):
            db.execute(f'ALTER TABLE "{table.name}" ADD COLUMN checksum INTEGER')


def compute_all(db: sqlite3.Connection, tables: list[TableColumns]) -> None:
    """Recompute every checksum and the inventory, trusting the rows as they are now."""
    _define_function(db)
    db.execute("DELETE FROM inventory")
    for table in tables:
        for statement in _recording(table, "true"):
            db.execute(statement)


def follow_changes(db: sqlite3.Connection, tables: list[TableColumns]) -> None:
    """Add triggers that update the checksums and the inventory when this connection writes."""
    _define_function(db)
    db.execute("PRAGMA recursive_triggers = ON")  # Or else REPLACE would delete rows unseen.
    for table in tables:
        record = "; ".join(_recording(table, "rowid = NEW.rowid"))
        forget = f"DELETE FROM inventory WHERE table_name = '{table.name}' AND row = OLD.rowid"
        # A change to one column must not give a good checksum to damage in another.
        refuse_damage = f"""SELECT RAISE(ABORT, 'a row is damaged')
            WHERE OLD.checksum IS NOT row_checksum({table.column_list("OLD.")})"""
        triggers = {
            "INSERT": record,
            f"UPDATE OF {table.column_list()}": f"{refuse_damage}; {forget}; {record}",
            "DELETE": forget,
        }
        for number, (event, action) in enumerate(triggers.items()):
            db.execute(
                f"CREATE TEMP TRIGGER {table.name}_{number} AFTER {event} ON {table.name}"
                f" BEGIN {action}; END"
            )


def are_right(db: sqlite3.Connection, tables: list[TableColumns]) -> bool:
    """Whether every row matches its checksum, and the rows are exactly those of the inventory."""
    _define_function(db)
    rows = 0
    for table in tables:
        found, right = db.execute(f"""
            SELECT count(*), total(
                kept.checksum = inventory.checksum
                AND kept.checksum = row_checksum({table.column_list("kept.")})
            )
            FROM {table.name} AS kept NOT INDEXED
            LEFT JOIN inventory ON table_name = '{table.name}' AND inventory.row = kept.rowid
        """).fetchone()
        if found != right:
            return False
        rows += found
    return bool(rows == db.execute("SELECT count(*) FROM inventory").fetchone()[0])


def _columns_of(db: sqlite3.Connection, table: str) -> dict[str, Column]:
    query = 'SELECT name, type, "notnull" OR pk FROM pragma_table_info(?)'
    return {
        name: Column(_PYTHON_TYPES.get(declared, object), bool(is_required))
        for name, declared, is_required in db.execute(query, [table])
    }


def _define_function(db: sqlite3.Connection) -> None:
    db.create_function("row_checksum", -1, checksum, deterministic=True)


def _recording(table: TableColumns, where: str) -> tuple[str, str]:
    name = table.name
    return (
        f"UPDATE {name} SET checksum = row_checksum({table.column_list()}) WHERE {where}",
        f"INSERT INTO inventory SELECT '{name}', rowid, checksum FROM {name} WHERE {where}",
    )
