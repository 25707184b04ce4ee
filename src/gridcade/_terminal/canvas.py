"""A frame in memory: styled characters, and the regions that a click can hit."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from wcwidth import wcwidth

from gridcade._core.text import shown
from gridcade._ui.pointer import Region


class Style(NamedTuple):
    """The colours and emphasis of a character. A colour of None is the terminal's own."""

    fg: str | None = None
    bg: str | None = None
    bold: bool = False
    reverse: bool = False


# A wide character's second column holds "".
Char = tuple[str, Style]
Rows = list[list[Char]]


def chars(text: str, style: Style) -> list[Char]:
    """Convert text to one styled character for each column, and make it safe to print."""
    text = shown(text)
    if text.isascii():
        return [(char, style) for char in text]
    line: list[Char] = []
    for char in text:
        width = wcwidth(char)
        if width > 0:
            line += [(char, style), ("", style)][:width]
        elif line and line[-1][0] and char not in "\u200d\ufe0f":
            # An accent joins its letter. Emoji joiners go, as terminals disagree on their width.
            line[-1] = (line[-1][0] + char, style)
    return line


def columns(text: str) -> int:
    """How many columns a text takes. A Chinese character takes two."""
    return len(chars(text, Style()))


def ljust(text: str, width: int) -> str:
    return text + " " * (width - columns(text))


class Canvas:
    """A grid of styled characters that one frame is drawn on."""

    def __init__(self, width: int, height: int, ground: Style) -> None:
        self.width = width
        self.height = height
        self.rows: Rows = [[(" ", ground)] * width for _ in range(height)]
        self.regions: list[Region] = []

    def put(self, x: int, y: int, line: list[Char]) -> None:
        """Write `line` from (x, y), dropping whatever falls off the canvas."""
        start, end = max(0, x), min(self.width, x + len(line))
        if not (0 <= y < self.height and start < end):
            return
        row = self.rows[y]
        # A wide character that would be cut in two, old or new, becomes a space.
        if not row[start][0]:
            row[start - 1] = (" ", row[start - 1][1])
        if end < self.width and not row[end][0]:
            row[end] = (" ", row[end][1])
        row[start:end] = line[start - x : end - x]
        if not row[start][0]:
            row[start] = (" ", row[start][1])
        if end - x < len(line) and not line[end - x][0]:
            row[end - 1] = (" ", row[end - 1][1])

    def put_all(self, x: int, y: int, lines: Rows) -> None:
        for offset, line in enumerate(lines):
            self.put(x, y + offset, line)


@cache
def _half_block(top: str, bottom: str) -> Char:
    return (" ", Style(bg=top)) if top == bottom else ("▄", Style(bottom, top))


def dot_rows(dots: Sequence[Sequence[bool]]) -> list[str]:
    """Draw an even number of rows of dots in one colour, two to a character."""
    return [
        "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*rows, strict=True))
        for rows in zip(dots[::2], dots[1::2], strict=True)
    ]


def half_blocks(pixels: Sequence[Sequence[str]]) -> Rows:
    """Draw an even number of rows of square pixels, two to a character, with half blocks."""
    return [list(map(_half_block, *rows)) for rows in zip(pixels[::2], pixels[1::2], strict=True)]
