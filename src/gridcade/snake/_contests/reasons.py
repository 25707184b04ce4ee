"""Why a bot did not win its game, and when it has failed so often that it is retired from a run."""

from collections import deque
from collections.abc import Mapping

from gridcade._core.language import later, tr
from gridcade.snake._bots.bot import ERROR, OVERRUN, UNLOADABLE, UNREACHABLE
from gridcade.snake._contests.contest import Contest
from gridcade.snake._events import Outcome

_WORDS = {
    ERROR: later("an error"),
    OVERRUN: later("a late answer"),
    UNREACHABLE: later("no connection"),
    UNLOADABLE: later("a failure to load"),
    "score": later("the score"),
    "ate-all": later("the race for food"),
    "stalled": later("not eating"),
    "wall": later("a wall"),
    "obstacle": later("an obstacle"),
    "itself": later("its own body"),
    "snake": later("another snake"),
    "head-on": later("a head-on crash"),
    "poison": later("eating poison"),
    "crate": later("a stuck crate"),
    "hunger": later("hunger"),
    "hazard": later("a hazard"),
    "trapped": later("no way out"),
}
_MOST_MISSES = 3
_RECENT_GAMES = 10


def reason_for(contest: Contest, seat: int) -> str | None:
    """A short key for why the snake in `seat` did not win, or None if it did."""
    game = contest.game
    snake = game.snakes[seat]
    if contest.winner == seat:
        return None
    if seat in contest.fault_kinds:
        return contest.fault_kinds[seat]
    # A death decides nothing if the snake was to come back, as it does in a feast.
    if not snake.alive and snake._returns_at is None:
        return [death for _, death in contest.deaths if death.snake == seat][-1].cause.value
    if game.outcome is Outcome.ATE_ALL:
        return "ate-all"
    return "stalled" if game.outcome is None and len(game.snakes) == 1 else "score"


def in_words(reasons: Mapping[str, int]) -> str:
    """The reasons as text for a table, the commonest first, each with its number of games."""
    commonest = sorted(reasons, key=lambda reason: -reasons[reason])
    return ", ".join(f"{tr(_WORDS[reason])} ({reasons[reason]})" for reason in commonest)


class Attendance:
    """Counts the recent games in which one bot gave no answer.

    Exceptions and illegal answers do not count, as they keep nobody waiting. Games are counted
    in scheduled order, not as they finish, so running them in parallel gives the same result.
    """

    def __init__(self) -> None:
        self._misses = deque[bool](maxlen=_RECENT_GAMES)

    def add(self, reason: str | None, error: str | None) -> str | None:
        """Record how a game ended. Returns why the bot is now retired, or None if it plays on."""
        self._misses.append(reason in (OVERRUN, UNREACHABLE, UNLOADABLE))
        if sum(self._misses) < _MOST_MISSES:
            return None
        return tr(
            "it gave no move in {misses} of its last {games} games; in the last, {error}",
            misses=_MOST_MISSES,
            games=len(self._misses),
            error=error,
        )
