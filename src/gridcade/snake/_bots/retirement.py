"""When a bot is taken out of a run, so that nobody waits for it in game after game.

The games are judged in their order, and not as they end, so the number of jobs changes nothing.
"""

from collections import deque

from gridcade._core.language import tr
from gridcade.snake._bots.bot import OVERRUN, UNLOADABLE, UNREACHABLE

_MOST_MISSES = 3
_RECENT_GAMES = 10


class Attendance:
    """Counts the recent games in which one bot gave no answer.

    A bot that raises or answers wrongly keeps nobody waiting, so it plays on, and loses.
    """

    def __init__(self) -> None:
        self._misses = deque[bool](maxlen=_RECENT_GAMES)

    def add(self, reason: str | None, error: str | None) -> str | None:
        """Takes how its next game ended. If that retires the bot, it gives the cause."""
        self._misses.append(reason in (OVERRUN, UNREACHABLE, UNLOADABLE))
        if sum(self._misses) < _MOST_MISSES:
            return None
        return tr(
            "it gave no move in {misses} of its last {games} games; in the last, {error}",
            misses=_MOST_MISSES,
            games=len(self._misses),
            error=error,
        )
