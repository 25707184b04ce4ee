import json
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "my_bot.py"
STEPS = {"u": (0, -1), "r": (1, 0), "d": (0, 1), "l": (-1, 0)}


def rows_of(run):
    return list(map(json.loads, run.out.splitlines()))


def test_a_trace_can_be_checked_with_no_engine(command):
    words = "simulate fill --bot perfect --size 6x5 --games 3 --seed 1 --jobs 1 --json --trace"
    for row in rows_of(command(*words.split())):
        body, foods = [tuple(row["start"])], list(map(tuple, row["foods"]))
        for letter in row["moves"]:
            head = body[0][0] + STEPS[letter][0], body[0][1] + STEPS[letter][1]
            assert (head not in body, 0 <= head[0] < 6, 0 <= head[1] < 5) == (True, True, True)
            body.insert(0, head)
            foods.pop(0) if head == foods[0] else body.pop()
        assert (len(body), foods) == (30, [])
        assert (row["won"], row["length"], row["steps"]) == (True, 30, len(row["moves"]))


def test_the_games_are_the_same_for_any_number_of_jobs(command):
    words = (
        f"simulate arcade --bot {EXAMPLE}:choose --bot easy --size 10x10 --games 9 --seed 4 --json"
    )
    one, two = (rows_of(command(*words.split(), "--jobs", jobs)) for jobs in (1, 2))
    assert one == two
    assert [row["seed"] for row in one] == list(range(4, 13))
    assert max(row["length"] for row in one) > 5


def test_the_summary_and_the_caveat(command):
    run = command("simulate", "fill", "--bot", "perfect", "--size", "4x4", "--jobs", 1)
    assert run.out.splitlines()[1].split()[:4] == ["perfect", "10", "100.0%", "16.0"]
    run = command("simulate", "fill", "--bot", "perfect", "--size", "5x5", "--jobs", 1)
    assert run.err == "gridcade: A win is not promised, as both sides of the field are odd.\n"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", "it raised ZeroDivisionError: division by zero (bot.py, line 3)"),
        ("raise SystemExit(3)", "it raised SystemExit: 3 (bot.py, line 3)"),
        ("return 'north'", "it returned 'north', and not a Direction such as Direction.UP"),
        ("pass", "it returned None"),
        ("view.foods = ()", "it raised AttributeError"),
    ],
)
def test_a_bot_at_fault_loses_and_the_run_goes_on(command, write, body, message):
    bot = write("bot.py", f"def choose(view):\n    print('noise')\n    {body}\n")
    run = command(
        "simulate", "wrap", "--bot", bot, "--bot", "easy", "--games", 3, "--jobs", 1, "--json"
    )
    assert (run.status, [(row["won"], row["winner"]) for row in rows_of(run)]) == (
        0,
        [(False, 1)] * 3,
    )
    assert "lost 3 games by a fault of its own" in run.err
    assert message in run.err


def test_a_bot_that_never_eats_is_stopped(command, write):
    bot = write(
        "bot.py", "def choose(view):\n    return ['up', 'left', 'down', 'right'][view.steps % 4]\n"
    )
    run = command(
        "simulate", "arcade", "--bot", f"{bot}:choose", "--games", 1, "--seed", 1, "--json"
    )
    assert (rows_of(run)[0]["outcome"], rows_of(run)[0]["won"]) == ("stalled", False)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulate fill", "--bot"),
        ("simulate fill --bot perfet", "unknown bot 'perfet'; did you mean 'perfect'?"),
        ("simulate fill --bot gone.py:choose", "gone.py: no such Python file"),
        ("simulate fill --bot empty.py:go", "empty.py: the file has no function 'go'"),
        ("simulate fill --bot easy --trace", "--trace needs --json, and just one --bot"),
        ("simulate fill --bot easy --games 0", "--games"),
        ("simulate fill --bot easy --size 1x1", "width must be a whole number from 2"),
        ("simulate fill" + " --bot easy" * 9, "at most 8 snakes"),
        ("simulate arcade --size 3x2" + " --bot easy" * 4, "no room for 4 snakes"),
        ("snake --players 4 --bots 5", "a game has 1 to 8 snakes, not 9"),
        ("snake --players 5", "--players"),
        ("snake --players 0", "a game has 1 to 8 snakes, not 0"),
        ("snake --autopilot --players 2", "--autopilot is one bot alone"),
        ("snake --bots 1 --bot easy --bot hard", "--bot is given 2 times, but --bots is 1"),
        ("snake --bot hart", "did you mean 'hard'?"),
    ],
)
def test_bad_input(command, write, tmp_path, monkeypatch, words, message):
    write("empty.py", "")
    monkeypatch.chdir(tmp_path)
    run = command(*words.split())
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err


@pytest.mark.parametrize("mode", ["feast", "royale", "survival"])
def test_a_match_leaves_a_replay_that_verifies_and_names_each_death(command, tmp_path, mode):
    words = f"simulate arcade --mode {mode} --bot easy --bot easy --bot medium --size 12x12"
    run = command(
        *words.split(), *["--games", "1", "--seed", "5", "--json", "--replays"], tmp_path / "new"
    )
    (row,), file = rows_of(run), tmp_path / "new" / "5.replay"
    data = json.loads(file.read_text("utf-8"))
    assert data["deaths"] == row["deaths"] != []
    assert (data["winner"], data["variant"]["rules"]["mode"]) == (row["winner"], mode)
    assert f"{row['steps']} moves" in command("replay", file, "--verify").out


@pytest.mark.parametrize("rivals", [0, 1, 2])
def test_a_forfeit_is_in_the_replay_and_the_bots_folder_is_not(command, write, tmp_path, rivals):
    bot = write(
        "late.py", "def choose(view):\n    return view.safe_turns[0] if view.steps < 4 else 0\n"
    )
    words = ["--mode", "feast", "--games", "1", "--seed", "1", "--jobs", "1"] + [
        "--bot",
        "easy",
    ] * rivals
    command("simulate", "arcade", "--bot", bot, *words, "--replays", tmp_path)
    data = json.loads((tmp_path / "1.replay").read_text("utf-8"))
    assert data["deaths"][0] == {
        "step": data["deaths"][0]["step"],
        "snake": 0,
        "cause": "forfeit",
        "by": None,
    }
    assert (data["match"]["bots"][0], data["match"]["forfeits"][0]) == ("late", 4)
    assert command("replay", tmp_path / "1.replay", "--verify").out.startswith("Verified")


def test_twists_that_clash_get_one_line(command):
    run = command(
        *["simulate", "arcade", "--mode=survival", "--bot=easy", "--bot=easy", "--twist=no-dying"]
    )
    cause = "no dying cannot go with survival, which the last snake alive wins"
    assert (run.out, run.err) == ("", f"gridcade: {cause}\n")


def test_a_lone_snakes_crash_is_not_verified_as_a_draw(command):
    options = "arcade --size 8x8 --games 1 --seed 2 --jobs 1 --bot easy --replays ."
    command("simulate", *options.split())
    assert "Verified: Game over" in command("replay", "2.replay", "--verify").out
