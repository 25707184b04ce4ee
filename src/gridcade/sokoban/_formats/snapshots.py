"""Finds the snapshots (stored moves) among a level's notes, in SOK blocks or in free text.

A block is kept whether or not it solves its level. Moves in any other form count only if they do.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade.sokoban._formats import notes
from gridcade.sokoban._formats.notes import IN_BLOCK, LABEL, MOVES, Line, bare, labelled_moves
from gridcade.sokoban._level import Level, Snapshot
from gridcade.sokoban._moves import as_solution, counts_first, expand

_LONGEST_LABEL = 200
_MOST_GROWTH = 50  # Times their length, so that a small file cannot ask for a long replay.
_AFTER_LABEL = re.compile(r"(?:[=-]>|[:：=→–—]|(?<=\s)-++\s)(?:[*_]++\s)?|(?i:solution)\s")
_WORD = r"[0-9(]*+[lurdLURD]++\)*+(?:[0-9]++(?![lurdLURD(]))?+(?![^\W\d_])"
_VALUE = re.compile(
    rf"""\s*+["'`*_“‘„«\[]*+(?P<moves>{_WORD}(?:[ ,]*+{_WORD})*+)["'`*_”’“»\]]*+"""
    r"[\s,;.]*+(?P<remark>.*)"
)
_ROUND_A_LABEL = ";/*_-# \t:：=>→–—"
_WORDS_FIRST = re.compile(r"(?!in [0-9])[^\W\d]")
_NOT_A_LABEL = ("title", "author", "collection", "name", "solver", "id", "caption")
_MORE_MOVES = re.compile(r"[lurdLURD0-9()\[\]* \t]++\\?")
_COUNTS_AT_THE_END = re.compile(r"\s[(\[]?+[0-9]++[)\]]?$")
_MAY_HAVE_MOVES = re.compile(r"(?<![^\W\d_])[lurdLURD]++(?![^\W\d_])|\[")
_CAPITALISED = re.compile(r"[LURD][lurd]++")
_MOST_TRIED = 50  # Lines of one level that are replayed to see if they are a solution.


class LooseMoves(NamedTuple):
    """Moves in free text, with the label before them and the remark after them."""

    label: str
    moves: str  # As they stand in the line.
    remark: str


@dataclass
class _Block:
    """The lines of one snapshot, while it is being read."""

    title: str
    moves: list[Line]
    notes: list[Line] = field(default_factory=list)

    def snapshot(self, level: Level) -> Snapshot:
        # Joined before they are expanded, since a count can be broken across two lines.
        moves = _without_spacing("".join(line.text for line in self.moves))
        turned = moves if moves.isalpha() else counts_first(moves)
        if turned != moves and solution_of(level, turned) and not as_solution(level.rows, moves):
            moves = turned
        caption = None if self.title else notes.take_value(self.notes, "caption")
        return Snapshot(moves, caption.text if caption else self.title, notes.join(self.notes))


def take_snapshots(lines: list[Line], level: Level) -> tuple[tuple[Snapshot, ...], list[Line]]:
    """Removes the snapshots from `lines`. Returns them, and the lines that held their moves."""
    if not any(_MAY_HAVE_MOVES.search(line.text) for line in lines):
        return (), []
    solutions = _loose_solutions(lines, level)
    own: list[Line] = []
    blocks: list[_Block] = []
    current, in_moves = own, False
    for position, line in enumerate(lines):
        if in_moves and _MORE_MOVES.fullmatch(line.text):
            blocks[-1].moves.append(line)
        elif loose := solutions.get(position):
            title = loose.label or _take_label(current)
            remarks = [Line(line.at, loose.remark)] if loose.remark else []
            blocks.append(_Block(title, [Line(line.at, loose.moves)], remarks))
            # A key such as "Moves:" is one among the level's others, which go on under it.
            if LABEL.fullmatch(title):
                current = remarks
            in_moves = not solution_of(level, loose.moves)
        elif line.text and (plain := _plain(line.text)):
            blocks.append(_Block(plain[0] or _take_label(current), [Line(line.at, plain[1])]))
            current, in_moves = blocks[-1].notes, True
        else:
            current.append(line)
            in_moves = False
    lines[:] = own
    moves = [line for block in blocks for line in block.moves]
    return tuple(block.snapshot(level) for block in blocks), moves


def _loose_solutions(lines: list[Line], level: Level) -> dict[int, LooseMoves]:
    """Find solutions in free text, by index in `lines`. Moves may run on to later lines."""
    candidates = ((n, loose) for n, line in enumerate(lines) if (loose := _loose(line.text)))
    found = {}
    for position, loose in islice(candidates, _MOST_TRIED):
        following = (lines[n].text for n in range(position + 1, len(lines)))
        under = takewhile(_MORE_MOVES.fullmatch, following)
        if solution_of(level, loose.moves) or solution_of(level, loose.moves + "".join(under)):
            found[position] = loose
    return found


def _loose(text: str) -> LooseMoves | None:
    """Parse moves in free text. None if there are none, or if they are in SOK's own form."""
    may_have = text[:1] != IN_BLOCK and not text.isalpha() and _MAY_HAVE_MOVES.search(text)
    if not may_have or not (loose := loose_moves(text)):
        return None
    plain = (_plain(text) or ("", ""))[1]
    is_dressed = not plain or plain[0] == plain[-1] == "*" or _COUNTS_AT_THE_END.search(plain)
    return loose if is_dressed else None


def _plain(text: str) -> tuple[str, str] | None:
    """The label, if any, and the moves of a line as SOK has it."""
    return ("", moves) if MOVES.fullmatch(moves := text.strip("`")) else labelled_moves(text)


def _take_label(lines: list[Line]) -> str:
    while lines and not lines[-1].text:
        lines.pop()
    text = lines[-1].text if lines else ""
    if LABEL.fullmatch(text):
        return lines.pop().text.rstrip(":：").strip()
    stands_alone = len(lines) < 2 or not lines[-2].text or text.startswith((*notes.REMARKS, "'"))
    is_a_name = any(map(str.isalnum, text)) and text[0] != IN_BLOCK and not notes.key_of(text)
    return bare(lines.pop().text) if stands_alone and is_a_name else ""


def loose_moves(text: str) -> LooseMoves | None:
    """The label, the moves and the remark of a line such as 'Best = "r, R, R" (3 moves)'."""
    marks = islice(_AFTER_LABEL.finditer(text, 0, _LONGEST_LABEL), 6)
    for start in (*(mark.end() for mark in marks), 0):
        label = text[:start].strip(_ROUND_A_LABEL)
        found = _VALUE.fullmatch(text, start)
        if not label and found and _WORDS_FIRST.match(found["remark"]):
            return None  # Such as "Dull day".
        # One asterisk alone is not emphasis: it marks the place in a saved game.
        if found and (text.count("*", start) != 1 or (label and text.startswith("*"))):
            is_a_label = (notes.key_of(text) or [label.lower()])[0] not in _NOT_A_LABEL
            return LooseMoves(label, found["moves"], found["remark"]) if is_a_label else None
    return None


def has_solution(lines: list[Line], rows: Sequence[str]) -> bool:
    level = Level(tuple(rows))
    return any(solution_of(level, each.moves) for each in take_snapshots(list(lines), level)[0])


def moves_in_name(text: str) -> str | None:
    """The moves in a line that could be a title, as long as they do not look like a word."""
    if not _MAY_HAVE_MOVES.search(text):
        return None
    if MOVES.fullmatch(text):
        return None if text[-1].isdigit() else text  # "L1" is a name.
    loose = loose_moves(text)
    has_label = loose and (loose.label or "," in loose.moves)  # "; R" has none.
    return loose.moves if loose and has_label and not _CAPITALISED.fullmatch(loose.moves) else None


def is_played_so(rows: Sequence[str], moves: str) -> bool:
    """Whether a word is really a solution. "Dull" is one only if its capital is a push."""
    solution = solution_of(Level(tuple(rows)), moves)
    return solution is not None and (solution == moves or not _CAPITALISED.fullmatch(moves))


def solution_of(level: Level, moves: str) -> str | None:
    """The moves spelt out, if they solve the level. Counts may follow letters, as in r2u1."""
    moves = _without_spacing(moves)
    for form in () if level.error else dict.fromkeys([moves, counts_first(moves)]):
        with suppress(GridcadeError):
            if solution := as_solution(level.rows, expand(form, _MOST_GROWTH * len(moves))):
                return solution
    return None


def _without_spacing(moves: str) -> str:
    return "".join(moves.split()).replace("\\", "").replace(",", "")
