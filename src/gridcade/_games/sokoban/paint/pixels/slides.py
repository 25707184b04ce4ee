"""Animates Sokoban's player and boxes from cell to cell. The game never waits for an animation."""

from collections import deque
from typing import NamedTuple

from gridcade._core.geometry import Point
from gridcade._games.sokoban.board import SokobanBoard
from gridcade._pixels.rect import XY
from gridcade.sokoban import BoxMoved, Rearranged, Walked

_CELLS_A_SECOND = 9
# The animation speeds up with the length of its queue, so it soon catches up with fast typing.
_HURRY = 11


class Slide(NamedTuple):
    """One step of the player, with the move of the box if it is a push or a pull."""

    walk: Walked
    box: BoxMoved | None = None


class Slides:
    """The queue of moves that have been made but not yet shown."""

    def __init__(self, board: SokobanBoard) -> None:
        self._board = board
        self._read = board.news.count
        self._time = 0.0
        self.pending: deque[Slide] = deque()
        self.share = 0.0  # The progress of the first pending slide, from 0 to 1.

    def advance(self, now: float, pace: float) -> list[Slide]:
        """Queue any new moves, advance the animation to `now`, and return the finished slides."""
        for when, event in self._board.news.since(self._read):
            if isinstance(event, Walked):
                if not self.pending:
                    self._time, self.share = when, 0.0
                self.pending.append(Slide(event))
            elif isinstance(event, BoxMoved) and self.pending:
                self.pending[-1] = self.pending[-1]._replace(box=event)
            elif isinstance(event, Rearranged):
                self.pending.clear()
        self._read = self._board.news.count
        behind = len(self.pending) - self.share
        self.share += (now - self._time) * pace * max(_CELLS_A_SECOND, _HURRY * (behind - 0.5))
        self._time = now
        finished = []
        while self.pending and self.share >= 1:
            finished.append(self.pending.popleft())
            self.share -= 1
        return finished

    def player(self) -> XY:
        return self._between(self.pending[0].walk) if self.pending else self._board.shown.player

    def sliding_box(self) -> XY | None:
        box = self.pending[0].box if self.pending else None
        return self._between(box) if box else None

    def resting_boxes(self) -> set[Point]:
        """Return the cells of the boxes that are not sliding, before any queued pushes."""
        resting = set(self._board.shown.boxes)
        for slide in reversed(self.pending):
            if slide.box:
                resting.discard(slide.box.end)
                resting.add(slide.box.start)
        if self.pending and (box := self.pending[0].box):
            resting.discard(box.start)
        return resting

    def _between(self, move: Walked | BoxMoved) -> XY:
        (x0, y0), (x1, y1) = move.start, move.end
        return x0 + (x1 - x0) * self.share, y0 + (y1 - y0) * self.share
