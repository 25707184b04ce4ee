import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import gridcade.envs  # noqa: F401 - registers them
from gridcade import GridcadeError
from gridcade.envs._vector.base import BatchEnv
from gridcade.snake import Map, Rules, load_map, load_rules
from gridcade.sokoban import Level, load_collection

GAMES = 3
ARCADE = load_rules("arcade").replace(width=6, height=5)
REWARDS = {"step_reward": -0.01, "food_reward": 0.7, "bonus_reward": 3, "crash_reward": -0.3}
REWARDS |= {"win_reward": 11, "loss_reward": -5}
# With a blind alley, a sealed room, a pair of portals and marked foods.
MAZE = Map.from_text("..*..#.\n.1...##\n.>...*#\n.#.#1..\n.#*#...")
BOXED_IN = Rules(start_length=2, heading="any").replace(map=Map.from_text(".>#..\n.##..\n....."))
SMALL_LEVELS = [
    Level(("#####", "#@$.#", "#####")),
    Level(("#####", "#@$ #", "#####")),  # It cannot be played.
    Level(("@ $ .", " *", "  ")),  # It has no walls.
    Level(("#######", "#+$  ##*", "# $. #", "######")),
    Level(("@* ", "   ", "   ")),  # It starts solved.
]


def pair(game, mode=AutoresetMode.NEXT_STEP, **options):
    fast = gymnasium.make_vec(f"gridcade/{game}Fast-v0", GAMES, autoreset_mode=mode, **options)
    slow = gymnasium.make_vec(
        f"gridcade/{game}-v0", GAMES, vector_kwargs={"autoreset_mode": mode}, **options
    )
    assert (isinstance(fast, BatchEnv), type(slow)) == (True, SyncVectorEnv)
    assert fast.observation_space == slow.observation_space
    return fast, slow


def same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True), f"{ours}\n{theirs}"
    return ours


def play_alike(fast, slow, steps, wander=0.1):
    """Mostly by the masks, so that games last. Returns how the episodes ended."""
    dice, endings = np.random.default_rng(1), set()
    same(fast.reset(seed=5), slow.reset(seed=5))
    for _ in range(steps):
        masks = same(fast.action_masks(), np.array(slow.call("action_masks")))
        actions = (dice.random((GAMES, 4)) + (masks if dice.random() > wander else 0)).argmax(1)
        _, _, terminated, truncated, info = same(fast.step(actions), slow.step(actions))
        won = info.get("won", np.zeros(GAMES, bool))
        ways = {"won": terminated & won, "ended": terminated & ~won, "cut": truncated}
        endings |= {name for name in ways if ways[name].any()}
        if (
            fast.autoreset_mode is AutoresetMode.DISABLED
            and (ended := terminated | truncated).any()
        ):
            same(
                fast.reset(options={"reset_mask": ended}), slow.reset(options={"reset_mask": ended})
            )
    return endings


@pytest.mark.parametrize("variant", ["arcade", "classic", "square", "wrap", "fill"])
def test_a_variant_plays_as_its_single_environment(variant):
    assert "ended" in play_alike(*pair("Snake", rules=variant), 100, wander=0.5)


@pytest.mark.parametrize(
    ("rules", "ending"),
    [
        (ARCADE.replace(bonus_every=1, bonus_moves=6), "ended"),
        (ARCADE.replace(width=3, height=2, start_length=2, bonus_every=2), "won"),
        (ARCADE.replace(edge="wrap", foods=5, food_to_win=7, food_points=10), "won"),
        (ARCADE.replace(start="random", heading="any", turn_into_body="ignored"), "ended"),
        (Rules(width=2, height=2, start_length=1, start="random", heading="any"), "won"),
        (Rules(width=2, height=3, start_length=2, edge="wrap", reverse_key="fatal"), "ended"),
        (ARCADE.replace(map=MAZE, start_length=2), "ended"),
        (ARCADE.replace(map=MAZE, edge="wrap", foods=25, start_length=1), "ended"),
        (ARCADE.replace(map=Map.from_text("...#..\n.#....\n....#."), start="random"), "ended"),
        (ARCADE.replace(map=load_map("wormholes"), foods=40), "ended"),
    ],
)
def test_other_rules_play_as_their_single_environment(rules, ending):
    assert ending in play_alike(*pair("Snake", rules=rules, **REWARDS), 150)


def test_a_hungry_snake_is_cut_short_at_the_same_step():
    fast, slow = pair("Snake", rules=Rules(width=4, height=3, edge="wrap", start_length=1))
    same(fast.reset(seed=1), slow.reset(seed=1))
    assert any([same(fast.step([1] * GAMES), slow.step([1] * GAMES))[3].any() for _ in range(140)])  # noqa: C419


def test_sokoban_plays_as_its_single_environment():
    small = pair("Sokoban", levels=SMALL_LEVELS, max_steps=25, goal_reward=0.3, step_reward=-0.07)
    assert play_alike(*small, 400, wander=0.5) == {"ended", "cut"}
    assert "cut" in play_alike(*pair("Sokoban", levels=load_collection(), solvable=True), 130)


GAME_OPTIONS = [
    ("Snake", {"rules": ARCADE.replace(bonus_every=1, foods=4)}),
    ("Sokoban", {"levels": SMALL_LEVELS}),
]
both_games = pytest.mark.parametrize(("game", "options"), GAME_OPTIONS, ids=["snake", "sokoban"])


@both_games
@pytest.mark.parametrize(
    ("mode", "observation"),
    [*zip(AutoresetMode, ["planes", "image", "flat"], strict=True), ("SameStep", "grid")],
)
def test_every_option_gives_what_it_gives_alone(game, options, mode, observation):
    options = options | {"observation": observation, "size": (9, 8), "action_mask": True}
    fast, slow = pair(game, mode, max_episode_steps=12, render_mode="ansi", **options)
    assert play_alike(fast, slow, 60, wander=0.6) >= {"ended", "cut"}
    assert fast.render() == slow.render()


@both_games
def test_resets_draw_alike_however_many_and_however_seeded(game, options):
    fast, slow = pair(game, **options)
    for seed in (7, *[None] * 270, [3, None, 9], None):
        same(fast.reset(seed=seed), slow.reset(seed=seed))
    same(fast.reset(seed=np.int64(4)), slow.reset(seed=4))


def test_a_chosen_level_takes_no_draw():
    fast, slow = pair("Sokoban", levels=SMALL_LEVELS)
    same(fast.reset(seed=1, options={"level": 3}), slow.reset(seed=1, options={"level": 3}))
    same(fast.reset(), slow.reset())
    with pytest.raises(GridcadeError, match="1 box but 0 goals"):
        fast.reset(options={"level": 1})


def test_each_game_may_be_given_its_own_level():
    fast, slow = pair("Sokoban", levels=SMALL_LEVELS)
    grids, info = fast.reset(options={"level": np.array([3, 0, 3])})
    assert (info["level"].tolist(), info["_level"].all()) == ([3, 0, 3], True)
    same(list(grids), [slow.envs[0].reset(options={"level": index})[0] for index in (3, 0, 3)])
    later, info = fast.reset(options={"level": [2, 2, 4], "reset_mask": [True, False, True]})
    assert (info["level"].tolist(), info["_level"].tolist()) == ([2, 0, 4], [True, False, True])
    same(later[1], grids[1])
    with pytest.raises(GridcadeError, match="level must be a whole number or a list of 3"):
        fast.reset(options={"level": [0, 2]})


@both_games
def test_what_is_handed_out_stays_as_it_was_unless_copy_is_off(game, options):
    for should_stay in (True, False):
        envs = gymnasium.make_vec(f"gridcade/{game}Fast-v0", 8, copy=should_stay, **options)
        envs.reset(seed=1)
        handed_out = envs.step(np.ones(8, int))
        kept = copy.deepcopy(handed_out)
        for way in [2, 3, 0, 1, 1, 1, 1, 1]:
            envs.step(np.full(8, way))
        same(handed_out[1:], kept[1:])
        assert np.array_equal(handed_out[0], kept[0]) == should_stay


@both_games
def test_a_pickled_batch_goes_on_alike(game, options):
    envs = gymnasium.make_vec(f"gridcade/{game}Fast-v0", GAMES, **options)
    envs.reset(seed=1)
    envs.step([1, 2, 0])
    twin = pickle.loads(pickle.dumps(envs))
    for actions in np.random.default_rng(1).integers(4, size=(50, GAMES)):
        same(envs.step(actions), twin.step(actions))


@pytest.mark.filterwarnings("error")
def test_bad_actions_are_named_and_change_nothing():
    fast, slow = pair("Snake", rules=ARCADE)
    with pytest.raises(ResetNeeded):
        fast.step([0, 0, 0])
    same(fast.reset(seed=1), slow.reset(seed=1))
    for actions, cause in [
        ([0, 0, 4], "not 4"),
        ([0, -1, 0], "not -1"),
        ([0, np.nan, 0], "not nan"),
        (np.ones((3, 1)), r"takes 3 numbers, not the shape \(3, 1\)"),
    ]:
        with pytest.raises(GridcadeError, match=cause):
            fast.step(actions)
    with pytest.warns(UserWarning, match="2.9 is not a whole number, and was taken as 2"):
        same(fast.step([0, 2.9, 1]), slow.step([0, 2, 1]))
    with pytest.warns(UserWarning, match="'level' was ignored"):
        fast.reset(options={"level": 1})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponents": ["easy"]}, "opponents"),
        ({"rules": ARCADE.replace(poisons=1)}, "poisons"),
        ({"rules": BOXED_IN}, "a start that is boxed in"),
        ({"rules": "molt"}, "health, molt_length"),
    ],
)
def test_what_the_kernel_cannot_play_is_played_slowly_with_a_warning(options, cause):
    with pytest.warns(UserWarning, match=f"cannot play with {cause}"):
        envs = gymnasium.make_vec("gridcade/SnakeFast-v0", 2, max_episode_steps=1, **options)
    envs.reset(seed=1)
    assert envs.step([1, 1])[3].all()


@pytest.mark.filterwarnings("ignore:the compiled Snake cannot")
@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_slow_batch_offers_what_a_compiled_one_does(mode):
    options = {"rules": Rules(width=8, height=8), "opponents": ["easy"], "max_episode_steps": 9}
    ours = gymnasium.make_vec("gridcade/SnakeFast-v0", GAMES, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(
        "gridcade/Snake-v0", GAMES, vector_kwargs={"autoreset_mode": mode}, **options
    )
    assert "cut" in play_alike(ours, theirs, 20)
    same(ours.reset(seed=np.int64(2)), theirs.reset(seed=2))
    twin = pickle.loads(pickle.dumps(ours))
    same(twin.step([1] * GAMES), ours.step([1] * GAMES))
    assert (ours.planes[0], ours.metadata["autoreset_mode"]) == ("ground", mode)
    with pytest.raises(GridcadeError, match="num_envs must be"):
        gymnasium.make_vec("gridcade/SnakeFast-v0", 0, **options)


@pytest.mark.parametrize("game", ["Snake", "Sokoban"])
def test_the_first_names_still_take_wrappers(game):
    flatten = gymnasium.wrappers.FlattenObservation
    envs = gymnasium.make_vec(f"gridcade/{game}-v0", 2, wrappers=[flatten])
    assert envs.reset()[0].ndim == 2


@pytest.mark.parametrize("game", ["Snake", "Sokoban"])
def test_a_batch_takes_gymnasiums_options_and_reports_its_seeds(game):
    fast, slow = pair(game, max_episode_steps=-1, disable_env_checker=True)
    assert len(set(fast.np_random_seed)) == len(fast.np_random) == GAMES
    with pytest.raises(ResetNeeded):
        fast.step(fast.action_space.sample())
    for seed in (5, None, [9, None, 2]):
        same(fast.reset(seed=seed), slow.reset(seed=seed))
        assert fast.np_random_seed == slow.np_random_seed


def test_environments_share_no_metadata():
    one, other = (gymnasium.make("gridcade/Snake-v0").unwrapped for _ in range(2))
    one.metadata["autoreset_mode"] = AutoresetMode.SAME_STEP
    assert "autoreset_mode" not in other.metadata | type(one).metadata


def test_the_default_limit_lets_every_default_level_be_won():
    solutions = [min(level.solutions, key=len).lower() for level in load_collection()]
    for name in ("Sokoban", "SokobanFast"):
        longest = max(range(len(solutions)), key=lambda index: len(solutions[index]))
        envs = gymnasium.make_vec(f"gridcade/{name}-v0", 1)
        envs.reset(options={"level": longest})
        ends = [envs.step(np.array(["urdl".index(way)]))[2:4] for way in solutions[longest]]
        assert np.flatnonzero(ends).tolist() == [2 * len(ends) - 2]  # Only the last terminates.
