"""The Sokoban levels that an environment draws from, as grids of small numbers."""

import os
import re
from array import array
from collections.abc import Iterable
from typing import Any, Self

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.files import StrPath
from gridcade._core.options import as_plain, check_whole
from gridcade.envs._observer import Kind, Legend
from gridcade.envs._vector.kernel import BOX, GOAL, PLAYER, WALL, wall_off
from gridcade.sokoban import Level, load_collection
from gridcade.sokoban._facade import refusal

Levels = Iterable[Level | StrPath] | Level | slice | StrPath | None

LEGEND = Legend(
    plain=(
        Kind(0, "floor", " ", "#242c3c"),
        Kind(GOAL, "goal", ".", "#d05a50"),
        Kind(BOX, "box", "$", "#e0a458"),
        Kind(BOX + GOAL, "box_on_goal", "*", "#5fd068"),
        Kind(PLAYER, "player", "@", "#4d9fff"),
        Kind(PLAYER + GOAL, "player_on_goal", "+", "#b48cff"),
        Kind(WALL, "wall", "#", "#737f95"),
    ),
    outside=WALL,
)
_CODES = bytes.maketrans(
    "".join(kind.char for kind in LEGEND.plain).encode(), bytes(kind.code for kind in LEGEND.plain)
)
BOXOBAN_STEPS = 120  # The limit under which results on Boxoban are published.
_BOXOBAN_BOARD = re.compile(r"#{10}\n(#.{8}#\n){8}#{10}")  # 10x10, with wall all round.


class LevelPool:
    """The levels that an environment chooses its episodes from.

    With `most_moves`, only levels that have a stored solution so short are drawn.
    """

    def __init__(self, levels: Levels, most_moves: int | None) -> None:
        self.levels = _as_levels(levels)
        playable = [index for index, level in enumerate(self.levels) if not level.error]
        if not playable:
            cause = f"the first: {refusal(self.levels[0])}" if self.levels else "there are none"
            raise GridcadeError(f"none of the levels can be played; {cause}")
        self.width = max(self.levels[index].width for index in playable)
        self.height = max(self.levels[index].height for index in playable)
        if most_moves is not None:
            playable = [index for index in playable if _is_short(self.levels[index], most_moves)]
            if not playable:
                cause = f"no level has a stored solution of {most_moves} moves or less"
                raise GridcadeError(f"{cause}; raise max_steps, or store some with gridcade solve")
        self.drawn = array("i", playable)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        """Returns the pool itself: it never changes, and may hold a million levels."""
        return self

    def checked(self, index: Any) -> int:
        """Checks the index of a level that the user has asked for, and returns it."""
        check_whole("level", index := as_plain(index), 0, len(self.levels) - 1)
        if self.levels[index].error:
            raise refusal(self.levels[index])
        return int(index)

    def enough_steps(self) -> int:
        """A step limit within which every level that is drawn can be won, as far as is known."""
        return max(_enough_steps(self.levels[index]) for index in self.drawn)

    def start(self, index: int) -> tuple[bytearray, int]:
        """The level's cells, and the player's among them.

        It reads only the rows, because a Level keeps every set of cells that it is asked for.
        """
        level = self.levels[index]
        own_width, padding = level.width, "#" * (self.width - level.width)
        text = padding.join([row.ljust(own_width) for row in level.rows])
        cells = bytearray(text.ljust(self.width * self.height, "#").encode().translate(_CODES))
        player = max(text.find("@"), text.find("+"))
        wall_off(cells, self.width, player)
        return cells, player


def _enough_steps(level: Level) -> int:
    """A step limit for a level: twice its best stored solution, or else a generous guess."""
    boxes = sum(row.count("$") + row.count("*") for row in level.rows)
    best = min(map(len, level.solutions), default=0)
    if boxes == 4 and _BOXOBAN_BOARD.fullmatch(str(level)) and best <= BOXOBAN_STEPS:
        return BOXOBAN_STEPS
    return max(BOXOBAN_STEPS, 2 * best or 4 * boxes * level.width * level.height)


def _is_short(level: Level, most_moves: int) -> bool:
    return any(len(solution) <= most_moves for solution in level.solutions)


def _as_levels(levels: Levels) -> tuple[Level, ...]:
    if levels is None or isinstance(levels, str | os.PathLike):
        return load_collection(levels).levels
    if isinstance(levels, slice):
        return load_collection().levels[levels]
    found: list[Level] = []
    for each in levels if isinstance(levels, Iterable) else [levels]:
        if isinstance(each, Level):
            found.append(each)
        elif isinstance(each, str | os.PathLike):
            found += load_collection(each).levels
        else:
            raise GridcadeError(f"levels takes a file, a Level or several, not {quote(each)}")
    return tuple(found)
