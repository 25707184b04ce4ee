"""Cutting a text into boards, and the lines between them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade.sokoban._formats.boards import MOST_GROWTH, Board, find_boards, too_much_growth
from gridcade.sokoban._formats.left_out import board_in_a_comment, stray_rows
from gridcade.sokoban._formats.notes import QUOTED, Line
from gridcade.sokoban._formats.rows import MAYBE_ROW, dedented

# A comment block ends before the next opens, so one that was never closed swallows no board.
_COMMENT_BLOCK = (
    r"(?i:[ \t]*+comment:[ \t]*+(?P<comment>[^\n]*+\n(?:(?![ \t]*+comment[:_-])[^\n]*+\n)*+)"
    r"[ \t]*+comment[_-]end:?[ \t]*+\n)"
)
_MORE_ROWS = rf"(?:[ \t]*+::[^\n]*+\n)*+{MAYBE_ROW}"
# Most boards are in standard XSB with nothing doubtful beside them, and need no closer look.
_PLAIN_ROWS = rf"(?P<plain>(?: *+#[#@+$*. ]*+\n){{3,}}+)(?!{_MORE_ROWS})"
_PARTS = re.compile(
    rf"^(?:{_PLAIN_ROWS}|{_COMMENT_BLOCK}|(?P<rows>{MAYBE_ROW}(?:{_MORE_ROWS})*+))", re.MULTILINE
)


class Pieces(NamedTuple):
    boards: list[Board]
    texts: list[list[Line]]  # Before the first board, and then after each.
    comments: dict[int, list[Line]]  # The :: lines, by the place of their text in `texts`.
    warnings: list[GridcadeError]


def cut_at_boards(text: str) -> Pieces:
    pieces = Pieces([], [[]], {}, [])
    done, index, size = 0, 0, 0
    has_stray_rows: set[int] = set()
    for part in _PARTS.finditer(text):
        start, end = part.span()
        between = text[done:start].split("\n")[:-1]
        _add_text(pieces, between, index)
        index += len(between)
        lines = part[0].split("\n")[:-1]
        if part["comment"]:
            pieces.texts[-1] += _quoted(part["comment"], index + len(lines) - 1)
            pieces.warnings.extend(board_in_a_comment(part["comment"], index))
        elif part["plain"] and part[0].strip("# \n"):  # Walls alone are only a drawing.
            pieces.boards.append(Board(index, index + len(lines), dedented(lines)))
            pieces.texts.append([])
        else:
            boards = find_boards(lines)
            size += sum(len(row) for board in boards for row in board.rows)
            if size > end + MOST_GROWTH:
                raise too_much_growth(index + 1)
            has_stray_rows |= _add_boards(pieces, boards, lines, index)
        done, index = end, index + len(lines)
    _add_text(pieces, text[done:].split("\n")[:-1], index)
    for place in sorted(has_stray_rows):
        before = pieces.boards[place - 1] if place else None
        after = pieces.boards[place] if place < len(pieces.boards) else None
        pieces.warnings.extend(stray_rows(pieces.texts[place], before, after))
    return pieces


def _add_text(pieces: Pieces, lines: list[str], first: int) -> None:
    for index, text in enumerate(map(str.strip, lines), first):
        if text.startswith("::"):
            pieces.comments.setdefault(len(pieces.boards), []).append(Line(index, text))
        else:
            pieces.texts[-1].append(Line(index, text))


def _add_boards(pieces: Pieces, boards: list[Board], lines: list[str], first: int) -> set[int]:
    """Returns the places of the texts that got the lines which are in no board."""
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


def _quoted(comment: str, last: int) -> Iterator[Line]:
    """They all take the index of the block's last line, so that nothing is put inside it."""
    lines = comment.removeprefix("\n").split("\n")[:-1]
    return (Line(last, QUOTED + line.rstrip()) for line in lines)
