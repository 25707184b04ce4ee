"""Ranks a position's moves with a small neural network, which has learnt from solved levels.

`Clues` describes a move, and `Ranking` turns the clues into a rating. scripts/ranking trains the
network. It only orders the moves, so a bad rating can cost time but cannot lose a solution.
"""

from __future__ import annotations

from array import array
from functools import cache

import cython

from gridcade._core.files import CONTENT
from gridcade.sokoban._solver.board.move_generation import Routes, SearchDirection
from gridcade.sokoban._solver.board.position import Position
from gridcade.sokoban._solver.search.tree import Tree

if not cython.compiled:
    from gridcade.sokoban._solver.board.position import box_of, end_of, node_of

# These are constants in C too, which lets the compiler work on all the units at once.
START_CLUES = cython.declare(cython.const[cython.int], 7)
CLUES = cython.declare(cython.const[cython.int], 14)
UNITS = cython.declare(cython.const[cython.int], 16)  # In the hidden layer.


def _row(table: int, a: int, b: int, c: int) -> int:
    """A clue is three digits from 0 to 8, which choose a row in one of the network's tables."""
    return ((table * 9 + a) * 9 + b) * 9 + c


_DIGITS = array("i", [sum(n >= step for step in (1, 2, 3, 4, 6, 9, 14, 24)) for n in range(25)])


def _digit(number: int) -> int:
    """A count as a digit, which is exact up to 4 and coarser from there."""
    return _DIGITS[min(number, 24)]


def _signed(number: int) -> int:
    """A change as a digit, with 4 for none."""
    size = (_digit(abs(number)) + 1) // 2
    return 4 + size if number > 0 else 4 - size


# What is on a square. Free floor is `_OPEN` or `_SHUT`, plus 0 if dead, 1 if plain, 2 if a target.
# A box on a target is `_BOX` plus 1, and a frozen box is a wall.
_WALL, _BOX, _OPEN, _SHUT = 0, 1, 3, 6
_MEMORY = 23  # Moves.


class Clues:
    """Describes a move by what lies round its start and its end, and by the moves before it.

    `rows` has the clues, first those of the start. Left and right use the same tables, so a level
    and its mirror image look alike.
    """

    @cython.annotation_typing(True)
    def __init__(self, direction: SearchDirection, position: Position, routes: Routes) -> None:
        self.direction, self.position, self.routes = direction, position, routes
        self.floor = floor = direction.floor
        budget, size = floor.budget, floor.size
        self.rows, self._kinds = budget.longs(CLUES), budget.ints(size + floor.islands)
        self._is_origin = budget.ints(size)
        for i in range(floor.box_count):
            self._is_origin[direction.origins[i]] = 1
        # The position before the last move, and for each square what the latest moves did there.
        self._before = Position(floor)
        self._left_ago, self._filled_ago = budget.ints(size), budget.ints(2 * size)
        self._came_from = budget.ints(2 * size)
        # For each route: the side of its first push, whether the last move made way for it, and
        # how many routes go on from it.
        self.first_side, self._is_new = budget.ints(4 * size), budget.ints(4 * size)
        self._onward = budget.ints(4 * size)

    def look(self, tree: Tree, node: int) -> None:
        """Takes in the position at a node, which must be flooded."""
        for square in range(1, self.floor.size):
            kind = _OPEN if self.position.seen[square] == self.position.stamp else _SHUT
            kind += self.routes.allowed[square] + self.direction.is_target[square]
            self._kinds[square] = kind
        for i in range(self.position.count):
            box = self.position.boxes[i]
            kind = _BOX + self.direction.is_target[box]
            self._kinds[box] = _WALL if i < self.position.frozen else kind
        self._strays = self.direction.count_off_target(self.position)
        self.regions = self.position.measure_regions()
        self._recall(tree, node)

    def follow_routes(self) -> None:
        """Takes in the routes of one box."""
        last = self._last_start
        self._onward[0] = 0
        for i in range(1, self.routes.count):
            previous, side = self.routes.previous[i], self.routes.side[i]
            push = 4 * self.routes.square[previous] + side
            self.first_side[i] = self.first_side[previous] if previous else side
            self._is_new[i] = self._is_new[previous]
            if self.floor.step[push] == last or self.direction.needed[push] == last:
                self._is_new[i] = 1
            self._onward[previous] += 1
            self._onward[i] = 0

    def describe_start(self, side: int) -> None:
        """Sets the clues of the box's start, for a first push with the player on `side`."""
        box, start, end = self.routes.square[0], self._last_start, self._last_end
        self._describe_ring(0, 0, box, side)

        shut_off = 0
        for way in range(4 * box, 4 * box + 4):
            shut_off = max(shut_off, self.position.area[self.floor.step[way]])
        self.rows[3] = _row(2, self.routes.pieces[0], self.routes.joins[0], _digit(shut_off))

        stand = self.floor.step[4 * box + side]
        flags = 2 * self._is_origin[box] + (self._before.seen[stand] == self._before.stamp)
        self.rows[4] = _row(3, _digit(self._filled_ago[box]), flags, _digit(self._left_ago[stand]))

        flags = self.direction.is_target[start] + 2 * self.direction.is_target[end]
        self.rows[5] = _row(4, self._apart(box, start), self._apart(box, end), flags)

        freedom = _digit(self.routes.count // 2)
        self.rows[6] = _row(5, freedom, _digit(self._strays), _digit(self.regions))

    def describe_end(self, route: int) -> None:
        """Sets the clues of a route's end."""
        box, end, side = self.routes.square[0], self.routes.square[route], self.routes.side[route]
        kind, self._kinds[box] = self._kinds[box], _OPEN + 1 + self.direction.is_target[box]
        self._describe_ring(START_CLUES, 6, end, side)
        self._kinds[box] = kind

        # The sides of the box that the player can then get to: either flank, and the far one.
        sides = self.routes.sides[route]
        flanks = (sides >> (side + 1) % 4 & 1) + (sides >> (side + 3) % 4 & 1)
        pieces, joins = self.routes.pieces[route], self.routes.joins[route]
        self.rows[10] = _row(8, pieces, joins, flanks + 3 * (sides >> (side + 2) % 4 & 1))

        further = _signed(self.direction.nearest[end] - self.direction.nearest[box])
        self.rows[11] = _row(9, _digit(self.routes.pushes[route]), further, self._onward[route])

        flags = 2 * self._is_new[route] + 4 * self._is_origin[end]
        if self._filled_ago[box] and self._came_from[box] == end:
            flags += 1
        apart = self._apart(end, self._last_end)
        self.rows[12] = _row(10, _digit(self._left_ago[end]), flags, apart)

        flags = self.direction.is_target[box] + 2 * self.direction.is_target[end]
        pieces, joins = pieces - self.routes.pieces[0], joins - self.routes.joins[0]
        self.rows[13] = _row(11, 4 + pieces, 4 + joins, flags)

    def _recall(self, tree: Tree, node: int) -> None:
        """Notes how many moves ago each square was left or filled."""
        move = tree.moves[node]
        self._last_start, self._last_end = box_of(move), end_of(move) % self.floor.size
        tree.load(node_of(move) if move else node, self._before)
        self._before.flood()
        for square in range(self.floor.size):
            self._left_ago[square] = self._filled_ago[square] = 0
        ago = 1
        while move and ago <= _MEMORY:
            start, end = box_of(move), end_of(move)
            if not self._left_ago[start]:
                self._left_ago[start] = ago
            if not self._filled_ago[end]:
                self._filled_ago[end], self._came_from[end] = ago, start
            move, ago = tree.moves[node_of(move)], ago + 1

    def _describe_ring(self, at: int, table: int, square: int, side: int) -> None:
        """Three clues, for the three lines of squares that run through and beside a push."""
        behind, ahead = self._near(square, side, 0), self._near(square, side, 4)
        self.rows[at] = _row(table, behind, self._kinds[square], ahead)
        behind, ahead = self._near(square, side, 1), self._near(square, side, 3)
        self.rows[at + 1] = _row(table + 1, behind, self._near(square, side, 2), ahead)
        behind, ahead = self._near(square, side, 7), self._near(square, side, 5)
        self.rows[at + 2] = _row(table + 1, behind, self._near(square, side, 6), ahead)

    def _near(self, square: int, side: int, eighths: int) -> int:
        """What is next to a square, so many eighths of a turn from `side`."""
        return self._kinds[self.floor.ring[8 * square + (2 * side + eighths & 7)]]

    def _apart(self, a: int, b: int) -> int:
        """A digit for the distance between two squares, or the greatest if `b` is none."""
        if not b:
            return 8
        across = abs(self.floor.columns[a] - self.floor.columns[b])
        return _digit(across + abs(self.floor.rows[a] - self.floor.rows[b]))


@cache
def _weights_of(pulls: bool) -> array[int]:
    """The network for one direction, as signed bytes: the tables, and then a row for the output."""
    name = "pulls.bin" if pulls else "pushes.bin"
    return array("b", (CONTENT / "ranking" / name).read_bytes())


class Ranking:
    """Rates moves by their clues. A move that is twice as likely to be right gets 8 more.

    Each clue's row adds to every unit, and the units above 0 are weighed and summed. All of it is
    in whole numbers, so every machine gets the same rating.
    """

    @cython.annotation_typing(True)
    def __init__(self, clues: Clues) -> None:
        self.clues, self._weights = clues, _weights_of(clues.direction.pulls)
        self._output = len(self._weights) - UNITS
        # The sum of the start's clues, for each side that the first push can be made from.
        self._starts = array("h", [0]) * (4 * UNITS)

    def start_box(self) -> None:
        """Takes in the routes of one box, which `rate` then goes through."""
        self.clues.follow_routes()
        for route in range(1, self.clues.routes.count):
            if self.clues.routes.previous[route]:
                break
            side = self.clues.routes.side[route]
            self.clues.describe_start(side)
            for unit in range(UNITS):
                self._starts[side * UNITS + unit] = self._sum(0, START_CLUES, unit)

    def rate(self, route: int) -> int:
        self.clues.describe_end(route)
        first, rating = self.clues.first_side[route] * UNITS, 0
        for unit in range(UNITS):
            total = self._starts[first + unit] + self._sum(START_CLUES, CLUES, unit)
            rating += max(total, 0) * self._weights[self._output + unit]
        return rating >> 8

    def _sum(self, first: int, last: int, unit: int) -> int:
        total = 0
        for i in range(first, last):
            total += self._weights[self.clues.rows[i] * UNITS + unit]
        return total
