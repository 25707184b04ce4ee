"""Text in pixels: its sprites and its width, and cutting or wrapping it to fit."""

from bisect import bisect_left

from gridcade._core.colours import theme_cache
from gridcade._core.text import MOST_SHOWN, shown
from gridcade._pixels.image import Image, toolkit

_NEVER_FIRST = "，。、；：！？）”"


@theme_cache(512)
def render(text: str, size: int, colour: str, bold: bool = False) -> Image:
    return toolkit().text(shown(text), size, colour, "bold" if bold else "regular")


@theme_cache(2048)
def measure(text: str, size: int, bold: bool = False) -> int:
    return toolkit().measure(shown(text), size, "bold" if bold else "regular")


@theme_cache(128)
def render_code(text: str, size: int) -> Image:
    return toolkit().text(shown(text), size, "plain", "code")


@theme_cache(512)
def measure_code(text: str, size: int) -> int:
    return toolkit().measure(shown(text), size, "code")


@theme_cache(256)
def cut(text: str, size: int, width: int, bold: bool = False) -> str:
    """Shorten `text` to at most `width` pixels, ending with an ellipsis if any is cut off."""
    if measure(text, size, bold) <= width:
        return text
    return text[: _fitting(text, size, width - measure("…", size, bold), bold)].rstrip() + "…"


@theme_cache(256)
def wrap(text: str, size: int, width: int, bold: bool = False) -> tuple[str, ...]:
    lines, rest = [], shown(text)
    while measure(rest, size, bold) > width and len(rest) > 1:
        end = max(1, _fitting(rest, size, width, bold))
        space = rest.rfind(" ", 0, end + 1)
        if rest[end - 1] < "\u2e80":  # Chinese breaks anywhere, but not before its punctuation.
            end = space if space > 0 else end
        elif end > 1 and rest[end : end + 1] in _NEVER_FIRST:
            end -= 1
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return (*lines, rest)


def _fitting(text: str, size: int, width: int, bold: bool) -> int:
    """Return how many of the first characters of `text` fit in `width` pixels."""
    lengths = range(min(len(text), MOST_SHOWN), 0, -1)
    too_long = bisect_left(lengths, True, key=lambda n: measure(text[:n], size, bold) <= width)
    return len(lengths) - too_long
