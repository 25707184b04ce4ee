"""Finding boards among lines that could be rows.

A doubtful line is a row if its board is not whole without it. A mistyped row then makes a level
that says what is wrong, and not a smaller level that plays.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import MAX_SIDE
from gridcade._core.language import tr
from gridcade.sokoban._formats import rows as squares
from gridcade.sokoban._formats.notes import bare, is_rule
from gridcade.sokoban._formats.rows import BOTTOM, TOP, RowKind, is_closed_at, is_open_at, kind_of
from gridcade.sokoban._formats.snapshots import loose_moves, solution_of
from gridcade.sokoban._level import Level

FEWEST_ROWS = 3
_WORD = re.compile(r"[^\W_]{3}")
_WITH_A_PIECE = re.compile(r"[#* \t_-]*+[@+$.]")
# What can make a title read as a row: counts or letters, a number by itself, and letters.
_NOTATIONS = [re.compile(sign) for sign in (r"[0-9A-Za-z]", r"(?<!\S)[0-9]++\s", r"[A-Za-z]")]
_FRAMED_TITLE = re.compile(r"\s*+(?:[#*]++ ++\w[^#*]*+[#*]*+|B\w*+)\s*+")
_MOST_DOUBTFUL = 8  # Doubtful lines at one board's edges. With more, it is faulty in any case.
_MOST_CHARS = (MAX_SIDE + 1) * MAX_SIDE
MOST_GROWTH = 20_000_000  # Characters that run-length encoding may add to a whole file.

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
    """A level written on one line, with its rows joined by |, and the words round it."""

    before: str
    board: str
    after: str


def split_level_line(text: str) -> LevelLine | None:
    """Split a one-line level from the words round it. None if there is no level or no words."""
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
    """Find where the top row starts in `cell`. Spaces are floor if other rows have them too."""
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
    """Whether `part` is words, and cannot be more rows of the board."""
    return any(_NOT_A_SQUARE.search(cell) or _NUMBER.fullmatch(cell) for cell in part.split("|"))


def _words(part: str) -> str:
    words = part.strip(_MARKS).removeprefix("//").removeprefix("- ").removesuffix(" -").strip()
    return words if any(map(str.isalnum, words)) else ""


class Board(NamedTuple):
    """A board that was found in a text, and the lines that it takes up."""

    start: int  # Its lines among those that it was found in.
    end: int
    rows: list[str]  # With a fault, its lines as they are.
    fault: str | None = None
    title: str = ""  # What shares the line of a board that has only one.
    note: str = ""


class _Line(NamedTuple):
    """A line that may be part of a board, with the rows that it expands to."""

    text: str
    rows: list[str]
    kind: RowKind
    fault: str | None = None
    words: LevelLine | None = None


def find_boards(texts: list[str], first: int, spare: int) -> list[Board]:
    """The boards among lines that could be rows. `first` is the place of these in their file."""
    lines = list[_Line]()
    for line in map(_line, texts):
        lines.append(line)
        # `spare`, the file's size so far less that of its earlier boards, limits their growth.
        if (spare := spare - sum(map(len, line.rows))) < -MOST_GROWTH:
            cause = tr("its boards expand past the limit of 20 MB more than the file")
            raise GridcadeError(cause, line=first + 1)
    spans = [part for span in _joined_runs(lines) for part in _split_at_walls(lines, span)]
    boards: list[Board] = []
    for index, span in enumerate(spans):
        after = spans[index + 1].start if index + 1 < len(spans) else len(lines)
        room = range(boards[-1].end if boards else 0, after)
        if board := _board(lines, _widened(lines, _without_text(lines, span), room)):
            words = lines[span.start].words
            boards.append(_with_words(board, words) if words else board)
    return boards


@lru_cache(1024)
def _line(text: str) -> _Line:
    if text.lstrip().startswith("::"):
        return _Line(text, [], RowKind.COMMENT)
    words = split_level_line(text) if "|" in text else None
    cells = words.board if words else text
    try:
        rows = squares.rows_of(cells, _MOST_CHARS)
    except GridcadeError as error:
        fault = tr("the run-length encoded board cannot be read")
        return _Line(cells, [cells], RowKind.ROW, f"{fault}: {error.cause}", words)
    is_mistyped_level = "@" in cells and cells.count("#|") > 1 and cells.strip(" _-")[0] == "#"
    if rows == [cells] and (words or is_mistyped_level):
        return _Line(cells, cells.split("|"), RowKind.ROW, words=words)
    if len(rows) == 1:
        return _Line(cells, rows, kind_of(rows[0]))
    kinds = set(map(kind_of, rows))
    return _Line(cells, rows, next(kind for kind in RowKind if kind in kinds), words=words)


def _joined_runs(lines: list[_Line]) -> list[range]:
    """Return the runs of rows, joining two across doubtful lines unless each is a level."""
    spans: list[range] = []
    for span in _runs_of_rows(lines):
        last = spans[-1] if spans else span
        between = lines[last.stop : span.start]
        may_join = between and all(line.kind is not RowKind.TEXT for line in between)
        has_words = lines[last.start].words or lines[span.start].words
        if may_join and not has_words and not _are_separate_boards(lines, last, span):
            span = range(spans.pop().start, span.stop)
        spans.append(span)
    return spans


def _runs_of_rows(lines: list[_Line]) -> Iterator[range]:
    start = 0
    for end, (line, following) in enumerate(pairwise([*lines, _Line("", [], RowKind.TEXT)]), 1):
        if line.kind is not RowKind.ROW:
            start = end
        elif following.kind is not RowKind.ROW or _are_two_levels(line, following):
            yield range(start, end)
            start = end


def _are_two_levels(*pair: _Line) -> bool:
    """Whether two neighbouring lines are each a whole level, with its rows joined by |."""
    boards = (line.text.split("|") if line.fault else line.rows for line in pair)
    are_whole = all(len(rows) >= FEWEST_ROWS and _has_player(rows) for rows in boards)
    return are_whole or any(line.words for line in pair)


def _split_at_walls(lines: list[_Line], span: range) -> list[range]:
    """Split rows with several players into boards, where one's walls end and the next's begin."""
    players = [n for n in span if "@" in lines[n].text or "+" in lines[n].text.strip("+ ")]
    cuts = []
    for (upper, lower), end in zip(pairwise(players), [*players[2:], span.stop], strict=False):
        rows = _rows(lines, range(upper, end))
        if len(rows) != end - upper or max(len(rows) // 2, *map(len, rows)) > MAX_SIDE:
            continue
        bottom = upper + squares.reached_rows(rows[: lower - upper]).stop
        top = upper + squares.reached_rows(rows[1:]).start
        texts = {n: lines[n].text.strip() for n in range(bottom + 1, top)}
        # Between two boards may be a rule or a title that looks like a row, such as "*** 1 ***".
        odd = [n for n, text in texts.items() if is_rule(text) or _NOTATIONS[0].search(text)]
        if odd or top == bottom + 1:
            cut = max(odd, key=lambda n: (bool(texts[n].strip("#")), len(texts[n])), default=top)
            cuts.append(range(cut, cut + bool(odd)))
    # The same rule may stand before the first board and after the last.
    rules = {lines[n].text for cut in cuts for n in cut}
    first = lines[span[0]].text in rules and not lines[span[1]].text.strip("# ")
    last = lines[span[-1]].text in rules and not lines[span[-2]].text.strip("# ")
    edges = [range(span.start + first), *cuts, range(span.stop - last, span.stop)]
    return list(filter(None, (range(one.stop, other.start) for one, other in pairwise(edges))))


def _are_separate_boards(lines: list[_Line], upper: range, lower: range) -> bool:
    if len(upper) > MAX_SIDE:
        return False
    above, below = _rows(lines, upper), _rows(lines, lower)
    if _has_player(above) and _has_player(below):
        return True
    between = lines[upper.stop : lower.start]
    is_comment = any(line.kind is RowKind.COMMENT for line in between)
    if not (is_comment or any(_WORD.search(line.text) for line in between)):
        return False
    above, below = squares.standard_rows(above), squares.standard_rows(below)
    edges = [(rows, edge) for rows in (above, below) for edge in (TOP, BOTTOM)]
    if is_comment and all(len(rows) >= FEWEST_ROWS and is_closed_at(rows, e) for rows, e in edges):
        return True
    return not (is_open_at(above, BOTTOM) and is_open_at(below, TOP))


def _without_text(lines: list[_Line], span: range) -> range:
    """Trim from a board's edges any title ("Box", "*** 1 ***") or rule that looks like a row."""
    for edge in (TOP, TOP, BOTTOM, BOTTOM):
        line, rest = lines[span[edge]], span[1:] if edge == TOP else span[:-1]
        rows, text = _rows(lines, rest), line.text
        if len(rows) < FEWEST_ROWS or line.fault or "|" in text or "@" in text:
            continue
        board = "\n".join(lines[n].text for n in rest[1:-1])
        is_foreign = any(sign.search(text) and not sign.search(board) for sign in _NOTATIONS)
        is_a_word = "#" not in text and "#" in board and text.strip(" \t_-")[-1:] not in "*B)"
        is_a_title = is_a_word or (is_foreign and is_closed_at(squares.standard_rows(rows), edge))
        if is_a_title or is_spare_rule(text, rows, edge):
            span = rest
    return span


def is_spare_rule(text: str, rows: list[str], edge: int) -> bool:
    """Whether a line at that edge is a rule (a separator line) that the board does not need."""
    if not is_rule(text) or len(set(text) - {" "}) > 1:
        return False
    is_wider = len(text.replace(" ", "")) > max(len(row.rstrip()) for row in rows)
    if "#" in text or ("X" in text and "X" in rows[edge]):
        return is_wider and is_closed_at(squares.standard_rows(rows), edge)
    return is_wider or (" " not in text and (not rows[edge].strip("# ") or rows[edge].isalpha()))


def _widened(lines: list[_Line], span: range, room: range) -> range:
    """Extend a board over the doubtful lines in `room`, for as long as that edge is open."""
    sure = len(span)

    def wants(index: int, edge: int) -> bool:
        if index not in room or len(span) > MAX_SIDE or lines[span.start].words:
            return False
        line = lines[index]
        # A row that starts with a box on a goal, and has no wall, was taken for text.
        is_doubtful = line.kind is RowKind.DOUBTFUL or line.text.lstrip()[:1] == "*"
        if not is_doubtful or (is_rule(line.text.strip()) and len(line.text.strip()) > 3):
            return False
        if len(span) - sure >= _MOST_DOUBTFUL:
            return True
        rows = squares.standard_rows(_rows(lines, span))
        if _FRAMED_TITLE.fullmatch(line.text) and is_closed_at(rows, edge):
            return False
        return is_open_at(rows, edge)

    while wants(span.start - 1, TOP):
        span = range(span.start - 1, span.stop)
    while wants(span.stop, BOTTOM):
        span = range(span.start, span.stop + 1)
    return span


def _board(lines: list[_Line], span: range) -> Board | None:
    own = [line for line in lines[span.start : span.stop] if line.kind is not RowKind.COMMENT]
    if fault := next((line.fault for line in own if line.fault), None):
        return Board(span.start, span.stop, [line.text for line in own], fault)
    rows = _rows(lines, span)
    while rows and kind_of(rows[-1]) is RowKind.EMPTY:
        rows.pop()
    if len(rows) < FEWEST_ROWS or not any("#" in row or "X" in row for row in rows):
        return None
    is_worded = any(line.kind is RowKind.DOUBTFUL and _WORD.search(line.text) for line in own)
    if is_worded and not any(map(_WITH_A_PIECE.match, rows)):
        return None  # A banner: words in a frame of #.
    rows, fault = squares.board_rows(rows)
    has_pieces = any(row.strip("# ") for row in rows)
    return Board(span.start, span.stop, rows, fault) if has_pieces else None


def _with_words(board: Board, words: LevelLine) -> Board:
    """Give a one-line board its title: the words before it, or else the words after it."""
    before, _, after = words
    moves = loose_moves(after)
    title, note = before, after
    is_solved = moves and solution_of(Level(tuple(board.rows)), moves.moves)
    if not is_solved and (not before or before.rstrip(".)").isdigit()):
        title, note = f"{before} {bare(after)}".strip(), ""
    number = title.rstrip(".)")
    return board._replace(title=number if number.isdigit() else bare(title), note=note)


def _rows(lines: list[_Line], span: range) -> list[str]:
    return [row for line in lines[span.start : span.stop] for row in line.rows]


def _has_player(rows: list[str]) -> bool:
    return any("@" in row or "+" in row for row in squares.standard_rows(rows))
