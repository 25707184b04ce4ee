"""No call from Python, however wrong, may crash the interpreter by way of a compiled module.

Each test runs this file in a process of its own, which makes wrong calls at random.
"""

import contextlib
import copy
import random
import subprocess
import sys
from array import array
from pathlib import Path

import pytest

from gridcade import Direction
from gridcade.snake import Game, load_rules
from gridcade.snake._bots import planner, territory
from gridcade.snake._bots.lanes import all_lanes
from gridcade.snake._engine import body, position, sight, step
from gridcade.snake._facade import Mirror

NUMBERS = [-(2**40), -2, -1, 0, 1, 2, 5, 35, 36, 37, 10**5]
WRONG = [*NUMBERS, None, "up", Direction.UP, (), (1, 1), {}, b"", bytearray(3), [], [None]]
WRONG += [[number] * count for number in NUMBERS for count in (1, 12, 80)]
WRONG += [[[10**5]], [[-1, 99]] * 4, [(None, 1)], array("q", [9] * 3), array("q", [-1] * 99)]


def engine():
    game = Game(load_rules("wrap").replace(width=6, height=6), seed=1, snakes=2)
    at, mirror = game._position, Mirror(game.rules, 2)
    views = [game.view(), game.view().me]
    parts = [game, mirror, mirror.snake, mirror._position, at, at.field, game.snake, *views]
    modules = [body, position, sight, step]
    return modules, [*parts, game.snake._body, game._phases, [(game.snake, 10**5)]]


def bots():
    lanes = next(all_lanes(6, 6))[:5]
    exits = Game(load_rules("wrap").replace(width=6, height=6))._field.exits
    parts = [planner.Planner(*lanes), territory.Territory(exits), *lanes, exits, bytearray(37)]
    return [planner, territory], parts


def batches():
    import gymnasium

    from gridcade.envs._vector import kernel

    parts = []
    for name in ("Snake", "Sokoban"):
        envs = gymnasium.make_vec(f"gridcade/{name}Fast-v0", 3)
        envs.reset(seed=1)
        parts += [envs._kernel, *(each.reshape(-1) for each in envs._arrays.values())]
    return [kernel], [*parts, array("f", [0] * 8), array("q", [1] * 3)]


def entries(modules, parts):
    """Every function and method, also of objects that never went through their constructor."""
    names = [module.__name__ for module in modules]
    ours = [x for m in modules for x in vars(m).values() if getattr(x, "__module__", 0) in names]
    blanks = [kind.__new__(kind) for kind in ours if isinstance(kind, type)]
    owners = [*blanks, *(part for part in parts if type(part).__module__.startswith("gridcade"))]
    special = ("__init__", "__len__", "__iter__", "__getitem__", "__repr__", "__reduce__")
    attributes = [(x, n) for x in owners for n in dir(x) if n in special or n[:2] != "__"]
    return attributes + [(sys.modules[each.__module__], each.__name__) for each in ours], blanks


def misuse(make, rounds):
    rng, answered = random.Random(1), 0
    for _ in range(rounds):
        modules, parts = make()
        attributes, blanks = entries(modules, parts)
        pools = copy.deepcopy(WRONG), parts, blanks
        for owner, name in rng.choices(attributes, k=400):
            values = [rng.choice(rng.choices(pools, (6, 4, 1))[0]) for _ in range(6)]
            for count in range(len(values) + 1):
                with contextlib.suppress(Exception):
                    getattr(owner, name)(*values[:count])
                    answered += 1
            with contextlib.suppress(Exception):
                if rng.random() < 0.05 and not callable(getattr(owner, name)):
                    setattr(owner, name, values[0])
            with contextlib.suppress(Exception):
                rng.choice(parts)[:] = rng.choice([1, 7, 100, 255])  # Spoils an array.
    return answered


@pytest.mark.parametrize("kernels", ["engine", "bots", "batches"])
def test_wrong_calls_raise_and_never_crash(kernels):
    command = [sys.executable, "-X", "faulthandler", Path(__file__), kernels]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert int(done.stdout) > 100  # Not every call was refused at the door.


def test_a_length_of_minus_one_is_not_taken_for_an_error():
    """From Python 3.12 on, such an error with no exception crashes the interpreter."""
    snake = Game().snake
    snake._body.length = -1
    assert len(snake) == 0


if __name__ == "__main__":
    print(misuse(globals()[sys.argv[1]], rounds=20))
