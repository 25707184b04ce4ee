"""Level keys: hashes that recognise the same level in any file, even rotated or mirrored.

Two levels are copies of each other if the floor that the player can reach, with its boxes, goals
and start, is the same after some turn or mirroring. The same moves, turned, then do the same in
both. Outer walls, decoration and margins play no part.

Players' databases hold the keys, so any change to how one is made needs a migration.
"""

from __future__ import annotations

import hashlib
import re
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from gridcade.sokoban._moves import flattened, reachable_bits

if TYPE_CHECKING:
    from gridcade.sokoban._level import Level

_KEY = re.compile("[0-9a-f]{32}")


class _Form(NamedTuple):
    """A level's canonical form: its floor, in the one of its eight turns that sorts first."""

    text: str
    ways: str  # The level's own letters for what is up, right, down and left in `text`.


def level_key(level: Level) -> str:
    """Return 32 hexadecimal digits that a level shares with its copies and no other level."""
    digest = hashlib.sha256(_form(level).text.encode(errors="replace")).hexdigest()
    return f"{_fingerprint(level.rows):08x}{digest[:24]}"


def turned_moves(moves: str, level: Level, copy: Level) -> str:
    """Rotate and mirror the moves of `level` to fit `copy`. Counts and other marks stay."""
    if level == copy:
        return moves
    old, new = _form(level).ways, _form(copy).ways
    return moves.translate(str.maketrans(old + old.upper(), new + new.upper()))


class LevelIndex:
    """Finds the levels of a collection by their keys.

    A whole key takes ten times as long as its first eight digits, the fingerprint. So it is
    worked out only for the levels whose fingerprint is asked for.
    """

    def __init__(self, levels: Sequence[Level]) -> None:
        self._levels = levels
        self._fingerprints: list[int] = []
        # Sorted, and not grouped, as a list for each level would keep the garbage collector busy.
        self._order: list[int] = []
        self._keyed: set[int] = set()  # The fingerprints whose levels are in `_by_key`.
        self._by_key: dict[str, list[int]] = {}

    def __contains__(self, key: object) -> bool:
        return bool(self.find(str(key)))

    @property
    def is_built(self) -> bool:
        return len(self._order) == len(self._levels)

    def build(self, most: int) -> None:
        """Take in up to `most` more levels, so that a screen can spread the work over time."""
        done = len(self._fingerprints)
        self._fingerprints += [_fingerprint(lv.rows) for lv in self._levels[done : done + most]]
        if done < len(self._fingerprints) == len(self._levels):
            self._order = sorted(range(len(self._levels)), key=self._fingerprints.__getitem__)

    def find(self, key: str) -> list[int]:
        """Return the indexes of the levels with this key, in order. A malformed key has none."""
        if _KEY.fullmatch(key) and (wanted := int(key[:8], 16)) not in self._keyed:
            self.build(len(self._levels))
            self._keyed.add(wanted)
            start = bisect_left(self._order, wanted, key=self._fingerprints.__getitem__)
            end = bisect_right(self._order, wanted, key=self._fingerprints.__getitem__)
            for index in self._order[start:end]:
                self._by_key.setdefault(level_key(self._levels[index]), []).append(index)
        return self._by_key.get(key, [])


def _fingerprint(rows: Sequence[str]) -> int:
    """A hash of the row and the column that the player stands in, and of the squares beside them.

    All copies share it, since those squares are within reach. A box on a goal counts as a wall,
    as it may be frozen.
    """
    flat, width = flattened(rows)
    flat = flat.replace("*", "#")
    at = max(flat.find("@"), flat.find("+"))
    if at < 0:
        return 0
    y, x = divmod(at, width)
    column = flat[x::width]
    left, right = flat.rfind("#", 0, at) + 1, flat.find("#", at)
    top, bottom = (column.rfind("#", 0, y) + 1) * width + x, column.find("#", y) * width + x
    across = _mirror_proof(
        flat[left - width : right - width], flat[left:right], flat[left + width : right + width]
    )
    down = _mirror_proof(
        flat[top - 1 : bottom - 1 : width],
        flat[top:bottom:width],
        flat[top + 1 : bottom + 1 : width],
    )
    return zlib.crc32(min(across + down, down + across).encode(errors="replace"))


def _mirror_proof(side: str, middle: str, other_side: str) -> str:
    """Join three lines of squares into a text that is the same however they are mirrored."""
    text, mirrored = side + middle + other_side, other_side + middle + side
    return min(text, text[::-1], mirrored, mirrored[::-1])


@lru_cache(1024)
def _form(level: Level) -> _Form:
    if level.error:
        return _Form(f"faulty\n{level}", "urdl")
    flat, width = flattened(level.rows)
    floor = _floor(flat, width)
    if "*" in floor:
        walled = _floor(_with_frozen_boxes_as_walls(floor, width), width)
        # A box or a goal that they shut away still has to be dealt with, so it is no decoration.
        if (walled.count("$"), walled.count(".")) == (floor.count("$"), floor.count(".")):
            floor = walled
    rows = [floor[start : start + width] for start in range(0, len(floor), width)]
    cropped = "".join([row for row in rows if row.strip("#")])
    columns = [column for x in range(width) if (column := cropped[x::width]).strip("#")]
    rows = list(map("".join, zip(*columns, strict=True)))
    forms = []
    for lines, (up, right, down, left) in ((rows, "urdl"), (columns, "ldru")):
        text, upside_down = "\n".join(lines), "\n".join(reversed(lines))
        forms += [
            (text, up + right + down + left),
            (text[::-1], down + left + up + right),
            (upside_down, down + right + up + left),
            (upside_down[::-1], up + left + down + right),
        ]
    return _Form(*min(forms))


def _floor(flat: str, width: int) -> str:
    """Return the board with a wall on each square that is unreachable even with no boxes."""
    reached = reachable_bits(flat, width, max(flat.find("@"), flat.find("+")))
    marks = f"{reached:0{len(flat)}b}"[::-1]
    return "".join([char if mark == "1" else "#" for char, mark in zip(flat, marks, strict=True)])


def _with_frozen_boxes_as_walls(flat: str, width: int) -> str:
    """Turn into walls the boxes on goals that walls and other such boxes block on both axes."""
    doubtful = [at for at, char in enumerate(flat) if char == "*"]
    squares = list(flat.replace("*", "#"))
    while doubtful:
        at = doubtful.pop()
        row, column = (at - 1, at + 1), (at - width, at + width)
        if squares[at] == "#" and any("#" not in squares[a] + squares[b] for a, b in (row, column)):
            squares[at] = "*"
            doubtful += [near for near in (*row, *column) if flat[near] == "*"]
    return "".join(squares)
