"""Runs the solver's deadlock tests on a game in play, and says what is wrong and since when."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from gridcade._core.geometry import BY_LETTER, Direction, Point
from gridcade.sokoban._level import Level
from gridcade.sokoban._moves import count_pushes
from gridcade.sokoban._solver.attempt import MOST_SQUARES, floor_of
from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.containers import COMPILED, Budget, OutOfMemoryError
from gridcade.sokoban._solver.limits import GiveUpError, Signal
from gridcade.sokoban._solver.search.tree import Explorer, Tree

# A few seconds of work.
_MOST_WORK = 400_000_000 if COMPILED else 8_000_000
# Numbering the floor cannot be cancelled and holds the GIL, so it must be over within a frame.
_MOST_SQUARES = MOST_SQUARES if COMPILED else 2_500
# Most of it is for the table of distances, which has four bytes for each square and box.
_MOST_BYTES = 24_000_000

# A box can no longer get to a goal; an area is shut off for good; some goals have too few boxes
# that can reach them; some boxes have too few goals.
Kind = Literal["stuck", "corral", "goals", "boxes"]


class Deadlock(NamedTuple):
    """Why a game cannot be won, and what is to blame.

    `squares` are the shut-off area or the goals. The game is lost from push `since` on, from 1.
    """

    kind: Kind
    boxes: frozenset[Point]
    squares: frozenset[Point]
    since: int


def diagnose(
    level: Level, player: Point, boxes: frozenset[Point], lurd: str, cancel: Signal
) -> Deadlock | None:
    """Find a deadlock in the position that `lurd` has led to. None proves nothing."""
    found = None
    with suppress(GiveUpError, OutOfMemoryError):
        tests = _Tests(level, cancel)
        if found := tests.deadlock(player, boxes, count_pushes(lurd)):
            for earlier in _before_each_push(player, boxes, lurd):
                if found.since == 1 or not tests.run(*earlier):
                    break
                found = found._replace(since=found.since - 1)
    return found


def _before_each_push(
    player: Point, boxes: frozenset[Point], lurd: str
) -> Iterator[tuple[Point, frozenset[Point]]]:
    """Take the moves back, and yield the player and the boxes before each push."""
    for letter in reversed(lurd):
        way = BY_LETTER[letter.lower()]
        here, player = player, player.step(way, -1)
        if letter.isupper():
            boxes ^= {here, here.step(way)}
            yield player, boxes


class _Tests:
    """The solver's deadlock tests for one level, on the game's cells and within a limit of work."""

    def __init__(self, level: Level, cancel: Signal) -> None:
        def watch(positions: int) -> None:
            if cancel.is_set() or budget.work > _MOST_WORK:
                raise GiveUpError

        if level.width * level.height - str(level).count("#") > _MOST_SQUARES:
            raise GiveUpError
        self._level, budget = level, Budget(_MOST_BYTES, watch)
        floor = floor_of(level, budget)
        self._explorer = Explorer(SearchDirection(floor, False), Tree(floor), tests_corrals=True)
        self._indexes, self._width = floor.indexes, level.width + 2
        self._squares = dict(zip(floor.indexes, range(floor.size), strict=False))

    def run(
        self, player: Point, boxes: frozenset[Point]
    ) -> tuple[str, list[int], list[int]] | None:
        """Return what `Explorer.explain` says of a position."""
        in_reach = sorted(filter(None, map(self._square, boxes)))
        return self._explorer.explain(in_reach, self._square(player))

    def deadlock(self, player: Point, boxes: frozenset[Point], pushes: int) -> Deadlock | None:
        """Run the tests, and narrow what they blame to what will tell a player most."""
        if (verdict := self.run(player, boxes)) is None:
            return None
        test, nothing = verdict[0], frozenset[Point]()
        blamed, squares = (frozenset(map(self._cell, each)) for each in verdict[1:])
        if test == "corral":
            return Deadlock("corral", blamed, squares, pushes)
        if test == "bipartite":
            if len(squares) < len(blamed) or len(squares) == 1:  # Whichever are fewer.
                return Deadlock("goals", nothing, squares, pushes)
            return Deadlock("boxes" if len(blamed) > 1 else "stuck", blamed, nothing, pushes)
        if off_goal := blamed - self._level.goals:
            area = _joined_to(off_goal, squares)
            return Deadlock("corral" if area else "stuck", off_goal, area, pushes)
        return Deadlock("goals", nothing, squares & self._level.goals, pushes)

    def _square(self, cell: Point) -> int:
        """The solver's number for a cell, or 0 if it is out of reach."""
        x, y = cell
        return self._squares.get((y + 1) * self._width + x + 1, 0)

    def _cell(self, square: int) -> Point:
        y, x = divmod(self._indexes[square], self._width)
        return Point(x - 1, y - 1)


def _joined_to(boxes: frozenset[Point], squares: frozenset[Point]) -> frozenset[Point]:
    """Those of `squares` that touch the boxes, or are joined by other squares to one that does."""
    queue, found = list(boxes), set[Point]()
    for cell in queue:
        new = squares.intersection(map(cell.step, Direction)) - found
        found |= new
        queue += new
    return frozenset(found)
