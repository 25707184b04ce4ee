"""Finding boards among lines of text, and putting them into standard XSB."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import MAX_SIDE
from gridcade._core.language import later, tr
from gridcade.sokoban._runs import expand

# Any line that could be part of a board. The second kind is a row with a mistyped character.
_CHARS = r"#@+$*.&%pPbBmMoOxX_0-9()|-"
MAYBE_ROW = rf"(?:[ \t]*+[{_CHARS}][ \t{_CHARS}]*+|[ \t_-]*+#[^\n]*#[ \t]*+)\n"

_PLAIN = re.compile(r"(?: *+#[#@+$*. ]*+\n){3,}+")
# A row starts with a wall or a box on a goal.
_ROW = re.compile(r"[ \t_-]*+(?:[#*B][#@+$*.&%pPbBmMoOxX \t_-]*+|[X&][X*&@+. ]*+)")
_EMPTY_ROW = re.compile(r"[ \t]*+[_-][ \t_-]*+")
_SPOILT_ROW = re.compile(r"[ \t_-]*+#.*#[ \t_-]*+")
_ENCODED = re.compile(r"(?=.*[0-9|(])(?=.*[#*_-])[#@+$*.pPbB \t_0-9()|-]*[#*B _)|-]")
_WORD = re.compile(r"[^\W_]{3}")
_XSB = str.maketrans("\t-_pmPMbBo", "   @@++$*.")
_PXO = str.maketrans("\t-_PXOpxo", "   @$.@$.")
_X_WALLS = str.maketrans("\t-_X*&", "   #$*")
_AMPERSAND = str.maketrans("\t-_&%BX", "   @+$*")
_MOST_CHARS = (MAX_SIDE + 1) * MAX_SIDE
UNREADABLE = later("the run-length encoded board cannot be read")


class Board(NamedTuple):
    start: int  # Its lines among those that it was found in.
    end: int
    rows: list[str]
    fault: str | None = None


def find_boards(block: str) -> list[Board]:
    """The boards in a run of lines that each match MAYBE_ROW."""
    lines = block.split("\n")[:-1]
    if _PLAIN.fullmatch(block):
        found = [Board(0, len(lines), _dedent(lines))]
    else:
        found = [b._replace(rows=standard_rows(b.rows)) for b in _boards(lines)]
    # Walls alone are a drawing and not a level.
    return [b for b in found if b.fault or any(row.strip("# ") for row in b.rows)]


def standard_rows(lines: list[str]) -> list[str]:
    """The alphabets clash, so one is chosen for the whole board."""
    text = "\n".join(lines)
    chars = set(text)
    if "#" not in chars and "X" in chars:
        alphabet = _X_WALLS
    elif chars.isdisjoint("@+$*.") and not chars.isdisjoint("XOx"):
        alphabet = _PXO
    else:
        alphabet = _AMPERSAND if chars.isdisjoint("@+$") and not chars.isdisjoint("&%") else _XSB
    return _dedent(text.translate(alphabet).split("\n"))


def _dedent(rows: list[str]) -> list[str]:
    if not rows or rows[0][:1] == "#":
        return rows
    indent = min((len(row) - len(row.lstrip(" ")) for row in rows if row.strip()), default=0)
    return [row[indent:] for row in rows]


def _boards(lines: list[str]) -> Iterator[Board]:
    start = end = kept = size = 0
    rows: list[str] = []
    fault = None
    for index, line in enumerate([*lines, ""]):
        try:
            more = _rows_of(line, _MOST_CHARS - size)
        except GridcadeError as error:
            more, fault = ["#"], f"{tr(UNREADABLE)}: {error.cause}"
        # Counted only where the text has grown, so that many short lines cannot grow without end.
        size += max(0, sum(map(len, more)) - len(line))
        if any(map(_ROW.fullmatch, more)):
            start, end = (start if rows else index), index + 1
            rows += more
            kept = len(rows)
        elif rows and all(_EMPTY_ROW.fullmatch(row) or _is_spoilt(row) for row in more):
            rows += more
        else:
            if fault or (kept >= 3 and any("#" in row or "X" in row for row in rows)):
                yield _without_text(Board(start, end, rows[:kept], fault))
            rows, kept, size, fault = [], 0, 0, None


def _rows_of(line: str, limit: int) -> list[str]:
    if not _ENCODED.fullmatch(line):
        return [line]
    try:
        rows = expand(line, limit).rstrip().removesuffix("|").split("|")
    except GridcadeError:
        if "#" in line:
            raise
        return [line]
    return [row or "-" for row in rows]


def _is_spoilt(line: str) -> bool:
    return _SPOILT_ROW.fullmatch(line) is not None and not _WORD.search(line)


def _without_text(board: Board) -> Board:
    """A title such as "Box", or a rule of asterisks, can look like a row of its board."""
    start, end, rows, fault = board
    width = max((len(row.rstrip()) for row in rows if "#" in row or "X" in row), default=0)
    has_walls = any("#" in row for row in rows)

    def is_text(row: str) -> bool:
        if not row.strip("* "):
            return row.count("*") > width
        return has_walls and "#" not in row and row.strip(" \t_-")[-1:] not in "*B"

    if len(rows) > 3 and is_text(rows[0]):
        start, rows = start + 1, rows[1:]
    if len(rows) > 3 and is_text(rows[-1]):
        end, rows = end - 1, rows[:-1]
    return Board(start, end, rows, fault)
