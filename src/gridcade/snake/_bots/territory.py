# cython: boundscheck=True, cdivision=False
"""Which snake can get to each cell first, allowing for the tails that move out of the way.

It is plain Python that Cython compiles. The first line has it check every index, as Python would.
"""

from array import array
from collections.abc import Sequence

_NEVER = 1 << 20
_SHARED = 9  # The owner of a cell that two can reach at once.


class Territory:
    """A breadth-first search from all the heads at once, which shares out the field (Voronoi)."""

    def __init__(self, exits: Sequence[Sequence[int]], tails_move_first: bool = False) -> None:
        """`exits[way][cell]` is the next cell. One more cell after the last stands for the wall."""
        self._lag = 0 if tails_move_first else 1  # From a tail's leaving to its cell's opening.
        self._size = size = len(exits[0]) + 1
        self._exits = array("i", [cell for cells in zip(*exits, strict=True) for cell in cells])
        self._opens, self._is_food = array("i", [0]) * size, array("i", [0]) * size
        self._time, self._owner = array("i", [0]) * size, array("i", [0]) * size
        self._before, self._queue = array("i", [0]) * size, array("i", [0]) * size
        self._cells, self._food_steps = array("i", [0]) * 10, array("i", [0]) * 10
        self._food = array("i", [0]) * 10

    def load(self, grid: bytearray, bodies: list[list[int]], foods: list[int]) -> None:
        """Record in `_opens` how many steps from now each cell can first be entered.

        `grid` is 0 on free cells. `bodies` are those of the moving snakes, from head to tail.
        """
        for cell in range(self._size):
            self._opens[cell], self._is_food[cell] = _NEVER if grid[cell] else 0, 0
        for food in foods:
            self._opens[food], self._is_food[food] = 0, 1
        for body in bodies:
            for i in range(len(body) - 1, -1, -1):  # Of segments on one cell, the foremost counts.
                self._opens[body[i]] = len(body) - i + self._lag

    def block(self, cell: int) -> None:
        self._opens[cell] = _NEVER

    def is_open(self, cell: int) -> bool:
        return self._opens[cell] <= 1

    def share(self, moved: list[int], unmoved: list[int]) -> None:
        """Give each cell to the head that reaches it first, by breadth-first search.

        Heads in `moved` have spent one step already. Owners are numbered in `moved + unmoved`.
        """
        for cell in range(self._size):
            self._time[cell] = _NEVER
        for owner in range(_SHARED + 1):
            self._cells[owner], self._food_steps[owner] = 0, _NEVER
        count = done = 0
        for owner in range(len(unmoved)):
            count = self._claim(unmoved[owner], len(moved) + owner, 0, -1, count)
        for owner in range(len(moved)):
            count = self._claim(moved[owner], owner, 1, -1, count)
        while done < count:
            cell = self._queue[done]
            done += 1
            owner, time = self._owner[cell], self._time[cell]
            self._cells[owner] += 1
            if self._is_food[cell] and time < self._food_steps[owner]:
                self._food_steps[owner], self._food[owner] = time, cell
            for way in range(4 * cell, 4 * cell + 4):
                if self._opens[self._exits[way]] <= time + 1:
                    count = self._claim(self._exits[way], owner, time + 1, cell, count)

    def cells(self, owner: int) -> int:
        return self._cells[owner]

    def food_steps(self, owner: int) -> int:
        """The steps to the nearest food that `owner` reaches first, or `_NEVER` if none."""
        return self._food_steps[owner]

    def steps_to(self, cell: int) -> int | None:
        return self._time[cell] if self._time[cell] < _NEVER else None

    def way_to_food(self, start: int) -> list[int]:
        """The shortest path to food, not including `start`. Empty if there is none."""
        self.share([start], [])
        way, cell = [], self._food[0] if self._food_steps[0] < _NEVER else start
        while cell != start:
            way.append(cell)
            cell = self._before[cell]
        return way[::-1]

    def _claim(self, cell: int, owner: int, time: int, before: int, count: int) -> int:
        """Queue a newly reached cell for `owner`, or mark a tie. Returns the queue's length."""
        if self._time[cell] == _NEVER:
            self._time[cell], self._owner[cell], self._before[cell] = time, owner, before
            self._queue[count] = cell
            return count + 1
        if self._time[cell] == time and self._owner[cell] != owner:
            self._owner[cell] = _SHARED
        return count
