"""Searches one level on several threads, which share out the portfolio's tries."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count

from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.containers import Budget, OutOfMemoryError, TranspositionTable
from gridcade.sokoban._solver.limits import GiveUpError, Limits
from gridcade.sokoban._solver.search.portfolio import ImpossibleError, Portfolio, SharedState
from gridcade.sokoban._solver.search.solutions import Notation
from gridcade.sokoban._solver.search.splitting import solve_apart_or_whole

_MOST_SLOTS = 1 << 21
_SLOT_BYTES = 16  # One slot on each of the two transposition tables.


class ThreadTeam:
    """The threads that search one level, each with a budget and a tree of its own.

    The caller's thread is number 0, so that Ctrl-C and `progress` stay with it.
    """

    def __init__(
        self, threads: int, limits: Limits, new_direction: Callable[[Budget], SearchDirection]
    ) -> None:
        self._threads, self._limits, self._new_direction = threads, limits, new_direction
        self._slots = _MOST_SLOTS
        while self._slots * _SLOT_BYTES > limits.kernel_bytes // 8:
            self._slots //= 2
        memory = (limits.kernel_bytes - self._slots * _SLOT_BYTES) // threads
        self._positions = [0] * threads
        self._is_abandoned = threading.Event()
        self.budgets = [Budget(memory, partial(self._watch, thread)) for thread in range(threads)]

    def search(self, direction: SearchDirection) -> list[int]:
        """Returns a solution's pushes or raises ImpossibleError. `direction` uses budget 0."""
        while True:
            # Not kept on the team, which its budgets refer back to, so they are freed at once.
            portfolios: dict[int, Portfolio] = {}
            answer = self._run(direction, portfolios)
            for budget in self.budgets:
                budget.is_called_off = False
            if answer:
                return answer
            met = [each.tree for each in portfolios.values() if each.tree.is_met]
            for tree in met:
                if tree.met_thread < 0:
                    return Notation(direction.floor).pushes(tree)
                if trees := tree.join(portfolios[tree.met_thread].tree):
                    return Notation(direction.floor).pushes_across(*trees)
            # The other thread had just run out of memory and dropped its tree, so all start again.

    def _run(
        self, direction: SearchDirection, portfolios: dict[int, Portfolio]
    ) -> list[int] | None:
        tables = TranspositionTable(self._slots), TranspositionTable(self._slots)
        numbers = count()
        states = [SharedState(*tables, thread, numbers) for thread in range(self._threads)]
        with ThreadPoolExecutor(self._threads - 1, "gridcade-solver") as pool:
            helpers = [pool.submit(self._help, shared, portfolios) for shared in states[1:]]
            try:
                portfolios[0] = Portfolio(direction, states[0])
                answer = solve_apart_or_whole(direction, portfolios[0])
            except BaseException:
                self._is_abandoned.set()
                raise
            finally:
                self._call_off()
        for helper in helpers:
            helper.result()  # Raises what it raised.
        return answer

    def _help(self, shared: SharedState, portfolios: dict[int, Portfolio]) -> None:
        """Runs a helper thread. At a limit it just ends, as thread 0 decides when all give up."""
        with suppress(GiveUpError, OutOfMemoryError, MemoryError):
            portfolio = Portfolio(self._new_direction(self.budgets[shared.thread]), shared)
            portfolios[shared.thread] = portfolio
            try:
                while not portfolio.try_next():
                    pass
            except ImpossibleError:
                self._call_off()
                raise
            self._call_off()

    def _call_off(self) -> None:
        for budget in self.budgets:
            budget.is_called_off = True

    def _watch(self, thread: int, positions: int) -> None:
        self._positions[thread] = positions
        if thread == 0:
            self._limits.check(sum(self._positions))
        elif self._is_abandoned.is_set():
            raise GiveUpError
        else:
            self._limits.enforce()
