"""Cutting a text into boards, and the lines between them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade.sokoban._formats.boards import MOST_GROWTH, Board, find_boards, too_much_growth
from gridcade.sokoban._formats.left_out import board_in_a_comment, stray_rows
from gridcade.sokoban._formats.notes import QUOTED, Line
from gridcade.sokoban._formats.rows import MAYBE_ROW

# A comment block ends before the next opens, so one that was never closed swallows no board.
_PARTS = re.compile(
    r"^(?:(?i:[ \t]*+comment:[ \t]*+(?P<comment>[^\n]*+\n(?:(?![ \t]*+comment[:_-])[^\n]*+\n)*+)"
    rf"[ \t]*+comment[_-]end:?[ \t]*+\n)|(?P<rows>(?:{MAYBE_ROW})++))",
    re.MULTILINE,
)


class Pieces(NamedTuple):
    boards: list[Board]
    texts: list[list[Line]]  # Before the first board, and then after each.
    comments: dict[int, list[Line]]  # The :: lines, by the place of their text in `texts`.
    warnings: list[GridcadeError]


def cut_at_boards(text: str) -> Pieces:
    pieces = Pieces([], [[]], {}, [])
    boards, texts = pieces.boards, pieces.texts
    done, index, size = 0, 0, 0
    has_stray_rows: set[int] = set()

    def add_text(lines: list[str], first: int) -> None:
        for line in map(Line, range(first, first + len(lines)), map(str.strip, lines)):
            if line.text.startswith("::"):
                pieces.comments.setdefault(len(boards), []).append(line)
            else:
                texts[-1].append(line)

    for part in _PARTS.finditer(text):
        start, end = part.span()
        add_text(text[done:start].split("\n")[:-1], index)
        index += text.count("\n", done, start)
        count = text.count("\n", start, end)
        if block := part["rows"]:
            lines, used = list[str](), 0
            for board in find_boards(block):
                if board.start > used:
                    lines = lines or block.split("\n")
                    has_stray_rows.add(len(boards))
                    add_text(lines[used : board.start], index + used)
                boards.append(Board(index + board.start, index + board.end, *board[2:]))
                texts.append([])
                used = board.end
                size += sum(map(len, board.rows))
            if size > end + MOST_GROWTH:
                raise too_much_growth(index + 1)
            if used < count:
                has_stray_rows.add(len(boards))
                add_text(block.split("\n")[used:-1], index + used)
        else:
            texts[-1] += _quoted(part["comment"], index + count - 1)
            pieces.warnings.extend(board_in_a_comment(part["comment"], index))
        done, index = end, index + count
    add_text(text[done:].split("\n")[:-1], index)
    for place in sorted(has_stray_rows):
        before = boards[place - 1] if place else None
        after = boards[place] if place < len(boards) else None
        pieces.warnings.extend(stray_rows(texts[place], before, after))
    return pieces


def _quoted(comment: str, last: int) -> Iterator[Line]:
    """They all take the index of the block's last line, so that nothing is put inside it."""
    lines = comment.removeprefix("\n").split("\n")[:-1]
    return (Line(last, QUOTED + line.rstrip()) for line in lines)
