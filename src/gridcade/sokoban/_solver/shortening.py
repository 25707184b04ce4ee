"""Which boxes to set free, in what order, to shorten a solution."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, groupby

from gridcade.sokoban._solver.kernel.budget import OutOfMemoryError
from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.notation import Notation
from gridcade.sokoban._solver.kernel.shortener import Shortener
from gridcade.sokoban._solver.optimum import find_optimum

# Amounts of work. A million take about 5 ms.
_QUICK_PASS = 25_000_000
_ONE_TRY = 30_000_000
_OPTIMUM = 150_000_000
_SHORT = 30  # pushes


class Shortening:
    """`lurd` is always the best solution so far, so the work can be cut off at any moment."""

    def __init__(self, course: Course, solution: str | list[int], by_moves: bool) -> None:
        self._course, self._by_moves = course, by_moves
        self._budget, self._notation = course.floor.budget, Notation(course.floor)
        self._shortener = Shortener(course, by_moves)
        self._pushes = self._notation.read(solution) if isinstance(solution, str) else solution
        self.lurd = self._notation.lurd(self._pushes)
        self._shortener.take(self._pushes)

    def quickly(self) -> None:
        """Each box in turn, the most wasteful first, for longer on a longer solution."""
        last = self._budget.work + min(_QUICK_PASS, len(self._pushes) ** 3)
        # In a short one, the steps that a box with no detour could save are few.
        is_short = len(self._pushes) < _SHORT
        for _ in range(3):
            excess, before = self._shortener.excess(), self.lurd
            for box in sorted(range(len(excess)), key=excess.__getitem__, reverse=True):
                if self._budget.work >= last or (is_short and not excess[box]):
                    return
                self._offer(self._shortener.improve([box], last - self._budget.work))
            if self.lurd == before:
                return

    def thoroughly(self) -> None:
        """Boxes alone, in pairs and in threes, until none of these finds more."""
        self._pass(self._neighbours(1))
        with suppress(OutOfMemoryError):
            self._offer(find_optimum(self._course, self._by_moves, _OPTIMUM))
        # After any gain it is back to the cheapest kind.
        while any(map(self._pass, self._kinds_of_set())):
            pass

    def _kinds_of_set(self) -> Iterator[Iterable[tuple[int, ...]]]:
        yield self._neighbours(1)
        yield self._neighbours(2)
        yield combinations(range(self._course.floor.box_count), 2)
        yield self._neighbours(3)

    def _neighbours(self, count: int) -> Iterable[tuple[int, ...]]:
        """The sets of that many boxes that are pushed one after another."""
        order = [box for box, _ in groupby(self._shortener.owners())]
        sets = (tuple(sorted(set(order[i : i + count]))) for i in range(len(order)))
        return dict.fromkeys(boxes for boxes in sets if len(boxes) == count)

    def _pass(self, sets: Iterable[tuple[int, ...]]) -> bool:
        before = self.lurd
        for boxes in sets:
            self._offer(self._shortener.improve(list(boxes), _ONE_TRY))
        return self.lurd != before

    def _offer(self, pushes: list[int] | None) -> None:
        if pushes and pushes != self._pushes:
            lurd = self._notation.lurd(pushes)
            if self._cost(lurd, pushes) < self._cost(self.lurd, self._pushes):
                self.lurd, self._pushes = lurd, pushes
                self._shortener.take(pushes)

    def _cost(self, lurd: str, pushes: list[int]) -> tuple[int, int]:
        return (len(lurd), len(pushes)) if self._by_moves else (len(pushes), len(lurd))
