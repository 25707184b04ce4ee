"""Asks users' bots for their moves on a thread, so that the screen stays responsive.

A thread is used because a bot is a live process, which cannot be sent to a worker process.
Built-in bots are asked directly, with no thread.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

from gridcade.snake import Event
from gridcade.snake._facade import Contest


class Thinking:
    """Plays a contest's steps for a screen. Bots are asked as soon as the last move is made."""

    def __init__(self, contest: Contest, tracebacks: list[str]) -> None:
        """Wrap `contest`. Bots' tracebacks are added to `tracebacks`, to be shown later."""
        self.contest, self._tracebacks = contest, tracebacks
        self._moves: Future[Any] | None = None

    def is_ready(self, seconds: float) -> bool:
        """Wait up to `seconds`, and return whether every bot has chosen its next move."""
        if not self.contest.has_separate_bots:
            return True
        self._moves = self._moves or self._ask()
        return bool(wait([self._moves], seconds).done)

    def step(self) -> list[Event]:
        """Play one step and return its events. Call it only after `is_ready` returns True."""
        contest = self.contest
        if self._moves is None:
            return contest.step()
        events = contest.play(*self._moves.result())
        self._moves = None
        for traceback in contest.tracebacks.values():
            if traceback not in self._tracebacks:
                self._tracebacks.append(traceback)
        if contest.over:
            self.stop()
        else:
            self._moves = self._ask()
        return events

    def stop(self) -> None:
        """Shut the bots down: kill any that is stuck, and tell bot servers the game is over."""
        if self.contest.has_separate_bots:
            for shut_down in self.contest.goodbyes():
                _on_a_thread(shut_down)

    def _ask(self) -> Future[Any]:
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
