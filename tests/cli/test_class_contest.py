"""`gridcade tournament` on a folder of students' bots."""

import json
import shlex

import pytest
from wcwidth import wcswidth

from gridcade._cli.running import class_contest

SAFE = "def choose(view):\n    return (view.safe_turns or ['up'])[0]\n"
WORDS = "tournament", "arcade", "--size", "7x7", "--seed", 1, "--bot", "class"
SHORT = "--mode", "survival", "--jobs", 1


@pytest.fixture
def hand_in(tmp_path, write):
    def hand_in(student, text, file="lesson6_bot.py"):
        (tmp_path / "class" / student).mkdir(parents=True, exist_ok=True)
        write(f"class/{student}/{file}", text)

    return hand_in


def test_the_teacher_is_told_whose_bot_is_broken_and_where(command, hand_in):
    hand_in("anna", "\ufeff" + SAFE.replace("\n", "\r\n"))
    hand_in("anna", "def broken(", "lesson1_two_lists.py")
    hand_in("anna", SAFE + "# Old", "lesson6_bot (1).py")
    hand_in("ben", "\ndef choose(view)\n")
    hand_in("carl", "from brain import think\ndef choose(view): return think(view)")
    hand_in("carl", "def think(view):\n\n    view.beside(view.me.head, 'north')", "brain.py")
    hand_in("dora", "def choose(view):\n    return input()")
    hand_in("eve", "", "lesson1_two_lists.py")
    hand_in("Łukasz " + "長" * 30, SAFE)
    run = command(*WORDS, *SHORT, "--bot", "hard", "--games", 2)
    told = run.err.replace("\\", "/")
    assert run.status == 0
    assert "class/anna/lesson6_bot.py plays, and not lesson6_bot (1).py" in told
    assert "class/ben/lesson6_bot.py, line 2:\n    def choose(view)\n" in told
    assert "class/carl/brain.py, line 3:\n    view.beside(" in told
    assert "line 2:\n    return input()\n  A bot cannot use input()" in told
    assert "Traceback" not in told
    assert "File " not in told
    *lines, final = run.out.splitlines()
    assert max(map(wcswidth, lines)) <= 80
    assert (lines[1].split()[:2], lines[6].split()[:2]) == (["1", "hard"], ["ben", "-"])
    assert "No .py file with choose(view) was found for: eve." in lines
    assert "20 games, from seed 1." in lines
    assert final.startswith("Watch the final, hard against ")


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.long)])
def test_the_final_is_kept_and_overwrites_nothing(command, hand_in, write, tmp_path, jobs):
    hand_in("anna", SAFE)
    hand_in("ben", "def choose(view): pass")
    write("final.replay", "precious")
    run = command(*WORDS, *SHORT, "--bot", "hard", "--json", "--force", "--jobs", jobs)
    rows = [json.loads(line) for line in run.out.splitlines()]
    assert [(row["bot"], row["won"] + row["drawn"] + row["lost"]) for row in rows] == [
        (name, 40) for name in ("hard", "anna", "ben")
    ]
    assert rows[2]["losses"][0]["bots"] == ["anna", "ben"]
    assert (tmp_path / rows[1]["source"]).read_text() == SAFE
    _, *watch = shlex.split(run.err.splitlines()[-1].partition(": ")[2])
    assert watch == ["replay", "final-1.replay"]
    assert "hard, anna" in command(*watch, "--verify").out
    assert (tmp_path / "final.replay").read_text() == "precious"


def test_a_bot_that_is_slow_on_every_move_is_stopped(command, hand_in, monkeypatch):
    monkeypatch.setattr("gridcade.snake._contests.tournament._SECONDS_IN_HAND", 0)
    hand_in("slow", "import time\n" + SAFE.replace("return", "time.sleep(0.02); return"))
    words = *WORDS, *SHORT, "--bot", "easy", "--bot", "hard", "--json"
    slow = json.loads(command(*words, "--games", 4).out.splitlines()[-1])
    assert (slow["bot"], slow["why_lost"]) == ("slow", {"overrun": 3})
    assert "it was too slow" in slow["retired"]
    hand_in("slow", "import time\ndef choose(view): return time.sleep(0.02) or 'up'")
    assert "overrun" not in command(*words, "--games", 2, "--move-limit", 60_000).out


def test_a_loop_at_import_is_cut_short(command, hand_in, monkeypatch):
    monkeypatch.setattr(class_contest, "LOAD_LIMIT", 1000)
    hand_in("stuck", "import time\ntime.sleep(600)\n" + SAFE)
    run = command(*WORDS, *SHORT, "--bot", "easy", "--bot", "hard", "--games", 2)
    assert "stuck was retired: the bot did not load within 1 s" in run.err
    assert "hard against easy" in run.out or "easy against hard" in run.out


def test_with_no_time_left_every_bot_is_still_rated(command, hand_in, monkeypatch):
    monkeypatch.setattr(class_contest, "TIME_LIMIT", -1)
    hand_in("anna", SAFE)
    run = command(*WORDS, *SHORT, "--bot", "easy", "--bot", "medium", "--bot", "hard", "--json")
    assert [json.loads(line)["rating"] is None for line in run.out.splitlines()] == [False] * 4
    assert "There was no time for 116 more games" in run.err


def test_a_folder_with_no_bot_is_refused(command, hand_in):
    hand_in("anna", "", "notes.py")
    run = command(*WORDS, "--bot", "easy")
    assert (run.status, run.out) == (2, "")
    assert "no Python file in this folder defines choose(view)" in run.err
