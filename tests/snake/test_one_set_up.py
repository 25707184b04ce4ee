"""One variant, seed and number of snakes is one game, with one winner, wherever it is played."""

import json
import random
import sys

import pytest

from gridcade import Direction
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._games.snake.network.host.setup import Setup
from gridcade._games.snake.records.replays import SnakeReplay
from gridcade._games.snake.records.scores import table_key
from gridcade._games.snake.records.variant_data import variant_from_data, variant_to_data
from gridcade.envs import SnakeEnv, parallel_env
from gridcade.snake import VARIANTS, Game, Rules, View, built_in_bot, play_game, play_tournament
from gridcade.snake._facade import load_variant
from tests.support.player import Player

WAYS = list(Direction)
# What a rules file adds to its variant, and the mode that several snakes then play.
FILES = {
    "": "feast",
    'map = "arena"': "feast",
    "fair_starts = false": "feast",
    "lives = 2": "survival",
    'mode = "survival"': "survival",
    'mode = "royale"': "royale",
}


def start_of(game):
    """Of a game or a view."""
    snakes = [(tuple(snake.cells), snake.heading, snake.waiting) for snake in game.snakes]
    return game.rules.replace(round_moves=0), snakes, game.foods


def circle(view):
    return WAYS[(view.me.heading.index + 1) % 4]


def set_ups(round_moves):
    dice = random.Random(1)
    for number, (option, mode) in enumerate(list(FILES.items()) * 2):
        variant = VARIANTS[(number + number // 6) % 6]
        text = f'extends = "{variant}"\nround_moves = {round_moves}\n{option}'
        seed, snakes = dice.getrandbits(63), dice.choice([2, 2, 3, 5])
        yield pytest.param(text, mode, seed, snakes, id=f"{variant} {option}")


@pytest.mark.parametrize(("text", "mode", "seed", "snakes"), list(set_ups(0)))
def test_every_screen_starts_the_same_game(text, mode, seed, snakes, write, command, monkeypatch):
    path = write("mine.toml", text)
    game = Game(path, seed=seed, snakes=snakes)
    assert game.rules.mode == mode
    seats, opened = Seats(1, ("easy",) * (snakes - 1)), []
    menu = Player(lambda context: MatchSetup(context, load_variant(path), seats, seed))
    monkeypatch.setattr(sys.modules["gridcade._cli.commands.snake"], "play", opened.append)
    command("snake", path, "--seed", seed, "--bots", snakes - 1)
    monkeypatch.setattr(
        "gridcade._cli.running.headless.run_headless", lambda host, *_: opened.append(host)
    )
    command("host", path, "--headless", "--bind", "127.0.0.1", "--port", 0)
    first_screen, hosted = opened
    chosen = menu.app._stack[-1]._game  # What the menu hands to Network.
    games = [
        Setup(chosen.as_played(), chosen.speed.chosen).new_game(snakes, seed),
        hosted.new_game(snakes, seed),
        menu.press("enter").game,
        Player(first_screen).press("enter").game,
    ]
    assert list(map(start_of, games)) == [start_of(game)] * 4


@pytest.mark.parametrize(("text", "mode", "seed", "snakes"), list(set_ups(90)))
def test_every_program_plays_the_same_game(text, mode, seed, snakes, write, command):
    # In survival, a first meal that wins keeps the game short.
    path, easy = write("mine.toml", f"{text}\nfood_to_win = 2"), built_in_bot("easy")
    game = Game(path, seed=seed, snakes=snakes)
    start = start_of(game)
    while not game.over:
        game.step(*(easy(game.view(s.number)) if s.alive else None for s in game.snakes))
    end = game.winner, game.steps, [snake.score for snake in game.snakes]

    result = play_game(path, ["easy"] * snakes, seed)
    assert (result.winner, result.steps, list(result.scores)) == end
    options = path, "--seed", seed, "--jobs", 1, "--json"
    row = json.loads(command("simulate", *options, "--games", 1, *["--bot=easy"] * snakes).out)
    assert (row["winner"], row["steps"], [snake["score"] for snake in row["snakes"]]) == end

    rewards = {"food_reward": 0, "bonus_reward": 0, "crash_reward": 0, "win_reward": 1}
    single = SnakeEnv(path, opponents=["easy"] * (snakes - 1), **rewards)
    single.reset(seed=seed)
    assert start_of(single.game) == start
    paid, has_ended = 0, False
    while not has_ended:
        turn = easy(single.game.view()) if single.game.snake.alive else Direction.UP
        _, reward, has_ended, _, info = single.step(turn.index)
        paid += reward
    assert paid == info["won"] == (game.winner == 0)

    several, paid = parallel_env(path, snakes=snakes, **rewards), [0] * snakes
    several.reset(seed=seed)
    assert start_of(several.game) == start
    while several.agents:
        views = [several.game.view(s.number) for s in several.game.snakes if s.alive]
        actions = {f"snake_{view.me.number}": easy(view).index for view in views}
        for agent, reward in several.step(actions)[1].items():
            paid[int(agent[-1])] += reward
    assert (several.game.steps, paid) == (game.steps, [game.winner == n for n in range(snakes)])

    pair = play_game(path, ["easy", "medium"], seed), play_game(path, ["medium", "easy"], seed)
    wins = (pair[0].winner == 0) + (pair[1].winner == 1)
    table = play_tournament(path, ["easy", "medium"], games=2, seed=seed)
    lost = [result for standing in table for result in standing.losses]
    assert set(map(repr, lost)) == {repr(result) for result in pair if result.winner is not None}
    out = command("tournament", *options, "--games", 2, "--bot=easy", "--bot=medium").out
    assert {row["bot"]: row["won"] for row in map(json.loads, out.splitlines())}["easy"] == wins


def test_a_drawing_plays_by_the_mode_that_a_game_would():
    assert View.from_text(">A..\n..B<").rules.mode == Game(snakes=2).rules.mode == "feast"
    assert View.from_text(">A..\n....").rules.mode == Game().rules.mode == "survival"


def test_the_menu_takes_each_variants_mode_until_one_is_chosen(write):
    variant = load_variant(write("mine.toml", 'extends = "arcade"\nmode = "royale"'))
    menu = Player(lambda context: MatchSetup(context, variant)).app._stack[-1]
    menu.adjust("variant", 1)
    assert menu._game.mode == "feast"
    menu.adjust("mode", -1)
    menu.adjust("variant", 1)
    assert menu._game.mode == "survival"


@pytest.mark.parametrize("seed", range(3))
def test_circling_earns_no_win_reward(seed):
    env = SnakeEnv(opponents="medium", win_reward=1000)
    env.reset(seed=seed)
    paid = 0
    while not env.game.over:
        paid += env.step(circle(env.game.view()).index)[1]
    assert (paid < 100, env.game.winner) == (True, 1)


def test_a_stalled_match_has_one_winner_and_pays_it():
    def eat_once(view):
        return circle(view) if view.me.score else built_in_bot("hard")(view)

    rules = Rules(width=12, height=12, start_length=2, tail="safe", mode="survival")
    results = (play_game(rules, [eat_once, circle], seed) for seed in range(20))
    result = next(each for each in results if (each.outcome, each.winner) == ("stalled", 0))
    env = parallel_env(rules, win_reward=5, loss_reward=-2)
    env.reset(seed=result.seed)
    while env.agents:
        turns = eat_once(env.game.view(0)), circle(env.game.view(1))
        actions = {agent: turn.index for agent, turn in zip(env.agents, turns, strict=True)}
        _, rewards, _, truncated, infos = env.step(actions)
    assert (env.game.steps, list(truncated.values())) == (result.steps, [True, True])
    assert [(rewards[agent], infos[agent]["won"]) for agent in infos] == [(5, True), (-2, False)]


# Release 8d93eb4 gave these keys, which a migration puts after the prefix.
@pytest.mark.parametrize(
    ("option", "key"),
    [
        ("", "91c17f0404b94c7c808a18090f56aaa9"),
        ('mode = "survival"', "91c17f0404b94c7c808a18090f56aaa9"),
        ("fair_starts = true", "cbcbeb342781558f55a98810594808b8"),
        ('mode = "feast"', "7a98512a431ed8bb0f88210334134533"),
        ("lives = 3", "165febc24a258c9d53ddb3a318363dc9"),
    ],
)
def test_a_released_rules_file_keeps_its_score_table(option, key, write):
    variant = load_variant(write("mine.toml", f'extends = "arcade"\n{option}'))
    stored = variant_from_data(variant_to_data(variant))
    assert {table_key(SnakeReplay(each, 1, 7)) for each in (variant, stored)} == {
        f"game/snake/{key}"
    }


@pytest.mark.parametrize("variant", ["arcade", "fill"])
def test_a_lone_snakes_environment_plays_the_game_of_its_seed(variant):
    env, game = SnakeEnv(variant), Game(variant, seed=7)
    env.reset(seed=7)
    assert (env.game.seed, env.game.foods) == (7, game.foods)
