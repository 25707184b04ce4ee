import json

import pytest

from gridcade._cli.running.bot_batch import distinct_names
from gridcade._games.snake.match.seats import without_folder

WORDS = ("tournament", "arcade", "--size", "8x8", "--seed", 1, "--games", 4, "--bot", "hard")


def test_every_lost_game_has_a_replay_and_jobs_change_nothing(command, write, tmp_path):
    write("late.py", "def choose(view):\n    return view.safe_turns[0] if view.steps < 2 else 0")
    words = *WORDS, "--bot", "late.py", "--bot", "easy", "--json"
    runs = command(*words, "--jobs", 1), command(*words, "--jobs", 2, "--replays", "lost")
    one, two = (
        [json.loads(line) | {"mean_ms": 0, "longest_ms": 0} for line in run.out.splitlines()]
        for run in runs
    )
    assert one == two
    assert (one[2]["bot"], one[2]["low"], one[2]["faults"]) == ("late.py", None, 8)
    assert "late.py lost 8 games by a fault of its own; with seed 1, it returned 0" in runs[1].err
    for row in one:
        files = list(tmp_path.glob(f"lost/{row['number']}-*/*.replay"))
        assert len(files) == row["lost"] == len(row["losses"])
        for file in files:
            assert command("replay", file, "--verify").out.startswith("Verified")
    assert (tmp_path / "lost/1-late/seed2-seat1-to-0-hard.replay").exists()


def test_the_table(command, write):
    write("bad.py", "def choose(view): 1 / 0")
    run = command(*WORDS, "--bot", "bad.py", "--jobs", 1)
    lines = [line.split() for line in run.out.splitlines()]
    assert lines[0][:6] == ["Bot", "Rating", "Range", "Won", "Drawn", "Lost"]
    # With the added draw the odds are 9 to 1, which is 382 points.
    assert lines[1][:6] == ["hard", "1691", "1437..?", "4", "0", "0"]
    assert (lines[2][:3], run.out.splitlines()[-1]) == (
        ["bad.py", "1309", "?..1563"],
        "4 games, from seed 1.",
    )
    assert "Traceback" in run.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "a tournament has 2 to 120 bots, not 1"),
        ("--bot easy --games 5", "must be even"),
        ("--bot eazy", "did you mean 'easy'?"),
        ("--bot easy --mode survival --twist no-dying", "no dying cannot go with survival"),
        ("--bot easy --move-limit -1", "--move-limit"),
        (f"--bot easy --seed {2**64 - 1}", "seed must be"),
    ],
)
def test_bad_input(command, words, message):
    run = command(*WORDS, *words.split())
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err


def test_versions_of_one_file_are_told_apart_in_replays(command, write, tmp_path):
    for version in ("v1", "v2"):
        (tmp_path / version).mkdir()
        write(f"{version}/bot.py", f"def choose(view): return {version == 'v2'} and 'up'")
    bots = "--bot", "v1/bot.py", "--bot", "v2/bot.py", "--games", 2, "--seed", 1, "--jobs", 1
    command("tournament", "wrap", *bots, "--replays", "lost")
    command("simulate", "wrap", *bots, "--replays", "all")
    for file in ("lost/0-v1_bot/seed1-seat0-to-1-v2_bot.replay", "all/1.replay"):
        assert "Bot 1 (v1-bot), Bot 2 (v2-bot)" in command("replay", file, "--verify").out


def test_a_replay_has_a_servers_whole_port_and_none_of_its_query():
    for url in ("http://127.0.0.1:18911", "http://127.0.0.1:18911/?key=a/secret"):
        assert without_folder(url) == without_folder(without_folder(url)) == "127.0.0.1:18911"


def test_only_names_that_would_be_alike_are_changed():
    names = ["a/x.py:old", "a/x.py:new", "b/hard.py", "hard", "c/y.py", "c/y.py"]
    assert distinct_names(names) == [
        "old-x.py",
        "new-x.py",
        "b-hard.py",
        "hard",
        "c/y.py",
        "c/y.py",
    ]


@pytest.mark.parametrize(
    ("words", "seats"),
    [
        ("tournament wrap --mode feast", "--bot easy --bot bad.py"),
        ("tournament wrap --twist lives", "--bot easy --bot bad.py"),
        ("simulate wrap --size 9x9", "--bot easy --bot bad.py --bot easy"),
    ],
)
def test_a_fault_names_its_game_and_the_step_that_the_bot_saw(command, write, words, seats):
    write("bad.py", "def choose(view): return view.steps < 2 and view.safe_turns[0]")
    run = command(*words.split(), *seats.split(), "--seed", 3, "--games", 2, "--jobs", 1)
    assert run.err.endswith(f"that was at step 2 of the game with --seed 3 {seats}\n")
