"""Steps a second in Stable-Baselines3, with gridcade's `make_vec_env` and with its own.

python benchmarks/sb3.py [GAMES]

The time is CPU time on one thread. PPO has its default network and ten epochs, with 128 steps of
each game in a rollout and four minibatches.
"""

import sys
import time
import warnings

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common import env_util

from gridcade.envs import make_vec_env
from gridcade.snake import load_rules

ROLLOUT = 128


def pace(work, steps):
    started = time.process_time()
    work()
    return steps / (time.process_time() - started)


def paces(envs):
    games = envs.num_envs
    actions = np.random.default_rng(1).integers(4, size=(4 * ROLLOUT, games))
    envs.reset()
    stepping = pace(lambda: all(envs.step(row) for row in actions), actions.size)
    model = PPO("MlpPolicy", envs, n_steps=ROLLOUT, batch_size=ROLLOUT * games // 4, seed=1)
    return stepping, pace(lambda: model.learn(ROLLOUT * games), ROLLOUT * games)


def main(games=64):
    torch.set_num_threads(1)
    warnings.simplefilter("ignore")
    snake = {"rules": load_rules("arcade").replace(width=10, height=10)}
    print(f"{'':34}{'Stepping':>12}{'PPO':>12}")
    for name, options in (("SnakeFast", snake), ("SokobanSolvable", {})):
        for maker, make in (("gridcade", make_vec_env), ("SB3", env_util.make_vec_env)):
            options = options | {"observation": "flat"}
            stepping, learning = paces(make(f"gridcade/{name}-v0", games, 1, env_kwargs=options))
            print(f"{f'{name}, {maker}':34}{stepping:12,.0f}{learning:12,.0f}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
