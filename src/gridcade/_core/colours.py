"""The current theme, and arithmetic on colours.

A colour is "#rrggbb", a name such as "red", or a role such as "accent" that the theme resolves.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

from gridcade._core.errors import quote
from gridcade._core.language import tr
from gridcade._core.options import OptionError
from gridcade._core.palettes import PALETTES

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

Function = TypeVar("Function", bound=Callable[..., Any])

_palette = PALETTES["default"]
_cache_clearers: list[Callable[[], None]] = []


def use_theme(name: str) -> None:
    global _palette
    if _palette is not PALETTES[name]:
        _palette = PALETTES[name]
        clear_theme_caches()


def clear_theme_caches() -> None:
    """Forget all that was drawn or measured, as is needed after a change of theme or of fonts."""
    for clear in _cache_clearers:
        clear()


def theme_cache(size: int | None) -> Callable[[Function], Function]:
    """Make a decorator like `lru_cache` whose cache is cleared when the theme changes."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(size)(function)
        _cache_clearers.append(cached.cache_clear)
        return cast(Function, cached)

    return decorate


def resolve(colour: str) -> str:
    """Return the theme's colour for a role such as "accent". Other colours are unchanged."""
    return _palette.get(colour, colour)


def check_colour(key: str, value: object) -> None:
    if not isinstance(value, str) or not (value in NAMED or _HEX.fullmatch(value)):
        cause = tr('{key} must be "#rrggbb" or one of {names}, not {value}')
        raise OptionError(cause.format(key=key, names=", ".join(NAMED), value=quote(value)), key)


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(NAMED.get(colour, resolve(colour))[1:])
    return red, green, blue


def mix(colour: str, other: str, share: float) -> str:
    """Blend two colours. A `share` of 0 gives `colour`, and 1 gives `other`."""
    channels = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def darker(colour: str, share: float) -> str:
    return mix(colour, "#000000", share)


def lighter(colour: str, share: float) -> str:
    return mix(colour, "#ffffff", share)


def is_light(colour: str) -> bool:
    red, green, blue = rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140
