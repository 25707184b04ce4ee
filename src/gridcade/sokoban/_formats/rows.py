"""What one line of a file is to a board, and the alphabets that boards are written in."""

import re
from enum import Enum, auto

from gridcade._core.errors import GridcadeError
from gridcade.sokoban._level import Level
from gridcade.sokoban._runs import expand

_CHARS = r"#@+$*.&%pPbBmMoOxX_0-9()|-"
# Any line that could be part of a board: all of the right characters, starting as a row does, or
# with rows that are joined by |.
MAYBE_ROW = (
    rf"(?:[ \t]*+[{_CHARS}][ \t{_CHARS}]*+|[ \t_-]*+[^\s;:#]?+[@+$*. \t_-]*+#[^\n]*+"
    r"|(?![ \t]*+(?:;|::|//))[^\n]*?[#)]\|[^\n]*+)\n"
)

# A row starts with a wall or a box on a goal, unless the level is open at its left.
_ROW = re.compile(
    r"[ \t_-]*+(?:[#*B][#@+$*.&%pPbBmMoOxX \t_-]*+|[X&][X*&@+. ]*+|[@+$*. _-]++#[#@+$*. \t_-]*+)"
)
_EMPTY = re.compile(r"[ \t]*+[_-][ \t_-]*+")
_WALL_LESS = re.compile(r"[@+$*. \t_-]++")
_HEADING = re.compile(r"\s*+#{1,3}+\s*+[^\W_][^#]*+")
_ENCODED = re.compile(r"(?=.*[0-9|(])(?=.*[#*_-])[#@+$*.pPbB \t_0-9()|-]*[#*B_)|-]")
_SURELY_ENCODED = re.compile(r"[|@$]|#.*#")
_UNKNOWN = re.compile(r"[^#@+$*. \n]")
_ENDS_IN_A_WORD = re.compile(r"#[ \t]++(?!B++$)[A-Za-z]{2,}+[ \t]*+$")
_FLOOR = str.maketrans("\t-_", "   ")
_XSB = str.maketrans("\t-_pmPMbBo", "   @@++$*.")
_PXO = str.maketrans("\t-_PXOpxo", "   @$.@$.")
_X_WALLS = str.maketrans("\t-_X*&", "   #$*")
_AMPERSAND = str.maketrans("\t-_&%BX", "   @+$*")


class Kind(Enum):
    ROW = auto()
    EMPTY = auto()  # Floor alone, which is a row only between two others.
    DOUBTFUL = auto()  # It has no wall, or a character that no row has.
    COMMENT = auto()  # A :: line, which may stand even between two rows.
    TEXT = auto()


def kind_of(row: str) -> Kind:
    if _ROW.fullmatch(row):
        return Kind.ROW
    if _EMPTY.fullmatch(row):
        return Kind.EMPTY
    if _WALL_LESS.fullmatch(row):
        return Kind.DOUBTFUL
    squares = sum(map(row.count, "#@+$*."))
    is_like_a_row = "#" in row and squares >= 2 and not _HEADING.fullmatch(row)
    return Kind.DOUBTFUL if is_like_a_row else Kind.TEXT


def rows_of(line: str, limit: int) -> list[str]:
    """Several, if the line is run-length encoded. A title such as "#7 (2)" only looks so."""
    if not _ENCODED.fullmatch(line.rstrip()):
        return [line]
    try:
        rows = expand(line.rstrip(), limit).rstrip().removesuffix("|").split("|")
    except GridcadeError:
        if "#" in line and _SURELY_ENCODED.search(line):
            raise
        return [line]
    if _HEADING.fullmatch(line) and not _SURELY_ENCODED.search(line) and "*" not in line:
        return [line]
    return [row or "-" for row in rows]


def standard_rows(lines: list[str]) -> list[str]:
    """As XSB. The alphabets clash, so one is chosen for the whole board."""
    text = "\n".join(lines)
    chars = set(text)
    if "#" not in chars and "X" in chars:
        alphabet = _X_WALLS
    elif chars.isdisjoint("@+$*.") and not chars.isdisjoint("XOx"):
        alphabet = _PXO
    else:
        alphabet = _AMPERSAND if chars.isdisjoint("@+$") and not chars.isdisjoint("&%") else _XSB
    return dedented(text.translate(alphabet).split("\n"))


def board_rows(lines: list[str]) -> tuple[list[str], str | None]:
    """As XSB; or, if a line is doubtful, with every letter left as it is. Then with the fault."""
    rows = standard_rows(lines)
    has_words = any(map(_ENDS_IN_A_WORD.search, lines)) and any("@" in line for line in lines)
    is_unknown = any(map(_UNKNOWN.search, rows))
    if not (is_unknown or has_words):
        return rows, None
    kept = dedented(
        [
            line if _UNKNOWN.search(row) else line.translate(_FLOOR)
            for line, row in zip(lines, rows, strict=True)
        ]
    )
    # In "#-@?-#" it is not the dash that is wrong.
    fault = Level(tuple(rows)).error
    return kept, fault if is_unknown and fault != Level(tuple(kept)).error else None


def dedented(rows: list[str]) -> list[str]:
    if not rows or rows[0][:1] == "#":
        return rows
    indent = min((len(row) - len(row.lstrip(" ")) for row in rows if row.strip()), default=0)
    return [row[indent:] for row in rows]
