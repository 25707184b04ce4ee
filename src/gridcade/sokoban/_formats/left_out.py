"""Warnings of lines that look like part of a level, and were read as notes."""

import re
from collections.abc import Iterator
from itertools import groupby

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, trn
from gridcade.sokoban._formats.boards import FRAMED_TITLE, Board
from gridcade.sokoban._formats.enclosure import BOTTOM, TOP, is_closed_at, is_open_at
from gridcade.sokoban._formats.notes import Line
from gridcade.sokoban._formats.rows import Kind, kind_of

_WITH_A_PIECE = re.compile(r"(?=.*#)(?=.*[@+$.])[#@+$*. _0-9()|-]++")
_ROW_WITH_THE_PLAYER = re.compile(r"^[ _-]*+#[#$*. _-]*+[@+][#$*. _-]*+$", re.MULTILINE)
_WORD = re.compile(r"[^\W_]")


def stray_rows(
    lines: list[Line], before: Board | None, after: Board | None
) -> Iterator[GridcadeError]:
    """One warning for each run of them, in the text between two boards."""
    runs = [list(run) for is_like_a_row, run in groupby(lines, _is_like_a_row) if is_like_a_row]
    if not runs:
        return
    sides = [(board.rows, edge) for board, edge in ((before, BOTTOM), (after, TOP)) if board]
    lacks_a_wall = not all(is_closed_at(*side) for side in sides)
    may_lack_a_row = any(is_open_at(*side) for side in sides)
    for run in runs:
        if all(FRAMED_TITLE.fullmatch(line.text) for line in run):
            is_missed = lacks_a_wall
        else:
            is_missed = may_lack_a_row or _is_more_than_a_rule(run, before, after)
        if is_missed:
            cause = trn(
                "{count} line looks like part of a level, but is read as a note",
                "{count} lines look like part of a level, but are read as notes",
                len(run),
            )
            yield GridcadeError(cause, line=run[0].at + 1)


def board_in_a_comment(comment: str, index: int) -> Iterator[GridcadeError]:
    if found := _ROW_WITH_THE_PLAYER.search(comment):
        cause = tr("a board between Comment: and Comment-End: is read as a note")
        yield GridcadeError(cause, line=index + 1 + comment.count("\n", 0, found.start()))


def has_a_board(text: str) -> bool:
    return _ROW_WITH_THE_PLAYER.search(text) is not None


def _is_like_a_row(line: Line) -> bool:
    return "#" in line.text and kind_of(line.text) is not Kind.TEXT


def _is_more_than_a_rule(run: list[Line], before: Board | None, after: Board | None) -> bool:
    """Walls alone may be a rule or a drawing, unless they touch a board."""
    if any(_WITH_A_PIECE.fullmatch(line.text) for line in run):
        return True
    touches = (before and run[0].at == before.end) or (after and run[-1].at + 1 == after.start)
    return bool(touches) and any(_is_mostly_walls(line.text) for line in run)


def _is_mostly_walls(text: str) -> bool:
    return text.count("#") > 2 and len(_WORD.findall(text)) <= 2
