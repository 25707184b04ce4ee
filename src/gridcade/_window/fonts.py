"""Drawing text in the bundled fonts, or the system's for code and for characters that they lack."""

import warnings
from functools import cache, lru_cache

import pygame

from gridcade._core.files import CONTENT
from gridcade._pixels.image import Face

_REGULAR = str(CONTENT / "font" / "Nunito-SemiBold.ttf")
_BOLD = str(CONTENT / "font" / "Nunito-ExtraBold.ttf")
_FALLBACKS = (
    *("notosanscjksc", "wenquanyimicrohei", "microsoftyahei", "malgungothic", "pingfangsc"),
    *("hiraginosansgb", "droidsansfallback", "dejavusans", "segoeui", "nirmalaui"),
    *("arialunicodems", "notosans", "unifont"),
)
_FIXED_WIDTH = ("menlo", "consolas", "dejavusansmono", "liberationmono", "notosansmono")
_CHINESE = str(CONTENT / "font" / "WenQuanYiMicroHei-Subset.ttf")


def render(text: str, size: int, colour: tuple[int, int, int], face: Face) -> pygame.Surface:
    return _font(_file_for(text, face), size).render(_padded(text), True, colour)


def measure(text: str, size: int, face: Face) -> int:
    return _font(_file_for(text, face), size).size(_padded(text))[0]


def _padded(text: str) -> str:
    # SDL refuses a text that has no width, such as a lone joiner.
    return text if any(char.isalnum() or char.isascii() for char in text) else text + " "


@lru_cache(maxsize=32)
def _font(file: str, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(file, max(size, 1))


def _file_for(text: str, face: Face) -> str:
    own = _code_font() if face == "code" else _BOLD if face == "bold" else _REGULAR
    if text.isascii() or all(_has(own, char) for char in text):
        return own
    if all(_has(_CHINESE, char) for char in text):
        return _CHINESE
    fonts = [own, _CHINESE, *_system_fonts(_FALLBACKS)]
    return max(fonts, key=lambda file: sum(1 for char in text if _has(file, char)))


def _code_font() -> str:
    return next(iter(_system_fonts(_FIXED_WIDTH)), _REGULAR)


@cache
def _system_fonts(names: tuple[str, ...]) -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # About machines that have no font list.
        return [file for name in names if (file := pygame.font.match_font(name))]


@lru_cache(maxsize=4096)
def _has(file: str, char: str) -> bool:
    """Return whether a font has `char`, by comparing its glyph with the "missing" glyph."""

    def look(text: str) -> bytes:
        return pygame.image.tobytes(_font(file, 12).render(f" {text}", True, "white"), "RGBA")

    return look(char) != look("\U0010fffe")
