"""Turns whatever a student's code leaves or returns into text, boxes and cells, and never fails."""

import reprlib
from collections import deque
from collections.abc import Container
from typing import Any

from gridcade._ui.teaching.diagrams import Box, Grid

MOST_ITEMS = 5000  # More than any field has cells.
_BOX_WIDTH = 9


class _Short(reprlib.Repr):
    """Writes values briefly, and with no memory addresses, so that a message repeats."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxset = self.maxdeque = 12
        self.maxlevel = 3

    def repr_instance(self, value: object, level: int) -> str:
        if isinstance(value, tuple):
            return self.repr_tuple(value, level)
        if isinstance(value, list):
            return self.repr_list(value, level)
        if isinstance(value, str):
            return self.repr_str(str.__str__(value), level)
        if value is None or type(value) in (bool, float, range):
            return repr(value)
        return f"<{type(value).__name__}>"


_SHORT = _Short()


def shown(value: object) -> str:
    """A value as a student would write it, cut if it is long. An object is `<Node>`."""
    try:
        return _SHORT.repr(value)
    except (ValueError, TypeError, AttributeError):  # A huge number, or a class named `list`.
        return f"<{type(value).__name__}>"


def items_of(values: object) -> list[Any]:
    """The items of a list, a tuple or a text. Anything else has none."""
    return list(values)[:MOST_ITEMS] if isinstance(values, list | tuple | str | deque) else []


def place_of(value: object) -> tuple[int, int] | None:
    """The cell `(x, y)`, if `value` is a pair of whole numbers."""
    match value:
        case [int(x), int(y)]:
            return int(x), int(y)
    return None


def places_of(values: object) -> tuple[tuple[int, int], ...]:
    """Those of a list's items that are cells."""
    return tuple(filter(None, map(place_of, items_of(values))))


def box_of(value: object, is_used: bool = True) -> Box:
    """A box that holds `value`. A cell reads `3,1`, and None leaves the box empty."""
    if value is None:
        text = ""
    elif place := place_of(value):
        text = ",".join(map(shown, place))
    else:
        text = (
            str.__str__(value) if isinstance(value, str) and value.isprintable() else shown(value)
        )
    return Box(text if len(text) <= _BOX_WIDTH else text[: _BOX_WIDTH - 1] + "…", is_used)


def boxes_of(values: object, used: Container[int] | None = None) -> tuple[Box, ...]:
    """A box for each of a list's items. `used` has the indexes in use, which are otherwise all."""
    return tuple(
        box_of(value, used is None or index in used) for index, value in enumerate(items_of(values))
    )


def grid_of(rows: object) -> Grid:
    """A list of rows as a grid. The rows may differ in length."""
    return Grid(tuple(boxes_of(row) for row in items_of(rows)[:200]))


def nodes_from(first: object, link: str) -> list[Any]:
    """The nodes that the field `link` leads through, until it ends or comes round again."""
    nodes: dict[int, object] = {}
    node = first
    while node is not None and id(node) not in nodes and len(nodes) < MOST_ITEMS:
        nodes[id(node)] = node
        node = getattr(node, link, None)
    return list(nodes.values())
