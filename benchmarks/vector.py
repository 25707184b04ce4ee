"""Steps a second of the compiled vector environments, beside Jumanji's and PufferLib's.

python benchmarks/vector.py BOXOBAN_FILE [PYTHON_WITH_JUMANJI [PYTHON_WITH_PUFFERLIB]]

Each has 1,024 games or snakes on one core, takes random actions, gives an observation at every
step, and resets what has ended. The time is CPU time, and a figure is the best of three runs.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

GAMES = 1024
ACTIONS = np.random.default_rng(1).integers(4, size=(1000, GAMES))


def pace(play, steps):
    """`play` makes so many steps. Its first call is not timed, as it may compile."""
    play()
    rates = []
    for _ in range(3):
        started, calls = time.process_time(), 0
        while (seconds := time.process_time() - started) < 0.5:
            play()
            calls += 1
        rates.append(calls * steps / seconds)
    return max(rates)


def batch_pace(envs, actions=ACTIONS):
    def play():
        for row in actions:
            envs.step(row)

    envs.reset(seed=1)
    return pace(play, actions.size)


def single_pace(env):
    def play():
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    actions = ACTIONS[:10].ravel().tolist()
    env.reset(seed=1)
    return pace(play, len(actions))


def show(name, rate, remark=""):
    print(f"{name:44}{rate:12,.0f}  {remark}", flush=True)


def ours(levels):
    import gymnasium

    import gridcade.envs  # noqa: F401 - registers them
    from gridcade.snake import load_rules

    arcade = load_rules("arcade").replace(width=10, height=10)
    for game, options in (("Sokoban", {"levels": levels}), ("Snake", {"rules": arcade})):
        name = f"gridcade/{game}Fast-v0"
        alone = single_pace(gymnasium.make(name, **options))
        show(f"gridcade {game}, one environment", alone)
        # By default a reset takes a step of its own, which would be counted though it is no move.
        for mode in ("NextStep", "SameStep"):
            rate = batch_pace(gymnasium.make_vec(name, GAMES, autoreset_mode=mode, **options))
            show(f"gridcade {game}, {mode}", rate, f"{rate / alone:.0f} times one")
        envs = gymnasium.make_vec(name, GAMES, observation="planes", **options)
        show(f"gridcade {game}, as planes", batch_pace(envs, ACTIONS[:130]))


def jumanji(levels):
    """The whole run is one compiled call, which is its quickest way."""
    import jax
    from jumanji.environments import Snake, Sokoban
    from jumanji.environments.routing.sokoban import generator
    from jumanji.wrappers import AutoResetWrapper, VmapAutoResetWrapper, VmapWrapper

    class FromFile(generator.DeepMindGenerator):
        def __init__(self):
            rows = [row for row in Path(levels).read_text().splitlines() if row.startswith("#")]
            grids = map(generator.convert_level_to_array, np.reshape(rows, (-1, 10)))
            self._fixed_grids, self._variable_grids = map(jax.numpy.stack, zip(*grids, strict=True))

    def rate(envs):
        def step(before, actions):
            return envs.step(before[0], actions), None

        run = jax.jit(lambda start, actions: jax.lax.scan(step, start, actions)[0])
        start = jax.jit(envs.reset)(jax.random.split(jax.random.PRNGKey(1), GAMES))
        actions = jax.numpy.array(ACTIONS[:130])
        return pace(lambda: jax.block_until_ready(run(start, actions)), actions.size)

    for name, env in (("Sokoban", Sokoban(generator=FromFile())), ("Snake", Snake(10, 10))):
        ways = VmapWrapper(AutoResetWrapper(env)), VmapAutoResetWrapper(env)
        show(f"Jumanji {name}", max(map(rate, ways)))


def pufferlib(_levels):
    """A snake sees 11x11 cells, in an array that each step writes over."""
    from pufferlib.ocean.snake.snake import Snake

    actions = ACTIONS.astype(np.int32)
    show("PufferLib Snake, its own 4 fields of 256", batch_pace(Snake(num_envs=4), actions))
    # Its walls are 5 cells thick.
    envs = Snake(num_envs=GAMES, width=20, height=20, num_snakes=1, num_food=1)
    show("PufferLib Snake, alone on 10x10", batch_pace(envs, actions))


def main(levels, *pythons):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    ours(levels)
    for peer, python in zip(PEERS, pythons, strict=False):
        command = [
            Path(python).absolute(),
            Path(__file__).absolute(),
            peer,
            Path(levels).absolute(),
        ]
        with tempfile.TemporaryDirectory() as folder:  # PufferLib writes where it is imported.
            subprocess.run(command, cwd=folder, check=True)


PEERS = {"--jumanji": jumanji, "--pufferlib": pufferlib}

if __name__ == "__main__":
    if sys.argv[1] in PEERS:
        PEERS[sys.argv[1]](sys.argv[2])
    else:
        main(*sys.argv[1:])
