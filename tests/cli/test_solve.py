import json
import signal
import subprocess
import sys
import time

import pytest

from gridcade.sokoban import Level, load_collection, solve
from tests.support.puzzles import hard_level, solves

EASY = "########\n#      #\n#@$ .  #\n#      #\n########"
STUCK, BAD = "#####\n#$@.#\n#####", "####\n#$.#\n####"
MIXED = f"One\n\n{EASY}\n\nStuck\n\n{STUCK}\n\nBad\n\n{BAD}\n\nHard\n\n{hard_level()}\n"


@pytest.mark.parametrize("jobs", [1, 2])
def test_json_has_one_object_a_level(command, write, jobs):
    run = command("solve", write("in.sok", MIXED), "--json", "--time-limit", 0.2, "--jobs", jobs)
    rows = sorted(map(json.loads, run.out.splitlines()), key=lambda row: row["number"])
    assert (run.status, run.err) == (0, "")
    assert [row["status"] for row in rows] == ["solved", "impossible", "invalid", "gave-up"]
    assert list(rows[0].items())[:5] == [
        *[("number", 1), ("status", "solved")],
        *[("solution", "RR"), ("moves", 2), ("pushes", 2)],
    ]
    assert {(row["solution"], row["moves"], row["pushes"]) for row in rows[1:]} == {(None,) * 3}
    assert rows[3]["seconds"] >= 0.2
    assert "no player" in rows[2]["reason"]


def test_the_plain_report(command, write):
    lines = command(
        "solve", write("in.sok", MIXED), "--level", "3,1-2,1", "--jobs", 1
    ).out.splitlines()
    assert [line.split()[:2] for line in lines[:3]] == [
        ["3", "invalid"],
        ["1", "solved"],
        ["2", "impossible"],
    ]
    assert lines[1].endswith("2 moves, 2 pushes  RR")
    assert lines[3].startswith("1 of 3 levels solved, 1 impossible, 1 invalid, in ")


def test_the_output_keeps_every_level_and_adds_each_solution_once(command, write, tmp_path):
    out = tmp_path / "out.sok"
    command("solve", write("in.sok", MIXED), "--level", 1, "-o", out)
    assert "0 new solutions" in command("solve", out, "--level", 1, "-o", out, "--force").err
    found = [(level.title, level.solutions) for level in load_collection(out)]
    assert found == [("One", ("RR",)), ("Stuck", ()), ("Bad", ()), ("Hard", ())]


def test_optimize_writes_the_shorter_solution_beside_the_old(command, write, tmp_path):
    file = write("in.sok", f"{EASY}\n\nSolution\nudRRRurrdL\n\n{hard_level()}\n")
    run = command("optimize", file)
    assert "2 moves, 2 pushes (was 10/4); no solution has fewer pushes  RR" in run.out
    assert run.err == "gridcade: 1 level is left out, as it has no solution to shorten\n"
    command("optimize", file, "-o", tmp_path / "out.sok")
    assert load_collection(tmp_path / "out.sok")[0].solutions == ("udRRRurrdL", "RR")


@pytest.mark.parametrize(
    ("words", "optimal"),
    [
        ("solve", None),
        ("solve --optimal pushes", "pushes"),
        ("solve --optimal moves", "moves"),
        ("optimize", "pushes"),
        ("optimize --by moves", "moves"),
        ("optimize --time-limit 1e-9", None),
    ],
)
def test_json_names_the_count_that_is_proved(command, write, words, optimal):
    file = write("in.sok", f"{EASY}\n\nSolution\nudRR\n")
    row = json.loads(command(*words.split(), file, "--json").out)
    assert (row["status"], row["optimal"]) == ("solved", optimal)


@pytest.mark.parametrize("optimal", [None, "pushes", "moves"])
@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("#@*  #", "it starts solved"),
        ("#@*#$#", "it starts solved"),  # The box that is walled off is decoration.
        ("#$@. #", "every way ends in a deadlock"),
    ],
)
def test_an_impossible_level_says_why(row, reason, optimal):
    result = solve(Level(("######", row, "######")), optimal=optimal)
    assert (result.status, result.optimal) == ("impossible", None)
    assert result.reason.startswith(reason)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve in.sok --level 5", "there is no level 5; there are levels 1 to 4"),
        ("solve in.sok --level 0-2", "there is no level 0"),
        ("solve in.sok --level 1-99999999999", "there is no level 99999999999"),
        ("solve in.sok --level 3-1", "--level takes a list such as 3,7-9, not '3-1'"),
        ("solve in.sok --level 1,,2", "--level takes a list"),
        ("solve in.sok --time-limit -1", "the time limit must be above 0 seconds"),
        ("solve in.sok --time-limit nan", "the time limit must be above 0 seconds"),
        ("solve in.sok --memory-limit 1", "the memory limit must be at least 40 MB"),
        ("solve in.sok --jobs 0", "--jobs"),
        ("solve in.sok --optimal best", "'pushes', 'moves'"),
        ("solve in.sok -o in.sok", "in.sok: the file is there already; --force overwrites it"),
        ("solve in.sok -o out.slc", "solutions are written as SOK"),
        ("solve in.sok -o gone/out.sok", "gone/out.sok: cannot write a file there"),
        ("solve gone.sok", "gone.sok: no such file"),
        ("optimize in.sok", "in.sok: the file has no solution for these levels"),
    ],
)
def test_bad_input_is_refused_before_any_work(
    command, write, tmp_path, monkeypatch, words, message
):
    write("in.sok", MIXED)
    monkeypatch.chdir(tmp_path)
    run = command(*words.split())
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signals to send")
@pytest.mark.parametrize(
    ("jobs", "stop"), [(1, signal.SIGINT), (2, signal.SIGINT), (2, signal.SIGTERM)]
)
def test_ctrl_c_keeps_what_is_finished(write, tmp_path, jobs, stop):
    file, out = (
        write("in.sok", f"{EASY}\n\n{hard_level()}\n\n{hard_level()}\n"),
        tmp_path / "out.sok",
    )
    words = ["solve", file, "--jobs", str(jobs), "-o", out, "--time-limit", "40"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # Tests that run as a background job would pass on its deafness to Ctrl-C.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([sys.executable, "-m", "gridcade", *words], **pipes) as process:
        assert "solved" in process.stdout.readline()
        process.send_signal(stop)
        # The pipes close only when every worker has gone too.
        rest, err = process.communicate(timeout=30)
    assert (process.returncode, err) == (130, f"Wrote {out}, with 1 new solution.\n")
    assert rest.startswith("1 of 3 levels solved, 2 not finished")
    assert solves(load_collection(out)[0], load_collection(out)[0].solutions[0])


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signals to send")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_best_that_optimize_has_so_far(write, tmp_path, jobs):
    # Too many boxes to prove the fewest moves, and a solution that starts with needless steps.
    hall = ["#" * 32, *(f"#{row:30}#" for row in ["@", *[" $ ." * 7, ""] * 6]), "#" * 32]
    wasteful = "rlrl" + solve(Level(tuple(hall))).solution
    long = "\n".join(hall) + f"\n\nSolution\n{wasteful}\n"
    file = write("in.sok", f"{long}\n{EASY}\n\nSolution\nudRR\n\n{long}\n{long}\n{long}")
    # With one job the quick level must come first, to show that the work has begun.
    levels = "2,1,3-5" if jobs == 1 else "1-5"
    words = ["optimize", file, "--by", "moves", "--level", levels, "--jobs", jobs]
    words += ["-o", tmp_path / "out.sok", "--time-limit", 600]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    command = [sys.executable, "-m", "gridcade", *map(str, words)]
    with subprocess.Popen(command, **pipes) as process:
        assert "2 moves, 2 pushes" in process.stdout.readline()
        # The first autosave comes a second later, when the next level is well under way.
        while len(load_collection(tmp_path / "out.sok")[1].solutions) < 2:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        rest, _ = process.communicate(timeout=30)
    assert (process.returncode, "not finished" in rest) == (130, True)
    assert "no solution has fewer" not in rest
    level = load_collection(tmp_path / "out.sok")[0]
    assert len(level.solutions[1]) < len(wasteful)
    assert solves(level, level.solutions[1])


def test_a_terminal_gets_a_progress_bar(terminal, write):
    program = terminal("solve", write("in.sok", MIXED), "--jobs", 1)
    program.wait("3/4")
    assert "2 moves, 2 pushes" in program.text
