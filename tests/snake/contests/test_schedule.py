"""The games that are chosen when time is short, played on a clock that the test winds."""

import random
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import pytest

from gridcade.snake._contests.schedule import meetings_in_time
from gridcade.snake._contests.standings import Record, Timing, standings


def play(costs, seeds, deadline, overrunning=()):
    """Each bot takes its `costs` seconds a game, and the one with the lower number wins."""
    records, meetings, clock = [Record(len(costs)) for _ in costs], [], [0]
    for seed, (a, b) in meetings_in_time(records, seeds, deadline, lambda: clock[0]):
        assert (records[a].retired, records[b].retired) == (None, None)
        meetings.append((seed, a, b))
        result = SimpleNamespace(winner=0, errors=(None, None))
        for bot, rival, reason in [(a, b, None), (b, a, "score")] * 2:
            why = "overrun" if bot in overrunning else reason
            records[bot].add(result, 0, rival, why, Timing(1, 0, 0, costs[bot]))
            clock[0] += costs[bot]
    return meetings, standings([""] * len(costs), records), clock[0]


@pytest.mark.parametrize("seed", range(20))
def test_no_game_comes_twice_and_every_bot_is_rated(seed):
    luck = random.Random(seed)
    costs = luck.choices([0.1, 0.5, 8], k=luck.randint(4, 12))
    seeds, deadline = range(5, luck.randint(6, 9)), luck.choice([0, 30, 200])
    meetings, table, _ = play(costs, seeds, deadline, overrunning=[luck.randrange(len(costs))])
    assert len(meetings) == len(set(meetings))
    assert all(each.retired or each.rating is not None for each in table)
    whole = {(seed, *pair) for seed in seeds for pair in combinations(range(len(costs)), 2)}
    assert sorted(play(costs, seeds, 10**6)[0]) == sorted(whole)


def test_a_slow_bot_leaves_the_others_their_time_and_can_still_come_first():
    meetings, table, seconds = play([3] + [0.1] * 24, range(1), 80)
    counts = Counter(bot for _, *pair in meetings for bot in pair)
    assert 79 < seconds <= 80
    assert counts.pop(0) <= 3
    assert min(counts.values()) >= 10
    assert 0 in [each.number for each in table[:3]]
