"""Encodes messages as JSON, and decodes them with a strict check of each field."""

import json
import logging
import re
from collections.abc import Collection
from typing import Any, TypeVar

from gridcade._core.geometry import BY_LETTER, Direction

T = TypeVar("T")
Message = dict[str, Any]

LARGEST = 2**53 - 1  # A browser's numbers are exact up to here.
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")

# With no handler at all, Python would print each bad request's traceback over the screen.
LOG = logging.getLogger("gridcade.net")
LOG.addHandler(logging.NullHandler())

encode = json.JSONEncoder(separators=(",", ":")).encode


class ProtocolError(Exception):
    """The other side broke the protocol. The text names the field, and never quotes the value."""


def decode(text: str | bytes) -> "Fields":
    if not isinstance(text, str):
        raise ProtocolError("binary")
    try:
        message = Fields(json.loads(text))
    except (ValueError, RecursionError):
        raise ProtocolError("JSON") from None
    message.text("type")
    return message


def is_cell(value: object, area: int) -> bool:
    return type(value) is int and 0 <= value < area


class Fields:
    """A JSON object. Each method gives one field, or raises if that is missing or unsound."""

    def __init__(self, data: object) -> None:
        if not isinstance(data, dict):
            raise ProtocolError("object")
        self.data: Message = data

    def has(self, key: str) -> bool:
        return key in self.data

    def is_null(self, key: str) -> bool:
        return self.data.get(key) is None

    def whole(self, key: str, low: int = 0, high: int = LARGEST) -> int:
        value = self.data.get(key)
        if type(value) is not int or not low <= value <= high:
            raise ProtocolError(key)
        return value

    def index(self, key: str, count: int) -> int:
        return self.whole(key, 0, count - 1)

    def whole_or_null(self, key: str, high: int = LARGEST) -> int | None:
        return None if self.is_null(key) else self.whole(key, 0, high)

    def number(self, key: str, low: float, high: float) -> float:
        value = self.data.get(key)
        if isinstance(value, bool) or not (isinstance(value, int | float) and low <= value <= high):
            raise ProtocolError(key)
        return value

    def flag(self, key: str) -> bool:
        return self._of_type(key, bool)

    def text(self, key: str) -> str:
        return self._of_type(key, str)

    def text_or_empty(self, key: str) -> str:
        return "" if self.is_null(key) else self.text(key)

    def choice(self, key: str, choices: Collection[str]) -> str:
        if (value := self.text(key)) not in choices:
            raise ProtocolError(key)
        return value

    def way(self, key: str) -> Direction:
        return BY_LETTER[self.choice(key, BY_LETTER)]

    def colour(self, key: str) -> str:
        if not _COLOUR.fullmatch(value := self.text(key)):
            raise ProtocolError(key)
        return value

    def items(self, key: str, most: int, least: int = 0) -> list[Any]:
        value = self.data.get(key)
        if not isinstance(value, list) or not least <= len(value) <= most:
            raise ProtocolError(key)
        return value

    def cells(self, key: str, area: int, least: int = 0, repeats: int = 0) -> list[int]:
        """Return a list of cell numbers, each below `area`. `repeats` more than that may come."""
        cells = self.items(key, area + repeats, least)
        if not all(is_cell(cell, area) for cell in cells):
            raise ProtocolError(key)
        return cells

    def nested(self, key: str) -> "Fields":
        return Fields(self._of_type(key, dict))

    def nested_list(self, key: str, most: int, least: int = 0) -> list["Fields"]:
        return [Fields(item) for item in self.items(key, most, least)]

    def _of_type(self, key: str, kind: type[T]) -> T:
        if not isinstance(value := self.data.get(key), kind):
            raise ProtocolError(key)
        return value
