import numpy as np
import pytest

from gridcade import Direction
from gridcade.envs import SnakeEnv, SokobanEnv
from gridcade.snake import Map, Rules
from gridcade.sokoban import Level

CORRIDOR = Rules(start_length=2).replace(map=Map.from_text(".>*.\n...."))


def marked(env, planes, name):
    return {(x, y) for y, x in np.argwhere(planes[env.planes.index(name)]).tolist()}


def steps_with_care(env, count):
    """Each observation of a snake that takes the safe turn nearest to a food."""
    observation, _ = env.reset(seed=2)
    for _ in range(count):
        yield observation
        view = env.game.view()

        def distance(way, view=view):
            x, y = view.beside(view.me.head, way)
            return min((abs(x - food.x) + abs(y - food.y) for food in view.foods), default=0)

        way = min(view.safe_turns, key=distance, default=Direction.UP)
        observation, _, terminated, truncated, _ = env.step(way.index)
        if terminated or truncated:
            observation, _ = env.reset()


@pytest.mark.parametrize(
    ("changes", "opponents", "wanted"),
    [
        ({"bonus_every": 1, "mode": "survival"}, ["easy"] * 5, {"bonus", "dead"}),
        ({"poisons": 2, "shrink_by": 1}, [], {"poison", "berry"}),
        ({"crates": True}, [], {"crate"}),
        ({"exit": (0, 0), "food_to_win": 1}, [], {"exit"}),
        ({"mode": "royale", "round_moves": 60}, ["easy"], {"closing"}),
    ],
)
def test_the_planes_show_what_the_game_holds(changes, opponents, wanted):
    env = SnakeEnv(Rules(width=10, height=9, **changes), opponents=opponents, observation="planes")
    seen = set()
    for planes in steps_with_care(env, 120):
        game, extras = env.game, env.game.extras
        truth = {
            "head": {game.snake.head} if game.snake.on_field else set(),
            "food": set(game.foods),
            "bonus": {game.bonus.cell} if game.bonus else set(),
            "dead": {c for s in game.snakes if s.on_field and not s.alive for c in s.cells},
            "rival_head": {s.head for s in game.snakes[1:] if s.alive},
            "health": {cell for s in game.snakes if s.alive for cell in s.cells},
            "poison": set(extras.poisons),
            "berry": {extras.berry} - {None},
            "crate": set(extras.crates),
            "exit": {game.rules.exit} if extras.exit_is_open else set(),
            "closing": extras.closing,
        }
        truth = {name: cells for name, cells in truth.items() if cells or name in env.planes}
        assert {name: marked(env, planes, name) for name in truth} == truth
        assert (planes[: env.planes.index("health")].sum(0) == 1).all()
        assert planes in env.observation_space
        seen |= {name for name in truth if truth[name]}
    assert seen >= wanted


def test_health_and_hunger_are_shares():
    env = SnakeEnv(CORRIDOR.replace(health=4), observation="planes")
    assert env.reset()[0][env.planes.index("health")].tolist() == [[1, 1, 0, 0], [0] * 4]
    assert env.step(0)[0][env.planes.index("health")].tolist() == [[0.75, 0.75, 0, 0], [0] * 4]
    env = SnakeEnv(Rules(width=16, height=16, mode="royale"), observation="planes")
    env.reset(seed=1)
    assert [env.step(1)[0][env.planes.index("hunger")].max() * 128 for _ in range(2)] == [1, 2]


@pytest.mark.parametrize(
    ("env", "outside"),
    [
        (lambda **options: SnakeEnv(CORRIDOR, **options), 3),
        (lambda **options: SokobanEnv(Level(("@$.", "   #")), **options), 6),
    ],
)
def test_every_form_shows_the_same_padded_grid(env, outside):
    grid, planes, flat, image = (
        env(observation=form, size=(9, 5)).reset(seed=1)[0]
        for form in ("grid", "planes", "flat", "image")
    )
    bare = env().reset(seed=1)[0]
    assert np.array_equal(grid, np.pad(bare, [(0, 3), (0, 5)], constant_values=outside))
    assert np.array_equal(planes.argmax(0), grid)
    assert np.array_equal(planes.ravel(), flat)
    assert (image.shape, image.dtype) == ((40, 72, 3), np.uint8)
    colours = [tuple(colour) for colour in image[::8, ::8].reshape(-1, 3)]
    assert len(set(colours)) == len(set(zip(colours, grid.flat, strict=True))) == len({*grid.flat})


def test_snakes_mask_is_its_safe_turns():
    env = SnakeEnv(Rules(width=6, height=6, start_length=1, tail="safe"), opponents=["easy"])
    for _ in steps_with_care(env, 150):
        safe = (env.game.snake.alive and env.game.view().safe_turns) or Direction
        assert env.action_masks().tolist() == [way in safe for way in Direction]


def test_sokobans_mask_is_the_moves_that_move():
    env = SokobanEnv(Level(("  .  ", "  $  ", "$$@  ", "..###")), action_mask=True)
    assert env.reset()[1]["action_mask"].tolist() == [1, 1, 0, 0]
    mask = env.step(1)[4]["action_mask"]
    assert mask.tolist() == [1, 1, 0, 1]
    assert {int(env.action_space.sample(mask)) for _ in range(200)} == {0, 1, 3}


def test_snakes_rewards_add_up():
    rewards = {"step_reward": 1, "food_reward": 10, "bonus_reward": 100, "crash_reward": 1000}
    rewards |= {"win_reward": 10_000, "loss_reward": 100_000}

    def earned(rules, moves):
        env = SnakeEnv(rules, **rewards)
        env.reset(seed=3)
        return [env.step("urdl".index(move))[1] for move in moves]

    assert earned(CORRIDOR, "ru") == [11, 101_001]
    assert earned(CORRIDOR.replace(food_to_win=1), "r") == [10_011]
    tiny = CORRIDOR.replace(map=Map.from_text(".>\n.*"), bonus_every=1)
    assert earned(tiny, "dl") == [11, 10_011]
    roomier = CORRIDOR.replace(map=Map.from_text(".>*\n#.."), bonus_every=1)
    assert earned(roomier, "rdl") == [11, 101, 10_011]


def test_a_feast_goes_on_while_the_snake_is_away():
    env = SnakeEnv(Rules(width=8, height=8, mode="feast", round_moves=40))
    env.reset(seed=1)
    steps = [env.step(0) for _ in range(40)]
    assert [step[2] for step in steps] == [False] * 39 + [True]
    assert [5 in step[0] for step in steps[3:6]] == [True, False, False]


def test_an_opponent_that_loops_forfeits(write):
    env = SnakeEnv(opponents=[write("loop.py", "def choose(view):\n    while True: pass\n")])
    env.reset(seed=1)
    with pytest.warns(RuntimeWarning, match="2000 ms"):
        env.step(0)
