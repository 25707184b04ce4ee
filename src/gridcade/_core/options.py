"""Checks on named options, shared by everything that a TOML file can set."""

import re
from collections.abc import Iterable
from numbers import Integral
from typing import TypeVar, cast

from gridcade._core.errors import GridcadeError, quote, unknown
from gridcade._core.language import later, tr

T = TypeVar("T")

# The limits on a game that moves by the clock, in moves a second.
MIN_SPEED = 0.1
MAX_SPEED = 1000
TURN_BASED = 0  # Each key is one move.


class OptionError(GridcadeError):
    """A bad value. It names the options involved, so that a file's reader can find the line."""

    def __init__(self, cause: str, *keys: str) -> None:
        super().__init__(cause)
        self.keys = keys


def as_plain(value: T) -> T:
    """Convert another library's integer, such as NumPy's, to `int`. Leave other values alone."""
    if isinstance(value, int) or not isinstance(value, Integral):
        return value
    return cast(T, int(value))


def check_whole(key: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        cause = tr("{key} must be a whole number from {low} to {high}, not {value}")
        raise OptionError(cause.format(key=key, low=low, high=high, value=quote(value)), key)


def check_number(key: str, value: object, low: float, high: float) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        cause = tr("{key} must be a number from {low} to {high}, not {value}")
        raise OptionError(cause.format(key=key, low=low, high=high, value=quote(value)), key)


def check_choice(key: str, value: object, choices: Iterable[str]) -> None:
    names = list(choices)
    if value not in names:
        raise OptionError(unknown(key, value, names), key)


def check_flag(key: str, value: object) -> None:
    if not isinstance(value, bool):
        cause = tr("{key} must be true or false, not {value}", key=key, value=quote(value))
        raise OptionError(cause, key)


def check_site(key: str, value: object) -> None:
    """Check a web site's address, to which a link's `#` can be added. It may be empty."""
    if not (isinstance(value, str) and re.fullmatch(r"(https?://[^\s#/][^\s#]*)?", value)):
        cause = tr("{key} must start with https:// or http://, and have no spaces", key=key)
        raise OptionError(cause, key)


def check_text(key: str, value: object) -> None:
    if not isinstance(value, str):
        cause = tr("{key} must be text in quotes, not {value}", key=key, value=quote(value))
        raise OptionError(cause, key)


def check_keys(keys: Iterable[str], known: Iterable[str]) -> None:
    names = list(known)
    for key in keys:
        if key not in names:
            raise OptionError(unknown(later("key"), key, names), key)


def check_level_number(number: int, count: int, file: str | None = None) -> None:
    """Raise unless `number` is from 1 to `count`."""
    if not 1 <= number <= count:
        cause = tr(
            "there is no level {number}; there are levels 1 to {count}", number=number, count=count
        )
        only = tr("there is no level {number}; there is only level 1", number=number)
        raise GridcadeError(only if count == 1 else cause, file)
