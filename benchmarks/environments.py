"""Steps a second of the Gymnasium environments, with random actions and all resets.

python benchmarks/environments.py LEVEL_FILE [PYTHON_WITH_GYM_SOKOBAN]
"""

import random
import subprocess
import sys
import time

import gymnasium

import gridcade.envs  # noqa: F401 - registers them

# Its resets generate a level, which takes seconds, so they are left out.
PEER = """
import random, time
from gym_sokoban.envs import SokobanEnv
env = SokobanEnv(num_boxes=2, max_steps=10**9)
actions = [random.randrange(1, 5) for _ in range(5000)]
started = time.perf_counter()
for action in actions:
    env.step(action, "tiny_rgb_array")
print(round(len(actions) / (time.perf_counter() - started)))
"""


def pace(env, steps=300_000):
    actions = random.Random(1).choices(range(4), k=steps)
    env.reset(seed=1)
    started = time.perf_counter()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return steps / (time.perf_counter() - started)


def main(levels, python=None):
    print(f"Sokoban      {pace(gymnasium.make('gridcade/Sokoban-v0', levels=levels)):10,.0f}")
    print(f"Snake        {pace(gymnasium.make('gridcade/Snake-v0')):10,.0f}")
    if python:
        out = subprocess.check_output([python, "-c", PEER], text=True, stderr=subprocess.DEVNULL)
        print(f"gym-sokoban  {int(out.split()[-1]):10,}")


if __name__ == "__main__":
    main(*sys.argv[1:])
