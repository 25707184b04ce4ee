"""Bots' moves for a screen, which has to go on drawing and taking keys while a bot thinks."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from gridcade._ui.jobs import Job
from gridcade.snake import Event
from gridcade.snake._facade import Contest


class Thinking:
    """Users' bots are asked on another thread, and as soon as the last move has been made."""

    def __init__(self, contest: Contest, tracebacks: list[str]) -> None:
        """Each new traceback goes to `tracebacks`, as a screen has no room for one."""
        self.contest, self._tracebacks = contest, tracebacks
        self._job: Job[Any] | None = None

    def is_ready(self, seconds: float) -> bool:
        """Whether every bot has chosen its next move, after waiting no longer than this."""
        if not self.contest.has_separate_bots:
            return True
        self._job = self._job or self._ask()
        self._job.wait(seconds)
        return self._job.is_done

    def step(self) -> list[Event]:
        """Only once it `is_ready`."""
        contest = self.contest
        if self._job is None:
            return contest.step()
        events = contest.play(*self._job.answer())
        self._job = None
        for traceback in contest.tracebacks.values():
            if traceback not in self._tracebacks:
                self._tracebacks.append(traceback)
        if contest.over:
            self.stop()
        else:
            self._job = self._ask()
        return events

    def stop(self) -> None:
        """A bot that is stuck is killed, and a server hears that the game has ended."""
        if self.contest.has_separate_bots:
            for goodbye in self.contest.goodbyes():
                Job(partial(_call, goodbye))

    def _ask(self) -> Job[Any]:
        return Job(partial(_call, self.contest.ask_bots))


def _call(function: Callable[[], Any], _: threading.Event) -> Any:
    return function()
