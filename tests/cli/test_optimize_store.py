"""`gridcade optimize --store`, which works on the player's stored solutions."""

import json

import pytest

from gridcade.sokoban import load_collection
from tests.support.player import sokoban

ROOM = "########\n#      #\n#@$ .  #\n#      #\n########"
MIRRORED = "\n".join(row[::-1] for row in ROOM.split("\n"))
OTHER = "######\n#@$ .#\n######"


@pytest.fixture
def listed(command):
    def run():
        rows = map(json.loads, command("solutions", "list", "--json").out.splitlines())
        return [(row["moves"], row["source"], row["mine"]) for row in rows]

    return run


def play():
    sokoban(ROOM).press("up", "down", "right", "right").quit()


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_result_is_stored_beside_the_players_own_and_only_once(command, write, listed, jobs):
    play()
    text = f"{MIRRORED}\n\n{OTHER}\n\nSolution\nRR\n\n#####\n#@$.#\n#####\n"
    file = write("in.sok", text)
    run = command("optimize", file, "--store", "--jobs", jobs)
    assert (run.status, "2 moves, 2 pushes (was 4/2)" in run.out) == (0, True)
    assert "1 level is left out" in run.err
    assert run.err.endswith("Stored 1 shorter solution.\n")
    assert "Stored 0 shorter solutions." in command("optimize", file, "--store").err
    assert listed() == [("udRR", "played", True), ("LL", "assisted", True)]
    assert file.read_text() == text


def test_without_the_option_the_store_is_neither_read_nor_written(command, write, listed):
    play()
    assert "--store" in command("optimize", write("a.sok", ROOM)).err
    assert "(was 6/2)" in command("optimize", write("b.sok", f"{ROOM}\n\nSolution\nududRR")).out
    assert listed() == [("udRR", "played", True)]


def test_mine_passes_over_a_better_solution_by_someone_else(command, write, listed):
    play()
    file = write("in.sok", f"{ROOM}\n\nSolution\nRR\nSolver: Other\n")
    assert "(was 2/2)" in command("optimize", file, "--store").out
    assert "(was 4/2)" in command("optimize", file, "--store", "--mine", "-o", "out.sok").out
    assert listed() == [("udRR", "played", True), ("RR", "assisted", True)]
    assert "RR" in load_collection("out.sok")[0].solutions


def test_a_claim_does_not_make_the_optimisers_work_unaided(command, write, listed):
    command("optimize", write("in.sok", f"{OTHER}\n\nSolution\nRlrR\n"), "--store")
    assert listed()[-1] == ("RR", "imported", False)
    command("solutions", "claim")
    command("solutions", "export", "out.sok", "--mine")
    other = next(level for level in load_collection("out.sok") if str(level) == OTHER)
    assert "Assisted: yes" in other.snapshots[0].notes


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--mine", "--mine goes only with --store"),
        ("--store", "neither the file nor your store has a solution"),
        ("--store --mine", "no solution of your own"),
    ],
)
def test_with_nothing_to_start_from_it_says_why(command, write, options, says):
    run = command("optimize", write("in.sok", ROOM), *options.split())
    assert (run.status != 0, says in run.err, "Stored" in run.err) == (True, True, False)
