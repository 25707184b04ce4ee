"""Takes a move into the tree: a known position, a deadlock, a new node, or a meeting."""

import cython

from gridcade.sokoban._solver.kernel.corral_deadlocks import CorralDeadlocks
from gridcade.sokoban._solver.kernel.corrals import Corrals
from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.coverage import Coverage
from gridcade.sokoban._solver.kernel.frozen import Frozen
from gridcade.sokoban._solver.kernel.noticeboard import Noticeboard
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.tree import Tree

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import end_of, pack_move
    from gridcade.sokoban._solver.kernel.noticeboard import DEAD, pack_finder, thread_of, was_pulled


class Explorer:
    """One for each direction, shared by that direction's searches with all that it has learnt."""

    @cython.annotation_typing(True)
    def __init__(self, course: Course, tree: Tree) -> None:
        self.course, self.floor, self.tree = course, course.floor, tree
        self.position = Position(course.floor)
        self.frozen, self.coverage, self.corrals = Frozen(course), Coverage(course), Corrals(course)
        self._seeks_corral_deadlocks = self._has_company = False
        # Whether positions differ by where in its region the player stands.
        self.counts_steps = False
        self.roots: list[int] = []

    def seek_corral_deadlocks(self) -> None:
        """They cost more than they save in a short search."""
        self._corral_deadlocks, self._seeks_corral_deadlocks = CorralDeadlocks(self.course), True

    def share(self, noticeboard: Noticeboard, verdicts: Noticeboard, thread: int) -> None:
        """With other threads, each of which has a tree of its own."""
        self._noticeboard, self._thread, self._has_company = noticeboard, thread, True
        if self._seeks_corral_deadlocks:
            self._corral_deadlocks.share(verdicts)

    def add_roots(self) -> None:
        """Adds the start to the tree, or for pulling each region of the solved position."""
        self.position.set_up(self.course.origins, self.floor.player)
        if not self.course.pulls:
            self.position.flood()
            if self.floor.starts_solved:
                # It needs a push first, so it must not be found again as the end.
                self.roots = [self.tree.add(self.position, 0, False)]
                return
        squares = range(1, self.floor.size) if self.course.pulls else [self.floor.player]
        before = self.position.stamp
        for square in squares:
            if self.position.seen[square] <= before:
                self.position.player = square
                self.position.flood()
                if root := self.admit(0):
                    self.roots.append(root)

    def add_first_pushes(self) -> None:
        """A start that is solved is no end for pulling, so it has to meet one of these."""
        for box in self.course.origins:
            for side in range(4):
                way = 4 * box + side
                self.position.set_up(self.course.origins, self.floor.player)
                self.position.flood()
                is_reached = self.position.seen[self.floor.step[way]] == self.position.stamp
                if is_reached and self.position.seen[self.course.end[way]] <= self.position.stamp:
                    self.enter(pack_move(self.roots[0], box, self.course.end[way], side))

    def enter(self, move: int) -> int:
        """The node that a move leads to, or 0 if that is dead. Leaves `position` flooded there."""
        self.tree.play(move, self.position)
        self.position.flood()
        self.floor.budget.spend(self.position.reach + 4 * self.position.total + 40)
        return self.admit(move)

    def admit(self, move: int) -> int:
        key = self.position.exact_key() if self.counts_steps else self.position.key()
        node = self.tree.table.get(key)
        if node > 0 and self.tree.is_pulled(node) != self.course.pulls:
            self.tree.meet(move, self.tree.moves[node], self.course.pulls)
            return 0
        if not node:
            node = self._add(move, key)
        return max(node, 0)

    def _add(self, move: int, key: int) -> int:
        """A position that this tree lacks. Returns its node, or 0 if it is dead."""
        pulls = self.course.pulls
        note = self._noticeboard.read(key) if self._has_company else 0
        if note > DEAD and was_pulled(note) != pulls and thread_of(note) != self._thread:
            self.tree.meet_elsewhere(move, pulls, thread_of(note), key)
            return 0
        # Another thread that has been here has made the checks.
        is_dead = note == DEAD if note else self._is_dead(end_of(move))
        node = 0 if is_dead else self.tree.add(self.position, move, pulls)
        self.tree.table.put(key, node or -1)
        if self._has_company and not note:
            self._noticeboard.write(key, DEAD if is_dead else pack_finder(self._thread, pulls))
        return node

    def _is_dead(self, moved: int) -> int:
        self.floor.budget.spend(self.floor.size // 4 + 8 * self.position.count + 40)
        if self.frozen.is_dead(self.position):
            return True
        if self.position.count < self.position.total:
            return False
        for i in range(self.floor.box_count):
            if self.frozen.is_shut(self.course.targets[i]):
                return True
        self.coverage.look(self.frozen)
        if self.coverage.is_short(self.position):
            return True
        return self._seeks_corral_deadlocks and self._corral_deadlocks.is_dead(self.position, moved)
