"""A bot's file runs in a process of its own, and can do the game no harm."""

import json
import signal
import subprocess
import sys

import pytest

from tests.support.stuck_bot import STUCK, has_ended, stuck_processes, wait_for
from tests.support.terminal import GRIDCADE, PATIENCE


def simulate(command, *words, games=1):
    run = command("simulate", "wrap", *words, "--games", games, "--seed", 1, "--jobs", 1, "--json")
    run.rows = list(map(json.loads, run.out.splitlines()))
    run.errors = [row["snakes"][0]["error"] for row in run.rows]
    return run


def test_each_bot_has_its_own_imports(command, write, tmp_path):
    for version in ("v1", "v2"):
        (tmp_path / version).mkdir()
        write(f"{version}/brain.py", f"NAME = '{version}'")
        write(f"{version}/bot.py", "import brain\ndef choose(view): return brain.NAME")
    (row,) = simulate(command, "--bot", "v1/bot.py", "--bot", "v2/bot.py").rows
    assert [snake["error"].split("'")[1] for snake in row["snakes"]] == ["v1", "v2"]


def test_a_traceback_is_whole_and_is_not_among_the_results(command, write):
    write("brain.py", "def think():\n    raise KeyError('\\x1b[2J')")
    write("bot.py", "import brain\ndef choose(view):\n    brain.think()")
    run = simulate(command, "--bot", "bot.py")
    lines = [line.strip().rpartition('", ')[2] for line in run.err.splitlines()]
    assert lines[1:4] == [
        "Traceback (most recent call last):",
        "line 3, in choose",
        "brain.think()",
    ]
    assert "line 2, in think" in lines
    assert "\x1b" not in run.err
    fields = ["seed", "won", "steps", "length", "outcome", "winner", "snakes", "deaths"]
    assert list(run.rows[0]) == fields


def test_a_bot_that_fails_as_it_loads_has_a_traceback_too(command, write):
    write("bot.py", "\nimport nothing_of_the_kind")
    run = command("snake", "--bot", "bot.py")
    assert (run.status, 'bot.py", line 2, in <module>' in run.err) == (2, True)
    assert run.err.splitlines()[-1].startswith("gridcade: bot.py: the bot cannot be loaded")


@pytest.mark.parametrize(
    ("misdeed", "error"),
    [
        ("time.sleep(600)", "it did not answer within 300 ms"),
        ("return time.sleep(0.35) or 'up'", "it did not answer within 300 ms"),
        ("os._exit(7)", "its process ended with exit status 7"),
        ("raise KeyboardInterrupt", "it raised KeyboardInterrupt (bot.py, line 5)"),
        ("input()", "it raised EOFError: EOF when reading a line (bot.py, line 5)"),
    ],
)
def test_a_fault_loses_one_game_and_the_next_starts_afresh(command, write, misdeed, error):
    write(
        "bot.py",
        "import os, time\ndef choose(view):\n    if not os.path.exists('done'):\n"
        f"        os.mkdir('done')\n        {misdeed}\n    return 'sound'",
    )
    limit = ["--move-limit", 300] if "300" in error else []
    run = simulate(command, "--bot", "bot.py", "--bot", "easy", *limit, games=2)
    assert (run.status, run.errors[0], run.rows[0]["winner"]) == (0, error, 1)
    assert run.errors[1].startswith("it returned 'sound'")


def test_a_bot_lives_as_a_script_does_and_is_told_no_seed(write, tmp_path):
    write(
        "bot.py",
        "import atexit, os, sys\nlog = open('log', 'w')\ncalls = []\n"
        "atexit.register(lambda: (print(len(calls), sys.orig_argv, file=log), log.close()))\n"
        "def choose(view):\n    calls.append(1); print('noise'); os.write(1, b'din')",
    )
    words = "simulate wrap --bot bot.py --bot bot.py --games 3 --seed 987654 --jobs 1 --json"
    run = subprocess.run(
        [*GRIDCADE, *words.split(), "--show-output"], capture_output=True, text=True, check=True
    )
    assert [json.loads(line)["seed"] for line in run.stdout.splitlines()] == [
        987654,
        987655,
        987656,
    ]
    assert (run.stderr.count("noise"), run.stderr.count("din")) == (6, 6)
    log = (tmp_path / "log").read_text()
    assert (log.split()[0], "98765" in log) == ("6", False)


@pytest.mark.parametrize(("how", "jobs"), [("kill", 2), ("ctrl-c", 1)])
def test_no_process_outlives_the_run(write, tmp_path, how, jobs):
    if how == "ctrl-c" and sys.platform == "win32":
        pytest.skip("Ctrl-C cannot be sent to one process there")
    write("bot.py", STUCK)
    # Tests that run as a background job would pass on its deafness to Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    words = "simulate", "wrap", "--bot", "bot.py", "--jobs", str(jobs), "--move-limit", "0"
    with (tmp_path / "errors").open("w") as errors:
        run = subprocess.Popen([*GRIDCADE, *words], stderr=errors)
    signal.signal(signal.SIGINT, before)
    try:
        wait_for(lambda: len(stuck_processes(tmp_path)) == 2 * jobs)
        if how == "ctrl-c":
            run.send_signal(signal.SIGINT)
            assert run.wait(PATIENCE) == 130
            assert "if a bot is stuck, --move-limit" in (tmp_path / "errors").read_text()
    finally:
        run.kill()
        run.wait()
    wait_for(lambda: all(map(has_ended, stuck_processes(tmp_path))))


def test_a_stuck_bot_leaves_the_screen_and_its_keys_alive(terminal, write, tmp_path):
    write("bot.py", STUCK)
    game = terminal("snake", "--autopilot", "--bot", "bot.py")
    game.wait("Start").send("\r").wait("Waiting for a bot to move.")
    game.wait(lambda: stuck_processes(tmp_path)).send("q").wait("Quit this game?").send("\x03")
    assert (game.finish(), game.is_restored()) == (130, True)
    wait_for(lambda: all(map(has_ended, stuck_processes(tmp_path))))


@pytest.mark.skipif(sys.platform == "win32", reason="It has no signal to ask a process with")
def test_an_endless_loop_is_shown_though_it_catches_everything(command, write, monkeypatch):
    monkeypatch.setattr("gridcade.snake._bots.own.process._LAST_WORD_SECONDS", PATIENCE)
    write("brain.py", "import time\ndef think():\n    time.sleep(600)")
    write(
        "bot.py",
        "import brain\ndef choose(view):\n    while True:\n"
        "        try: brain.think()\n        except BaseException: pass",
    )
    run = simulate(command, "--bot", "bot.py", "--move-limit", 50)
    places = [line.rpartition('", ')[2] for line in run.err.splitlines() if "File" in line]
    assert places == ["line 4, in choose", "line 3, in think"]
    assert run.errors == ["it did not answer within 50 ms"]


@pytest.mark.parametrize("name", ["brain.py", "bot.py"])
def test_a_syntax_error_shows_its_line_and_names_one_place(command, write, name):
    write("brain.py", "\ndef choose(view)"), write("bot.py", "import brain")
    run = simulate(command, "--bot", name)
    assert (run.status, run.out) == (2, "")
    assert "    def choose(view)\n" in run.err
    assert f"{name}: the bot cannot be loaded: " in run.err
    assert run.err.endswith("SyntaxError: expected ':' (brain.py, line 2)\n")


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("bot", "did you mean 'bot.py'?"),
        ("bot:move", "did you mean 'bot.py:move'?"),
        ("127.0.0.1:8000/a", "did you mean 'http://127.0.0.1:8000/a'?"),
        ("bot.py", "no function 'choose'; name one as FILE.py:FUNCTION, from move"),
    ],
)
def test_a_name_that_is_nearly_right_gets_advice(command, write, name, advice):
    write("bot.py", "from random import shuffle\nfrom os.path import join\ndef move(view): pass")
    run = simulate(command, "--bot", name)
    assert (run.status, run.err.endswith(f"{advice}\n")) == (2, True)
