"""The cost of `view.after` for two snakes on 11x11, beside a plain step of one snake."""

import time
from itertools import product
from statistics import median

from engine import seconds_a_step

from gridcade.snake import Game, load_rules
from gridcade.snake._facade import Contest, make_bot

ROUNDS = 15


def searched(mode):
    """Every pair of safe turns, in every position of some games between two bots."""
    variant = "battlesnake" if mode == "battlesnake" else "arcade"
    rules = load_rules(variant).replace(width=11, height=11, map=None, mode=mode)
    calls = []
    for seed in range(10):
        game = Game(rules, seed=seed, snakes=2)
        contest = Contest(game, [make_bot("medium"), make_bot("medium")])
        while not contest.over:
            view = game.view()
            pairs = product(view.safe_turns, view.seen_by(1).safe_turns)
            calls += [(view, turns) for turns in pairs]
            contest.step()
    return calls


def seconds_a_call(calls):
    start = time.perf_counter()
    for view, turns in calls:
        view.after(*turns)
    return (time.perf_counter() - start) / len(calls)


def main():
    print(f"{'':12}{'Calls':>8}{'A second':>10}{'Plain steps each':>18}")
    for mode in ("survival", "royale", "feast", "battlesnake"):
        calls = searched(mode)
        rounds = [(seconds_a_call(calls), seconds_a_step(10)) for _ in range(ROUNDS)]
        rate, ratio = 1 / median(ours for ours, _ in rounds), median(a / b for a, b in rounds)
        print(f"{mode:12}{len(calls):8,}{rate:10,.0f}{ratio:18.2f}")


if __name__ == "__main__":
    main()
