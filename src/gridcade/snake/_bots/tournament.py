"""A round robin between bots: every pair plays each seed twice, once from each seat."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING

from gridcade._core.errors import GridcadeError
from gridcade._core.files import StrPath
from gridcade._core.language import tr
from gridcade._core.options import as_plain, check_whole
from gridcade._core.rng import fresh_seed
from gridcade._core.tasks import in_order
from gridcade.snake._bots import MOST_BOTS
from gridcade.snake._bots.contest import Contest, seated_game
from gridcade.snake._bots.runner import (
    Entrant,
    GameResult,
    bot_for,
    check_entrants,
    name_of,
    played,
    result_of,
)
from gridcade.snake._bots.standings import Record, Standing, standings
from gridcade.snake._bots.timing import Timed, Timing
from gridcade.snake._rules import Rules
from gridcade.snake._variant import load_rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_GAMES = 1_000_000
Pair = tuple[int, ...]  # Two bots' places in the list, by seat.
Keep = Callable[[Pair, Contest], None]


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

    At most `tasks` are with the executor at once: give a few times its number of workers, if they
    are not this machine's.
    """
    rules = rules if isinstance(rules, Rules) else load_rules(rules)
    if tasks is not None:
        check_whole("tasks", tasks := as_plain(tasks), 1, _MOST_GAMES)
    tournament = Tournament(rules, bots, as_plain(games), as_plain(seed), as_plain(move_limit))
    for _ in tournament.play(executor, tasks or 4 * (os.cpu_count() or 1)):
        pass
    return tournament.standings()


class Tournament:
    def __init__(
        self,
        rules: Rules,
        bots: Sequence[Entrant],
        games: int,
        seed: int | None,
        move_limit: int | None,
    ) -> None:
        check_entrants(bots, 2, MOST_BOTS, move_limit)
        check_whole("games", games, 2, _MOST_GAMES)
        if games % 2:
            raise GridcadeError(
                tr("the number of games must be even, as each is played from both seats")
            )
        first = seated_game(rules, fresh_seed() if seed is None else seed, 2).seed
        self.seeds = range(first, first + games // 2)
        seated_game(rules, self.seeds[-1], 2)  # Whatever cannot start fails here.
        self._rules, self._bots, self._move_limit = rules, bots, move_limit
        self._pairs = list(combinations(range(len(bots)), 2))
        self.total_games = games * len(self._pairs)
        self._records = [Record(len(bots)) for _ in bots]

    def play(
        self, executor: Executor | None, tasks: int, keep: Keep | None = None
    ) -> Iterator[GameResult]:
        """Seed by seed, so that it is fair even if it is stopped. `keep` gets each game's end."""
        work = partial(_play_both_seats, self._rules, self._move_limit, keep)
        fixtures = (
            (seed, {number: self._bots[number] for number in pair})
            for seed in self.seeds
            for pair in self._pairs
        )
        for games in in_order(executor, work, fixtures, tasks - 1):
            for pair, result, timings in games:
                for seat, number in enumerate(pair):
                    self._records[number].add(result, seat, pair[1 - seat], timings[seat])
                yield result

    def standings(self) -> list[Standing]:
        return standings(list(map(name_of, self._bots)), self._records)


def _play_both_seats(
    rules: Rules, move_limit: int | None, keep: Keep | None, fixture: tuple[int, dict[int, Entrant]]
) -> list[tuple[Pair, GameResult, list[Timing]]]:
    seed, entrants = fixture
    games = []
    for pair in (tuple(entrants), tuple(reversed(entrants))):
        bots = [Timed(bot_for(entrants[number], move_limit)) for number in pair]
        contest = played(rules, bots, seed)
        if keep:
            keep(pair, contest)
        result = result_of(contest, [name_of(entrants[number]) for number in pair])
        games.append((pair, result, [bot.timing for bot in bots]))
    return games
