"""A stretch of a solution as a level of its own, and the way back into the whole."""

from __future__ import annotations

import cython

from gridcade.sokoban._solver.kernel.floor import Floor
from gridcade.sokoban._solver.kernel.notation import Notation
from gridcade.sokoban._solver.kernel.position import Position

_WALKS = "urdl"


def _width_of(floor: Floor) -> int:
    """Of its board. With only one row of floor, any width will do that holds the row."""
    for square in range(1, floor.size):
        if above := floor.step[4 * square]:
            return floor.indexes[square] - floor.indexes[above]
    return floor.size + 1


class Slice:
    """Its goals are where the boxes stand when the stretch ends.

    Boxes that it does not move can be made walls. That leaves far fewer positions to search, and
    makes the distances truer.
    """

    @cython.annotation_typing(True)
    def __init__(self, whole: Floor, lurd: str, first: int, count: int, has_walls: bool) -> None:
        """It has `count` pushes, after the `first` so many, and the walks before and after them."""
        self._whole = whole
        before, after = Position(whole), Position(whole)
        before.set_up(whole.boxes, whole.player)
        self._is_moved = whole.budget.ints(whole.size)
        start = self._play(before, lurd, 0, first, False)
        after.set_up(before.boxes, before.player)
        self._is_moved = whole.budget.ints(whole.size)
        end = self._play(after, lurd, start, count, True)
        self._before, self.lurd, self._after = lurd[:start], lurd[start:end], lurd[end:]
        self.is_last = end == len(lurd)
        width = _width_of(whole)
        self.floor = Floor(self._board(before, after, width, has_walls), width, whole.budget)
        self._notation = Notation(self.floor)
        self.pushes = self._notation.read(self.lurd)
        self._exit = self._after_moves(self.lurd)
        whole.budget.spend(10 * len(whole.indexes) + 40 * whole.size + 10_000)

    def moves(self, pushes: list[int]) -> str | None:
        """LURD for the slice, or None if these pushes shut the player off from what follows."""
        lurd = self._notation.lurd(pushes)
        if self.is_last:
            return lurd
        position = Position(self.floor)
        position.set_up(self.floor.goals, self._exit)
        position.flood()
        position.measure_walks()
        self.floor.budget.spend(2 * position.reach + 10 * len(lurd))
        here = self._after_moves(lurd)
        if position.seen[here] != position.stamp:
            return None
        walk = []
        while here != self._exit:
            for side in range(4):
                near = self.floor.step[4 * here + side]
                is_free = position.seen[near] == position.stamp
                if is_free and position.walk[near] < position.walk[here]:
                    walk.append(_WALKS[side])
                    here = near
                    break
        return lurd + "".join(walk)

    def whole_with(self, moves: str) -> str:
        """The whole solution. It ends as soon as the level is won, which may now be earlier."""
        lurd, position = self._before + moves + self._after, Position(self._whole)
        position.set_up(self._whole.goals, 0)
        solved = position.boxes_key
        position.set_up(self._whole.boxes, self._whole.player)
        end = self._play(position, lurd, 0, 1, False)
        while position.boxes_key != solved:
            end = self._play(position, lurd, end, 1, False)
        return lurd[:end]

    def _after_moves(self, lurd: str) -> int:
        """The player's square."""
        here = self.floor.player
        for letter in lurd.lower():
            here = self.floor.step[4 * here + _WALKS.index(letter)]
        return here

    def _play(self, position: Position, lurd: str, at: int, pushes: int, walks_on: bool) -> int:
        """Makes that many pushes from a place in the moves, and returns the place reached."""
        while at < len(lurd) and (pushes or (walks_on and lurd[at].islower())):
            side = _WALKS.index(lurd[at].lower())
            position.player = here = self._whole.step[4 * position.player + side]
            if position.box_at[here]:
                position.move(here, self._whole.step[4 * here + side])
                self._is_moved[here] = 1
                pushes -= 1
            at += 1
            self._whole.budget.spend(10)
        return at

    def _board(self, before: Position, after: Position, width: int, has_walls: bool) -> bytes:
        whole = self._whole
        indexes = [whole.indexes[square] for square in range(1, whole.size)]
        # With a row of wall and a little more above and below.
        shift = width + 1 - min(indexes)
        board = bytearray(b"#") * (max(indexes) + shift + width + 2)
        for square in range(1, whole.size):
            has_box, is_goal = before.box_at[square] != 0, after.box_at[square] != 0
            if has_walls and has_box and not self._is_moved[square]:
                continue
            plain, on_goal = b"@+" if square == before.player else b"$*" if has_box else b" ."
            board[whole.indexes[square] + shift] = on_goal if is_goal else plain
        return bytes(board)
