"""Whether matches are fair: if the better bot wins, each seat's wins, draws and a round's length.

python benchmarks/matches.py [SEATS] [BOT]

Each row plays SEATS divided by its number of snakes games, as a larger share needs more to measure.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import quantiles

from gridcade import Direction
from gridcade.snake import VARIANTS, Game, load_rules, play_tournament
from gridcade.snake._bots.bot import OwnBot
from gridcade.snake._facade import MODES, Contest, make_bot

SEED = 2_000_000
WAYS = list(Direction)


def circle(view):
    return WAYS[(view.me.heading.index + 1) % 4]


def wander(view):
    """It never looks for food, and goes straight on for as long as that is safe."""
    safe = view.safe_turns or WAYS
    return view.me.heading if view.me.heading in safe else safe[view.steps % len(safe)]


def seek(view):
    """The safe turn that comes nearest to a food."""

    def distance(way):
        x, y = view.beside(view.me.head, way)
        return min((abs(food.x - x) + abs(food.y - y) for food in view.foods), default=0)

    return min(view.safe_turns or WAYS, key=distance)


def share_won(variant, bot, rival, pool):
    """Of 100 games with no options set."""
    table = play_tournament(variant, [bot, rival], games=100, seed=SEED, executor=pool)
    return next(row.won for row in table if row.number == 0) / 100


def play(mode, names, seed):
    """The winner, and the seconds that it would take on screen at the starting speed."""
    game = Game(load_rules("arcade").replace(mode=mode), seed=seed, snakes=len(names))
    contest = Contest(game, [OwnBot(circle) if n == "circle" else make_bot(n) for n in names])
    while not contest.over:
        contest.step()
    return contest.winner, game.steps / game.rules.speed


def main(seats="2000", bot="easy"):
    with ProcessPoolExecutor() as pool:
        for variant in VARIANTS:
            seeker = share_won(variant, seek, wander, pool)
            medium = share_won(variant, "medium", circle, pool)
            print(f"{variant}: a food-seeker beats a wanderer in {seeker:.0%} of games,", end=" ")
            print(f"and medium a circler in {medium:.0%}", flush=True)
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
