"""Colours as files write them: "#rrggbb", or the name of one of a console's own colours."""

import re

from gridcade._core.errors import quote
from gridcade._core.options import OptionError

NAMED = {
    "black": "#000000",
    "red": "#ff5555",
    "green": "#55dd55",
    "yellow": "#ffe94d",
    "blue": "#6688ff",
    "purple": "#e070ff",
    "cyan": "#55e0e0",
    "white": "#ffffff",
}
_HEX = re.compile(r"#[0-9a-fA-F]{6}")


def check_colour(key: str, value: object) -> None:
    if not isinstance(value, str) or not (value in NAMED or _HEX.fullmatch(value)):
        names = ", ".join(NAMED)
        raise OptionError(f'{key} must be "#rrggbb" or one of {names}, not {quote(value)}', key)


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(NAMED.get(colour, colour)[1:])
    return red, green, blue


def mix(colour: str, other: str, share: float) -> str:
    """`colour` moved a `share` of the way to `other`."""
    channels = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def is_light(colour: str) -> bool:
    red, green, blue = rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140
