"""A round robin between bots: every pair plays each seed twice, once from each seat."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.files import StrPath
from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade._core.machine import in_order
from gridcade._core.options import as_plain, check_whole
from gridcade._core.rng import SEEDS
from gridcade.snake._bots import MOST_BOTS
from gridcade.snake._bots.bot import OVERRUN, Bot, BotError, now
from gridcade.snake._contests.contest import Contest, Misses
from gridcade.snake._contests.reasons import reason_for
from gridcade.snake._contests.schedule import Pair, meetings_in_time
from gridcade.snake._contests.single_game import (
    Entrant,
    GameResult,
    bot_for,
    check_entrants,
    name_of,
    play_out,
    result_of,
)
from gridcade.snake._contests.standings import Record, Standing, Timing, standings
from gridcade.snake._game import Game
from gridcade.snake._rules import Rules
from gridcade.snake._variant import load_rules
from gridcade.snake._view import View

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_MOST_GAMES = 1_000_000
_ANSWERS_A_TASK = 8  # So many may be waiting behind a long game, for each task.
_SECONDS_IN_HAND = 2
Keep = Callable[[Pair, Contest], Any]


class Fixture(NamedTuple):
    """A game to be played."""

    seed: int
    pair: Pair
    entrants: list[Entrant]  # By seat.


class PlayedGame(NamedTuple):
    """A game's result, as a worker returns it. Each list has an item for each seat."""

    pair: Pair
    result: GameResult
    reasons: list[str | None]
    timings: list[Timing]
    printed: list[str]
    misses: list[Misses | None]
    kept: Any  # What `keep` made of the game's end.


class LoadFailure(NamedTuple):
    """Why a bot cannot play at all."""

    cause: str
    traceback: str
    printed: str


class TimedBot(Bot):
    """Wraps a bot, to time its moves.

    With a `pace`, a user's bot loses once its moves average more milliseconds than that. It has
    some seconds in hand, as on a chess clock, so a few long moves do no harm.
    """

    def __init__(self, bot: Bot, pace: int | None) -> None:
        self._bot, self.is_separate, self.timing = bot, bot.is_separate, Timing()
        self._pace = pace if bot.is_separate else None

    def turn(self, game: Game, number: int) -> Direction:
        started = now()
        try:
            turn = self._bot.turn(game, number)
        finally:
            waited = now() - started
            # Its own figure leaves out the way to its process and back.
            seconds = self._bot.seconds or waited
            self.timing = timing = self.timing.plus(Timing(1, seconds, seconds, waited))
        if self._pace and timing.seconds > _SECONDS_IN_HAND + timing.moves * self._pace / 1000:
            cause = tr(
                "it was too slow: its moves took {mean} ms on average, and may take {pace}",
                mean=round(1000 * timing.seconds / timing.moves),
                pace=self._pace,
            )
            raise BotError(cause, kind=OVERRUN)
        return turn

    def finish(self, view: View) -> None:
        self._bot.finish(view)


def play_tournament(
    rules: Rules | StrPath,
    bots: Sequence[Entrant],
    *,
    games: int = 20,
    seed: int | None = None,
    move_limit: int | None = None,
    executor: Executor | None = None,
    tasks: int | None = None,
) -> list[Standing]:
    """The standings, best first, after every pair has played `games` games as `play_game` does.

    A bot that cannot be loaded or reached, or keeps overrunning, is retired, and the rest play on.
    At most `tasks` games are with the executor at once: give a few times its number of workers, if
    they are not this machine's.
    """
    rules = rules if isinstance(rules, Rules) else load_rules(rules)
    if tasks is not None:
        check_whole("tasks", tasks := as_plain(tasks), 1, _MOST_GAMES)
    tournament = Tournament(rules, bots, as_plain(games), as_plain(seed), as_plain(move_limit))
    tasks = tasks or 2 * (os.cpu_count() or 1)
    tournament.check_bots(executor, tasks)
    for _ in tournament.play(executor, tasks):
        pass
    return tournament.standings()


class Tournament:
    """Hands out the games of a round robin, and keeps each bot's record."""

    def __init__(
        self,
        rules: Rules,
        bots: Sequence[Entrant],
        games: int,
        seed: int | None,
        move_limit: int | None,
        quiet: bool = False,
        pace: int | None = None,
    ) -> None:
        check_entrants(bots, 2, MOST_BOTS, move_limit)
        check_whole("games", games, 2, _MOST_GAMES)
        if games % 2:
            cause = tr("the number of games must be even, as each is played from both seats")
            raise GridcadeError(cause)
        first = Game(rules, seed=seed, snakes=2).seed
        self.seeds = range(first, first + games // 2)
        Game(rules, seed=self.seeds[-1], snakes=2)  # Whatever cannot start fails here.
        self._rules, self._bots, self._pace = rules, bots, pace
        self._make_bot = partial(bot_for, move_limit=move_limit, quiet=quiet, loads_now=False)
        for bot in bots:
            self._make_bot(bot)  # And so does a name that cannot be a bot's.
        self._pairs = list(combinations(range(len(bots)), 2))
        self._records = [Record(len(bots)) for _ in bots]
        self.unfit: dict[int, LoadFailure] = {}

    @property
    def total_games(self) -> int:
        """The number of games among the bots that have not been retired."""
        return 2 * len(self.seeds) * sum(map(self._is_on, self._pairs))

    def check_bots(
        self, executor: Executor | None, tasks: int, load_limit: int | None = None
    ) -> None:
        """Loads each file and greets each server, and retires those that cannot play.

        `load_limit` is the milliseconds that a file has for it, in place of the usual limit.
        """
        check = partial(_check, self._make_bot, load_limit)
        for number, unfit in enumerate(in_order(executor, check, self._bots, tasks - 1)):
            if unfit:
                self.unfit[number], self._records[number].retired = unfit, unfit.cause

    def play(
        self,
        executor: Executor | None,
        tasks: int,
        keep: Keep | None = None,
        seconds: float | None = None,
    ) -> Iterator[PlayedGame]:
        """Plays the games seed by seed, so that the standings are fair even if it is stopped.

        Given `seconds`, it plays those that fit, in an order that depends on the bots' speed.
        """
        work = partial(_play, self._rules, self._make_bot, self._pace, keep)
        meetings: Iterator[tuple[int, Pair]] = (
            ((seed, pair) for seed in self.seeds for pair in self._pairs)
            if seconds is None
            else meetings_in_time(self._records, self.seeds, now() + seconds)
        )
        fixtures = (
            self._fixture(seed, pair)
            for seed, (a, b) in meetings
            for pair in ((a, b), (b, a))
            if self._is_on(pair)
        )
        games = (
            self._spread(executor, tasks, work, fixtures, keeps_order=seconds is None)
            if executor
            else map(work, fixtures)
        )
        for game in games:
            for seat, number in enumerate(game.pair):
                rival, reason, timing = game.pair[1 - seat], game.reasons[seat], game.timings[seat]
                self._records[number].add(game.result, seat, rival, reason, timing)
            yield game

    def play_final(self, executor: Executor | None, keep: Keep) -> PlayedGame | None:
        """One more game between the best two, if two are rated. It counts for no rating."""
        first, second = self.standings()[:2]
        if second.rating is None:
            return None
        work = partial(_play, self._rules, self._make_bot, self._pace, keep)
        fixture = self._fixture(self.seeds.stop % SEEDS, (first.number, second.number))
        return next(in_order(executor, work, [fixture], 0))

    @property
    def games_left_out(self) -> int:
        """How many games between bots that are still in have not been played."""
        points = [record.points for record in self._records]
        played = sum(points[a][b] + points[b][a] for a, b in filter(self._is_on, self._pairs))
        return self.total_games - round(played)

    def standings(self) -> list[Standing]:
        return standings(list(map(name_of, self._bots)), self._records)

    def _fixture(self, seed: int, pair: Pair) -> Fixture:
        return Fixture(seed, pair, [self._bots[number] for number in pair])

    def _is_on(self, pair: Pair) -> bool:
        return not any(self._records[number].retired for number in pair)

    def _spread(
        self,
        executor: Executor,
        tasks: int,
        work: Callable[[Fixture], PlayedGame],
        fixtures: Iterator[Fixture],
        keeps_order: bool,
    ) -> Iterator[PlayedGame]:
        """Runs games in parallel, and yields their results. A retired bot's games are cancelled."""
        from concurrent.futures import FIRST_COMPLETED, wait

        queue: deque[tuple[Pair, Future[PlayedGame]]] = deque()
        running: set[Future[PlayedGame]] = set()
        while True:
            if not keeps_order:
                queue = deque(sorted(queue, key=lambda waiting: not waiting[1].done()))
            has_room = len(running) < tasks and len(queue) < _ANSWERS_A_TASK * tasks
            if queue and not self._is_on(queue[0][0]):
                queue[0][1].cancel()
                running.discard(queue.popleft()[1])
            elif queue and queue[0][1].done():
                running.discard(queue[0][1])
                yield queue.popleft()[1].result()
            elif has_room and (fixture := next(fixtures, None)):
                queue.append((fixture.pair, executor.submit(work, fixture)))
                running.add(queue[-1][1])
            elif queue:
                # Not for ever, since on Windows Ctrl-C cannot break into a wait.
                running = wait(running, 0.2, FIRST_COMPLETED).not_done
            else:
                return


def _check(
    make_bot: Callable[[Entrant], Bot], load_limit: int | None, entrant: Entrant
) -> LoadFailure | None:
    bot = make_bot(entrant)
    try:
        bot.check(load_limit)
    except BotError as error:
        return LoadFailure(str(error), error.traceback, bot.printed)
    return None


def _play(
    rules: Rules,
    make_bot: Callable[[Entrant], Bot],
    pace: int | None,
    keep: Keep | None,
    fixture: Fixture,
) -> PlayedGame:
    bots = list(map(make_bot, fixture.entrants))
    timed = [TimedBot(bot, pace) for bot in bots]
    contest = play_out(rules, timed, fixture.seed)
    return PlayedGame(
        fixture.pair,
        result_of(contest, fixture.entrants),
        [reason_for(contest, seat) for seat in range(len(bots))],
        [bot.timing for bot in timed],
        [bot.printed for bot in bots],
        list(map(contest.misses.get, range(len(bots)))),
        keep(fixture.pair, contest) if keep else None,
    )
