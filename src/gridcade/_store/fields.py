"""Turning stored rows and JSON into a game's own values.

The store gives a row only as it was written. But one that was damaged before rows had checksums
may still make no sense to its game, and then that row alone is skipped or refused.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

T = TypeVar("T")
Row = dict[str, Any]
# What code that trusts its input raises when given a row that makes no sense.
BAD_ROW = (ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


def usable(rows: Iterable[sqlite3.Row], read: Callable[[Row], T]) -> Iterator[T]:
    """Yield `read(row)` for each row, skipping the rows for which it raises."""
    for row in rows:
        try:
            value = read(dict(row))
        except BAD_ROW:
            continue
        yield value


def require(makes_sense: object) -> None:
    if not makes_sense:
        raise ValueError("a stored row makes no sense")


def table_of(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise GridcadeError(tr("{name} must be an object", name=name))
    return dict(value)


def text_of(rows: object) -> str:
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise GridcadeError(tr("a board must be a list of rows"))
    return "\n".join(rows)
