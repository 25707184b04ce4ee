"""Draws square pixels with half-block characters, two to a cell, and big letters made of them."""

from collections.abc import Sequence
from functools import cache

from gridcade._terminal.canvas import Char, Style, chars

# Five rows a letter, as hexadecimal bit masks with the leftmost pixel highest.
_LETTERS = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ ",
        """
        0e111f1111 1e111e111e 0f1010100f 1e1111111e 1f101e101f 1f101e1010 0f1013110f 11111f1111
        0702020207 010101110e 11121c1211 101010101f 111b151111 1119151311 0e1111110e 1e111e1010
        0e1111120d 1e111e1211 0f100e011e 1f04040404 111111110e 1111110a04 1111151b11 110a040a11
        110a040404 1f0204081f 0000000000
        """.split(),  # noqa: SIM905 - a table
        strict=True,
    )
)


@cache
def _pair(top: str, bottom: str) -> Char:
    return (" ", Style(bg=top)) if top == bottom else ("▄", Style(bottom, top))


def half_blocks(pixels: Sequence[Sequence[str]]) -> list[list[Char]]:
    """Convert an even number of rows of colours to half as many rows of characters."""
    return [list(map(_pair, *rows)) for rows in zip(pixels[::2], pixels[1::2], strict=True)]


def big_text(text: str, style: Style) -> list[list[Char]]:
    """Draw `text` in letters three rows high. Returns no rows if the font lacks a character."""
    if not set(text.upper()) <= set(_LETTERS):
        return []
    rows = [""] * 6
    for letter in text.upper():
        masks = bytes.fromhex(_LETTERS[letter]) + b"\0"
        width = max(3, *(mask.bit_length() for mask in masks))
        rows = [f"{row}{mask:0{width}b}0" for row, mask in zip(rows, masks, strict=True)]
    return [
        chars("".join(" ▄▀█"[int(a + b, 2)] for a, b in zip(top, bottom, strict=True))[:-1], style)
        for top, bottom in zip(rows[::2], rows[1::2], strict=True)
    ]
