"""Recognising a board's rows, in any of the alphabets that files use."""

import re
from enum import Enum, auto

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import MAX_SIDE
from gridcade._core.language import tr
from gridcade.sokoban._formats.notes import VERBATIM_KEY
from gridcade.sokoban._level import Level
from gridcade.sokoban._moves import expand, reachable_bits

TOP, BOTTOM = 0, -1
_OTHER_GAME = re.compile(r"(?i)(?:hex|tri|oct)oban|multiban")
_CHARS = r"#@+$*.&%pPbBmMoOxX_0-9()|-"
# Any line that could be part of a board: all of the right characters, starting as a row does, or
# with rows that are joined by |.
MAYBE_ROW = (
    rf"(?:[ \t]*+[{_CHARS}][ \t{_CHARS}]*+|[ \t_-]*+[^\s;:#]?+[@+$*. \t_-]*+#[^\n]*+"
    rf"|(?![ \t]*+(?:;|::|//)|{VERBATIM_KEY})[^\n]*?[#)]\|[^\n]*+)\n"
)

# A row starts with a wall or a box on a goal, unless the level is open at its left.
_ROW = re.compile(
    r"(?!#++ [A-Z][a-z]++$)"  # A heading such as "## Box".
    r"[ \t_-]*+(?:[#*B][#@+$*.&%pPbBmMoOxX \t_-]*+|[X&][X*&@+. ]*+|[@+$*. _-]++#[#@+$*. \t_-]*+)"
)
_EMPTY = re.compile(r"[ \t]*+[_-][ \t_-]*+")
_WALL_LESS = re.compile(r"[@+$*. \t_-]++")
_HEADING = re.compile(r"\s*+#{1,3}+\s*+[^\W_][^#]*+")
_ENCODED = re.compile(r"(?=.*[0-9|(])(?=.*[#*_-])[#@+$*.pPbB \t_0-9()|-]*[#*B_)|-]")
_SURELY_ENCODED = re.compile(r"[|@$]|^(?!#++ )[^#]*+#[^#]*+#")
_UNKNOWN = re.compile(r"[^#@+$*. \n]")
_ENDS_IN_A_WORD = re.compile(r"#[ \t]++(?!B++$)[A-Za-z]{2,}+[ \t]*+$")
_SPACED_RULE = re.compile(r" *+(\S++)(?: ++\1){2,}+")
_FLOOR = str.maketrans("\t-_", "   ")
_XSB = str.maketrans("\t-_pmPMbBo", "   @@++$*.")
_PXO = str.maketrans("\t-_PXOpxo", "   @$.@$.")
_X_WALLS = str.maketrans("\t-_X*&", "   #$*")
_B_FOR_BOX = str.maketrans("\t-_pPB", "   @@$")
_AMPERSAND = str.maketrans("\t-_&%BX", "   @+$*")


class RowKind(Enum):
    """Whether a line could be a row of a board."""

    ROW = auto()
    EMPTY = auto()  # Floor alone, which is a row only between two others.
    DOUBTFUL = auto()  # It has no wall, or a character that no row has.
    COMMENT = auto()  # A :: line, which may stand even between two rows.
    TEXT = auto()


def kind_of(row: str) -> RowKind:
    if _ROW.fullmatch(row):
        return RowKind.ROW
    if _EMPTY.fullmatch(row):
        return RowKind.EMPTY
    if _WALL_LESS.fullmatch(row):
        return RowKind.DOUBTFUL
    squares = sum(map(row.count, "#@+$*."))
    is_like_a_row = "#" in row and squares >= 2 and not _HEADING.fullmatch(row)
    return RowKind.DOUBTFUL if is_like_a_row else RowKind.TEXT


def rows_of(line: str, limit: int) -> list[str]:
    """Expand a run-length encoded line to rows. Other lines, such as "#7 (2)", stay whole."""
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
    """Translate a board to XSB. The alphabets clash, so one is chosen for the whole board."""
    text = "\n".join(lines)
    chars = set(text)
    if "#" not in chars and "X" in chars:
        alphabet = _X_WALLS
    elif chars.isdisjoint("@+$*.") and not chars.isdisjoint("XOx"):
        alphabet = _PXO
    elif chars.isdisjoint("@+$") and not chars.isdisjoint("&%"):
        alphabet = _AMPERSAND
    elif chars.isdisjoint("$b") and 0 < text.count("B") == text.count(".") + text.count("+"):
        alphabet = _B_FOR_BOX  # As SOK means it, on a goal, the other goals would have no box.
    else:
        alphabet = _XSB
    return dedented(text.translate(alphabet).split("\n"))


def board_rows(lines: list[str]) -> tuple[list[str], str | None]:
    """A board's rows as XSB, and its fault. A mistyped board keeps its letters as they are."""
    rows = standard_rows(lines)
    has_words = any(map(_ENDS_IN_A_WORD.search, lines)) and any("@" in line for line in lines)
    is_unknown = any(map(_UNKNOWN.search, rows))
    if not (is_unknown or has_words):
        if "# #" in rows[0] and not any(row[1::2].strip() for row in rows):
            return [row[::2] for row in rows], None  # A space stands between all its squares.
        return rows, other_game("Hexoban") if _is_hexagonal(rows) else None
    pairs = zip(lines, rows, strict=True)
    kept = dedented([old if _UNKNOWN.search(new) else old.translate(_FLOOR) for old, new in pairs])
    # In "#-@?-#" it is not the dash that is wrong.
    fault = Level(tuple(rows)).error
    return kept, fault if is_unknown and fault != Level(tuple(kept)).error else None


def dedented(rows: list[str]) -> list[str]:
    if not rows or rows[0][:1] == "#":
        return rows
    indent = min((len(row) - len(row.lstrip(" ")) for row in rows if row.strip()), default=0)
    return [row[indent:] for row in rows]


def is_open_at(rows: list[str], edge: int) -> bool:
    """Whether the player can reach the row at that edge. True too for a faulty level."""
    return Level(tuple(rows)).error is not None or edge % len(rows) in reached_rows(rows)


def is_closed_at(rows: list[str], edge: int) -> bool:
    """Whether a wall keeps the player from that row, even in a level that has other faults."""
    if len(rows) > MAX_SIDE or max(map(len, rows)) > MAX_SIDE:
        return False
    if any("@" in row or "+" in row for row in rows):
        return edge % len(rows) not in reached_rows(rows)
    has_pieces = any(row.strip("# ") for row in rows)
    return has_pieces and "###" in rows[edge] and not rows[edge].strip("# ")


def separator_at(rows: list[str], edge: int) -> str:
    """The row at that edge, if it is like "* * *" and the board is closed without it."""
    rest = rows[1:] if edge == TOP else rows[:-1]
    is_spare = len(rest) > 2 and _SPACED_RULE.fullmatch(rows[edge]) and is_closed_at(rest, edge)
    return rows[edge].lstrip() if is_spare else ""


def reached_rows(rows: list[str]) -> range:
    """Return the indexes of the rows that the player could walk to with no boxes in the way."""
    rows = [row.rstrip() for row in rows]
    width = max(map(len, rows)) + 1
    flat = "".join(row.ljust(width - 1) + "#" for row in rows).encode("ascii", "replace").decode()
    floor = reachable_bits(flat.translate(_FLOOR), width, max(flat.find("@"), flat.find("+"), 0))
    first, last = (floor & -floor).bit_length() - 1, floor.bit_length() - 1
    return range(first // width, last // width + 1)


def other_game(game: str | None) -> str | None:
    """The fault of a level that is for `game`, if that is played on another grid."""
    if game and (name := _OTHER_GAME.match(game)):
        return tr("the level is for {game}, not Sokoban", game=name[0])
    return None


def _is_hexagonal(rows: list[str]) -> bool:
    """Whether the board is Hexoban, whose squares alternate with spaces like a chessboard."""
    if "# #" not in rows[0].replace("*", "#") or any("##" in row for row in rows):
        return False
    colours = {(x + y) % 2 for y, row in enumerate(rows) for x, c in enumerate(row) if c != " "}
    return len(colours) == 1 and not is_closed_at(rows, TOP)
