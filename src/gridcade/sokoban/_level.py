"""Levels and collections of them."""

import re
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import MAX_SIDE, Direction, Point
from gridcade._core.language import tr, trn
from gridcade.sokoban._identity import LevelIndex
from gridcade.sokoban._moves import as_solution, bit_table, bits, count_pushes, reachable_bits

_STRANGE = re.compile(r"[^#@+$*. ]")
_BOXES, _GOALS = bit_table("$*"), bit_table(".*+")


class Snapshot(NamedTuple):
    """Moves stored with a level, as its file has them: a solution, a saved game, or neither."""

    moves: str
    title: str = ""
    notes: str = ""


def solution_snapshot(lurd: str, notes: str) -> Snapshot:
    return Snapshot(lurd, f"Solution {len(lurd)}/{count_pushes(lurd)}", notes)


@dataclass(frozen=True)
class Level:
    """A starting position, as rows of standard XSB. Levels with the same rows are equal.

    A level that cannot be played can still be made, so that one bad level does not spoil its
    collection: `error` says what is wrong with it.
    """

    rows: tuple[str, ...]
    _: KW_ONLY
    title: str = field(default="", compare=False)
    author: str = field(default="", compare=False)
    notes: str = field(default="", compare=False)
    snapshots: tuple[Snapshot, ...] = field(default=(), compare=False)
    # Where it was read from. `file` is set within an archive or a folder.
    file: str | None = field(default=None, compare=False)
    line: int | None = field(default=None, compare=False)
    _fault: str | None = field(default=None, repr=False)
    _comments: tuple[str, ...] = field(default=(), repr=False, compare=False)  # Its :: lines.

    def __post_init__(self) -> None:
        if isinstance(self.rows, str):
            raise GridcadeError("a Level takes a list of rows; parse_collection reads text")
        object.__setattr__(self, "rows", tuple(map(str.rstrip, self.rows)))

    def __str__(self) -> str:
        return "\n".join(self.rows)

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def walls(self) -> frozenset[Point]:
        return self._find("#")

    @cached_property
    def goals(self) -> frozenset[Point]:
        return self._find(".*+")

    @cached_property
    def boxes(self) -> frozenset[Point]:
        return self._find("$*")

    @cached_property
    def player(self) -> Point:
        players = self._find("@+")
        if len(players) != 1:
            raise GridcadeError(_players_fault(len(players)), line=self.line)
        return next(iter(players))

    @cached_property
    def floor(self) -> frozenset[Point]:
        """Where the player could walk with the boxes taken away. The rest is decoration."""
        seen, stack = {self.player}, [self.player]
        while stack:
            cell = stack.pop()
            for near in map(cell.step, Direction):
                inside = 0 <= near.x < self.width and 0 <= near.y < self.height
                if inside and near not in seen and near not in self.walls:
                    seen.add(near)
                    stack.append(near)
        return frozenset(seen)

    @cached_property
    def solutions(self) -> tuple[str, ...]:
        """The stored moves that really solve it, as plain LURD. Their titles are not trusted."""
        if not self.snapshots or self.error:
            return ()
        return tuple(filter(None, (as_solution(self.rows, each.moves) for each in self.snapshots)))

    @cached_property
    def error(self) -> str | None:
        """Why the level cannot be played, or None."""
        rows = self.rows
        width = max(map(len, rows), default=0)
        if self._fault:
            return self._fault
        if width > MAX_SIDE or len(rows) > MAX_SIDE:
            return tr(
                "the level is {width}x{count}; the limit is {max_side}x{max_side}",
                width=width,
                count=len(rows),
                max_side=MAX_SIDE,
            )
        # On one flat string, since a file can hold a million levels.
        flat = "#".join([row.ljust(width) for row in rows])
        if strange := _STRANGE.search(flat):
            row = strange.start() // (width + 1) + 1
            return tr(
                "row {row} of the level has the unknown character {strange!r}",
                row=row,
                strange=strange[0],
            )
        if (players := flat.count("@") + flat.count("+")) != 1:
            return _players_fault(players)
        floor = reachable_bits(flat, width + 1, max(flat.find("@"), flat.find("+")))
        all_boxes, all_goals = bits(flat, _BOXES), bits(flat, _GOALS)
        boxes, goals = (all_boxes & floor).bit_count(), (all_goals & floor).bit_count()
        if boxes != goals:
            counts = {
                "boxes": trn("{count} box", "{count} boxes", boxes),
                "goals": trn("{count} goal", "{count} goals", goals),
            }
            if (all_boxes | all_goals) & ~floor:
                return tr("the level has {boxes} but {goals} within reach", **counts)
            return tr("the level has {boxes} but {goals}", **counts)
        return None if boxes else tr("the level has no box that the player can reach")

    def _find(self, chars: str) -> frozenset[Point]:
        rows = enumerate(self.rows)
        return frozenset(Point(x, y) for y, row in rows for x, c in enumerate(row) if c in chars)


@dataclass(frozen=True)
class Collection:
    """The levels of one file, in order. Index it from 0 or loop over it."""

    levels: tuple[Level, ...]
    _: KW_ONLY
    title: str = ""
    author: str = ""
    notes: str = ""
    _comments: tuple[str, ...] = field(default=(), repr=False, compare=False)
    # About text that looked like part of a level, but was not read as one.
    _warnings: tuple[GridcadeError, ...] = field(default=(), repr=False, compare=False)
    _assumed: tuple[str, ...] = field(default=(), repr=False, compare=False)  # Guessed encodings.
    # For an archive or a folder: each file's name, and the title that it gives itself.
    _files: tuple[tuple[str, str], ...] = field(default=(), repr=False, compare=False)

    def __len__(self) -> int:
        return len(self.levels)

    def __iter__(self) -> Iterator[Level]:
        return iter(self.levels)

    def __getitem__(self, index: int) -> Level:
        return self.levels[index]

    @cached_property
    def _by_key(self) -> LevelIndex:
        return LevelIndex(self.levels)


def refusal(level: Level) -> GridcadeError:
    """Return the error that says why a level cannot be played, and where it was read from."""
    return GridcadeError(level.error or "", level.file, level.line)


def _players_fault(count: int) -> str:
    some = trn("the level has {count} player", "the level has {count} players", count)
    return some if count else tr("the level has no player")
