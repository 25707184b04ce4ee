"""Waiting for users' bots, while the screen goes on drawing and taking keys.

This needs threads, and is no task: a bot is a live process, which cannot be sent as plain data.
Built-in bots are asked directly, and need none.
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
        """Each new traceback goes to `tracebacks`, as a screen has no room for one."""
        self.contest, self._tracebacks = contest, tracebacks
        self._moves: Future[Any] | None = None

    def is_ready(self, seconds: float) -> bool:
        """Whether every bot has chosen its next move, after waiting no longer than this."""
        if not self.contest.has_separate_bots:
            return True
        self._moves = self._moves or self._ask()
        return bool(wait([self._moves], seconds).done)

    def step(self) -> list[Event]:
        """Only once it `is_ready`."""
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
        """A bot that is stuck is killed, and a server hears that the game has ended."""
        if self.contest.has_separate_bots:
            for goodbye in self.contest.goodbyes():
                _on_a_thread(goodbye)

    def _ask(self) -> Future[Any]:
        return _on_a_thread(self.contest.ask_bots)


def _on_a_thread(function: Callable[[], Any]) -> Future[Any]:
    """Unlike an executor's thread, this one does not keep the program from ending."""
    future: Future[Any] = Future()

    def run() -> None:
        try:
            future.set_result(function())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="bots", daemon=True).start()
    return future
