"""Asks bots for their moves in such a way that the screen stays responsive.

Users' bots and the bots that search are asked ahead, on a thread: a user's bot is a live process,
which cannot be sent to a worker process. The other built-in bots are quick, and are asked directly.
The web site has no threads, so there the searches are made one at a time between the frames.
"""

import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, Protocol, runtime_checkable

from gridcade._core.geometry import Direction
from gridcade.snake import Event, Snake, View
from gridcade.snake._facade import Contest

HAS_THREADS = sys.platform != "emscripten"
SEARCH_SHARE = 0.4  # Of the time between two moves, for all the searches together.
_SPARE_IN_A_FRAME = 0.004  # The most seconds of search at a time on the screen's own thread.
_WORK_A_SECOND = 60_000_000  # What a modest machine does. A slower one is stopped by the clock.
_LEAST_WORK = 5000  # Enough to look one move ahead.
_PATIENCE = 1.5  # The clock stops a search that takes so many times its share.


@runtime_checkable
class Searcher(Protocol):
    """A bot that goes on searching until it has done its work, or is told to stop."""

    work: int
    should_stop: Callable[[], bool] | None

    def choose(self, view: View) -> Direction: ...


class SearchBudget:
    """Fits one bot's search to the time that a move leaves for it."""

    def __init__(self, bot: Searcher) -> None:
        self.bot, self._most_work, self._stop_at = bot, bot.work, 0.0
        bot.should_stop = lambda: time.perf_counter() >= self._stop_at

    def allow(self, seconds: float, done_in: float) -> None:
        """Give the next search the work of `seconds`. It should be `done_in` seconds from now."""
        self.bot.work = min(self._most_work, max(_LEAST_WORK, int(seconds * _WORK_A_SECOND)))
        self._stop_at = time.perf_counter() + _PATIENCE * done_in


class Thinking:
    """Plays a contest's steps for a screen. Bots are asked as soon as the last move is made."""

    def __init__(
        self, contest: Contest, tracebacks: list[str], interval: Callable[[], float]
    ) -> None:
        """Wrap `contest`. Bots' tracebacks are added to `tracebacks`, to be shown later.

        `interval` gives the present number of seconds between two moves.
        """
        self.contest, self._tracebacks, self._interval = contest, tracebacks, interval
        self._budgets = [
            (snake, SearchBudget(bot)) for snake, bot in contest.bots if isinstance(bot, Searcher)
        ]
        self._known: dict[int, Direction] = {}  # The turns that `search_ahead` has found.
        self._moves = self._ask() if self._has_a_thread() else None

    @property
    def searches_left(self) -> int:
        """How often `search_ahead` should be called before the next move is due."""
        return 0 if HAS_THREADS else len(self._yet_to_search())

    def search_ahead(self) -> None:
        """Make one bot's search for the next move now, in less time than a frame takes."""
        left = self._yet_to_search()
        snake, budget = left[0]
        share = SEARCH_SHARE * self._interval() / (len(left) + len(self._known))
        budget.allow(seconds := min(_SPARE_IN_A_FRAME, share), seconds)
        self._known[snake.number] = budget.bot.choose(self.contest.game.view(snake.number))

    def is_ready(self, seconds: float) -> bool:
        """Wait up to `seconds`, and return whether every bot has chosen its next move."""
        if self._moves is None and self.contest.has_separate_bots:
            self._moves = self._ask()
        elif self._moves is None:
            return True
        else:
            self._share_out(0)  # The move is due, so any search that is left must end.
        return bool(wait([self._moves], seconds).done)

    def step(self) -> list[Event]:
        """Play one step and return its events. Call it only after `is_ready` returns True."""
        contest = self.contest
        if self._moves is None:
            if self._budgets:
                self._share_out(min(_SPARE_IN_A_FRAME, SEARCH_SHARE * self._interval()))
            events = contest.play(*contest.ask_bots(self._known))
            self._known = {}
        else:
            events = contest.play(*self._moves.result())
        self._moves = None
        for traceback in contest.tracebacks.values():
            if traceback not in self._tracebacks:
                self._tracebacks.append(traceback)
        if contest.over:
            self.stop()
        elif contest.has_separate_bots or self._has_a_thread():
            self._moves = self._ask()
        return events

    def stop(self) -> None:
        """Shut the bots down: kill any that is stuck, and tell bot servers the game is over."""
        if self.contest.has_separate_bots:
            for shut_down in self.contest.goodbyes():
                _on_a_thread(shut_down)

    def _has_a_thread(self) -> bool:
        """Whether searches would get more time on a thread than a frame can spare."""
        may = HAS_THREADS and bool(self._budgets)
        return may and SEARCH_SHARE * self._interval() > _SPARE_IN_A_FRAME

    def _yet_to_search(self) -> list[tuple[Snake, SearchBudget]]:
        return [
            (s, budget) for s, budget in self._budgets if s.alive and s.number not in self._known
        ]

    def _share_out(self, seconds: float) -> None:
        """Divide the time among the searches, which run one after another."""
        living = [budget for _, budget in self._yet_to_search()]
        for count, budget in enumerate(living, 1):
            budget.allow(seconds / len(living), seconds * count / len(living))

    def _ask(self) -> Future[Any]:
        self._share_out(SEARCH_SHARE * self._interval())
        return _on_a_thread(self.contest.ask_bots)


def _on_a_thread(function: Callable[[], Any]) -> Future[Any]:
    """Run `function` on a daemon thread, which unlike an executor's cannot delay exit."""
    future: Future[Any] = Future()

    def run() -> None:
        try:
            future.set_result(function())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="bots", daemon=True).start()
    return future
