"""When each cell and each step along the lanes is free of the body as it lies now."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import accumulate


def _cell_of(step: int) -> int:
    """A step is `2 * cell + way`, where way 0 goes on round the block and way 1 out of it."""
    return step >> 1


def _way_of(step: int) -> int:
    return step & 1


def _other_way(step: int) -> int:
    """The other step from the same cell."""
    return step ^ 1


class Gates:
    """Moves count from 1. The head may enter a cell from move `opens[cell]` on.

    A step may touch a post that the body holds, but then the snake must not eat before move
    `clears[step]`, when that part of the body has gone. Until move `forced[step]` it is the only
    way on from its cell in any tour, and so makes no loop whatever it touches.
    """

    def __init__(self, lanes: Sequence[Sequence[int]]) -> None:
        self.to, self.post, self.partner = (
            array("i", lanes[0]),
            array("i", lanes[1]),
            array("i", lanes[2]),
        )
        self.centre, self.corner = array("i", lanes[3]), array("i", lanes[4])
        self.size = size = len(lanes[2])
        zero = array("i", [0])
        self.opens, self.clears, self.forced = zero * size, zero * (2 * size), zero * (2 * size)
        self._held, self._stack = zero * size, zero * size
        self.length = self.head = self._top = 0
        # The steps that leave each post are `_leaving[_first[post] : _first[post + 1]]`.
        steps: list[list[int]] = [[] for _ in range(size)]
        for step in range(2 * size):
            if self.partner[_cell_of(step)] >= 0:
                steps[self._behind(step)].append(step)
        self._first = array("i", accumulate(map(len, steps), initial=0))
        self._leaving = array("i", [each for some in steps for each in some] or [0])

    def lay(self, trail: array[int], first: int, length: int) -> None:
        """The body is that stretch of `trail`, from tail to head."""
        self.length, self.head = length, trail[first + length - 1]
        for cell in range(self.size):
            self.opens[cell] = self._held[cell] = 0
            self.forced[2 * cell] = self.forced[2 * cell + 1] = 0
        # From the head back, so that each thing is first marked by the part that stays longest.
        for i in range(length - 1, -1, -1):
            cell = trail[first + i]
            self.opens[cell] = i + 2
            if i < length - 1 and self.partner[cell] >= 0:
                self._force(
                    2 * cell + (0 if self.to[2 * cell] == trail[first + i + 1] else 1), i + 2
                )
            self._hold(self.centre[cell], i + 2)
            self._hold(self.corner[cell], i + 2)
            self._follow_up(i + 2)
        for step in range(2 * self.size):
            self.clears[step] = (
                self._held[self.post[step]] if self.partner[_cell_of(step)] >= 0 else 0
            )

    def _force(self, step: int, until: int) -> None:
        """A cell and its partner go the same way."""
        if not self.forced[step]:
            self.forced[step] = self.forced[2 * self.partner[_cell_of(step)] + _way_of(step)] = (
                until
            )

    def _hold(self, post: int, until: int) -> None:
        if not self._held[post]:
            self._held[post], self._stack[self._top] = until, post
            self._top += 1

    def _follow_up(self, until: int) -> None:
        """A step between two held posts would make a loop, which forces the other, and so on."""
        while self._top:
            self._top -= 1
            post = self._stack[self._top]
            for i in range(self._first[post], self._first[post + 1]):
                step = self._leaving[i]
                if self.forced[step]:
                    self._hold(self.post[step], until)
                elif self._held[self.post[step]] != 0 and self.forced[_other_way(step)] == 0:
                    self._force(_other_way(step), until)
                    ahead, behind = self.post[_other_way(step)], self._behind(_other_way(step))
                    if self._held[ahead] != 0 or self._held[behind] != 0:
                        self._hold(ahead, until)
                        self._hold(behind, until)

    def _behind(self, step: int) -> int:
        return self.centre[_cell_of(step)] if _way_of(step) else self.corner[_cell_of(step)]
