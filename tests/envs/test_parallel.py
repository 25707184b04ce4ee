import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from gridcade import GridcadeError
from gridcade.envs import SnakeEnv, parallel_env
from gridcade.snake import Map, Rules, load_rules

SMALL = Rules(width=10, height=10)


@pytest.mark.filterwarnings("ignore:the option 'options' was ignored")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rules": SMALL, "snakes": 3, "opponents": ["easy"], "action_mask": True},
        {"rules": SMALL.replace(mode="feast", round_moves=50), "observation": "image"},
        {"rules": SMALL.replace(mode="royale"), "snakes": 4, "observation": "planes"},
        {"rules": "battlesnake", "opponents": ["expert"], "action_mask": True},
        {"rules": load_rules("battlesnake").replace(hazard_every=2), "observation": "planes"},
    ],
)
def test_pettingzoos_tests_pass(options):
    parallel_api_test(parallel_env(**options))
    parallel_seed_test(lambda: parallel_env(**options))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_passes_as_a_game_of_turns_too():
    api_test(parallel_to_aec(parallel_env(SMALL, snakes=3)), num_cycles=100)


def test_each_agent_sees_itself_and_leaves_when_it_dies():
    env = parallel_env(SMALL, snakes=3, win_reward=5, loss_reward=-2)
    observations, _ = env.reset(seed=1)
    for agent, snake in zip(env.agents, env.game.snakes, strict=True):
        assert np.argwhere(observations[agent] == 5).tolist() == [[snake.head.y, snake.head.x]]
    totals, ends = dict.fromkeys(env.agents, 0), []
    while env.agents:
        # The others are given no action, and run into the wall.
        _, rewards, terminated, _, infos = env.step(
            {"snake_1": env.game.view(1).safe_turns[0].index}
        )
        totals |= {agent: totals[agent] + rewards[agent] for agent in rewards}
        ends += [(agent, infos[agent]["won"]) for agent in terminated if terminated[agent]]
    assert sorted(ends) == [("snake_0", False), ("snake_1", True), ("snake_2", False)]
    assert [totals[f"snake_{s.number}"] - s.eaten for s in env.game.snakes] == [-3, 5, -3]


def test_one_agent_plays_as_in_gymnasium():
    ours, single = (
        parallel_env(SMALL, snakes=1, opponents="hard"),
        SnakeEnv(SMALL, opponents="hard"),
    )
    ours.reset(seed=3)
    single.reset(seed=3)
    for _ in range(4):
        action, ours = single.action_masks().argmax(), pickle.loads(pickle.dumps(ours))
        results = [each["snake_0"] for each in ours.step({"snake_0": action})]
        np.testing.assert_equal(results, list(single.step(action)))


def test_bad_input_is_named_and_turns_no_snake():
    with pytest.raises(GridcadeError, match="did you mean 'win_reward'"):
        parallel_env(win_rewrd=1)
    env = parallel_env(SMALL.replace(map=Map.from_text("..>....\n.......\n.......\n....<..")))
    env.reset(seed=1)
    headings = [snake.heading for snake in env.game.snakes]
    with pytest.raises(GridcadeError, match="not 7"):
        env.step({"snake_0": 0, "snake_1": 7})
    with pytest.raises(GridcadeError, match="did you mean 'snake_1'"):
        env.step({"snake1": 0})
    env.step({})
    assert [snake.heading for snake in env.game.snakes] == headings


def test_the_other_environments_need_no_pettingzoo():
    code = "import sys, gridcade.envs; print('pettingzoo' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"


def test_masks_and_actions_go_by_agent():
    env = parallel_env(SMALL, action_mask=True)
    _, infos = env.reset(seed=1)
    masks = {agent: mask.tolist() for agent, mask in env.action_masks().items()}
    assert masks == {agent: infos[agent]["action_mask"].tolist() for agent in env.agents}
    with pytest.raises(GridcadeError, match="step takes a dict of actions by agent"):
        env.step([1, 1])
