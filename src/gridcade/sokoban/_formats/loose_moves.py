"""Moves as people write them in a note. They count only if they solve the level."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade.sokoban._level import Level
from gridcade.sokoban._moves import as_solution
from gridcade.sokoban._runs import expand

_LONGEST_LABEL = 200
_MOST_GROWTH = 50  # Times their length, so that a small file cannot ask for a long replay.
_AFTER_LABEL = re.compile(r"(?:[=-]>|[:=→]|\s[-–—]\s)(?:[*_]++\s)?|(?i:solution)\s")
_WORD = r"[0-9(]*+[lurdLURD]++\)*+(?![^\W\d_])"
_VALUE = re.compile(
    rf"""\s*+["'`*_“‘„«\[]*+(?P<moves>{_WORD}(?:[ ,]*+{_WORD})*+)["'`*_”’“»\]]*+"""
    r"[\s,;.]*+(?P<remark>(?:[\W\d]|in [0-9]).*)?"
)
_NOT_A_LABEL = re.compile(r"(?i)title|author|collection|name|solver|id")


class LooseMoves(NamedTuple):
    label: str
    moves: str  # As they stand in the line.
    remark: str


def loose_moves(text: str) -> LooseMoves | None:
    """Of a line such as 'Best = "r, R, R" (3 moves)'."""
    for label, start in _labels(text):
        found = _VALUE.fullmatch(text, start)
        # One asterisk alone is not emphasis: it marks the place in a saved game.
        if found and (text.count("*", start) != 1 or (label and text.startswith("*"))):
            is_a_label = not _NOT_A_LABEL.fullmatch(label)
            return LooseMoves(label, found["moves"], found["remark"] or "") if is_a_label else None
    return None


def without_spacing(moves: str) -> str:
    return re.sub(r"[\s\\,]", "", moves)


def solves(level: Level, moves: str) -> bool:
    try:
        moves = expand(without_spacing(moves), _MOST_GROWTH * len(moves))
    except GridcadeError:
        return False
    return level.error is None and as_solution(level.rows, moves) is not None


def _labels(text: str) -> Iterator[tuple[str, int]]:
    """Each way to read the line's start as a label, and where the moves would then begin."""
    for mark in islice(_AFTER_LABEL.finditer(text, 0, _LONGEST_LABEL), 6):
        end = mark.end() if mark[0][0].isalpha() else mark.start()
        yield text[:end].strip(";/*_-# \t"), mark.end()
    yield "", 0
