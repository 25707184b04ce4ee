"""Shortens a solution for as long as it is given, by reworking one slice after another."""

from collections import Counter
from collections.abc import Callable

from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.containers import OutOfMemoryError
from gridcade.sokoban._solver.optimise.reworking import (
    FEWER_MOVES,
    FEWER_PUSHES,
    TIDIER,
    Aim,
    Reworking,
    StrategyDice,
    Way,
    cost_of,
    expansion_work,
)
from gridcade.sokoban._solver.search.optimum import find_optimum
from gridcade.sokoban._solver.search.solutions import Notation, Slice

# The work of the first round is this much for each push and square, up to a limit.
_FIRST_ROUND = 4_000
_LONGEST_FIRST_ROUND = 250_000_000
# One try may take this part of all the work so far.
_EFFORT_PART = 200
# By moves, each round gives this many times as much work to the moves as to the pushes.
_MOVES_SHARE = 6


class Optimiser:
    """Improves one solution in rounds, and now and then tries to prove that it is the shortest.

    `lurd` is always the best solution so far, so the work can be cut off at any moment.
    """

    def __init__(
        self,
        direction: SearchDirection,
        solution: str,
        by_moves: bool,
        improved: Callable[[str], None] = lambda lurd: None,
    ) -> None:
        """`improved` gets each new best solution."""
        self._improved = improved
        self._direction, self._floor = direction, direction.floor
        self._budget = direction.floor.budget
        self._by_moves, self._dice = by_moves, StrategyDice()
        # The one being worked on may be worse than the best for a while.
        self.lurd = self._current = solution
        self.is_proved = False  # That no solution has a lower first count.
        self._most_effort = 1 << 62
        self._next_proof = 0
        self._has_room_to_prove = True

    def run(self) -> None:
        """Improves `lurd`, and returns only when its main count is proved to be the least."""
        notation = Notation(self._floor)
        self._keep(notation.lurd(notation.read(self.lurd)))
        pushes, _ = cost_of(self.lurd, by_moves=False)
        work = min(_FIRST_ROUND * pushes * self._floor.size, _LONGEST_FIRST_ROUND)
        while not self._proves(work):
            if self._by_moves:
                self._round_by_moves(work)
                work *= 2
            else:
                self._pursue(FEWER_PUSHES, work)
                self._pursue(TIDIER, work // 6)
        self.is_proved = True
        self._break_the_tie(work)

    def _round_by_moves(self, work: int) -> None:
        """One round for fewer moves. It cuts pushes first, which is easier and saves steps too."""
        self._pursue(FEWER_PUSHES, work)
        if cost_of(self._current, by_moves=False)[0] >= cost_of(self.lurd, by_moves=False)[0]:
            self._current = self.lurd
        self._pursue(FEWER_MOVES, _MOVES_SHARE * work)
        self._current = self.lurd

    def _proves(self, work: int) -> bool:
        """Tries for an optimal solution. Each try starts afresh, so they get rarer and longer."""
        if self._budget.work < self._next_proof or not self._has_room_to_prove:
            return False
        work = max(work, self._budget.work) // 6
        self._next_proof = 3 * (self._budget.work + 4 * work)
        try:
            pushes = find_optimum(self._direction, self._by_moves, work)
        except OutOfMemoryError:
            self._has_room_to_prove = False
            return False
        if pushes:
            self._keep(Notation(self._floor).lurd(pushes))
        return bool(pushes)

    def _break_the_tie(self, work: int) -> None:
        """Lowers the tie-breaking count, moves or pushes, until a round gains nothing."""
        before = None
        while self.lurd != before:
            before = self._current = self.lurd
            self._pursue(FEWER_MOVES if self._by_moves else TIDIER, work // 2)

    def _pursue(self, aim: Aim, work: int) -> None:
        spent = Counter[Way]()
        while spent.total() <= work:
            way = min(aim.ways, key=lambda way: spent[way] // aim.ways.count(way))
            started = self._budget.work
            effort = min(max(aim.effort, started // _EFFORT_PART), work // 2, self._most_effort)
            try:
                self._rework(self._slice(aim, effort), aim, way, effort)
            except OutOfMemoryError:
                if effort < expansion_work(self._floor):
                    raise
                self._most_effort = effort // 2
            spent[way] += self._budget.work - started

    def _slice(self, aim: Aim, effort: int) -> Slice:
        """A random slice. Short ones are likelier, and those at either end get their share."""
        total, _ = cost_of(self._current, by_moves=False)
        longest = max(8, min(total * 4 // 3, effort // expansion_work(self._floor)))
        shortest = min(aim.shortest_slice, longest // 3)
        # Whole numbers only, so that every machine draws the same.
        lengths = [shortest]
        while lengths[-1] < longest:
            lengths.append(lengths[-1] + lengths[-1] // 8 + 1)
        count = min(total, self._dice.choice(lengths))
        first = max(0, min(self._dice.below(total) - count // 2, total - count))
        # On a very large level, even measuring the distances for every box takes too long.
        is_large = 10 * self._floor.size * self._floor.box_count > effort
        return Slice(self._floor, self._current, first, count, is_large or self._dice.below(2) == 0)

    def _rework(self, part: Slice, aim: Aim, way: Way, effort: int) -> None:
        if not part.floor.starts_solved:
            Reworking(part, aim, self._dice, self._keep).attempt(way, effort)

    def _keep(self, lurd: str) -> None:
        self._current = lurd
        if cost_of(lurd, self._by_moves) < cost_of(self.lurd, self._by_moves):
            self.lurd = lurd
            self._improved(lurd)
