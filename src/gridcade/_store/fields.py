"""Checks on the parts of stored JSON."""

from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr


def table_of(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise GridcadeError(tr("{name} must be an object", name=name))
    return dict(value)


def text_of(rows: object) -> str:
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise GridcadeError(tr("a board must be a list of rows"))
    return "\n".join(rows)
