"""The environments under Battlesnake's rules."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from gridcade.envs import SnakeEnv
from gridcade.snake import Cause, load_rules

HAZARDS = load_rules("battlesnake").replace(hazard_every=5, hazard_damage=2)
SMALL = load_rules("battlesnake").replace(width=7, height=7)
ROYALE = load_rules("arcade").replace(width=9, height=9, mode="royale")


def cells_of(plane):
    return {(x, y) for y, x in np.argwhere(plane)}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", ["grid", "planes", "image"])
def test_the_checker_has_no_complaint_with_hazards_and_an_expert(form):
    options = {"rules": HAZARDS.replace(hazard_every=1), "opponents": "expert", "observation": form}
    check_env(gymnasium.make("gridcade/Snake-v0", **options).unwrapped)


@pytest.mark.filterwarnings("ignore:the opponent")
def test_the_planes_hold_all_that_the_rules_depend_on():
    env = SnakeEnv(HAZARDS, opponents=["hard", "hard", lambda view: 1 / 0], observation="planes")
    seen = set()
    for seed in range(3):
        env.reset(seed=seed)
        game = env.game
        while True:
            observation, _, ended, _, info = env.step(env.action_masks().argmax())
            if ended:
                break
            planes = dict(zip(env.planes, observation, strict=True))
            living, hazards = [s for s in game.snakes if s.alive], set(game.extras.hazards)
            bodies = {cell for snake in living for cell in snake.cells}
            assert cells_of(planes["in_hazard"]) == hazards
            assert cells_of(planes["hazard"]) == hazards - bodies - set(game.foods)
            assert cells_of(planes["leaving"]) == {s.tail for s in living if s.tail != s[-2].cell}
            for snake in living:
                at = snake.head.y, snake.head.x
                assert planes["hunger"][at] == pytest.approx(1 - snake.energy / 100)
                assert planes["length"][at] == pytest.approx(len(snake) / 121)
            assert info["energy"] == game.snake.energy
            seen.add("a covered hazard" if hazards & bodies else "")
            seen.add("a death" if len(living) < 4 else "")
            seen.add("a meal" if any(s.energy == 100 for s in living) else "")
    assert seen >= {"a covered hazard", "a death", "a meal"}


def test_a_batch_says_that_it_is_not_compiled_and_plays_the_same_game():
    with pytest.warns(UserWarning, match="cannot play with the rules of battlesnake"):
        batch = gymnasium.make_vec("gridcade/SnakeFast-v0", 2, rules=HAZARDS)
    single = SnakeEnv(HAZARDS)
    np.testing.assert_equal(batch.reset(seed=4)[0][0], single.reset(seed=4)[0])
    for action in [0, 1, 2, 3] * 3:
        grid = single.step(action)[0]
        np.testing.assert_equal(batch.step(np.array([action] * 2))[0][0], grid)
    assert 9 in grid


@pytest.mark.parametrize(
    ("rules", "opponents", "cause"),
    [
        (SMALL, ["hard"], Cause.ITSELF),
        (SMALL, ["hard"], Cause.HEAD_ON),
        (SMALL.replace(least_food=0, food_chance=0), [], Cause.HUNGER),
        (SMALL.replace(hazard_every=1), [], Cause.HAZARD),
        (ROYALE, ["medium"] * 2, Cause.HEAD_ON),
    ],
)
def test_every_kind_of_death_costs_the_crash_reward_once(rules, opponents, cause):
    env = SnakeEnv(rules, opponents=opponents, food_reward=0, bonus_reward=0)
    for seed in range(100):
        env.reset(seed=seed)
        total, is_over = 0, False
        while not is_over:
            _, reward, ended, stalled, _ = env.step(env.action_masks().argmax())
            total, is_over = total + reward, ended or stalled
        death = env.game.snake.death
        assert total == (-1 if death else 0)
        if death and death.cause is cause:
            return
    pytest.fail("no game ended so")
