import copy
import pickle
import random
import subprocess
import sys
import tracemalloc
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from gridcade import Direction, GridcadeError
from gridcade.envs import SnakeEnv, SokobanEnv
from gridcade.snake import VARIANTS, Map, Rules, built_in_bot, load_map, load_rules
from gridcade.snake._bots.opponents import Opponent
from gridcade.sokoban import Game, Level, Snapshot, load_collection, parse_collection, solve


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Sokoban", {}),
        *(("Snake", {"rules": variant}) for variant in VARIANTS),
        ("Snake", {"opponents": ["hard", "easy"]}),
        ("SnakeFast", {"observation": "planes", "action_mask": True}),
        ("SokobanSolvable", {"observation": "image", "size": (20, 20)}),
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


def test_sokoban_moves_as_the_game_does():
    levels, dice = load_collection(), random.Random(1)
    env = SokobanEnv(levels, render_mode="ansi")
    for index, level in enumerate(levels):
        game = Game(level)
        grid, _ = env.reset(options={"level": index})
        assert {(x, y) for y, x in np.argwhere(grid != 6).tolist()} == level.floor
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
    with pytest.raises(GridcadeError, match="an action is 0, 1, 2 or 3, not 'up'"):
        env.step("up")


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        (SokobanEnv, {"levels": [3]}, "levels takes a file, a Level or several, not 3"),
        (SokobanEnv, {"levels": []}, "none of the levels can be played"),
        (SokobanEnv, {"max_steps": 2, "solvable": True}, "no level has a stored solution of 2"),
        (SokobanEnv, {"size": (10, 20)}, r"size only pads, and .10, 20. cannot hold the field"),
        (SokobanEnv, {"levels": Level(("#@$ #",))}, "played; the first: .*1 box but 0 goals"),
        (SokobanEnv, {"step_reward": np.nan}, "step_reward must be a number, not nan"),
        (SnakeEnv, {"food_reward": np.ones(2)}, "food_reward must be a number"),
        (SnakeEnv, {"rules": {"width": 10}}, "rules come from a variant's name or a file's path"),
        (SnakeEnv, {"opponents": 2}, "an opponent is a bot's name or a function, not 2"),
        (SnakeEnv, {"size": 30}, r"size must be \(width, height\), not 30"),
        (SnakeEnv, {"observation": "plane"}, "did you mean 'planes'"),
        (SnakeEnv, {"win_reward": "5"}, "win_reward must be a number"),
    ],
)
def test_a_bad_option_is_named(kind, options, cause):
    with pytest.raises(GridcadeError, match=cause):
        kind(**options)


@pytest.mark.parametrize("kind", [SnakeEnv, SokobanEnv])
def test_a_slip_that_used_to_pass_is_warned_of(kind):
    env, twin = kind(), kind()
    with pytest.warns(UserWarning, match="the option 'levle' was ignored"):
        env.reset(seed=1, options={"levle": 3})
    twin.reset(seed=1)
    with pytest.warns(UserWarning, match="2.9 is not a whole number, and was taken as 2"):
        assert np.array_equal(env.step(2.9)[0], twin.step(2)[0])


@pytest.mark.filterwarnings("error")
def test_numpys_integers_are_whole_numbers():
    two, many = np.int64(2), np.int32(30)
    for env in (SokobanEnv(max_steps=two, size=(many, many)), SnakeEnv(size=np.array([30, 30]))):
        assert np.array_equal(env.reset(seed=two)[0], env.reset(seed=2)[0])
        assert env.step(two)[0].shape == (30, 30)
    assert SokobanEnv().reset(options={"level": two})[1] == {"level": 2}


def test_levels_may_be_a_slice_a_list_or_one_level():
    levels = load_collection()
    forms = [levels[5:6], slice(5, 6), [levels[5]], levels[5], iter([levels[5]])]
    assert [SokobanEnv(form).reset()[0].shape for form in forms] == [
        (levels[5].height, levels[5].width)
    ] * len(forms)


def test_levels_may_be_several_files(write):
    files = [write(f"{gap}.xsb", f"######\n#@{gap}#\n######") for gap in ("$. ", "$ .")]
    env = SokobanEnv([files[0], str(files[1])], render_mode="ansi")
    env.reset(options={"level": 1})
    assert "#@$ .#" in env.render()


@pytest.mark.parametrize("load", [load_rules, load_map, load_collection])
def test_what_is_not_a_path_is_named(load):
    with pytest.raises(GridcadeError, match=r"path, not \['a'\]"):
        load(["a"])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("env", [SnakeEnv(), SokobanEnv(slice(1))], ids=["snake", "sokoban"])
def test_a_step_after_the_end_is_warned_of(env):
    for _ in range(2):
        env.reset(seed=1)
        assert any(env.step(1)[2] for _ in range(30))
        with pytest.warns(UserWarning, match="the episode has terminated; call reset"):
            env.step(1)


def test_an_opponent_may_be_a_function_or_none():
    def broken(view):
        return 1 / 0

    named, given = SnakeEnv(opponents="hard"), SnakeEnv(opponents=built_in_bot("hard"))
    assert np.array_equal(named.reset(seed=1)[0], given.reset(seed=1)[0])
    assert all(np.array_equal(named.step(1)[0], given.step(1)[0]) for _ in range(5))
    assert 8 not in SnakeEnv(opponents=None).reset()[0]
    env = SnakeEnv(opponents=[broken])
    env.reset(seed=1)
    with pytest.warns(RuntimeWarning, match="the opponent broken forfeits"):
        env.step(1)


def test_visiting_levels_keeps_no_memory():
    env = SokobanEnv([Level(("#" * 9, "#@ $ .  #", "#" * 9)) for _ in range(300)])
    env.reset(seed=1)
    tracemalloc.start()
    for index in range(300):
        env.reset(options={"level": index})
        env.step(1)
        assert env.game.moves == 1
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 300 * 100  # Python keeps a few spare objects.


def test_the_solver_wins_from_the_game_that_is_handed_over():
    env = SokobanEnv(slice(4, 5))
    env.reset()
    for action in (0, 0, 0, 0, 3):
        env.step(action)
    wins = [env.step("urdl".index(move))[2] for move in solve(env.game).solution.lower()]
    assert wins == [False] * (len(wins) - 1) + [True]
    assert env.game.won


def test_every_solvable_level_is_won_in_time_by_its_stored_solution():
    env, levels = gymnasium.make("gridcade/SokobanSolvable-v0"), load_collection()
    env.reset(seed=1)
    drawn = {env.reset()[1]["level"] for _ in range(600)}
    assert len(drawn) == 75
    for index in drawn:
        env.reset(options={"level": index})
        steps = [env.step("urdl".index(move)) for move in levels[index].solutions[0].lower()]
        assert (steps[-1][2], any(step[3] for step in steps)) == (True, False)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_with_opponents_plays_on_alike(copied):
    env = SnakeEnv(Rules(mode="feast", round_moves=60), opponents=["easy", "hard", "perfect"])
    env.reset(seed=1)
    for _ in range(20):
        env.step(env.action_masks().argmax())
    twin = copied(env)
    for _ in range(40):
        action = env.action_masks().argmax()
        assert np.array_equal(env.step(action)[0], twin.step(action)[0])


def test_an_opponent_that_raises_is_reported_and_earns_no_win(write):
    bot = write("bot.py", "def choose(view):\n    return 1 / 0")
    env = SnakeEnv(opponents=[str(bot)], win_reward=5)
    env.reset(seed=1)
    with pytest.warns(RuntimeWarning, match=r"bot.py forfeits: it raised ZeroDivisionError"):
        _, reward, terminated, _, info = env.step(env.action_masks().argmax())
    assert (reward, terminated, "ZeroDivisionError" in info["forfeit"]) == (0, True, True)


def test_a_pickle_with_your_own_opponent_opens_in_another_process(write):
    env = SnakeEnv(opponents=[str(write("bot.py", "choose = lambda view: view.safe_turns[0]"))])
    env.reset(seed=1)
    env.step(0)
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).step(0)[0].tolist())"
    out = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(env))
    assert out.decode().strip() == str(env.step(0)[0].tolist())


def test_an_opponent_is_told_of_a_game_that_is_left(monkeypatch):
    told = []
    monkeypatch.setattr(Opponent, "is_separate", True)
    monkeypatch.setattr(Opponent, "finish", lambda _, view: told.append(view.steps))
    env = SnakeEnv(opponents=["easy"])
    env.reset(seed=1)
    env.step(env.action_masks().argmax())
    env.reset()
    env.close()
    assert told == [1, 0]


BOXOBAN = ["#" * 10, "#@$.     #", *["# $.     #"] * 3, *["#" * 10] * 5]
CORRIDOR = Level(("#" * 204, "#@$" + " " * 199 + ".#", "#" * 204))


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({"levels": Level(BOXOBAN)}, 120),
        ({"levels": Level([" " + BOXOBAN[0][1:], *BOXOBAN[1:]])}, 1600),
        ({"levels": CORRIDOR}, 2448),
        ({"levels": Level(CORRIDOR.rows, snapshots=(Snapshot("R" * 200),))}, 400),
        ({"levels": CORRIDOR, "max_steps": 7}, 7),
        ({"solvable": True}, 120),
    ],
)
def test_sokobans_step_limit_suits_its_levels(options, limit):
    env = SokobanEnv(**options)
    env.reset(seed=1)
    assert [env.step(0)[3] for _ in range(limit)] == [False] * (limit - 1) + [True]
