"""`play_game`, which plays one game between bots for a user's program."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.files import StrPath
from gridcade._core.geometry import Direction
from gridcade._core.options import as_plain, check_whole
from gridcade.snake._bots import LONGEST_MOVE_LIMIT, limit_in_a_run, make_bot, new_bot
from gridcade.snake._bots.bot import Bot, OwnBot
from gridcade.snake._contests.contest import Contest
from gridcade.snake._engine.cells import COLOURS
from gridcade.snake._events import Died
from gridcade.snake._game import Game
from gridcade.snake._rules import Rules
from gridcade.snake._variant import load_rules
from gridcade.snake._view import View

# A function, or anything that --bot takes.
Entrant = Callable[[View], Direction | str] | StrPath


class GameResult(NamedTuple):
    """How a game between bots ended. From `bots` on, each field has an item for each snake."""

    seed: int
    winner: int | None
    outcome: str
    steps: int
    deaths: tuple[tuple[int, Died], ...]  # Each with its step.
    bots: tuple[str, ...]
    scores: tuple[int, ...]
    lengths: tuple[int, ...]
    errors: tuple[str | None, ...]
    tracebacks: tuple[str | None, ...]
    repeated: tuple[int, ...] = ()  # The moves that it missed, where the last one is then repeated.


def play_game(
    rules: Rules | StrPath,
    bots: Sequence[Entrant],
    seed: int | None = None,
    *,
    move_limit: int | None = None,
) -> GameResult:
    """Plays the game that `gridcade simulate` does, with a snake for each of `bots`.

    A bot is a function, which runs in this process, or a name as for `--bot`. A user's bot loses
    if a move takes more than `move_limit` milliseconds. By default a file has 2000, a server 500
    and a function no limit; with 0 none has a limit.
    """
    rules = rules if isinstance(rules, Rules) else load_rules(rules)
    check_entrants(bots, 1, len(COLOURS), move_limit := as_plain(move_limit))
    contest = play_out(rules, [bot_for(each, move_limit) for each in bots], seed)
    return result_of(contest, bots)


def check_entrants(bots: Sequence[Entrant], fewest: int, most: int, move_limit: int | None) -> None:
    if isinstance(bots, str) or not isinstance(bots, Sequence) or not fewest <= len(bots) <= most:
        raise GridcadeError(f"bots must be a list of {fewest} to {most}, not {quote(bots)}")
    for bot in bots:
        if not is_entrant(bot):
            raise GridcadeError(f"a bot is a function or a name, not {quote(bot)}")
    if move_limit is not None:
        check_whole("move_limit", move_limit, 0, LONGEST_MOVE_LIMIT)


def is_entrant(bot: object) -> bool:
    return isinstance(bot, str | os.PathLike) or callable(bot)


def bot_for(
    entrant: Entrant, move_limit: int | None = None, quiet: bool = False, loads_now: bool = True
) -> Bot:
    """A bot for a game that nobody watches. With `loads_now`, a file that cannot load is an error.

    A function gets no time limit by default: it cannot be stopped, and may be under a debugger.
    """
    if callable(entrant):
        return OwnBot(entrant, move_limit)
    name, make = os.fspath(entrant), make_bot if loads_now else new_bot
    return make(name, limit_in_a_run(name, move_limit), quiet)


def name_of(entrant: Entrant) -> str:
    if isinstance(entrant, str | os.PathLike):
        return os.fspath(entrant)
    function = getattr(entrant, "func", entrant)  # A `partial` has no name of its own.
    return getattr(function, "__name__", type(function).__name__)


def play_out(rules: Rules, bots: Sequence[Bot], seed: int | None) -> Contest:
    contest = Contest(Game(rules, seed=seed, snakes=len(bots)), bots)
    while not contest.over:
        contest.step()
    return contest


def result_of(contest: Contest, bots: Sequence[Entrant]) -> GameResult:
    game, seats = contest.game, range(len(bots))
    return GameResult(
        seed=game.seed,
        winner=contest.winner,
        outcome=game.outcome.value if game.outcome else "stalled",
        steps=game.steps,
        deaths=tuple(contest.deaths),
        bots=tuple(map(name_of, bots)),
        scores=tuple(snake.score for snake in game.snakes),
        lengths=tuple(map(len, game.snakes)),
        errors=tuple(map(contest.faults.get, seats)),
        tracebacks=tuple(map(contest.tracebacks.get, seats)),
        repeated=tuple(contest.misses[s].count if s in contest.misses else 0 for s in seats),
    )
