"""Following a tour, and changing the part that is ahead to bring the food nearer."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from gridcade.snake._bots.tours.finder import Tour

_LONGEST_LOOK = 1000  # In cells, so that a move is quick on any field.


class _ShortCut(NamedTuple):
    """A change to the tour that brings the food nearer.

    The head skips to `landing`. The cells before that close into a loop, which the snake will enter
    from `splice`, at `entry`. All three are counted in steps along the tour from the head.
    """

    steps_to_food: int
    splice: int
    landing: int
    entry: int


class Follower:
    """Steers a snake along a tour, and takes safe short cuts.

    The body always lies along the tour with no gap, so every free cell is ahead of the head.
    """

    def __init__(self, tour: Tour) -> None:
        self._graph, self._spares = tour.graph, tour.spares
        self._twins = {spare: twin for twin, spare in tour.spares.items()}
        self._cells = list(tour.cells)
        self._places = {cell: place for place, cell in enumerate(tour.cells)}
        self._head = 0  # Its place in `_cells`.
        self._food = 0  # The steps from there to the nearest food.

    def next_cell(
        self, head: int, length: int, foods: Collection[int], allowed: Collection[int]
    ) -> int:
        """The cell to move to next, out of the `allowed` ones beside the head."""
        size = len(self._cells)
        if length == size:  # Only a cell off the tour is left.
            for cell in allowed:
                if cell in foods:
                    return cell
        self._head = self._places[self._twins.get(head, head)]
        ahead = [self._twins.get(food, food) for food in foods]
        # Food on the head's own twin is a whole lap away.
        trips = [self._steps_to(food) or size for food in ahead if food in self._places]
        self._food = min(trips, default=0)
        if best := min(self._short_cuts(size - length, allowed), default=None):
            self._make(best)
        cell = self._cell_at(1)
        return spare if (spare := self._spares.get(cell, cell)) in foods else cell

    def plan(self) -> list[int]:
        """The tour from the last step to the food, as it stands."""
        return [self._cell_at(steps) for steps in range(2, self._food + 1)[:_LONGEST_LOOK]]

    def _short_cuts(self, free: int, allowed: Collection[int]) -> Iterator[_ShortCut]:
        """The short cuts that bring the food nearer and change only the `free` cells ahead."""
        graph, skipped_first = self._graph, self._cell_at(1)
        for near in graph[self._cell_at(0)]:
            if near in allowed and 2 < (landing := self._steps_to(near)) <= free:
                closes = self._cell_at(landing - 1) in graph[skipped_first]
                if closes and (cut := self._best_splice(landing, free)):
                    yield cut

    def _best_splice(self, landing: int, free: int) -> _ShortCut | None:
        """The best short cut to `landing` that splices the skipped loop back in further on.

        The loop can go back in wherever it runs beside the tour, in the opposite direction.
        """
        food, loop = self._food, landing - 1
        # To gain anything, the loop must come after the food, or else soon if the food is on it.
        first, last = (food, free) if food > loop else (landing, min(free, loop + food))
        entries, splices = range(1, landing), range(first, last + 1)
        if len(entries) < len(splices):
            pairs = self._side_by_side(entries, splices)
        else:
            pairs = [pair[::-1] for pair in self._side_by_side(splices, entries)]
        cuts = []
        for entry, splice in pairs:
            steps = food - loop if food > loop else splice + 1 - loop + (food - entry) % loop
            leaving = entry - 1 if entry > 1 else loop
            if steps < food and self._cell_at(splice + 1) in self._graph[self._cell_at(leaving)]:
                cuts.append(_ShortCut(steps, splice, landing, entry))
        return min(cuts, default=None)

    def _side_by_side(self, stretch: range, other: range) -> list[tuple[int, int]]:
        """The pairs of neighbouring cells that have one cell on each stretch of the tour."""
        cells, places, head, size = self._cells, self._places, self._head, len(self._cells)
        return [
            (steps, steps_to_near)
            for steps in stretch[:_LONGEST_LOOK]
            for near in self._graph[cells[(head + steps) % size]]
            if (steps_to_near := (places[near] - head) % size) in other
        ]

    def _make(self, cut: _ShortCut) -> None:
        cells, size = self._cells, len(self._cells)
        ahead = cells[self._head :] + cells[: self._head]
        loop = ahead[cut.entry : cut.landing] + ahead[1 : cut.entry]
        for place, cell in enumerate(ahead[cut.landing : cut.splice + 1] + loop, self._head + 1):
            cells[place % size] = cell
            self._places[cell] = place % size
        self._food = cut.steps_to_food

    def _cell_at(self, steps: int) -> int:
        return self._cells[(self._head + steps) % len(self._cells)]

    def _steps_to(self, cell: int) -> int:
        return (self._places[cell] - self._head) % len(self._cells)
