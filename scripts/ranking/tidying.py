"""Tidies a solution into one that is worth learning from.

A search leaves moves in that were not needed, and makes unrelated ones in any order. Here they are
merged or dropped, and the player does whatever is nearest first.
"""

from array import array
from typing import NamedTuple

from gridcade.sokoban._solver.search.solutions import Notation

# How many moves ahead to look for one that is nearer.
LOOK_AHEAD = 16


class Move(NamedTuple):
    """One box's trip, and where it leaves the player."""

    start: int
    end: int
    player: int


class Solution:
    """A list of moves that is changed only in ways that still solve the level."""

    def __init__(self, floor, boxes, player, moves, pulls):
        self.floor, self.moves, self.pulls = floor, moves, pulls
        self._notation = Notation(floor, pulls)
        self._positions = [(frozenset(boxes), player)]  # Before each move.
        self._note_positions(0, len(moves))

    def merge_moves(self):
        """Join each two moves of a box into one, or into none, wherever the others allow it."""
        before = None
        while before != len(self.moves):
            before = len(self.moves)
            for first in reversed(range(before)):
                self._merge_with_next(first)

    def put_nearest_first(self):
        for at in range(1, len(self.moves) - 1):
            player = self.moves[at - 1].player
            later = range(at, min(at + LOOK_AHEAD, len(self.moves) - 1))
            for other in sorted(later, key=lambda i: self._apart(player, self.moves[i].start)):
                reordered = [self.moves[other], *self.moves[at:other]]
                if other == at or self._replace(at, other + 1, reordered):
                    break

    def sides(self):
        """For each move, the side of the box that the player ends on."""
        boxes, player = self._positions[0]
        self._notation.set_up(array("i", sorted(boxes)), player)
        return [self._notation.play(*move)[-1] % 4 for move in self.moves]

    def _merge_with_next(self, first):
        start, stop, _ = self.moves[first]
        if start == stop and self._replace(first, first + 1, []):
            return
        later = (i for i in range(first + 1, len(self.moves)) if self.moves[i].start == stop)
        if (second := next(later, None)) is None:
            return
        merged, between = self.moves[second]._replace(start=start), self.moves[first + 1 : second]
        choices = [[merged, *between], [*between, merged]]
        if merged.start == merged.end:
            choices.insert(0, between)
        any(self._replace(first, second + 1, moves) for moves in choices)

    def _replace(self, first, end, moves):
        """Put `moves` in place of those from `first` to `end`, if they and the next are legal."""
        if not self._are_legal(first, [*moves, *self.moves[end : end + 1]]):
            return False
        self.moves[first:end] = moves
        del self._positions[first + 1 : end + 1 - len(moves)]
        self._note_positions(first, min(first + len(moves) + 1, len(self.moves)))
        return True

    def _are_legal(self, first, moves):
        boxes, player = self._positions[first]
        later = set(boxes)
        for move in moves:
            if move.start not in later:
                return False
            later.remove(move.start)
            if move.end in later or move.player in later:
                return False
            later.add(move.end)
        self._notation.set_up(array("i", sorted(boxes)), player)
        return all(self._notation.play(*move) for move in moves)

    def _note_positions(self, first, end):
        for at in range(first, end):
            move = self.moves[at]
            boxes = self._positions[at][0] - {move.start} | {move.end}
            self._positions[at + 1 : at + 2] = [(boxes, move.player)]

    def _apart(self, a, b):
        rows, columns = self.floor.rows, self.floor.columns
        return abs(rows[a] - rows[b]) + abs(columns[a] - columns[b])


def tidied(floor, lurd):
    """The solution as pushes from the start, and as pulls from the end."""
    moves = []
    for push in Notation(floor).read(lurd):
        box, end = push // 4, floor.across[push]
        start = moves.pop().start if moves and moves[-1].end == box else box
        moves.append(Move(start, end, box))
    pushing = Solution(floor, floor.boxes, floor.player, moves, pulls=False)
    pushing.merge_moves()
    # A pull leaves the player where the first push of that move was made from.
    notation, pulls = Notation(floor), []
    notation.set_up(floor.boxes, floor.player)
    for move in pushing.moves:
        pulls.insert(0, Move(move.end, move.start, floor.step[notation.play(*move)[0]]))
    pulling = Solution(floor, floor.goals, pushing.moves[-1].player, pulls, pulls=True)
    for solution in pushing, pulling:
        solution.put_nearest_first()
    return pushing, pulling
