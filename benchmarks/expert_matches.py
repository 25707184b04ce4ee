"""How `expert` does against other bots at Battlesnake, one against one on 11x11.

    python benchmarks/expert_matches.py GAMES RIVAL [RIVAL ...]

A rival is a built-in bot's name, or the address of a Battlesnake server that you have started.
Each seed is played from both seats. A server has ten seconds for a move, so that a busy machine
does not make it late, and any move that it still misses is counted. The CPU time is `expert`'s own,
over all its moves. Each game's result goes to standard error as it comes.
"""

import sys
from collections import Counter
from statistics import fmean
from time import process_time

from gridcade.snake import Game
from gridcade.snake._bots.expert.bot import Expert
from gridcade.snake._facade import Contest, make_bot, stop_processes

SEED = 1_000_000
MOVE_LIMIT = 10_000


class TimedExpert(Expert):
    """Adds the CPU time of each of its moves to a list."""

    def __init__(self, times):
        super().__init__()
        self._times = times

    def turn(self, game, number):
        start = process_time()
        turn = super().turn(game, number)
        self._times.append(process_time() - start)
        return turn


def play(rival, number, times):
    """The result for `expert`, and how many of the rival's moves were late or wrong."""
    moves_before = len(times)
    seat, bots = number % 2, [make_bot(rival, MOVE_LIMIT, quiet=True)]
    bots.insert(seat, TimedExpert(times))
    contest = Contest(Game("battlesnake", seed=SEED + number // 2, snakes=2), bots)
    while not contest.over:
        contest.step()
    result = {seat: "win", 1 - seat: "loss", None: "draw"}[contest.winner]
    missed = sum(misses.count for misses in contest.misses.values())
    causes = [death.cause.value for _, death in contest.deaths]
    own = times[moves_before:]
    cost = f"{len(own)} moves, mean {1000 * fmean(own):.1f} ms, worst {1000 * max(own):.1f} ms"
    print(rival, number, result, *causes, f"missed {missed},", cost, file=sys.stderr, flush=True)
    return result, missed


def main(games, *rivals):
    print(f"{'Rival':26}  Wins  Draws  Losses  Missed  Mean ms  Worst ms")
    for rival in rivals:
        times = []
        results, missed = zip(*[play(rival, n, times) for n in range(int(games))], strict=True)
        count = Counter(results)
        counts = f"{count['win']:6}{count['draw']:7}{count['loss']:8}{sum(missed):8}"
        mean, worst = 1000 * fmean(times), 1000 * max(times)
        print(f"{rival:26}{counts}{mean:9.1f}{worst:10.1f}", flush=True)
    stop_processes()


if __name__ == "__main__":
    main(*sys.argv[1:])
