"""What the database needs to know of a table: how to tell a sound row, and how to rescue one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import UnionType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from gridcade._store.saves import Save

Row = dict[str, Any]
Columns = Mapping[str, type | UnionType]
# What code that trusts its input raises when given a damaged row.
BAD_ROW = (ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


class Table(NamedTuple):
    """`rescue` takes a row of a damaged file, and returns it, mended if need be, or raises.

    What it returns must pass every check that reading makes, or the damage would be found anew.
    """

    name: str
    version: int  # Of the schema that gave it these columns.
    columns: Columns
    rescue: Callable[[Row], Row]
    share: str = ""  # Tells apart the games that keep rows in one table.


class DamagedError(Exception):
    """`stricter` replaces its table's usual rescue, which would let this damage through."""

    def __init__(self, stricter: Table | None = None) -> None:
        super().__init__()
        self.stricter = stricter


def require(is_sound: object) -> None:
    if not is_sound:
        raise ValueError("a damaged row")


def check_types(row: Row, columns: Columns) -> None:
    """SQLite lets any column hold any type. `row` may have only some of the columns."""
    for name, value in row.items():
        require(isinstance(value, columns[name]))


def checked(found: Any, check: Callable[[Row], object]) -> Row:
    """A row that a query found, or DamagedError if `check` refuses it."""
    row = dict(found)
    try:
        check(row)
    except BAD_ROW as error:
        raise DamagedError from error
    return row


def with_defaults(row: Row, columns: Columns, **defaults: object) -> Row:
    """For columns that are not worth losing a row over."""
    spoilt = {
        name: value for name, value in defaults.items() if not isinstance(row[name], columns[name])
    }
    return row | spoilt


class Owner(Protocol):
    """Whoever keeps things in the store, and so knows what a sound row of theirs is."""

    name: str  # As "game" in the state of its saves.

    def rescue_rules(self) -> list[Table]: ...

    def label_of_save(self, save: Save, state: dict[str, Any]) -> str: ...

    def check_save(self, row: Row) -> None: ...

    def rescue_save(self, row: Row) -> Row: ...
