"""Bots that loop, crash, print or cannot be loaded spoil nobody else's results."""

import json
import random
import re
import subprocess
from collections import Counter

import pytest

from gridcade.snake import load_rules, play_game, play_tournament
from gridcade.snake._contests.reasons import Attendance
from gridcade.snake._facade import new_tournament, stop_processes
from tests.support.terminal import GRIDCADE

SAFE = "return (view.safe_turns or ['up'])[0]"
BOTS = {
    "good.py": f"def choose(view): {SAFE}",
    "noisy.py": "import os\nprint('din')\ndef choose(view):\n"
    f"    print('din'); os.write(1, b'din\\n'); os.write(2, b'din\\xff\\n'); {SAFE}",
    "raises.py": f"def choose(view):\n    assert view.steps < 2\n    {SAFE}",
    "wrong.py": f"def choose(view):\n    if view.steps < 2: {SAFE}",
    "exits.py": "import os\ndef choose(view):\n    print('last words'); os._exit(3)",
    "loops.py": "def choose(view):\n    while True: print('again')",
    "slow.py": f"import time\ndef choose(view):\n    time.sleep(0.35 * view.me.number); {SAFE}",
    "syntax.py": "def choose(view)",
    "quits.py": "import os\nos._exit(4)",
    "hangs.py": "import time\ntime.sleep(600)",
}
FAULTS = "error", "overrun"
SMALL = "arcade", "--size", "7x7", "--seed", "1"


@pytest.fixture(autouse=True)
def bots(write):
    for name, text in BOTS.items():
        write(name, text)
    yield
    stop_processes()


def entered(*names):
    return [word for name in names for word in ("--bot", name)]


def rows_of(run):
    return [json.loads(line) | {"mean_ms": 0, "longest_ms": 0} for line in run.out.splitlines()]


def count_in(text, pattern):
    return sum(map(int, re.findall(pattern, text, re.MULTILINE)))


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 6))]
)
def test_counts_agree_with_the_messages_for_any_mix_and_any_jobs(command, tmp_path, seed):
    luck = random.Random(seed)
    names = ["easy", "noisy.py", "raises.py", "wrong.py", ["slow.py", "loops.py"][seed % 2]]
    names += luck.sample(["good.py", "exits.py", "syntax.py", "quits.py", "gone.py"], 2)
    luck.shuffle(names)
    mode = ["survival", "feast", "royale"][seed % 3]
    words = (
        "tournament",
        *SMALL,
        "--mode",
        mode,
        "--games",
        2,
        "--move-limit",
        300,
        *entered(*names),
    )
    table = command(*words, "--jobs", 1, "--replays", "one")
    data = command(*words, "--jobs", 3, "--replays", "three", "--json")
    assert re.sub(r'File ".*', "", table.err) == re.sub(r'File ".*', "", data.err)
    one, three = (
        {
            file.parts[-2:]: json.loads(file.read_bytes())["moves"]
            for file in tmp_path.glob(f"{folder}/*/*")
        }
        for folder in ("one", "three")
    )
    rows = rows_of(data)
    assert one == three
    assert len(one) == sum(row["lost"] for row in rows) == sum(row["won"] for row in rows)
    for row, line in zip(rows, table.out.splitlines()[1:], strict=False):
        bot, lost, drawn = row["bot"], Counter(row["why_lost"]), Counter(row["why_drawn"])
        name, rating, _, *counts = line.split()[:6]
        assert (name, counts) == (bot, [str(row[key]) for key in ("won", "drawn", "lost")])
        assert (lost.total(), drawn.total()) == (row["lost"], row["drawn"])
        for verb, reasons in (("lost", lost), ("drew", drawn)):
            said = "".join(re.findall(rf"Why {bot} {verb}: .*", table.out))
            assert count_in(said, r"\((\d+)\)") == reasons.total()
        faults = [sum(reasons[kind] for kind in FAULTS) for reasons in (lost, drawn)]
        told = [count_in(table.err, rf": {bot} {verb} (\d+) ") for verb in ("lost", "forfeited")]
        assert (told, sum(faults)) == (faults, row["faults"])
        is_out = bot in ("slow.py", "loops.py", "syntax.py", "quits.py", "gone.py")
        assert (rating == "-", row["rating"] is None, bool(row["retired"])) == (is_out,) * 3
        assert (f"{bot} was retired: {row['retired']}." in table.out) == is_out
        assert lost["overrun"] + drawn["overrun"] == 3 * (bot in ("slow.py", "loops.py"))
    assert sum(row["why_drawn"].get("error", 0) for row in rows) >= 4


def test_a_loop_is_cut_short_by_default_and_the_rest_are_rated_without_it(monkeypatch, write):
    monkeypatch.setattr("gridcade.snake._bots.FILE_MOVE_LIMIT", 50)
    monkeypatch.setattr("gridcade.snake._bots.own.process._LOAD_LIMIT", 3000)
    rules = load_rules("arcade").replace(width=7, height=7, mode="survival")
    names = ["easy", "hard", "hangs.py", "syntax.py"]
    write("stuck.py", "def choose(view):\n    while True: pass")
    *rated, hangs, syntax, stuck = play_tournament(rules, [*names, "stuck.py"], games=30, seed=1)
    assert [each[:5] for each in rated] == [
        each[:5] for each in play_tournament(rules, names[:2], games=30, seed=1)
    ]
    assert (hangs.retired, hangs.rating) == ("the bot did not load within 3 s", None)
    assert "SyntaxError" in syntax.retired
    assert (stuck.why_lost, stuck.rating) == ({"overrun": 3}, None)
    assert play_game(rules, ["stuck.py"]).errors == ("it did not answer within 50 ms",)
    write("pauses.py", "import time\ndef choose(view): return time.sleep(0.1) or 'up'")
    assert play_game(rules, ["pauses.py"], 1, move_limit=0).errors == (None,)


@pytest.mark.parametrize("jobs", [1, 2])
def test_simulate_stops_when_a_bot_is_retired(command, jobs):
    words = "simulate", *SMALL, "--games", 500, "--move-limit", 100, "--jobs", jobs, "--json"
    run = command(*words, *entered("easy", "slow.py"))
    snakes = [row["snakes"][1] for row in rows_of(run)]
    assert [(snake["reason"], bool(snake["retired"])) for snake in snakes] == [
        ("overrun", False),
        ("overrun", False),
        ("overrun", True),
    ]
    assert (run.status, "slow.py lost 3 games" in run.err) == (1, True)
    assert f"slow.py was retired: {snakes[2]['retired']}" in run.err


def test_a_rare_overrun_retires_nobody():
    attendance = Attendance()
    assert not any(attendance.add(None if game % 5 else "overrun", "") for game in range(100))
    assert not any(attendance.add("error", "") for _ in range(100))


def test_a_bot_with_no_games_yet_has_no_rating():
    event = new_tournament(load_rules("arcade"), ["hard", "easy", "medium"], 2, 1, None)
    assert [each.rating for each in event.standings()] == [None] * 3
    next(event.play(None, 1))
    assert [(each.bot, each.rating is None) for each in event.standings()][1:] == [
        ("easy", False),
        ("medium", True),
    ]


def test_with_no_bot_to_play_each_has_its_cause(command):
    run = command("tournament", *SMALL, *entered("gone.py", "quits.py", "hard"), "--json")
    assert (run.status, [row["retired"] for row in rows_of(run)]) == (
        2,
        [
            None,
            "no such Python file",
            "the bot cannot be loaded: its process ended with exit status 4",
        ],
    )


@pytest.mark.parametrize("words", ["simulate --jobs 1", "tournament --jobs 2"])
def test_what_bots_print_is_hidden_until_it_is_wanted(words):
    line = [*GRIDCADE, *words.split(), *SMALL, "--games", "2", *entered("noisy.py", "exits.py")]
    run = subprocess.run(line, capture_output=True, check=True)
    assert b"din" not in run.stdout + run.stderr
    assert b"what noisy.py printed was hidden; --show-output" in run.stderr
    assert run.stderr.count(b"last words") == 1
    run = subprocess.run([*line, "--show-output"], capture_output=True, check=True)
    assert (b"din" in run.stdout, run.stderr.count(b"din") >= 7) == (False, True)


@pytest.mark.parametrize(("mode", "reason"), [("feast", "score"), ("survival", "wall")])
def test_a_crash_is_the_reason_only_if_it_is_final(command, write, mode, reason):
    write("ahead.py", "def choose(view): return view.me.heading")
    words = "simulate", "arcade", "--mode", mode, "--seed", 1, "--games", 1, "--json"
    (row,) = rows_of(command(*words, *entered("ahead.py", "hard")))
    assert [snake["reason"] for snake in row["snakes"]] == [reason, None]
    assert any(death["snake"] == 0 for death in row["deaths"])
