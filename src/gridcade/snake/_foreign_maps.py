"""The levels of nSnake (.nsnake) and GNOME Nibbles (.gnl), redrawn as rows of our own maps."""

import re
from collections import Counter

from gridcade._core.errors import GridcadeError
from gridcade._core.files import split_lines
from gridcade._core.language import tr

Rows = list[tuple[int, str]]  # Each with the number of its line.

_NIBBLES = {
    **dict.fromkeys(".+a", "."),
    **dict.fromkeys("┃━┗┛┏┓┻┣┫┳╋bcdefghijkl", "#"),
    **dict(zip("▲◀▼▶mnop", "^<v>^<v>", strict=True)),
}
_WARP = re.compile("[Q-Zq-z]")


def nsnake_rows(text: str) -> tuple[Rows, str]:
    """Reads an nSnake level: the board between the lines "start" and "end", and its name."""
    lines = split_lines(text)
    words = [line.strip().lower() for line in lines]
    if "start" not in words:
        raise GridcadeError(tr('an nSnake level needs a line "start" before its board'))
    first = words.index("start") + 1
    if "end" not in words[first:]:
        raise GridcadeError(tr('the board that starts here has no line "end" after it'), line=first)
    rows = list(enumerate(lines[first : words.index("end", first)], first + 1))
    for number, row in rows:
        if strange := re.search(r"[^#@ ]", row.rstrip()):
            legend = tr("# for a wall and @ for the snake")
            raise _unknown(strange[0], strange.end(), number, legend)
    width = max((len(row.rstrip()) for _, row in rows), default=0)
    name = re.search(r"(?mi)^\s*name\s*=(.*)", "\n".join(lines[:first]))
    redrawn = str.maketrans(" @", ".>")
    rows = [(number, row[:width].ljust(width).translate(redrawn)) for number, row in rows]
    return rows, name[1].strip() if name else ""


def nibbles_rows(text: str) -> Rows:
    """Reads a Nibbles level. Warps become portals, except those with no fixed exit."""
    lines = [(n, line.strip()) for n, line in enumerate(split_lines(text), 1) if line.strip()]
    ends = Counter[str]()
    for number, line in lines:
        for column, char in enumerate(line, 1):
            if _WARP.match(char):
                ends[char.upper()] += 1
            elif char not in _NIBBLES:
                raise _unknown(char, column, number, tr("those of GNOME Nibbles"))
    paired = sorted(warp for warp, count in ends.items() if count == 2)
    digits = {warp: str(digit) for digit, warp in enumerate(paired)}
    return [
        (number, "".join(_NIBBLES.get(char) or digits.get(char.upper(), ".") for char in line))
        for number, line in lines
    ]


def _unknown(char: str, column: int, line: int, legend: str) -> GridcadeError:
    cause = tr("unknown character {char!r} in column {column}; use {legend}")
    return GridcadeError(cause.format(char=char, column=column, legend=legend), line=line)
