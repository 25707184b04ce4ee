"""Finding boards among lines that could be rows.

A doubtful line is a row if its board is not whole without it. A mistyped row then makes a level
that says what is wrong, and not a smaller level that plays.
"""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import MAX_SIDE
from gridcade._core.language import tr
from gridcade.sokoban._formats.rows import Kind, dedented, kind_of, rows_of, standard_rows
from gridcade.sokoban._level import Level

FEWEST_ROWS = 3
_PLAIN = re.compile(r"(?: *+#[#@+$*. ]*+\n){3,}+")
_WORD = re.compile(r"[^\W_]{3}")
_WITH_A_PIECE = re.compile(r"[#* \t_-]*+[@+$.]")
_MOST_CHARS = (MAX_SIDE + 1) * MAX_SIDE
MOST_GROWTH = 20_000_000  # Characters that run-length encoding may add to a whole file.


class Board(NamedTuple):
    start: int  # Its lines among those that it was found in.
    end: int
    rows: list[str]  # With a fault, its lines as they are.
    fault: str | None = None


class _Line(NamedTuple):
    text: str
    rows: list[str]
    kind: Kind
    fault: str | None = None


def find_boards(block: str) -> list[Board]:
    """The boards in a run of lines that each match MAYBE_ROW."""
    texts = block.split("\n")[:-1]
    if _PLAIN.fullmatch(block):
        # Walls alone are a drawing and not a level.
        return [Board(0, len(texts), dedented(texts))] if block.strip("# \n") else []
    lines = list(_read(texts))
    spans = _joined(lines, list(_sure_spans(lines)))
    boards: list[Board] = []
    for index, span in enumerate(spans):
        after = spans[index + 1].start if index + 1 < len(spans) else len(lines)
        room = range(boards[-1].end if boards else 0, after)
        if board := _board(lines, _widened(lines, _without_text(lines, span), room)):
            boards.append(board)
    return boards


def is_open_at(rows: list[str], edge: int) -> bool:
    """Whether the player can reach that row; or the level is so faulty that nobody can say."""
    level = Level(tuple(rows))
    return level.error is not None or any(cell.y == edge % len(rows) for cell in level.floor)


def _read(texts: list[str]) -> Iterator[_Line]:
    growth = 0
    for text in texts:
        try:
            rows = rows_of(text, _MOST_CHARS)
        except GridcadeError as error:
            fault = tr("the run-length encoded board cannot be read")
            yield _Line(text, [text], Kind.ROW, f"{fault}: {error.cause}")
            continue
        growth += sum(map(len, rows)) - len(text)
        if growth > MOST_GROWTH:
            raise too_much_growth()
        kinds = set(map(kind_of, rows))
        yield _Line(text, rows, next(kind for kind in Kind if kind in kinds))


def too_much_growth(line: int | None = None) -> GridcadeError:
    cause = tr("its boards expand past the limit of 20 MB more than the file")
    return GridcadeError(cause, line=line)


def _sure_spans(lines: list[_Line]) -> Iterator[range]:
    span = range(0)
    for index, line in enumerate(lines):
        if line.kind is not Kind.ROW:
            continue
        goes_on = span and all(each.kind is Kind.EMPTY for each in lines[span.stop : index])
        if goes_on and not (_is_a_whole_level(line) and _is_a_whole_level(lines[span[-1]])):
            span = range(span.start, index + 1)
            continue
        if span:
            yield span
        span = range(index, index + 1)
    if span:
        yield span


def _is_a_whole_level(line: _Line) -> bool:
    """Some files have a level on each line, with its rows joined by |."""
    rows = line.text.split("|") if line.fault else line.rows
    return len(rows) >= FEWEST_ROWS and _has_player(rows)


def _joined(lines: list[_Line], spans: list[range]) -> list[range]:
    """Two spans are one board if only doubtful lines part them, unless each is a level."""
    joined = spans[:1]
    for span in spans[1:]:
        last = joined[-1]
        between = lines[last.stop : span.start]
        may_join = between and all(line.kind is not Kind.TEXT for line in between)
        if may_join and (len(last) > MAX_SIDE or not _stand_apart(lines, last, span)):
            joined[-1] = range(last.start, span.stop)
        else:
            joined.append(span)
    return joined


def _stand_apart(lines: list[_Line], upper: range, lower: range) -> bool:
    above, below = _rows(lines, upper), _rows(lines, lower)
    if _has_player(above) and _has_player(below):
        return True
    is_worded = any(_WORD.search(line.text) for line in lines[upper.stop : lower.start])
    return is_worded and not (
        is_open_at(standard_rows(above), -1) and is_open_at(standard_rows(below), 0)
    )


def _without_text(lines: list[_Line], span: range) -> range:
    """A title such as "Box", or a rule of asterisks, can look like a row of its board."""
    rows = _rows(lines, span)
    width = max((len(row.rstrip()) for row in rows if "#" in row or "X" in row), default=0)
    has_walls = any("#" in row for row in rows)

    def is_text(line: _Line) -> bool:
        if line.rows != [line.text] or line.fault:
            return False
        if not line.text.strip("* "):
            return line.text.count("*") > width
        return has_walls and "#" not in line.text and line.text.strip(" \t_-")[-1:] not in "*B"

    if len(rows) > FEWEST_ROWS and is_text(lines[span[0]]):
        span, rows = span[1:], rows[1:]
    if len(rows) > FEWEST_ROWS and is_text(lines[span[-1]]):
        span = span[:-1]
    return span


def _widened(lines: list[_Line], span: range, room: range) -> range:
    def wants(index: int, edge: int) -> bool:
        if index not in room or len(span) > MAX_SIDE:
            return False
        line = lines[index]
        # A row that starts with a box on a goal, and has no wall, was taken for text.
        is_doubtful = line.kind is Kind.DOUBTFUL or line.text.lstrip()[:1] == "*"
        is_a_rule = len(line.text.strip()) > 3 and len(set(line.text.strip())) == 1
        if not is_doubtful or is_a_rule:
            return False
        return is_open_at(standard_rows(_rows(lines, span)), edge)

    while wants(span.start - 1, 0):
        span = range(span.start - 1, span.stop)
    while wants(span.stop, -1):
        span = range(span.start, span.stop + 1)
    return span


def _board(lines: list[_Line], span: range) -> Board | None:
    own = lines[span.start : span.stop]
    if fault := next((line.fault for line in own if line.fault), None):
        return Board(span.start, span.stop, [line.text for line in own], fault)
    rows = _rows(lines, span)
    while kind_of(rows[-1]) is Kind.EMPTY:
        rows.pop()
    if len(rows) < FEWEST_ROWS or not any("#" in row or "X" in row for row in rows):
        return None
    is_worded = any(line.kind is Kind.DOUBTFUL and _WORD.search(line.text) for line in own)
    if is_worded and not any(map(_WITH_A_PIECE.match, rows)):
        return None  # A banner: words in a frame of #.
    rows = standard_rows(rows)
    return Board(span.start, span.stop, rows) if any(row.strip("# ") for row in rows) else None


def _rows(lines: list[_Line], span: range) -> list[str]:
    return list(chain.from_iterable(line.rows for line in lines[span.start : span.stop]))


def _has_player(rows: list[str]) -> bool:
    return any("@" in row or "+" in row for row in standard_rows(rows))
