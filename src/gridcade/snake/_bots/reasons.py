"""Why a snake did not win its game: a short key for programs, and its words for tables."""

from collections.abc import Mapping

from gridcade._core.language import later, tr
from gridcade.snake._bots.bot import ERROR, OVERRUN, UNLOADABLE, UNREACHABLE
from gridcade.snake._bots.contest import Contest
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
    "trapped": later("no way out"),
}


def reason_for(contest: Contest, seat: int, fault: str | None) -> str | None:
    """It is None for the winner. `fault` is the kind of the bot's own fault, if it had one."""
    game = contest.game
    snake = game.snakes[seat]
    if contest.winner == seat:
        return None
    if fault:
        return fault
    # A death decides nothing if the snake was to come back, as it does in a feast.
    if not snake.alive and snake._returns_at is None:
        return [death for _, death in contest.deaths if death.snake == seat][-1].cause.value
    if game.outcome is Outcome.ATE_ALL:
        return "ate-all"
    return "stalled" if game.outcome is None and len(game.snakes) == 1 else "score"


def in_words(reasons: Mapping[str, int]) -> str:
    """The commonest first, each with its number of games."""
    commonest = sorted(reasons, key=lambda reason: -reasons[reason])
    return ", ".join(f"{tr(_WORDS[reason])} ({reasons[reason]})" for reason in commonest)
