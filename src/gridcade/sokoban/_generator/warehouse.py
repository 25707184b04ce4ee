"""Makes a warehouse by hill climbing: it moves a box or a wall, and keeps what adds trips.

A trip is a run of pushes of one box.
"""

from collections.abc import Iterator
from typing import NamedTuple

from gridcade._core.rng import Rng
from gridcade.sokoban._generator.compact import pushing, shortened
from gridcade.sokoban._generator.compact_rooms import corners
from gridcade.sokoban._generator.grid import LevelGrid, Puzzle
from gridcade.sokoban._generator.rating import Rating, rate_solution
from gridcade.sokoban._generator.warehouse_layout import (
    Layout,
    draw_layout,
    order_matters,
    packing_order,
)
from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.optimise.shortener import TripMerger
from gridcade.sokoban._solver.search.portfolio import Portfolio, pushes_of
from gridcade.sokoban._solver.search.solutions import Notation
from gridcade.sokoban._solver.search.strategies import STRATEGIES, Strategy

# Each has its own blind spots, and a level must not count as hard for one of those.
_FIRST_STRATEGIES = (
    Strategy("basin", pulls=False),
    Strategy("basin", pulls=True),
    Strategy("origins", pulls=False, seeks_targets=True),
)
# Amounts of the solver's work. The last is what a puzzle costs in Python.
_WORK_A_BOX = 150_000
_WORK_A_PUZZLE = 200_000


class SolvedWarehouse(NamedTuple):
    """A warehouse that the solver has solved."""

    puzzle: Puzzle  # With the pushes that solve it.
    trips: int  # The fewest that were found.


class Judge:
    """Measures how hard a warehouse is by solving it, as it has too many positions to try all."""

    def __init__(self, doubted_trips: int) -> None:
        """A count of that many trips or more is checked with every strategy that the solver has."""
        self._doubted_trips, self.work = doubted_trips, 0

    def can_solve(self, puzzle: Puzzle) -> bool:
        """Whether one short search solves it."""
        direction = pushing(puzzle)
        pushes = _search(direction, _FIRST_STRATEGIES[0], 1, _WORK_A_BOX // 3)
        self.work += direction.floor.budget.work + _WORK_A_PUZZLE
        return pushes is not None

    def solve(self, puzzle: Puzzle, least_trips: int) -> SolvedWarehouse | None:
        """Solves the puzzle. None if the first search fails, or any takes under `least_trips`."""
        direction = pushing(puzzle)
        found = _fewest_trips(direction, least_trips, self._doubted_trips)
        self.work += direction.floor.budget.work + _WORK_A_PUZZLE
        if found is None:
            return None
        trips, pushes = found
        return SolvedWarehouse(puzzle.solved_by(Notation(direction.floor).lurd(pushes)), trips)


def _fewest_trips(
    direction: SearchDirection, least: int, doubted: int
) -> tuple[int, list[int]] | None:
    found: list[tuple[int, list[int]]] = []
    merger = TripMerger(direction.floor)
    for seed, strategy in enumerate((*_FIRST_STRATEGIES, *STRATEGIES), 1):
        if seed > len(_FIRST_STRATEGIES) and min(found)[0] < doubted:
            break
        pushes = _search(direction, strategy, seed, _WORK_A_BOX)
        if pushes:
            trips = merger.trips_of(pushes)
            if len(trips) < least or len(trips := merger.merged(trips)) < least:
                return None
            found.append((len(trips), pushes))
        elif not found:
            return None
    return min(found)


def _search(
    direction: SearchDirection, strategy: Strategy, seed: int, work_a_box: int
) -> list[int] | None:
    portfolio, work = Portfolio(direction), work_a_box * direction.floor.box_count
    portfolio.start(strategy, seed, work).run(work)
    return pushes_of(portfolio.tree)


# So many flaws weigh as much as one trip.
_TRIP_WORTH = 5
# Squares that the player can walk on before the first push.
_ROOMY_START = 8
# Places that are tried for each box before the layout is given up, and in a row before a step back.
_TRIES_A_BOX, _MOST_FAILURES = 12, 15
# What it costs to draw a layout, in the solver's work.
_WORK_A_LAYOUT = 500_000


class WarehouseClimb:
    """Draws layouts, fills them with boxes and improves them.

    It counts work and not time, so a seed gives the same levels on every machine.
    """

    def __init__(self, grid: LevelGrid, area: int, boxes: int, trips: int, rng: Rng) -> None:
        """A warehouse that seems to need `trips` or more is judged with more care."""
        self._grid, self._area, self._boxes, self._rng = grid, area, boxes, rng
        self._judge, self._layouts = Judge(trips), 0

    @property
    def work(self) -> int:
        return _WORK_A_LAYOUT * self._layouts + self._judge.work

    def warehouses(self, work: int, most_idle: int) -> Iterator[SolvedWarehouse]:
        """Each warehouse that is fit to play and no worse than the last from its layout.

        After `most_idle` changes in a row that bring nothing, a new layout is drawn.
        """
        while self.work < work:
            if start := self._start():
                yield from self._climb(*start, work, most_idle)

    def _start(self) -> tuple[Layout, SolvedWarehouse] | None:
        self._layouts += 1
        layout = draw_layout(self._grid, self._area, self._boxes, self._rng)
        if layout is None or not order_matters(self._grid, layout.floor, layout.goals):
            return None
        if len(self._live(layout.floor, layout)) < 2 * self._boxes:
            return None
        order = packing_order(self._grid, layout)
        puzzle = self._stocked(layout, order) if order else None
        solved = self._judge.solve(puzzle, 0) if puzzle else None
        return (layout, solved) if solved else None

    def _stocked(self, layout: Layout, order: list[int]) -> Puzzle | None:
        """Adds a goal and a box at a time, with the box in a place that leaves it solvable."""
        grid, rng, floor = self._grid, self._rng, layout.floor
        live, boxes, failures = self._live(floor, layout), frozenset[int](), 0
        for _ in range(_TRIES_A_BOX * len(order)):
            more = boxes | {rng.choice(sorted(live - boxes))}
            player = rng.choice(sorted(floor - layout.goals - more))
            puzzle = Puzzle(grid, floor, frozenset(order[: len(more)]), more, player, ())
            if self._judge.can_solve(puzzle):
                if len(more) == len(order):
                    return puzzle
                boxes, failures = more, 0
            elif (failures := failures + 1) == _MOST_FAILURES and boxes:
                # Any box may be the one that leaves no place for another.
                boxes, failures = boxes - {rng.choice(sorted(boxes))}, 0
        return None

    def _climb(
        self, layout: Layout, best: SolvedWarehouse, work: int, most_idle: int
    ) -> Iterator[SolvedWarehouse]:
        worth, idle = _TRIP_WORTH * best.trips - _flaws(best.puzzle, layout), 0
        while self.work < work and idle < most_idle:
            idle += 1
            puzzle = self._changed(best.puzzle, layout)
            if puzzle is None:
                continue
            flaws = _flaws(puzzle, layout)
            least_trips = (worth + flaws + _TRIP_WORTH - 1) // _TRIP_WORTH
            if solved := self._judge.solve(puzzle, least_trips):
                if _TRIP_WORTH * solved.trips - flaws > worth:
                    idle = 0
                best, worth = solved, _TRIP_WORTH * solved.trips - flaws
                if _is_fit(puzzle):
                    yield best

    def _changed(self, puzzle: Puzzle, layout: Layout) -> Puzzle | None:
        """Moves a box or the player, or opens or closes a square. None if that cannot be done."""
        grid, rng = self._grid, self._rng
        kind = rng.choice(("nudge", "nudge", "nudge", "box", "box", "player", "close", "open"))
        free = puzzle.floor - puzzle.boxes - puzzle.goals - {puzzle.player}
        if kind == "player":
            return puzzle._replace(player=rng.choice(sorted(free)))
        if kind in ("nudge", "box"):
            box = rng.choice(sorted(puzzle.boxes))
            places = self._live(puzzle.floor, layout) & free
            if kind == "nudge":
                places &= grid.around({box})
            if not places:
                return None
            return puzzle._replace(boxes=puzzle.boxes - {box} | {rng.choice(sorted(places))})
        if kind == "close":
            floor = puzzle.floor - {rng.choice(sorted(free))}
        else:
            walls = grid.around(puzzle.floor).intersection(grid.inside()) - puzzle.floor
            floor = puzzle.floor | {rng.choice(sorted(walls))}
        is_joined = len(grid.flood(floor, puzzle.player)) == len(floor)
        is_ordered = order_matters(grid, floor, puzzle.goals)
        return puzzle._replace(floor=floor) if is_joined and is_ordered else None

    def _live(self, floor: frozenset[int], layout: Layout) -> set[int]:
        """The squares outside the goal room from which a box alone could get to a goal."""
        return self._grid.live(floor, layout.goals) - layout.goal_room


def finished(solved: SolvedWarehouse) -> tuple[Puzzle, Rating]:
    """The warehouse with a shorter solution and no unused dead ends, and its rating."""
    puzzle = shortened(solved.puzzle)
    floor, used = set(puzzle.floor), puzzle.used()
    while ends := {s for s in floor - used if len(floor & puzzle.grid.beside(s)) < 2}:
        floor -= ends
    puzzle = puzzle._replace(floor=frozenset(floor))
    rating = rate_solution(puzzle)
    return puzzle, rating._replace(trips=min(rating.trips, solved.trips))


def _is_fit(puzzle: Puzzle) -> bool:
    return puzzle.reach() >= _ROOMY_START and puzzle.boxes.isdisjoint(puzzle.goals)


def _flaws(puzzle: Puzzle, layout: Layout) -> int:
    """Counts ragged walls, misshapen rooms, boxes that are nearly home, and a tight start."""
    walls = corners(puzzle.grid, puzzle.floor) + 2 * len(puzzle.floor ^ layout.floor)
    boxes = 4 * len(puzzle.boxes & layout.goal_room) + 20 * len(puzzle.boxes & puzzle.goals)
    return walls + len(puzzle.floor) + boxes + 10 * max(0, _ROOMY_START - puzzle.reach())
