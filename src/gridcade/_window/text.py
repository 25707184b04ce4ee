"""Text in the bundled fonts, or in one of the system's for characters that they lack."""

import warnings
from functools import cache, lru_cache

import pygame
from pygame import Surface

from gridcade._core.colours import theme_cache
from gridcade._core.files import CONTENT
from gridcade._core.text import MOST_SHOWN, shown
from gridcade._window.sketch import colour_of

_REGULAR, _BOLD = "Nunito-SemiBold.ttf", "Nunito-ExtraBold.ttf"
_FALLBACKS = (
    *("notosanscjksc", "wenquanyimicrohei", "microsoftyahei", "malgungothic", "pingfangsc"),
    *("hiraginosansgb", "droidsansfallback", "dejavusans", "segoeui", "nirmalaui"),
    *("arialunicodems", "notosans", "unifont"),
)
_CHINESE = str(CONTENT / "font" / "WenQuanYiMicroHei-Subset.ttf")
_NEVER_FIRST = "，。、；：！？）”"


@theme_cache(512)
def render(text: str, size: int, colour: str, bold: bool = False) -> Surface:
    text = _safe(text)
    return _font(_file_for(text, bold), size).render(text, True, colour_of(colour))


@lru_cache(maxsize=2048)
def measure(text: str, size: int, bold: bool = False) -> int:
    text = _safe(text)
    return _font(_file_for(text, bold), size).size(text)[0]


@lru_cache(maxsize=256)
def cut(text: str, size: int, width: int, bold: bool = False) -> str:
    """`text` in at most `width` pixels, with a mark if some is missing."""
    if measure(text, size, bold) <= width:
        return text
    return text[: _fitting(text, size, width - measure("…", size, bold), bold)].rstrip() + "…"


@lru_cache(maxsize=256)
def wrap(text: str, size: int, width: int) -> tuple[str, ...]:
    lines, rest = [], _safe(text)
    while measure(rest, size) > width and len(rest) > 1:
        end = max(1, _fitting(rest, size, width, False))
        space = rest.rfind(" ", 0, end + 1)
        if rest[end - 1] < "\u2e80":  # Chinese breaks anywhere, but not before its punctuation.
            end = space if space > 0 else end
        elif end > 1 and rest[end : end + 1] in _NEVER_FIRST:
            end -= 1
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return (*lines, rest)


def _fitting(text: str, size: int, width: int, bold: bool) -> int:
    low, high = 0, min(len(text), MOST_SHOWN)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (
            (middle, high) if measure(text[:middle], size, bold) <= width else (low, middle - 1)
        )
    return low


def _safe(text: str) -> str:
    # SDL refuses a text that has no width, such as a lone joiner.
    text = shown(text)
    return text if any(char.isalnum() or char.isascii() for char in text) else text + " "


@lru_cache(maxsize=32)
def _font(file: str, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(file, max(size, 1))


def _file_for(text: str, bold: bool) -> str:
    own = str(CONTENT / "font" / (_BOLD if bold else _REGULAR))
    if text.isascii() or all(_has(own, char) for char in text):
        return own
    if all(_has(_CHINESE, char) for char in text):
        return _CHINESE
    fonts = [own, _CHINESE, *_system_fonts()]
    return max(fonts, key=lambda file: sum(1 for char in text if _has(file, char)))


@cache
def _system_fonts() -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # About machines that have no font list.
        return [file for name in _FALLBACKS if (file := pygame.font.match_font(name))]


@lru_cache(maxsize=4096)
def _has(file: str, char: str) -> bool:
    """SDL gives metrics even for a missing glyph, so compare it with one that no font has."""

    def look(text: str) -> bytes:
        return pygame.image.tobytes(_font(file, 12).render(f" {text}", True, "white"), "RGBA")

    return look(char) != look("\U0010fffe")
