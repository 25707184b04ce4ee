"""Tunes the weights with which `expert` rates a Battlesnake position, in games against itself.

python -m scripts.tune_expert [PAIRS] [WORK]

The method is SPSA. Every weight is nudged up or down at random, and that bot plays a pair of games
against the one with the opposite nudges. The weights then move a little towards the winner's.
At the end, their mean over the later pairs is tried against the built-in weights.
"""

import random
import sys
from statistics import fmean

from gridcade.snake import Game
from gridcade.snake._bots.expert.bot import Expert
from gridcade.snake._bots.expert.weights import weights_for

# Each is large enough to change how a bot plays. A weight that is not here stays as it is.
NUDGES = {
    "room": 250,
    "crowded_room": 500,
    "cells": 250,
    "ease": 300,
    "fit": 300,
    "tail": 40,
    "head": 80,
    "longer": 80,
    "lead_to_3": 40,
    "lead_to_8": 25,
    "crowded_lead": 80,
    "meals": 30,
    "foods": 20,
    "food_steps": 50,
    "hunger": 200,
    "bodies": 300,
}
FIRST_RATE, LAST_RATE = 0.1, 0.03  # The share of a nudge by which two wins move a weight.
MOST_STEPS = 600
BUILT_IN = weights_for(Game("battlesnake", snakes=2).view())


def weights_of(values):
    return BUILT_IN._replace(**{name: round(value) for name, value in values.items()})


def lead(one, other, seed, work):
    """From -1 to 1: how one set of weights does against another, in a game from each seat."""
    total = 0
    for seat in (0, 1):
        game, bots = Game("battlesnake", seed=seed, snakes=2), [Expert(work), Expert(work)]
        bots[seat].weights, bots[1 - seat].weights = one, other
        while not game.over and game.steps < MOST_STEPS:
            game.step(bots[0].turn(game, 0), bots[1].turn(game, 1))
        total += {seat: 0.5, 1 - seat: -0.5, None: 0}[game.winner if game.over else None]
    return total


def main(pairs="3000", work="25000"):
    pairs, work, dice = int(pairs), int(work), random.Random(1)
    history = [{name: getattr(BUILT_IN, name) for name in NUDGES}]
    for pair in range(1, pairs + 1):
        values = history[-1]
        nudges = {name: dice.choice((-size, size)) for name, size in NUDGES.items()}
        up, down = ({n: values[n] + sign * nudges[n] for n in NUDGES} for sign in (1, -1))
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * pair / pairs
        step = rate * lead(weights_of(up), weights_of(down), 10_000 + pair, work)
        history.append({name: values[name] + step * nudges[name] for name in NUDGES})
        if pair % 250 == 0 or pair == pairs:
            later = history[2 * pair // 3 :]
            tuned = weights_of({name: fmean(each[name] for each in later) for name in NUDGES})
            print(pair, tuned, flush=True)
    mean = fmean(lead(tuned, BUILT_IN, seed, work) for seed in range(1 + pairs // 20))
    print(f"They take {(1 + mean) / 2:.0%} of the points from the built-in weights.")


if __name__ == "__main__":
    main(*sys.argv[1:])
