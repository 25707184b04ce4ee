"""A level on one line, with its rows joined by | and with words before or after it."""

import re
from typing import NamedTuple

# The top and the bottom row are walls and floor, which tells where the words end.
_WALLS = r"(?=[*_0-9()-]*+#)[#*_0-9()-]++(?<![0-9])"
_LAST_ROW = re.compile(rf" *+{_WALLS}(?: ++{_WALLS}(?![^\s,;\"'`]))*+(?![^\s,;:/\"'`])")
_FIRST_ROW = re.compile(rf"(?<![^\s:=,;\"'`]){_WALLS}(?: ++{_WALLS})*+ *+")
_INNER_ROW = re.compile(r"[ _0-9-]*+|[^#*]*+[#*].*")
_PIECE = re.compile(r"[@+$.pP]")
_NOT_A_SQUARE = re.compile(r"[^#@+$*. \t_0-9()-]")
_NUMBER = re.compile(r"[\s(#]*+[0-9]++[\s.)]*+")
_MARKS = ' \t|:=,;"`'
_LONGEST_TITLE = 1000


class LevelLine(NamedTuple):
    before: str
    board: str
    after: str


def split_level_line(text: str) -> LevelLine | None:
    """None for any other line, and for a board that has its line to itself."""
    cells = text.split("|")
    top = next((n for n, cell in enumerate(cells) if "##" in cell or cell.endswith("#")), None)
    if top is None:
        return None
    bottom = next((n for n in range(len(cells) - 1, top + 1, -1) if _LAST_ROW.match(cells[n])), top)
    inner = cells[top + 1 : bottom]
    if not all(map(_INNER_ROW.fullmatch, inner)) or not any(map(_PIECE.search, inner)):
        return None
    start, last = _start_of_row(cells[top], "|".join(inner)), _LAST_ROW.match(cells[bottom])
    if start is None or last is None:
        return None
    before = "|".join([*cells[:top], cells[top][:start]])
    after = "|".join([cells[bottom][last.end() :], *cells[bottom + 1 :]])
    if not (_is_text(before) or _is_text(after)):
        return None
    board = "|".join([cells[top][start:], *inner, last[0]])
    return LevelLine(_words(before), board, _words(after))


def _start_of_row(cell: str, inner: str) -> int | None:
    """Spaces before the top row are floor, if the other rows have such floor too."""
    rows = _FIRST_ROW.finditer(cell[:_LONGEST_TITLE])
    start = next((row.start() for row in rows if row.end() == len(cell)), None)
    if start is None or " " not in inner:
        return start
    words = cell[:start].rstrip(" ")
    is_a_count = words.isdigit() and any(map(str.isdigit, inner))
    if not words or is_a_count:
        return 0
    return len(words) if words.endswith("\t") else min(start, len(words) + 1)


def _is_text(part: str) -> bool:
    """Whether it could not be more rows of the board."""
    return any(_NOT_A_SQUARE.search(cell) or _NUMBER.fullmatch(cell) for cell in part.split("|"))


def _words(part: str) -> str:
    words = part.strip(_MARKS).removeprefix("//").removeprefix("- ").removesuffix(" -").strip()
    return words if any(map(str.isalnum, words)) else ""
