"""The order of a tournament's games when there may not be time for them all."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, count

from gridcade.snake._bots.bot import now
from gridcade.snake._contests.ratings import MEAN
from gridcade.snake._contests.standings import Record, ratings_of

Pair = tuple[int, int]  # Two bots' places in the list, by seat.
_UNKNOWN_SECONDS = 10.0  # Until a bot has finished a game, it is taken to be slow.


def meetings_in_time(
    records: Sequence[Record], seeds: range, deadline: float, clock: Callable[[], float] = now
) -> Iterator[tuple[int, Pair]]:
    """Yields a seed and two bots to play it from both seats, until none would end by `deadline`.

    If time allows, that is the whole round robin. Slow bots wait longer between their games, so
    they cannot use up the others' time. Close rivals meet first, as their games tell the most.
    Every bot gets one rival, however late it is.
    """
    bots = range(len(records))
    met = dict.fromkeys(combinations(bots, 2), 0)
    meetings = [0 for _ in bots]
    for number in count():
        if number % max(1, len(bots) // 2) == 0:  # About once a round, as it takes a while.
            rated = ratings_of(records)
            levels = [rated[bot].value if bot in rated else MEAN for bot in bots]
        pairs = [(a, b) for a, b in met if not (records[a].retired or records[b].retired)]
        have_rivals = {bot for pair in pairs if met[pair] for bot in pair}
        seconds = [record.seconds_a_game for record in records]
        # For a given total of time, the ratings are surest when a bot that is four times as
        # slow plays half as many games.
        shares = [meetings[bot] * math.sqrt(seconds[bot] or _UNKNOWN_SECONDS) for bot in bots]
        time_left = deadline - clock()
        choices = []
        for a, b in pairs:
            is_owed = a not in have_rivals or b not in have_rivals
            fits = 2 * (seconds[a] + seconds[b]) < time_left
            if met[a, b] < len(seeds) and (fits or is_owed):
                wait = (1 + met[a, b]) * max(shares[a], shares[b])
                choices.append((not is_owed, wait, abs(levels[a] - levels[b]), a, b))
        if not choices:
            return
        a, b = min(choices)[-2:]
        yield seeds[met[a, b]], (a, b)
        met[a, b] += 1
        meetings[a] += 1
        meetings[b] += 1
