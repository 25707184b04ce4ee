"""The blocks of moves among a level's notes."""

import re
from dataclasses import dataclass, field
from itertools import islice, takewhile

from gridcade.sokoban._formats.loose_moves import LooseMoves, loose_moves, solves, without_spacing
from gridcade.sokoban._formats.notes import (
    LABEL,
    MOVES,
    QUOTED,
    Line,
    bare,
    is_remark,
    join,
    key_of,
    moves_on_the_line,
)
from gridcade.sokoban._level import Level, Snapshot

_MORE_MOVES = re.compile(r"[lurdLURD0-9()\[\]* \t]++\\?")
_COUNTS_AT_THE_END = re.compile(r"\s[(\[]?+[0-9]++[)\]]?$")
_MOST_TRIED = 50  # Lines of one level that are replayed to see if they are a solution.


@dataclass
class _Block:
    title: str
    moves: list[Line]
    notes: list[Line] = field(default_factory=list)

    def snapshot(self) -> Snapshot:
        # Joined before they are expanded, since a count can be broken across two lines.
        moves = without_spacing("".join(line.text for line in self.moves))
        return Snapshot(moves, self.title, join(self.notes))


def take_snapshots(lines: list[Line], level: Level) -> tuple[tuple[Snapshot, ...], list[Line]]:
    """Remove each block of moves, with its title and the notes that follow it.

    Returns them, and each line's moves.
    """
    solutions = _loose_solutions(lines, level)
    notes: list[Line] = []
    blocks: list[_Block] = []
    current, in_moves = notes, False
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
            in_moves = not solves(level, loose.moves)
        elif block := _plain_block(line, current):
            blocks.append(block)
            current, in_moves = block.notes, True
        else:
            current.append(line)
            in_moves = False
    lines[:] = notes
    moves = [line for block in blocks for line in block.moves]
    return tuple(block.snapshot() for block in blocks), moves


def _plain_block(line: Line, above: list[Line]) -> _Block | None:
    if labelled := moves_on_the_line(line.text):
        return _Block(labelled[0], [Line(line.at, labelled[1])])
    if MOVES.fullmatch(moves := line.text.strip("`")):
        return _Block(_take_label(above), [Line(line.at, moves)])
    return None


def _loose_solutions(lines: list[Line], level: Level) -> dict[int, LooseMoves]:
    """By their place in `lines`. The moves may go on in the lines under them."""
    candidates = ((n, loose) for n, line in enumerate(lines) if (loose := _loose(line.text)))
    found = {}
    for position, loose in islice(candidates, _MOST_TRIED):
        following = (line.text for line in islice(lines, position + 1, None))
        under = takewhile(_MORE_MOVES.fullmatch, following)
        if solves(level, loose.moves) or solves(level, loose.moves + "".join(under)):
            found[position] = loose
    return found


def _loose(text: str) -> LooseMoves | None:
    """None also for moves that are written as SOK has them, which need not solve anything."""
    if not text or text[0] == QUOTED or not (loose := loose_moves(text)):
        return None
    labelled = moves_on_the_line(text)
    plain = labelled[1] if labelled else text.strip("`")
    if not MOVES.fullmatch(plain):
        return loose
    is_emphasised = plain[0] == plain[-1] == "*"
    return loose if is_emphasised or _COUNTS_AT_THE_END.search(plain) else None


def _take_label(lines: list[Line]) -> str:
    while lines and not lines[-1].text:
        lines.pop()
    text = lines[-1].text if lines else ""
    if LABEL.fullmatch(text):
        return lines.pop().text.removesuffix(":").strip()
    stands_alone = len(lines) < 2 or not lines[-2].text or is_remark(text) or text[:1] == "'"
    if stands_alone and bare(text) and text[0] != QUOTED and not key_of(text):
        return bare(lines.pop().text)
    return ""
