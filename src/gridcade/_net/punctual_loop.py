"""The host's event loop, with a timer that is exact enough for the moves."""

import time
from asyncio import SelectorEventLoop, TimerHandle
from collections.abc import Callable

# The usual timers count whole milliseconds and wake late, so the end of a wait is a plain sleep.
_LAST_SECONDS = 0.003


class PunctualLoop(SelectorEventLoop):
    """Of the selector kind, since Windows' usual loop would take over the main thread's signals."""

    def call_punctually_at(self, when: float, function: Callable[[], None]) -> TimerHandle:
        def sleep_and_call() -> None:
            time.sleep(max(0, when - self.time()))
            function()

        return self.call_at(when - _LAST_SECONDS, sleep_and_call)
