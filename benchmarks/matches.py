"""Whether matches are fair: each seat's wins among equal bots, draws, and the length of a round.

python benchmarks/matches.py [SEATS] [BOT]

Each row plays SEATS divided by its number of snakes games, as a larger share needs more to measure.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import quantiles

from gridcade import Direction
from gridcade.snake import load_rules
from gridcade.snake._bots.bot import OwnBot
from gridcade.snake._facade import MODES, Contest, make_bot, seated_game

SEED = 2_000_000
WAYS = list(Direction)


def circle(view):
    return WAYS[(view.me.heading.index + 1) % 4]


def play(mode, names, seed):
    """The winner, and the seconds that it would take on screen at the starting speed."""
    game = seated_game(load_rules("arcade").replace(mode=mode), seed, len(names))
    contest = Contest(game, [OwnBot(circle) if n == "circle" else make_bot(n) for n in names])
    while not contest.over:
        contest.step()
    return contest.winner, game.steps / game.rules.speed


def main(seats="2000", bot="easy"):
    with ProcessPoolExecutor() as pool:
        for mode in MODES:
            results = pool.map(
                partial(play, mode, ["circle", "medium"]), range(SEED, SEED + 100), chunksize=10
            )
            losses = [winner == 1 for winner, _ in results]
            print(f"{mode}: a circler loses {losses.count(True) / len(losses):.0%} to medium")
            for snakes in (2, 3, 5, 8):
                seeds = range(SEED, SEED + int(seats) // snakes)
                results = list(pool.map(partial(play, mode, [bot] * snakes), seeds, chunksize=10))
                wins = Counter(winner for winner, _ in results)
                draws = wins.pop(None, 0)
                off = max(abs(wins[seat] / wins.total() - 1 / snakes) for seat in range(snakes))
                low, middle, high = quantiles([time for _, time in results], n=10)[::4]
                print(
                    f"  {snakes} snakes: worst seat {100 * off:3.1f} points from even, "
                    f"{draws / len(seeds):4.1%} drawn, {middle:3.0f} s ({low:.0f} to {high:.0f})",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
