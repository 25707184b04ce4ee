"""What a feature search steers by."""

from __future__ import annotations

from array import array

from gridcade.sokoban._solver.kernel.position import Position


class Guide:
    """Scores a position as `major` and then `minor`, and a move as `tie`. Less is better.

    If it `is_relaxed`, a box may leave the board on a square that has room in `sinks`.
    """

    major: int
    minor: int
    tie: int
    is_relaxed: bool
    sinks: array[int]

    def look(self, position: Position) -> int:
        """Scores a position, and makes it the one that `lift` and `put` change."""
        raise NotImplementedError

    def lift(self, box: int) -> None:
        """Takes up a box, in place of any that was lifted before."""

    def put(self, square: int, player: int, pushes: int) -> None:
        """Scores the position with the lifted box on `square`."""
