"""Tasks for tests of the site's worker. Most also run here, to compare two builds of the kernels.

The worker is sent this file, so it imports only gridcade and the standard library.
"""

import time
from itertools import islice

from gridcade._core.language import tr
from gridcade.snake import Game, load_rules
from gridcade.snake._bots.expert.bot import Expert
from gridcade.snake._facade import Contest, make_bot
from gridcade.sokoban import Level, generate, optimize, solve
from gridcade.sokoban._facade import hush_slow_warning

MEGABYTES = 200  # The browser's limit. A search that nears its limit goes another way.


def is_compiled(channel):
    from gridcade.snake._bots import planner, territory

    is_plain = [module.__file__.endswith((".py", ".pyc")) for module in (planner, territory)]
    return not hush_slow_warning() and not any(is_plain)


def timed_solution(channel, rows, seconds):
    """The solution or None, and the seconds that it took."""
    started = time.perf_counter()
    result = solve(Level(rows), time_limit=seconds, memory_limit=MEGABYTES, cancel=channel)
    return result.solution, time.perf_counter() - started


def solutions(channel, levels, optimal=None):
    return [solve(Level(rows), memory_limit=MEGABYTES, optimal=optimal).solution for rows in levels]


def shortened(channel, levels):
    pairs = zip(levels, solutions(channel, levels), strict=True)
    return [optimize(Level(rows), lurd, memory_limit=MEGABYTES).solution for rows, lurd in pairs]


def generated(channel, count):
    return [level.rows for level in islice(generate(seed=1), count)]


def snake_games(channel):
    """Where the snakes are after a match between bots, and after a run of the autopilot."""
    match, solo = Game(load_rules("arcade"), seed=1, snakes=4), Game(load_rules("fill"), seed=1)
    bots = [make_bot("hard"), make_bot("hard"), make_bot("hard"), Expert(50_000)]
    contest, autopilot = Contest(match, bots), make_bot("perfect")
    while not contest.over and match.steps < 200:
        contest.step()
    for _ in range(2000):
        solo.step(autopilot.turn(solo, 0))
    return [[list(snake) for snake in game.snakes] for game in (match, solo)]


def go_on_for_ever(channel, listens):
    channel.report(tr("Cancel"))
    while not (listens and channel.is_set()):
        pass


def fill_memory(channel):
    return len(bytes(2**31 - 100) + bytes(2**31 - 100))
