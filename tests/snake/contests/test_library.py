import copy
import json
import runpy
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from gridcade import GridcadeError
from gridcade.snake import Game, built_in_bot, load_rules, play_game, play_tournament
from gridcade.snake._facade import make_bot

EXAMPLES = Path(__file__).parents[3] / "examples"
MY_BOT = str(EXAMPLES / "my_bot.py")
choose = runpy.run_path(MY_BOT)["choose"]
SMALL = load_rules("arcade").replace(width=8, height=8)


def gives_up(view):
    raise RuntimeError("no")


def without_times(standings):
    return [standing._replace(mean_ms=0, longest_ms=0) for standing in standings]


@pytest.mark.parametrize("mode", ["survival", "royale"])
def test_functions_reproduce_a_simulated_game(command, mode):
    words = f"simulate arcade --size 8x8 --mode {mode} --seed 5 --games 1 --json --bot hard --bot"
    row = json.loads(command(*words.split(), MY_BOT).out)
    result = play_game(SMALL.replace(mode=mode), [built_in_bot("hard"), choose], 5)
    assert result[:4] == (5, row["winner"], row["outcome"], row["steps"])
    assert list(result.scores) == [snake["score"] for snake in row["snakes"]]
    assert [(step, death.cause.value) for step, death in result.deaths] == [
        (death["step"], death["cause"]) for death in row["deaths"]
    ]


@pytest.mark.parametrize(("name", "snakes"), [("perfect", 1), ("medium", 2)])
def test_one_built_in_function_serves_for_many_games_and_seats(name, snakes):
    function = built_in_bot(name)
    for seed, width in enumerate((6, 6, 4)):
        rules = load_rules("fill").replace(width=width, height=4)
        assert play_game(rules, [function] * snakes, seed) == play_game(
            rules, [name] * snakes, seed
        )


def test_the_autopilot_can_be_overruled():
    perfect, game = built_in_bot("perfect"), Game(SMALL, seed=1)
    while game.steps < 60 and (view := game.view()).safe_turns:
        turn = perfect(view)
        assert turn in view.safe_turns
        game.step(view.safe_turns[-1] if game.steps % 3 else turn)
    assert game.steps > 10


def test_a_function_at_fault_loses():
    result = play_game(SMALL, ["easy", gives_up], 1)
    assert (result.winner, result.bots, result.tracebacks[0]) == (0, ("easy", "gives_up"), None)
    assert result.tracebacks[1].endswith("RuntimeError: no")
    result = play_game(SMALL, [lambda view: time.sleep(0.02) or "up"], move_limit=1)
    assert result.errors == ("it did not answer within 1 ms",)


@pytest.mark.parametrize("side", [8, 256])  # The larger view does not fit in a pipe.
def test_a_path_plays_as_its_function_does(write, side):
    file = write("bot.py", "def choose(view): return view.steps < 3 and view.safe_turns[0]")
    rules, function = SMALL.replace(width=side, height=side), runpy.run_path(str(file))["choose"]
    result = play_game(rules, [Path(file)], 1)
    assert result == play_game(rules, [function], 1)._replace(bots=(str(file),))
    assert result.steps == 3


def test_a_bot_in_a_process_can_be_copied():
    view = Game(seed=1).view()
    assert copy.deepcopy(make_bot(MY_BOT)).choose(view) == choose(view)


def test_a_tournament_is_its_games_from_both_seats_on_any_executor():
    bots = [gives_up, built_in_bot("medium"), choose]
    play = partial(play_tournament, SMALL, bots, games=4, seed=3)
    standings = play()
    with ThreadPoolExecutor(3) as threads:
        assert without_times(play(executor=threads)) == without_times(standings)
    *others, last = standings
    assert (last.number, last.won, last.lost, len(last.faults)) == (0, 0, 8, 8)
    assert [(game.seed, game.bots.index("gives_up")) for game in last.losses] == [
        (seed, seat) for seed in (3, 4) for _ in others for seat in (0, 1)
    ]
    named = dict(zip(["gives_up", "medium", "choose"], bots, strict=True))
    for each in standings:
        assert (each.won + each.drawn + each.lost, sum(each.points)) == (
            8,
            each.won + each.drawn / 2,
        )
        assert 0 < each.mean_ms <= each.longest_ms
        for game in each.losses:
            assert play_game(SMALL, [named[name] for name in game.bots], game.seed) == game


def test_the_example_plays_on_a_dask_cluster(capsys):
    from distributed import LocalCluster

    example = runpy.run_path(str(EXAMPLES / "tournament_on_a_cluster.py"))
    local = example["THIS_MACHINE_ONLY"] | {"protocol": "tcp://"}
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **local) as cluster:
        example["main"]("2", cluster.scheduler_address)
    lines, careful_from = capsys.readouterr().out, example["careful_from"]
    bots = [partial(careful_from, length) for length in (6, 12, 100)]
    here = play_tournament(SMALL.replace(width=11, height=11), bots, games=2, seed=1)
    assert [line.split(": ")[1] for line in lines.splitlines()] == [
        f"{each.rating:.0f}, with {each.won} won" for each in here
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (partial(play_game, SMALL, "hard"), "bots must be a list of 1 to 8, not 'hard'"),
        (partial(play_game, SMALL, [7]), "a bot is a function or a name, not 7"),
        (partial(play_game, SMALL, ["hard"], "1"), "seed must be a whole number"),
        (partial(play_game, SMALL, ["hard"], move_limit=0.5), "move_limit must be a whole number"),
        (partial(play_tournament, SMALL, ["hard"]), "bots must be a list of 2 to 120"),
        (partial(play_tournament, SMALL, ["hard"] * 2, games=3), "must be even"),
        (partial(play_tournament, SMALL, ["hard"] * 2, tasks=0), "tasks must be"),
        (partial(play_tournament, SMALL, ["hard", "hart"]), "did you mean 'hard'"),
        (partial(built_in_bot, "bot.py"), "unknown bot 'bot.py'"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(GridcadeError, match=message):
        call()


def test_a_snake_that_cannot_die_does_not_play_for_ever():
    rules = SMALL.replace(no_dying=True)
    result = play_game(rules, ["medium"], seed=10)
    assert result.outcome == "stalled"
    assert result.scores[0] > rules.width * rules.height  # So it was not for lack of eating.
