import copy
import random
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from gridcade import Direction, GridcadeError
from gridcade.envs import SnakeEnv, SokobanEnv
from gridcade.snake import VARIANTS, Map, Rules
from gridcade.sokoban import Game, load_collection, parse_collection


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Sokoban", {}),
        *(("Snake", {"rules": variant}) for variant in VARIANTS),
        ("Snake", {"opponents": ["hard", "easy"]}),
    ],
)
def test_gymnasiums_checker_has_no_complaint(name, options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(f"gridcade/{name}-v0", **options).unwrapped)


@pytest.mark.parametrize("kind", [SnakeEnv, SokobanEnv])
def test_a_seed_fixes_every_later_episode(kind):
    def episodes(seed):
        env = kind()
        return [env.reset(seed=seed)[0].tobytes(), *(env.reset()[0].tobytes() for _ in range(5))]

    assert episodes(1) == episodes(1) != episodes(2)
    assert len(set(episodes(1))) > 2


def test_sokobans_rewards_are_boxobans():
    env = SokobanEnv(parse_collection("#######\n#@$.  #\n#     #\n# $.  #\n#######"))
    env.reset()
    steps = [env.step("urdl".index(letter)) for letter in "urr"]
    assert [round(step[1], 1) for step in steps] == [-0.1, 0.9, -1.1]
    env.reset()
    *_, last = (env.step("urdl".index(letter)) for letter in "rlddr")
    assert (round(last[1], 1), last[2], last[3]) == (10.9, True, False)
    env.reset()
    assert [env.step(0)[3] for _ in range(120)] == [False] * 119 + [True]


def test_sokoban_moves_as_the_game_does():
    levels, dice = load_collection(), random.Random(1)
    env = SokobanEnv(levels, render_mode="ansi")
    for index, level in enumerate(levels):
        game = Game(level)
        env.reset(options={"level": index})
        while game.moves < 150 and not game.won:
            action = dice.randrange(4)
            game.move(list(Direction)[action])
            assert env.step(action)[2] == game.won
            rows = env.render().split("\n")
            assert all(rows[y][x] == game.at((x, y)) for x, y in level.floor)


def test_snake_rewards_food_and_punishes_a_crash():
    env = SnakeEnv(Rules(start_length=2).replace(map=Map.from_text(".>*\n...")), render_mode="ansi")
    env.reset(seed=0)
    assert env.render() == ",@*\n..."
    assert [env.step(1)[1:3] for _ in range(2)] == [(1.0, False), (-1.0, True)]


@pytest.mark.parametrize("kind", [SnakeEnv, SokobanEnv])
def test_a_copy_goes_its_own_way_and_a_frame_is_an_image(kind):
    env = kind(render_mode="rgb_array")
    first, _ = env.reset(seed=1)
    twin = copy.deepcopy(env)
    moved = [twin.step(action)[0] for action in range(4)]
    assert any(not np.array_equal(first, grid) for grid in moved)
    assert np.array_equal(env.step(0)[0], moved[0])
    assert env.render().shape == (16 * first.shape[0], 16 * first.shape[1], 3)


def test_bad_input_is_named():
    with pytest.raises(GridcadeError, match="did you mean 'arcade'"):
        SnakeEnv("arcad")
    with pytest.raises(GridcadeError, match="level must be a whole number from 0 to 139"):
        SokobanEnv().reset(options={"level": 140})
    env = SokobanEnv()
    env.reset()
    with pytest.raises(GridcadeError, match="an action is 0, 1, 2 or 3, not 4"):
        env.step(4)
