"""The autopilot under the fill rules, beside twanvl/snake's tuned cell tree if that is given.

python benchmarks/autopilot.py [PATH_TO_TWANVL_SNAKE]

Its settings were tuned on seeds below 1,000, so these start at 1,000,000.
"""

import json
import resource
import subprocess
import sys
import time
from statistics import mean, stdev

from gridcade.snake import Game, load_rules
from gridcade.snake._bots import make_bot

SEED = 1_000_000
SMALL = ["2x2", "2x5", "3x4", "4x4", "4x5", "5x6", "6x6", "7x4", "6x7", "8x8"]


def timed(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    out = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return out, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def ours(size, games):
    words = f"simulate fill --bot perfect --size {size} --games {games} --seed {SEED} --jobs 1"
    out, seconds = timed(sys.executable, "-m", "gridcade", *words.split(), "--json")
    rows = list(map(json.loads, out.splitlines()))
    return [row["steps"] for row in rows], sum(row["won"] for row in rows), seconds


def peer(program, side, games):
    out, seconds = timed(
        program, "cell-variant", "--size", str(side), "-n", str(games), "-j", "1", "-q"
    )
    return f"{' '.join(out.split())}; {seconds / games:.3f} s a game"


def slowest_move(games):
    """In this thread's CPU time, so that the machine's other work does not count."""
    slowest = 0
    for seed in range(SEED, SEED + games):
        game, bot = Game(load_rules("fill"), seed=seed), make_bot("perfect")
        while not game.over:
            started = time.thread_time()
            turn = bot.turn(game, 0)
            slowest = max(slowest, time.thread_time() - started)
            game.step(turn)
    return slowest


def main(program=None):
    for side, games in ((30, 100), (10, 1000)):
        steps, won, seconds = ours(f"{side}x{side}", games)
        spread = f"{mean(steps):.0f} steps, standard error {stdev(steps) / games**0.5:.0f}"
        print(f"{side}x{side}: won {won} of {games}; {spread}; {seconds / games:.3f} s a game")
        if program:
            print(f"  peer: {peer(program, side, games)}", flush=True)
    print(f"Slowest move in 10 games on 30x30: {1000 * slowest_move(10):.1f} ms")
    print(f"Small boards: won {sum(ours(size, 1000)[1] for size in SMALL)} of {1000 * len(SMALL)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
