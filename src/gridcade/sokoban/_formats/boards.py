"""Finding boards among lines that could be rows.

A doubtful line is a row if its board is not whole without it. A mistyped row then makes a level
that says what is wrong, and not a smaller level that plays.
"""

import re
from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import MAX_SIDE
from gridcade._core.language import tr
from gridcade.sokoban._formats.enclosure import BOTTOM, TOP, is_closed_at, is_open_at
from gridcade.sokoban._formats.loose_moves import loose_moves, solves
from gridcade.sokoban._formats.notes import bare
from gridcade.sokoban._formats.one_line import LevelLine, split_level_line
from gridcade.sokoban._formats.rows import Kind, board_rows, kind_of, rows_of, standard_rows
from gridcade.sokoban._level import Level

FEWEST_ROWS = 3
_WORD = re.compile(r"[^\W_]{3}")
_WITH_A_PIECE = re.compile(r"[#* \t_-]*+[@+$.]")
# What can make a title read as a row: counts or letters, a number by itself, and letters.
_NOTATIONS = [re.compile(sign) for sign in (r"[0-9A-Za-z]", r"(?<!\S)[0-9]++\s", r"[A-Za-z]")]
FRAMED_TITLE = re.compile(r"\s*+(?:[#*]++ ++\w[^#*]*+[#*]*+|B\w*+)\s*+")
_MOST_WEIGHED = 8  # Doubtful lines at one board's edges. With more, it is faulty in any case.
_MOST_CHARS = (MAX_SIDE + 1) * MAX_SIDE
MOST_GROWTH = 20_000_000  # Characters that run-length encoding may add to a whole file.


class Board(NamedTuple):
    start: int  # Its lines among those that it was found in.
    end: int
    rows: list[str]  # With a fault, its lines as they are.
    fault: str | None = None
    title: str = ""  # What shares the line of a board that has only one.
    note: str = ""


class _Line(NamedTuple):
    text: str
    rows: list[str]
    kind: Kind
    fault: str | None = None
    words: LevelLine | None = None


def find_boards(texts: list[str]) -> list[Board]:
    """The boards in a run of lines that each match MAYBE_ROW, or are :: comments."""
    lines = list(_read(texts))
    for notation in _NOTATIONS:
        if any(map(notation.search, texts)):
            for index in list(_titles(lines, notation)):
                lines[index] = _Line(texts[index], [texts[index]], Kind.TEXT)
    spans = _joined(lines, list(_sure_spans(lines)))
    boards: list[Board] = []
    for index, span in enumerate(spans):
        after = spans[index + 1].start if index + 1 < len(spans) else len(lines)
        room = range(boards[-1].end if boards else 0, after)
        if board := _board(lines, _widened(lines, _without_text(lines, span), room)):
            words = lines[span.start].words
            boards.append(_with_words(board, words) if words else board)
    return boards


def _read(texts: list[str]) -> Iterator[_Line]:
    growth = 0
    for text in texts:
        line = _line(text)
        growth += sum(map(len, line.rows)) - len(text)
        if growth > MOST_GROWTH:
            raise too_much_growth()
        yield line


def _line(text: str) -> _Line:
    if text.lstrip().startswith("::"):
        return _Line(text, [], Kind.COMMENT)
    words = split_level_line(text) if "|" in text else None
    squares = words.board if words else text
    try:
        rows = rows_of(squares, _MOST_CHARS)
    except GridcadeError as error:
        fault = tr("the run-length encoded board cannot be read")
        return _Line(squares, [squares], Kind.ROW, f"{fault}: {error.cause}", words)
    if rows == [squares] and (words or _is_mistyped_level(squares)):
        return _Line(squares, squares.split("|"), Kind.ROW, words=words)
    if len(rows) == 1:
        return _Line(squares, rows, kind_of(rows[0]))
    kinds = set(map(kind_of, rows))
    return _Line(squares, rows, next(kind for kind in Kind if kind in kinds), words=words)


def _is_mistyped_level(text: str) -> bool:
    return "@" in text and text.count("#|") >= FEWEST_ROWS - 1 and text.strip(" _-")[:1] == "#"


def _titles(lines: list[_Line], notation: re.Pattern[str]) -> Iterator[int]:
    """Lines such as "*** 1 ***", beside a board that is closed without them and not written so."""

    def is_odd(index: int) -> bool:
        line = lines[index]
        return "|" not in line.text and notation.search(line.text) is not None

    def is_closed(run: range, edge: int) -> bool:
        rows = _rows(lines, run)
        return len(rows) >= FEWEST_ROWS and is_closed_at(standard_rows(rows), edge)

    for span in _sure_spans(lines):
        groups = (list(group) for _, group in groupby(span, key=is_odd))
        runs = [range(group[0], group[-1] + 1) for group in groups]
        for place, run in enumerate(runs):
            if len(runs) == 1 or not is_odd(run.start) or len(run) >= FEWEST_ROWS:
                continue
            above = [(each, BOTTOM) for each in runs[max(place - 1, 0) : place]]
            below = [(each, TOP) for each in runs[place + 1 : place + 2]]
            if any("@" in lines[index].text for index in run):
                continue
            # Between two runs, only a player in each shows that they are not one level.
            if above and below and not all(_has_player(_rows(lines, r)) for r, _ in above + below):
                continue
            if all(is_closed(*side) for side in above + below):
                yield from run


def too_much_growth(line: int | None = None) -> GridcadeError:
    cause = tr("its boards expand past the limit of 20 MB more than the file")
    return GridcadeError(cause, line=line)


def _sure_spans(lines: list[_Line]) -> Iterator[range]:
    span = range(0)
    for index, line in enumerate(lines):
        if line.kind is not Kind.ROW:
            continue
        goes_on = span and all(each.kind is Kind.EMPTY for each in lines[span.stop : index])
        if goes_on and not _are_two_levels(lines[span[-1]], line):
            span = range(span.start, index + 1)
            continue
        if span:
            yield span
        span = range(index, index + 1)
    if span:
        yield span


def _are_two_levels(upper: _Line, lower: _Line) -> bool:
    if upper.words or lower.words:
        return True
    return _is_a_whole_level(lower) and _is_a_whole_level(upper)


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
        may_join = bool(between) and all(line.kind is not Kind.TEXT for line in between)
        if lines[last.start].words or lines[span.start].words:
            may_join = False
        if may_join and (len(last) > MAX_SIDE or not _stand_apart(lines, last, span)):
            joined[-1] = range(last.start, span.stop)
        else:
            joined.append(span)
    return joined


def _stand_apart(lines: list[_Line], upper: range, lower: range) -> bool:
    above, below = _rows(lines, upper), _rows(lines, lower)
    if _has_player(above) and _has_player(below):
        return True
    between = lines[upper.stop : lower.start]
    is_comment = any(line.kind is Kind.COMMENT for line in between)
    if not (is_comment or any(_WORD.search(line.text) for line in between)):
        return False
    above, below = standard_rows(above), standard_rows(below)
    if is_comment and _is_walled(above) and _is_walled(below):
        return True
    return not (is_open_at(above, BOTTOM) and is_open_at(below, TOP))


def _is_walled(rows: list[str]) -> bool:
    return len(rows) >= FEWEST_ROWS and is_closed_at(rows, TOP) and is_closed_at(rows, BOTTOM)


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

    if len(span) > 1 and len(rows) > FEWEST_ROWS and is_text(lines[span[0]]):
        span, rows = span[1:], rows[1:]
    if len(rows) > FEWEST_ROWS and is_text(lines[span[-1]]):
        span = span[:-1]
    return span


def _widened(lines: list[_Line], span: range, room: range) -> range:
    sure = len(span)

    def wants(index: int, edge: int) -> bool:
        if index not in room or len(span) > MAX_SIDE or lines[span.start].words:
            return False
        line = lines[index]
        # A row that starts with a box on a goal, and has no wall, was taken for text.
        is_doubtful = line.kind is Kind.DOUBTFUL or line.text.lstrip()[:1] == "*"
        is_a_rule = len(line.text.strip()) > 3 and len(set(line.text.strip())) == 1
        if not is_doubtful or is_a_rule:
            return False
        if len(span) - sure >= _MOST_WEIGHED:
            return True
        rows = standard_rows(_rows(lines, span))
        if FRAMED_TITLE.fullmatch(line.text) and is_closed_at(rows, edge):
            return False
        return is_open_at(rows, edge)

    while wants(span.start - 1, TOP):
        span = range(span.start - 1, span.stop)
    while wants(span.stop, BOTTOM):
        span = range(span.start, span.stop + 1)
    return span


def _board(lines: list[_Line], span: range) -> Board | None:
    own = [line for line in lines[span.start : span.stop] if line.kind is not Kind.COMMENT]
    if fault := next((line.fault for line in own if line.fault), None):
        return Board(span.start, span.stop, [line.text for line in own], fault)
    rows = _rows(lines, span)
    while rows and kind_of(rows[-1]) is Kind.EMPTY:
        rows.pop()
    if len(rows) < FEWEST_ROWS or not any("#" in row or "X" in row for row in rows):
        return None
    is_worded = any(line.kind is Kind.DOUBTFUL and _WORD.search(line.text) for line in own)
    if is_worded and not any(map(_WITH_A_PIECE.match, rows)):
        return None  # A banner: words in a frame of #.
    rows, fault = board_rows(rows)
    has_pieces = any(row.strip("# ") for row in rows)
    return Board(span.start, span.stop, rows, fault) if has_pieces else None


def _with_words(board: Board, words: LevelLine) -> Board:
    """The words before a board are its title, and so are those after it where they are alone."""
    before, _, after = words
    moves = loose_moves(after)
    if moves and solves(Level(tuple(board.rows)), moves.moves):
        title, note = before, after
    elif not before or before.rstrip(".)").isdigit():
        title, note = f"{before} {bare(after)}".strip(), ""
    else:
        title, note = before, after
    number = title.rstrip(".)")
    return board._replace(title=number if number.isdigit() else bare(title), note=note)


def _rows(lines: list[_Line], span: range) -> list[str]:
    return list(chain.from_iterable(line.rows for line in lines[span.start : span.stop]))


def _has_player(rows: list[str]) -> bool:
    return any("@" in row or "+" in row for row in standard_rows(rows))
