"""Several threads on one level. They take tries from one list, and their searches can meet."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count

from gridcade.sokoban._solver.kernel.budget import Budget, OutOfMemoryError
from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.notation import Notation
from gridcade.sokoban._solver.kernel.noticeboard import Noticeboard
from gridcade.sokoban._solver.limits import GiveUpError, Limits
from gridcade.sokoban._solver.portfolio import Company, ImpossibleError, Portfolio
from gridcade.sokoban._solver.splitting import solve_apart_or_whole

_MOST_SLOTS = 1 << 21
_SLOT_BYTES = 16  # One slot on each of the two noticeboards.


class Team:
    """The caller's thread is number 0, so that Ctrl-C and `progress` stay with it."""

    def __init__(
        self, threads: int, limits: Limits, new_course: Callable[[Budget], Course]
    ) -> None:
        self._threads, self._limits, self._new_course = threads, limits, new_course
        self._slots = _MOST_SLOTS
        while self._slots * _SLOT_BYTES > limits.kernel_bytes // 8:
            self._slots //= 2
        memory = (limits.kernel_bytes - self._slots * _SLOT_BYTES) // threads
        self._positions = [0] * threads
        self._is_abandoned = threading.Event()
        self.budgets = [Budget(memory, partial(self._watch, thread)) for thread in range(threads)]

    def search(self, course: Course) -> list[int]:
        """`course` is on the first budget. Returns the pushes, or raises ImpossibleError."""
        while True:
            # Not kept on the team, which its budgets refer back to, so they are freed at once.
            portfolios: dict[int, Portfolio] = {}
            answer = self._run(course, portfolios)
            for budget in self.budgets:
                budget.is_called_off = False
            if answer:
                return answer
            met = [each.tree for each in portfolios.values() if each.tree.is_met]
            for tree in met:
                if tree.met_thread < 0:
                    return Notation(course.floor).pushes(tree)
                if trees := tree.join(portfolios[tree.met_thread].tree):
                    return Notation(course.floor).pushes_across(*trees)
            # The other thread had just run out of memory and dropped its tree, so all start again.

    def _run(self, course: Course, portfolios: dict[int, Portfolio]) -> list[int] | None:
        boards, numbers = (Noticeboard(self._slots), Noticeboard(self._slots)), count()
        seats = [Company(*boards, thread, numbers) for thread in range(self._threads)]
        with ThreadPoolExecutor(self._threads - 1, "gridcade-solver") as pool:
            helpers = [pool.submit(self._help, company, portfolios) for company in seats[1:]]
            try:
                portfolios[0] = Portfolio(course, seats[0])
                answer = solve_apart_or_whole(course, portfolios[0])
            except BaseException:
                self._is_abandoned.set()
                raise
            finally:
                self._call_off()
        for helper in helpers:
            helper.result()  # Raises what it raised.
        return answer

    def _help(self, company: Company, portfolios: dict[int, Portfolio]) -> None:
        """One that reaches a limit just leaves, as the first thread says when all give up."""
        with suppress(GiveUpError, OutOfMemoryError, MemoryError):
            portfolio = Portfolio(self._new_course(self.budgets[company.thread]), company)
            portfolios[company.thread] = portfolio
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
