"""Splits a text into boards and the lines between them, and warns of rows left over."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, product
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import MAX_SIDE
from gridcade._core.language import tr, trn
from gridcade.sokoban._formats import notes
from gridcade.sokoban._formats import rows as squares
from gridcade.sokoban._formats.boards import Board, find_boards
from gridcade.sokoban._formats.notes import IN_BLOCK, Line
from gridcade.sokoban._formats.rows import BOTTOM, MAYBE_ROW, TOP, RowKind, dedented, separator_at

MOST_LINES = 2_000_000  # Besides the plain boards. Each costs far more memory than its text.
_LOOKED_AT = 1000  # Characters of a line that is in no board.
_MORE_ROWS = rf"(?:[ \t]*+::[^\n]*+\n)*+{MAYBE_ROW}"
# Most boards are in standard XSB with nothing doubtful beside them, and need no closer look.
_PLAIN_ROWS = rf"(?P<plain>(?:[ _-]*+#[#@+$*. _-]*+\n){{3,{MAX_SIDE}}}+)(?:(?=\n)|(?!{_MORE_ROWS}))"
# A part is a plain board, many blank lines, a comment block, or lines that may be rows.
_PARTS = re.compile(
    rf"^(?![;\n][^\n])(?:{_PLAIN_ROWS}|(?P<empty>(?:[^\S\n]*+\n){{10,}}+)|{notes.COMMENT_BLOCK}"
    rf"|{MAYBE_ROW}(?:{_MORE_ROWS})*+|\Z)",
    re.MULTILINE,
)
_ESCAPE = re.compile(r"(?i)^(\s*+)\\(?=\\*+comment)")
_WITH_A_PIECE = re.compile(r"(?=.*#)(?=.*[@+$.])[#@+$*. _0-9()|-]++")
ROW_WITH_THE_PLAYER = re.compile(r"^[ _-]*+#[#$*. _-]*+[@+][#$*. _-]*+$", re.MULTILINE)
_HAS_WALLS = re.compile(r"[#X|(0-9]")
_WORD = re.compile(r"[^\W_]{3}|# ++\w++ ++#")


class Pieces(NamedTuple):
    """A text split into its boards and the lines round them."""

    boards: list[Board]
    texts: list[list[Line]]  # Before the first board, and then after each.
    comments: dict[int, list[Line]]  # The :: lines, by the place of their text in `texts`.
    warnings: list[GridcadeError]


def cut_at_boards(text: str) -> Pieces:
    pieces = Pieces([], [[]], {}, [])
    # `done` counts the characters dealt with, and `index` the lines.
    done, index, size, lines_left = 0, 0, 0, MOST_LINES
    has_stray_rows: set[int] = set()
    for part in _PARTS.finditer(text):
        (start, end), kind = part.span(), part.lastgroup
        lines_left -= text.count("\n", done, start if kind in ("plain", "empty") else end)
        if lines_left < 0:
            cause = tr("it has more than the limit of {limit:,} lines of text", limit=MOST_LINES)
            raise GridcadeError(cause)
        between = text[done:start].split("\n")[:-1]
        _add_text(pieces, between, index)
        first = index + len(between)
        done, index = end, first + text.count("\n", start, end)
        if kind == "plain" and (rows := _plain_board(part[0])):
            pieces.boards.append(Board(first, index, rows))
            pieces.texts.append([])
        elif kind == "empty":  # A long run of blank lines is kept as three.
            _add_text(pieces, ["", "", ""], first)
        elif kind == "comment":
            _add_comment_block(pieces, part["comment"], first, index - 1)
        else:
            lines = part[0].split("\n")[:-1]
            boards = find_boards(lines, first, end - size) if _HAS_WALLS.search(part[0]) else []
            size += sum(len(row) for board in boards for row in board.rows)
            has_stray_rows |= _add_boards(pieces, boards, lines, first)
    for place in sorted(has_stray_rows):
        pieces.warnings.extend(_stray_rows(pieces, place))
    _drop_separators(pieces)
    return pieces


def _drop_separators(pieces: Pieces) -> None:
    """Take a row such as "* * *" off the boards, if that line separates most of them."""
    boards, texts = pieces.boards, pieces.texts
    pairs = list(pairwise(boards[:100]))
    found = ({separator_at(one.rows, BOTTOM), separator_at(two.rows, TOP)} for one, two in pairs)
    counts = Counter(line for lines in found for line in lines if line)
    if not (shared := {line for line, count in counts.items() if count * 2 > len(pairs)}):
        return
    sides = product(range(len(boards)), (TOP, BOTTOM))
    edges = [(n, edge) for n, edge in sides if separator_at(boards[n].rows, edge) in shared]
    if all(len(boards[n].rows[edge]) == max(map(len, boards[n].rows[1:-1])) for n, edge in edges):
        return  # It is drawn to fit its boards.
    for number, edge in edges:
        board, top, bottom = boards[number], edge == TOP, edge == BOTTOM
        if board.end - board.start >= len(board.rows):  # Its rows are not joined by |.
            rows = dedented(board.rows[top : len(board.rows) - bottom])
            boards[number] = Board(board.start + top, board.end - bottom, rows, board.fault)
            texts[number + bottom].insert(len(texts[number]) if top else 0, notes.EMPTY_LINE)


def _plain_board(text: str) -> list[str] | None:
    """Return a simple board's rows, or None if the text needs `find_boards` to look closer."""
    if text.count("@") + text.count("+") != 1 or "##" not in text:
        return None
    rows = text.replace("-", " ").replace("_", " ").splitlines()
    has_long_top = len(rows[0]) > len(rows[1]) and not rows[1].strip("# ")
    has_long_bottom = len(rows[-1]) > len(rows[-2]) and not rows[-2].strip("# ")
    return None if has_long_top or has_long_bottom else dedented(rows)


def _add_text(pieces: Pieces, lines: list[str], first: int) -> None:
    for index, text in enumerate(map(str.strip, lines), first):
        if text.startswith("::"):
            pieces.comments.setdefault(len(pieces.boards), []).append(Line(index, text))
        else:
            pieces.texts[-1].append(Line(index, text) if text else notes.EMPTY_LINE)


def _add_boards(pieces: Pieces, boards: list[Board], lines: list[str], first: int) -> set[int]:
    """Add boards and other lines to `pieces`. Returns which `texts` got those other lines."""
    places, used = set(), 0
    for board in boards:
        if used < board.start:
            places.add(len(pieces.boards))
            _add_text(pieces, lines[used : board.start], first + used)
        start, used = first + board.start, board.end
        pieces.boards.append(board._replace(start=start, end=first + board.end))
        pieces.texts.append([Line(start, board.note)] if board.note else [])
        _add_text(pieces, comments_among(lines[board.start : board.end]), start)
    if used < len(lines):
        places.add(len(pieces.boards))
        _add_text(pieces, lines[used:], first + used)
    return places


def comments_among(lines: list[str]) -> list[str]:
    return [line for line in lines if line.lstrip().startswith("::")]


def _add_comment_block(pieces: Pieces, comment: str, first: int, last: int) -> None:
    """Add a comment block's lines, all with its last line's index, so no edit lands inside."""
    lines = comment.removeprefix("\n").split("\n")[:-1]
    pieces.texts[-1] += (Line(last, IN_BLOCK + _ESCAPE.sub(r"\1", n).rstrip()) for n in lines)
    if found := ROW_WITH_THE_PLAYER.search(comment):
        cause = tr("a board between Comment: and Comment-End: is read as a note")
        line = first + 1 + comment.count("\n", 0, found.start())
        pieces.warnings.append(GridcadeError(cause, line=line))


def _stray_rows(pieces: Pieces, place: int) -> Iterator[GridcadeError]:
    """Yield warnings for row-like lines outside any board, and keep them from being titles."""
    lines, boards = pieces.texts[place], pieces.boards
    before, after = boards[max(place - 1, 0) : place], boards[place : place + 1]
    sides = [(each.rows, BOTTOM) for each in before] + [(each.rows, TOP) for each in after]
    beside = {each.end for each in before} | {each.start - 1 for each in after}
    lacks_a_wall = not all(squares.is_closed_at(*side) for side in sides)
    for is_like_a_row, group in groupby(enumerate(lines), lambda pair: _is_like_a_row(pair[1])):
        if not is_like_a_row:
            continue
        run = {position: Line(at, text[:_LOOKED_AT]) for position, (at, text) in group}
        walls = [at for at, text in run.values() if text.count("#") > 2 and not _WORD.search(text)]
        has_a_piece = any(_WITH_A_PIECE.fullmatch(text) for _, text in run.values())
        is_a_rule = len(run) == 1 and not "".join(text for _, text in run.values()).strip("#-")
        if has_a_piece or len(walls) == len(run) > 1:
            for position in run:
                lines[position] = Line(lines[position].at, IN_BLOCK + lines[position].text)
        if lacks_a_wall or has_a_piece or not (is_a_rule or beside.isdisjoint(walls)):
            cause = trn(
                "{count} line looks like part of a level, but is read as a note",
                "{count} lines look like part of a level, but are read as notes",
                len(run),
            )
            yield GridcadeError(cause, line=lines[min(run)].at + 1)


def _is_like_a_row(line: Line) -> bool:
    is_text = line.text[:1] == IN_BLOCK or (notes.HEADING.match(line.text) and line.text[-1] != "#")
    start = line.text[:_LOOKED_AT]
    return "#" in start and not is_text and squares.kind_of(start) is not RowKind.TEXT
