"""The adapter for Stable-Baselines3. These skip where it is not installed, except in CI."""

import os
import warnings

import gymnasium
import numpy as np
import pytest

from gridcade import GridcadeError
from gridcade.envs import make_vec_env
from gridcade.snake import load_rules
from gridcade.sokoban import Level

if not os.environ.get("GRIDCADE_TEST_SB3"):
    pytest.importorskip("stable_baselines3")

from stable_baselines3 import PPO
from stable_baselines3.common import env_util
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecNormalize

GAMES = 3
SMALL = load_rules("arcade").replace(width=6, height=5)
LEVELS = [Level(("#####", "#@$.#", "#####")), Level(("######", "#@ $.#", "#    #", "######"))]
SNAKE, SOKOBAN = "gridcade/SnakeFast-v0", "gridcade/SokobanFast-v0"


def pair(name, **options):
    with warnings.catch_warnings(action="ignore"):
        makers = make_vec_env, env_util.make_vec_env
        return [make(name, GAMES, 5, env_kwargs=options) for make in makers]


def same(ours, theirs):
    np.testing.assert_array_equal(ours, theirs, strict=True)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        (SNAKE, {"rules": SMALL, "max_episode_steps": 4, "action_mask": True}),
        ("gridcade/Snake-v0", {"rules": SMALL, "max_episode_steps": 4, "observation": "flat"}),
        (SNAKE, {"rules": SMALL.replace(poisons=1), "max_episode_steps": 4}),
        (SOKOBAN, {"levels": LEVELS, "max_steps": 5, "observation": "image"}),
    ],
)
def test_the_adapter_plays_as_single_environments_do(name, options):
    fast, slow = pair(name, **options)
    assert (fast.observation_space, fast.action_space) == (
        slow.observation_space,
        slow.action_space,
    )
    dice, endings = np.random.default_rng(1), set()
    for seed in (None, None, 9):  # The seed that it was made with, no seed, and a new one.
        if seed:
            assert fast.seed(seed) == slow.seed(seed)
        same(fast.reset(), slow.reset())
        for actions in dice.integers(4, size=(60, GAMES)):
            same(fast.env_method("action_masks"), slow.env_method("action_masks"))
            (*ours, our_infos), (*theirs, their_infos) = fast.step(actions), slow.step(actions)
            for arrays in zip(ours, theirs, strict=True):
                same(*arrays)
            for our, their in zip(our_infos, their_infos, strict=True):
                if "episode" in their:
                    endings.add(their["TimeLimit.truncated"])
                    got, wanted = our.pop("episode"), their.pop("episode")
                    assert got["l"] == wanted["l"]
                    assert got["r"] == pytest.approx(wanted["r"], abs=1e-5)
            np.testing.assert_equal(our_infos, their_infos)
            np.testing.assert_equal(fast.unwrapped.reset_infos, slow.reset_infos)
    assert endings == {True, False}
    same(fast.render(), slow.render())


@pytest.mark.parametrize("options", [{"level": 1}, [{"level": 1}, {}, {"level": 0}]])
def test_options_hold_for_one_reset(options):
    fast, slow = pair(SOKOBAN, levels=LEVELS)
    fast.set_options(options)
    slow.set_options(options)
    for _ in range(4):
        same(fast.reset(), slow.reset())


def test_ppo_learns_the_same_weights_through_either():
    results = []
    for envs in pair(SNAKE, rules=SMALL, observation="flat", max_episode_steps=6):
        envs = VecNormalize(envs)
        model = PPO("MlpPolicy", envs, n_steps=32, batch_size=48, n_epochs=1, seed=1).learn(192)
        episodes = evaluate_policy(model, envs, 9, return_episode_rewards=True)
        results.append((model.policy.parameters_to_vector(), envs.obs_rms.mean, episodes))
    np.testing.assert_equal(*results)


def test_episodes_are_logged(tmp_path):
    keywords = {"info_keywords": ("score",)}
    envs = make_vec_env(SNAKE, GAMES, 1, monitor_dir=tmp_path / "logs", monitor_kwargs=keywords)
    envs.reset()
    ended = sum(envs.step(np.zeros(GAMES, int))[2].sum() for _ in range(40))
    envs.close()
    _, heading, *rows = (tmp_path / "logs/0.monitor.csv").read_text().splitlines()
    assert (heading, len(rows)) == ("r,l,t,score", ended)
    assert rows


def test_the_wrong_ways_in_name_the_right_one():
    with pytest.raises(ValueError, match=r"gridcade\.envs\.make_vec_env"):
        PPO("MlpPolicy", gymnasium.make_vec(SNAKE, 2))
    with pytest.warns(UserWarning, match=r"gridcade\.envs\.make_vec_env"):
        env_util.make_vec_env(SOKOBAN, 2, env_kwargs={"levels": LEVELS})
    with warnings.catch_warnings(action="error"):
        gymnasium.make(SNAKE)
        envs = make_vec_env(SNAKE, 2)
    assert (envs.has_attr("action_masks"), envs.has_attr("game")) == (True, False)
    with pytest.raises(GridcadeError, match="CartPole"):
        make_vec_env("CartPole-v1")
