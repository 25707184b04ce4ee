"""The positions that the searches have found, each with the move that led to it."""

import cython

from gridcade.sokoban._solver.kernel.budget import OutOfMemoryError
from gridcade.sokoban._solver.kernel.floor import Floor
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.table import Table

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import box_of, end_of, node_of, side_of


def _pack_head(player: int, is_pulled: bool) -> int:
    """A node's row is this and then its boxes."""
    return player << 1 | (1 if is_pulled else 0)


def _player_of(head: int) -> int:
    return head >> 1


def _is_pulled(head: int) -> bool:
    return head & 1 != 0


class Tree:
    """Nodes count from 1. Searches in both directions share a tree, and so can meet in it.

    The module `moves` says how a move is packed. A root's move is 0.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.table = Table(floor.budget)
        self.count = 1
        # A solution is the last push from the start and the last pull from the end, which meet.
        self.is_met = False
        self.last_push = self.last_pull = 0
        # Where the meeting is with another thread's tree: that thread, and the position's key.
        self.met_thread, self.met_key, self._met_by_pulling = -1, 0, False
        self._width = floor.box_count + 1
        budget = floor.budget
        self._stores = budget.longs(128), budget.ints(128), budget.shorts(128 * self._width)
        self.moves, self.marks, self._rows = self._stores

    def add(self, position: Position, move: int, pulls: bool) -> int:
        node = self.count
        if node == len(self.moves):
            with cython.gil:
                self._grow()
        self.count += 1
        self.floor.budget.positions += 1
        self.moves[node], self.marks[node] = move, 0
        row = node * self._width
        self._rows[row] = _pack_head(position.player, pulls)
        for i in range(position.total):
            self._rows[row + 1 + i] = position.boxes[i]
        return node

    def clear(self) -> None:
        self.count = 1
        self.table.clear()

    def meet(self, move: int, other: int, pulls: bool) -> None:
        """`move` leads to the same position as `other`, which is from the opposite direction."""
        self.is_met, self.met_thread = True, -1
        self.last_push, self.last_pull = other if pulls else move, move if pulls else other

    def meet_elsewhere(self, move: int, pulls: bool, thread: int, key: int) -> None:
        if not self.is_met:
            self.meet(move, 0, pulls)
            self.met_thread, self.met_key, self._met_by_pulling = thread, key, pulls

    def join(self, other: "Tree") -> "tuple[Tree, Tree] | None":
        """The tree that pushed to the meeting and the one that pulled. None if `other` lost it."""
        node = other.table.get(self.met_key)
        if node <= 0 or other.is_pulled(node) == self._met_by_pulling:
            return None
        other.meet(other.moves[node], 0, other.is_pulled(node))
        return (other, self) if self._met_by_pulling else (self, other)

    def load(self, node: int, position: Position) -> None:
        row = node * self._width
        position.clear()
        position.player = _player_of(self._rows[row])
        for i in range(1, self._width):
            position.add(self._rows[row + i])

    def play(self, move: int, position: Position) -> None:
        """Set `position` to the outcome of a move."""
        self.load(node_of(move), position)
        end = end_of(move)
        position.move(box_of(move), end)
        position.player = self.floor.step[4 * (end % self.floor.size) + side_of(move)]

    def is_pulled(self, node: int) -> bool:
        return _is_pulled(self._rows[node * self._width])

    def player(self, node: int) -> int:
        return _player_of(self._rows[node * self._width])

    def set_player(self, node: int, player: int) -> None:
        self._rows[node * self._width] = _pack_head(player, self.is_pulled(node))

    def boxes_of(self, node: int) -> list[int]:
        return [self._rows[node * self._width + i] for i in range(1, self._width)]

    def trail(self, move: int) -> list[tuple[int, int, int, int]]:
        """That move and those before it, back to the root, as (node, box, end, side)."""
        moves = []
        while move:
            moves.append((node_of(move), box_of(move), end_of(move), side_of(move)))
            move = self.moves[node_of(move)]
        return moves

    def _grow(self) -> None:
        budget, more = self.floor.budget, min(self.count, (1 << 21) // self._width)
        if self.count + more >= 1 << 29:
            raise OutOfMemoryError
        self.moves, self.marks, self._rows = budget.longs(1), budget.ints(1), budget.shorts(1)
        try:
            budget.extend(self._stores[2], more * self._width)
            budget.extend(self._stores[1], more)
            budget.extend(self._stores[0], more)
        finally:
            self.moves, self.marks, self._rows = self._stores
