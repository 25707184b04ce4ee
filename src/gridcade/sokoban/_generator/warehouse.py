"""The search for a warehouse: move a box or a wall, and keep the change if it needs more trips."""

from collections.abc import Iterator

from gridcade._core.rng import Rng
from gridcade.sokoban._generator.climb import shortened
from gridcade.sokoban._generator.grid import Grid, Puzzle
from gridcade.sokoban._generator.judge import Judge, Verdict
from gridcade.sokoban._generator.layout import Layout, draw_layout
from gridcade.sokoban._generator.packing import order_matters, packing_order
from gridcade.sokoban._generator.rating import Rating, rate_solution
from gridcade.sokoban._generator.rooms import corners

# So many flaws weigh as much as one trip.
_TRIP_WORTH = 5
# Squares that the player can walk on before the first push.
_ROOMY_START = 8
# Places that are tried for each box before the layout is given up, and in a row before a step back.
_TRIES_A_BOX, _MOST_FAILURES = 12, 15
# What it costs to draw a layout, in the solver's work.
_WORK_A_LAYOUT = 500_000


class WarehouseClimb:
    """It counts work and not time, so a seed takes the same course on every machine."""

    def __init__(self, grid: Grid, area: int, boxes: int, trips: int, rng: Rng) -> None:
        """A warehouse that seems to need `trips` or more is judged with more care."""
        self._grid, self._area, self._boxes, self._rng = grid, area, boxes, rng
        self._judge, self._layouts = Judge(trips), 0

    @property
    def work(self) -> int:
        return _WORK_A_LAYOUT * self._layouts + self._judge.work

    def verdicts(self, work: int, most_idle: int) -> Iterator[Verdict]:
        """Each warehouse that is fit to play and no worse than the last from its layout.

        After `most_idle` changes in a row that bring nothing, a new layout is drawn.
        """
        while self.work < work:
            if start := self._start():
                yield from self._climb(*start, work, most_idle)

    def _start(self) -> tuple[Layout, Verdict] | None:
        self._layouts += 1
        layout = draw_layout(self._grid, self._area, self._boxes, self._rng)
        if layout is None or not order_matters(self._grid, layout.floor, layout.goals):
            return None
        if len(self._live(layout.floor, layout)) < 2 * self._boxes:
            return None
        order = packing_order(self._grid, layout)
        puzzle = self._stocked(layout, order) if order else None
        verdict = self._judge.verdict(puzzle, 0) if puzzle else None
        return (layout, verdict) if verdict else None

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

    def _climb(self, layout: Layout, best: Verdict, work: int, most_idle: int) -> Iterator[Verdict]:
        worth, idle = _TRIP_WORTH * best.trips - _flaws(best.puzzle, layout), 0
        while self.work < work and idle < most_idle:
            idle += 1
            puzzle = self._changed(best.puzzle, layout)
            if puzzle is None:
                continue
            flaws = _flaws(puzzle, layout)
            least_trips = (worth + flaws + _TRIP_WORTH - 1) // _TRIP_WORTH
            if verdict := self._judge.verdict(puzzle, least_trips):
                if _TRIP_WORTH * verdict.trips - flaws > worth:
                    idle = 0
                best, worth = verdict, _TRIP_WORTH * verdict.trips - flaws
                if _is_fit(puzzle):
                    yield best

    def _changed(self, puzzle: Puzzle, layout: Layout) -> Puzzle | None:
        """A box or the player moved, or a square opened or closed. None if that cannot be done."""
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


def finished(verdict: Verdict) -> tuple[Puzzle, Rating]:
    """With a shorter solution, and without the dead ends that it does not use."""
    puzzle = shortened(verdict.puzzle)
    floor, used = set(puzzle.floor), puzzle.used()
    while ends := {s for s in floor - used if len(floor & puzzle.grid.beside(s)) < 2}:
        floor -= ends
    puzzle = puzzle._replace(floor=frozenset(floor))
    rating = rate_solution(puzzle)
    return puzzle, rating._replace(trips=min(rating.trips, verdict.trips))


def _is_fit(puzzle: Puzzle) -> bool:
    return puzzle.reach() >= _ROOMY_START and puzzle.boxes.isdisjoint(puzzle.goals)


def _flaws(puzzle: Puzzle, layout: Layout) -> int:
    """Ragged walls, rooms that lose their shape, boxes that are nearly home, and a tight start."""
    walls = corners(puzzle.grid, puzzle.floor) + 2 * len(puzzle.floor ^ layout.floor)
    boxes = 4 * len(puzzle.boxes & layout.goal_room) + 20 * len(puzzle.boxes & puzzle.goals)
    return walls + len(puzzle.floor) + boxes + 10 * max(0, _ROOMY_START - puzzle.reach())
