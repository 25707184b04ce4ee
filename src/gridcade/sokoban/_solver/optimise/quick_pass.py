"""The cheap shortening that every new solution gets, which reroutes one box at a time."""

from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.optimise.shortener import Shortener
from gridcade.sokoban._solver.search.solutions import Notation

# Amounts of work. A million take about 5 ms.
_QUICK_PASS = 25_000_000
_SHORT = 30  # pushes


class QuickPass:
    """Shortens one solution with a small, fixed amount of work.

    `lurd` is always the best solution so far, so the work can be cut off at any moment.
    """

    def __init__(
        self, direction: SearchDirection, solution: str | list[int], by_moves: bool
    ) -> None:
        self._direction, self._by_moves = direction, by_moves
        self._budget, self._notation = direction.floor.budget, Notation(direction.floor)
        self._shortener = Shortener(direction, by_moves)
        self._pushes = self._notation.read(solution) if isinstance(solution, str) else solution
        self.lurd = self._notation.lurd(self._pushes)
        self._shortener.take(self._pushes)

    def run(self) -> None:
        """Reroutes each box in turn, starting with the one that has the longest detour."""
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

    def _offer(self, pushes: list[int] | None) -> None:
        if pushes and pushes != self._pushes:
            lurd = self._notation.lurd(pushes)
            if self._cost(lurd, pushes) < self._cost(self.lurd, self._pushes):
                self.lurd, self._pushes = lurd, pushes
                self._shortener.take(pushes)

    def _cost(self, lurd: str, pushes: list[int]) -> tuple[int, int]:
        return (len(lurd), len(pushes)) if self._by_moves else (len(pushes), len(lurd))
