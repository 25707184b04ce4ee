"""The search tree, which holds every position found, and the explorer that adds to it."""

from array import array

import cython

from gridcade.sokoban._solver.board.deadlocks import (
    BipartiteDeadlocks,
    CorralDeadlocks,
    FreezeDeadlocks,
)
from gridcade.sokoban._solver.board.move_generation import PushFinder, SearchDirection
from gridcade.sokoban._solver.board.position import Floor, Position
from gridcade.sokoban._solver.containers import HashTable, OutOfMemoryError, TranspositionTable

if not cython.compiled:
    from gridcade.sokoban._solver.board.position import box_of, end_of, node_of, side_of
    from gridcade.sokoban._solver.containers import DEAD, entry_for, thread_of, was_pulled


def _pack_head(player: int, is_pulled: bool) -> int:
    """Packs the first number of a node's row. The count of frozen boxes and the boxes follow."""
    return player << 1 | (1 if is_pulled else 0)


def _player_of(head: int) -> int:
    return head >> 1


def _is_pulled(head: int) -> bool:
    return head & 1 != 0


class Tree:
    """The positions that the searches have found, each with the move that led to it.

    Nodes count from 1, and a root's move is 0. Searches in both directions share a tree, and so can
    meet in it.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.table = HashTable(floor.budget)
        self.count = 1
        # A solution is the last push from the start and the last pull from the end, which meet.
        self.is_met = False
        self.last_push = self.last_pull = 0
        # Where the meeting is with another thread's tree: that thread, and the position's key.
        self.met_thread, self.met_key, self._met_by_pulling = -1, 0, False
        self._width = floor.box_count + 2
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
        self._rows[row + 1] = position.frozen
        for i in range(position.total):
            self._rows[row + 2 + i] = position.boxes[i]
        return node

    def clear(self) -> None:
        self.count = 1
        self.table.clear()

    def meet(self, move: int, other: int, pulls: bool) -> None:
        """Records that `move` leads to the node `other`, found from the opposite direction."""
        self.is_met, self.met_thread = True, -1
        self.last_push, self.last_pull = other if pulls else move, move if pulls else other

    def meet_elsewhere(self, move: int, pulls: bool, thread: int, key: int) -> None:
        if not self.is_met:
            self.meet(move, 0, pulls)
            self.met_thread, self.met_key, self._met_by_pulling = thread, key, pulls

    def join(self, other: "Tree") -> "tuple[Tree, Tree] | None":
        """The forward and the backward tree that met, or None if `other` has lost the position."""
        node = other.table.get(self.met_key)
        if node <= 0 or other.is_pulled(node) == self._met_by_pulling:
            return None
        other.meet(other.moves[node], 0, other.is_pulled(node))
        return (other, self) if self._met_by_pulling else (self, other)

    def load(self, node: int, position: Position) -> None:
        row = node * self._width
        position.clear()
        position.player = _player_of(self._rows[row])
        for i in range(2, self._width):
            position.add(self._rows[row + i])
        position.frozen = self._rows[row + 1]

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
        return [self._rows[node * self._width + i] for i in range(2, self._width)]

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


# Which test has proved a position dead.
_FROZEN, _SHUT_TARGET, _UNMATCHED, _CORRAL = 1, 2, 3, 4


class Explorer:
    """Plays a move and finds what it leads to: a known node, a new one, a deadlock or a meeting.

    There is one for each direction. That direction's searches share it, and so its cached
    deadlocks.
    """

    @cython.annotation_typing(True)
    def __init__(
        self, direction: SearchDirection, tree: Tree, tests_corrals: bool = False, wide: bool = True
    ) -> None:
        """The corral test and its `wide` part are optional, as they may not repay their time."""
        self.direction, self.floor, self.tree = direction, direction.floor, tree
        self.position, self.finder = Position(direction.floor), PushFinder(direction)
        self.frozen, self.bipartite = FreezeDeadlocks(direction), BipartiteDeadlocks(direction)
        self._corrals = CorralDeadlocks(direction, wide) if tests_corrals else None
        self._shared: TranspositionTable | None = None
        # Whether positions differ by where in its region the player stands.
        self.counts_steps = False
        self.roots: list[int] = []

    def share(self, table: TranspositionTable, corrals: TranspositionTable, thread: int) -> None:
        """Shares positions and corrals with other threads, each of which has its own tree."""
        self._shared, self._thread = table, thread
        if self._corrals is not None:
            self._corrals.shared = corrals

    def add_roots(self) -> None:
        """Adds the start to the tree, or for pulling each region of the solved position."""
        self.position.set_up(self.direction.origins, self.floor.player)
        if not self.direction.pulls:
            self.position.flood()
            if self.floor.starts_solved:
                # It needs a push first, so it must not be found again as the end.
                self.roots = [self.tree.add(self.position, 0, False)]
                return
        squares = range(1, self.floor.size) if self.direction.pulls else [self.floor.player]
        before = self.position.stamp
        for square in squares:
            if self.position.seen[square] <= before:
                self.position.player = square
                self.position.flood()
                if root := self.admit(0):
                    self.roots.append(root)

    def add_first_pushes(self) -> None:
        """Adds each first push. If a level starts solved, pulling must meet one of these."""
        self.visit(self.roots[0])
        for i in range(self.finder.find_all(self.position)):
            self.enter(self.direction.move_of(self.roots[0], self.finder.pushes[i]))

    def visit(self, node: int) -> None:
        """Goes to a node, and leaves `position` flooded there."""
        self.tree.load(node, self.position)
        self.position.flood()

    def enter(self, move: int) -> int:
        """The node that a move leads to, or 0 if that is dead. Leaves `position` flooded there."""
        self.tree.play(move, self.position)
        self.position.flood()
        self.floor.budget.spend(self.position.reach + 4 * self.position.total + 40)
        return self.admit(move)

    def admit(self, move: int) -> int:
        key = self.position.exact_key() if self.counts_steps else self.position.key()
        node = self.tree.table.get(key)
        if node > 0 and self.tree.is_pulled(node) != self.direction.pulls:
            self.tree.meet(move, self.tree.moves[node], self.direction.pulls)
            return 0
        if not node:
            node = self._add(move, key)
        return max(node, 0)

    def _add(self, move: int, key: int) -> int:
        """Adds a new position to the tree. Returns its node, or 0 if it is dead."""
        pulls = self.direction.pulls
        entry = self._shared.read(key) if self._shared is not None else 0
        if entry > DEAD and was_pulled(entry) != pulls and thread_of(entry) != self._thread:
            self.tree.meet_elsewhere(move, pulls, thread_of(entry), key)
            return 0
        # Another thread that has been here has made the checks.
        is_dead = entry == DEAD if entry else self._deadlock(end_of(move)) != 0
        node = 0 if is_dead else self.tree.add(self.position, move, pulls)
        self.tree.table.put(key, node or -1)
        if self._shared is not None and not entry:
            self._shared.write(key, DEAD if is_dead else entry_for(self._thread, pulls))
        return node

    def explain(self, boxes: list[int], player: int) -> tuple[str, list[int], list[int]] | None:
        """The name of the test that proves a position dead, with the boxes and squares to blame."""
        self.position.set_up(array("i", boxes), player)
        with cython.nogil:
            self.position.flood()
            test = self._deadlock(0)
        if test == _UNMATCHED:
            return "bipartite", *self.bipartite.culprits(self.position)
        if test == _CORRAL and self._corrals is not None:
            return "corral", *self._corrals.culprits(self.position)
        return ("freeze", *self.frozen.culprits()) if test else None

    def _deadlock(self, moved: int) -> int:
        """The first test that proves `position` dead, or 0 if none does."""
        self.floor.budget.spend(2 * self.position.count + 40)
        is_whole = self.position.count == self.position.total
        # While the box that moved can move on, the frozen boxes are the same as before.
        if moved < self.floor.size and not self.finder.can_move(self.position, moved):
            self.floor.budget.spend(self.floor.size // 2 + 8 * self.position.count)
            if self.frozen.is_dead(self.position):
                return _FROZEN
            if is_whole and self.frozen.shuts_a_target():
                return _SHUT_TARGET
            self.position.frozen = 0
            for i in range(self.frozen.count):
                self.position.freeze(self.frozen.boxes[i])
        if not is_whole:
            return 0
        self.bipartite.look(self.position)
        if self.bipartite.is_short(self.position):
            return _UNMATCHED
        if self._corrals is not None and self._corrals.is_dead(self.position, moved):
            return _CORRAL
        return 0
