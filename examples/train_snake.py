"""Teaches a small network to play Snake on 10x10, by Q-learning, with NumPy alone.

python examples/train_snake.py [ROUNDS]
"""

import argparse
import time

import gymnasium
import numpy as np

import gridcade.envs  # noqa: F401 - registers them
from gridcade.snake import load_rules

SIDE, SIGHT, HIDDEN = 10, 4, 128
GAMES, DISCOUNT, LEARNING_RATE = 512, 0.97, 0.002
RULES = load_rules("arcade").replace(width=SIDE, height=SIDE)
BODY, FOOD, OBSTACLE, HEAD, TAIL = 1, 2, 3, 5, 6
TURNS = np.array([-1, 0, 1])  # Left, straight on and right, to add to the heading.

# For each heading, the cells round the head, turned so that the snake always looks up.
WIDE = SIDE + 2 * SIGHT
AROUND = np.add.outer(np.arange(-SIGHT, SIGHT + 1) * WIDE, np.arange(-SIGHT, SIGHT + 1))
WINDOWS = np.array([np.rot90(AROUND, heading).ravel() for heading in range(4)])
INPUTS = AROUND.size + 2 * 8  # Eight each for a food and the tail.


def features(grids, headings):
    """What is in the way near the head, and how far a food and the tail are in each direction."""
    walled = np.full((len(grids), WIDE, WIDE), OBSTACLE, np.uint8)
    walled[:, SIGHT:-SIGHT, SIGHT:-SIGHT] = grids
    cells, games = walled.reshape(len(grids), -1), np.arange(len(grids))[:, None]
    heads = (cells == HEAD).argmax(1)
    near = cells[games, heads[:, None] + WINDOWS[headings]]
    parts = [(near == BODY) | (near == OBSTACLE)]
    for thing in (FOOD, TAIL):
        places = (cells == thing).argmax(1)
        down, right = places // WIDE - heads // WIDE, places % WIDE - heads % WIDE
        distances = np.stack([-down, right, down, -right], 1).clip(0)
        turned = distances[games, (headings[:, None] + np.arange(4)) % 4]
        parts += [turned / SIDE, turned > 0]
    return np.concatenate(parts, 1, dtype=np.float32)


class Network:
    """One hidden layer, from the features to the worth of each turn. It learns by Adam."""

    def __init__(self, inputs, dice):
        shapes = [(inputs, HIDDEN), (HIDDEN,), (HIDDEN, len(TURNS)), (len(TURNS),)]
        self.weights = [dice.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        self.means = [np.zeros_like(each) for each in self.weights]
        self.squares = [np.zeros_like(each) for each in self.weights]

    def think(self, seen):
        first, first_bias, second, second_bias = self.weights
        hidden = np.maximum(seen @ first + first_bias, 0)
        return hidden, hidden @ second + second_bias

    def learn(self, seen, hidden, errors, rate):
        back = (errors @ self.weights[2].T) * (hidden > 0)
        slopes = [seen.T @ back, back.sum(0), hidden.T @ errors, errors.sum(0)]
        for layer, slope in enumerate(slopes):
            self.means[layer] += 0.1 * (slope - self.means[layer])
            self.squares[layer] += 0.01 * (slope**2 - self.squares[layer])
            self.weights[layer] -= rate * self.means[layer] / (np.sqrt(self.squares[layer]) + 1e-6)


def train(network, rounds, dice):
    """In a round every game makes one move, and the network learns from all of them."""
    envs = gymnasium.make_vec("gridcade/SnakeFast-v0", GAMES, rules=RULES, crash_reward=-3)
    grids, info = envs.reset(seed=1)
    seen, games = features(grids, info["heading"]), np.arange(GAMES)
    hidden, worths = network.think(seen)
    had_ended = np.zeros(GAMES, bool)
    for done in range(rounds):
        left = 1 - done / rounds
        explores = dice.random(GAMES) < 0.1 * left**4 + 0.002
        turns = np.where(explores, dice.integers(len(TURNS), size=GAMES), worths.argmax(1))
        grids, rewards, terminated, truncated, info = envs.step(
            (info["heading"] + TURNS[turns]) % 4
        )
        next_seen = features(grids, info["heading"])
        next_hidden, next_worths = network.think(next_seen)
        targets = rewards + np.where(terminated, 0, DISCOUNT * next_worths.max(1))
        errors = np.zeros_like(worths)
        # The step after an ending is a reset, and teaches nothing.
        errors[games, turns] = np.where(had_ended, 0, worths[games, turns] - targets)
        network.learn(seen, hidden, errors, LEARNING_RATE * left)
        seen, hidden, worths = next_seen, next_hidden, next_worths
        had_ended = terminated | truncated


def mean_score(network, games=1000):
    """Over games with seeds that training does not use."""
    envs = gymnasium.make_vec("gridcade/SnakeFast-v0", games, rules=RULES)
    grids, info = envs.reset(seed=1_000_000)
    scores, is_playing = np.zeros(games), np.ones(games, bool)
    while is_playing.any():
        _, worths = network.think(features(grids, info["heading"]))
        ways = (info["heading"] + TURNS[worths.argmax(1)]) % 4
        grids, _, terminated, truncated, info = envs.step(ways)
        scores[is_playing] = info["score"][is_playing]
        is_playing &= ~(terminated | truncated)
    return scores.mean()


def main(rounds):
    dice = np.random.default_rng(1)
    network = Network(INPUTS, dice)
    print(f"Mean score before: {mean_score(network):.1f}", flush=True)
    started = time.process_time()
    train(network, rounds, dice)
    print(f"Trained for {rounds * GAMES:,} steps in {time.process_time() - started:.0f} s of CPU")
    print(f"Mean score after: {mean_score(network):.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Teaches a small network to play Snake.")
    parser.add_argument("rounds", nargs="?", type=int, default=40_000, help="moves in each game")
    main(parser.parse_args().rounds)
