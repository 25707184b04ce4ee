"""Runs a hosted match's rounds one after another, and makes each move on time."""

import time
from asyncio import SelectorEventLoop, TimerHandle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._games.snake.network.host.hosted_round import HostedRound
from gridcade._games.snake.network.host.roster import Roster
from gridcade._games.snake.network.host.setup import FinishedRound, Setup
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.wire import Message

# The usual timers count whole milliseconds and wake late, so the end of a wait is a plain sleep.
_LAST_SECONDS = 0.003


class PunctualLoop(SelectorEventLoop):
    """The host's event loop, with a timer that is exact enough for the moves.

    It is a selector loop, as Windows' usual one would take over the main thread's signals.
    """

    def call_punctually_at(self, when: float, function: Callable[[], None]) -> TimerHandle:
        def sleep_and_call() -> None:
            time.sleep(max(0, when - self.time()))
            function()

        return self.call_at(when - _LAST_SECONDS, sleep_and_call)


class Rounds:
    """Starts rounds, times their moves, and sends each step and result to the guests."""

    def __init__(
        self, roster: Roster, loop: PunctualLoop, on_end: Callable[[FinishedRound], None]
    ) -> None:
        self.current: HostedRound | None = None  # The one under way.
        self._latest: HostedRound | None = None
        self._result: Message | None = None
        self._roster, self._loop, self._on_end = roster, loop, on_end
        self._number = 0  # Of the last round of this match.
        self._timer: TimerHandle | None = None
        self._threads = ThreadPoolExecutor(limits.MOST_SNAKES, "gridcade-bot")

    def new_match(self) -> None:
        """Count rounds and wins afresh. A round under way still belongs to the old match."""
        self._number = 0
        if self.current is None:
            self._roster.clear_wins()

    def start(self, setup: Setup) -> None:
        players, now = self._roster.players, self._loop.time()
        if self.current:
            raise GridcadeError(tr("a round is under way"))
        if len(players) < 2:
            raise GridcadeError(tr("a round needs at least two snakes"))
        if not self._number:
            self.new_match()
        started = HostedRound(setup, players, self._number + 1, self._threads, now)
        self.current = self._latest = started
        self._number, self._result = started.number, None
        self._roster.broadcast(started.describe(now))
        self._await_move(started)

    def so_far(self) -> list[Message]:
        """Return the messages that catch a guest up: the latest `round`, and any `result`."""
        whole = self._latest.describe(self._loop.time()) if self._latest else None
        return [message for message in (whole, self._result) if message]

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _await_move(self, playing: HostedRound) -> None:
        self._timer = self._loop.call_punctually_at(playing.due, lambda: self._move(playing))
        playing.think()

    def _move(self, playing: HostedRound) -> None:
        step = playing.step(self._loop.time())
        self._roster.broadcast(step, playing.with_turns_taken(step))
        if not playing.contest.over:
            self._await_move(playing)
            return
        self.current, self._result = None, playing.score()
        champion = self._result["champion"]
        if champion is not None:
            self._number = 0
        self._on_end(playing.finished(champion))
        self._roster.broadcast(self._result)
