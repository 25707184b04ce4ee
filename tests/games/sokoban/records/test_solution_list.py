"""A level's solutions and snapshots, in the game and from the command line."""

import json
import time

import pytest

from gridcade._games.sokoban.library.collections import Collections
from gridcade._games.sokoban.play import hints
from gridcade.sokoban import load_collection
from gridcade.sokoban._facade import count_box_changes, count_box_lines
from tests.support.player import Player, sokoban

BOARD = "#######\n#     #\n#@$ . #\n#######\n"
FILE = f"""Collection: Cellars
Author: Ada

First

{BOARD}
Long way
udRR
Solver: Ada
Date: 2020-01-02

Saved game
R

Old save
llll

Second

#####
#@$.#
#####
"""


def listed(command, *file):
    rows = map(json.loads, command("solutions", "list", *file, "--json").out.splitlines())
    return [(row["moves"], row["solved"], row["solver"], row["source"]) for row in rows]


def wait(player):
    while player.app.wait() is not None and player.dialog is not None:
        time.sleep(0.01)
        player.move()
    return player


@pytest.fixture(autouse=True)
def name(monkeypatch):
    monkeypatch.setenv("USER", "Bo")


@pytest.mark.parametrize(
    ("lurd", "lines", "changes"),
    [("", 0, 0), ("RRR", 1, 1), ("RurD", 2, 1), ("RlrR", 2, 1), ("RurDldR", 3, 1), ("RUdR", 3, 3)],
)
def test_box_lines_and_box_changes(lurd, lines, changes):
    assert (count_box_lines(lurd), count_box_changes(lurd)) == (lines, changes)


def test_the_list_has_mine_and_the_files_and_marks_what_does_not_fit():
    player = sokoban(FILE).press("right", "right", "u", ";")
    rows = [" ".join(row.split()) for row in player.rows]
    assert "Long way Ada 2020-01-02 4 2 1 1" in rows
    assert "Saved game 1 so far 1 1 1" in rows
    assert "Old save does not fit" in rows
    assert any(row.startswith("▶ Solution Bo") and row.endswith("2 2 1 1") for row in rows)
    assert "Load" not in player.click("Old save").text


def test_the_list_explains_its_counts():
    text = " ".join(sokoban(FILE).press(";").text.split())
    assert "Moves Pushes Lines Changes" in text
    assert "Lines are straight runs of pushes" in text


def test_the_footer_offers_only_what_the_chosen_row_can_do():
    def keys(player):
        return [hint.key for hint in player.app.frame().page.hints]

    assert keys(sokoban(BOARD).press(";")) == ["Arrows", "Esc"]
    assert keys(sokoban(FILE).press(";")) == ["Arrows", "Enter", "Esc"]
    player = sokoban(BOARD).press("right", "f2", ";")
    assert keys(player) == ["Arrows", "X", "Enter", "Esc"]
    assert keys(player.press("down")) == ["Arrows", "Enter", "Esc"]
    assert "▶ New snapshot..." in player.text


@pytest.mark.parametrize(("key", "page"), [(";", "Solutions and snapshots"), ("b", "1 of 1 level")])
def test_the_solutions_and_the_levels_open_straight_after_a_win(key, page):
    player = sokoban(BOARD).press("right", "right")
    assert player.dialog == "Level solved!"
    assert page in player.press(key).text


def test_a_snapshot_is_named_loaded_renamed_and_deleted(command):
    player = sokoban(BOARD).press("up", "right", ";", "enter").type("Move 2 up").press("enter")
    assert player.press("esc", "r", ";").click("Move 2 up").click("Load it").game.lurd == "ur"
    player.press(";").click("Move 2 up").click("Rename").type("!").press("enter")
    assert "Move 2 up!" in player.text
    assert "Move 2 up!" in player.press("x", "n").text
    assert listed(command) == [("ur", False, "Bo", "played")]
    assert "Move 2" not in player.press("x", "y").text


def test_deleting_the_best_changes_the_panel():
    player = sokoban(BOARD).press("right", "right", "r", "up", "down", "right", "right", "u")
    assert "Your best 2 moves, 2 pushes" in player.text
    assert "Your best 4 moves, 2 pushes" in player.press(";", "x", "y", "esc").text


def test_winning_with_anothers_loaded_solution_is_assisted(command):
    player = sokoban(FILE).press(";").click("Long way").click("Load it")
    assert (player.game.moves, "0/4" in player.text) == (0, True)
    player.press(*"yyyy").quit()
    assert listed(command) == [("udRR", True, "Bo", "assisted")]


def test_a_shortened_solution_keeps_its_maker_and_the_original(command):
    player = wait(sokoban(FILE).press(";").click("Long way").click("by moves"))
    assert ("Shortened to 2 moves" in player.text, "Long way" in player.text) == (True, True)
    assert "No solution has fewer moves." in player.text
    assert listed(command) == [("RR", True, "Ada", "imported")]


def test_watching_and_copying():
    player, copied = sokoban(FILE), []
    player.app.context.copy = copied.append
    player.press(";").click("Long way").click("Copy its")
    assert copied == ["udRR"]
    assert player.click("Long way").click("Watch").wait(5).game.lurd == "udRR"


def test_the_solution_shown_is_the_stored_one(monkeypatch):
    monkeypatch.setattr(hints, "solve", None)
    level = load_collection()[99]
    player = wait(sokoban(index=99).press("e", "y")).wait(1000)
    assert player.game.lurd == level.solutions[0]


def test_list_with_a_file_has_its_own_too(command, write):
    sokoban(FILE).press("right", "right").quit()
    assert listed(command, write("a.sok", FILE)) == [
        ("RR", True, "Bo", "played"),
        ("udRR", True, "Ada", "file"),
        ("R", False, None, "file"),
        ("llll", False, None, "file"),
    ]
    assert command("solutions", "list").out == "Cellars  First  2/2  Bo  (played)\n"


def test_import_says_what_it_will_add_and_takes_saved_games(command, write):
    file = write("a.sok", FILE)
    assert "1 solution and 2 saved games" in command("solutions", "import", file, "--dry-run").out
    assert listed(command) == []
    assert "2 saved games were new" in command("solutions", "import", file).out
    assert command("solutions", "import", file, "--dry-run").out == "Nothing in it is new.\n"
    assert listed(command, file) == listed(command)


def test_an_export_of_everything_comes_back_whole(command, write, monkeypatch, tmp_path):
    command("solutions", "import", write("a.sok", FILE))
    before = command("solutions", "list", "--json").out
    command("solutions", "export", "all.sok", "--all")
    monkeypatch.setenv("GRIDCADE_HOME", str(tmp_path / "other"))
    command("solutions", "import", "all.sok")
    assert command("solutions", "list", "--json").out == before
    assert json.loads(before.splitlines()[0])["collection"] == "Cellars"


def test_one_collection_is_exported_in_its_order_and_under_its_names(command, write):
    sokoban().press("right", "right", "right").quit()
    sokoban("#####\n#@$.#\n#####").press("right").quit()
    sokoban(BOARD).press("right", "right").quit()
    file = write("a.sok", FILE)
    command("solutions", "export", "out.sok", "--collection", file)
    out = load_collection("out.sok")
    assert (out.title, out.author) == ("Cellars", "Ada")
    assert [(each.title, each.solutions) for each in out] == [
        ("First", ("RR",)),
        ("Second", ("R",)),
    ]
    assert "--force" in command("solutions", "export", "out.sok").err
    assert command("solutions", "export", "out.sok", "--force").status == 0
    assert "its own" in command("solutions", "export", file, "--collection", file, "--force").err


@pytest.mark.parametrize(
    ("args", "cause"),
    [(["export"], "needs the name of a file"), (["list", "--all"], "--all goes only with export")],
)
def test_wrong_arguments_are_named(command, args, cause):
    run = command("solutions", *args)
    assert (run.status, cause in run.err) == (2, True)


def test_import_and_export_through_the_picker(command, write):
    write("a.sok", FILE)
    player = Player(Collections).click("Import solutions").click("a.sok")
    assert "1 solution and 2 saved games" in player.text
    player.press("y").click("Export my").press("down", "right").click("Choose the file")
    player.press("enter", "enter")
    assert len(load_collection("solutions.sok")[0].snapshots) == 3
    player.click("Export my").click("Choose the file").click("a.sok")
    assert "there already" in player.message


@pytest.mark.parametrize(("moves", "source"), [("udRR", "assisted"), ("RudR", "played")])
def test_pasting_anothers_solution_does_not_make_it_mine(command, moves, source):
    player = sokoban(FILE)
    player.app.paste(moves)
    player.quit()
    assert listed(command) == [(moves, True, "Bo", source)]


@pytest.mark.parametrize("title", ["Plan A: top room", "Rudd", "#####", "Solver: Zed"])
def test_any_name_outlasts_an_export(command, monkeypatch, tmp_path, title):
    player = sokoban(BOARD).press("right", ";", "enter").type(title).press("enter")
    player.press("esc", "right", "u", ";", "enter").click("Rename").type(title).press(
        "enter"
    ).quit()
    command("solutions", "export", "all.sok", "--all")
    monkeypatch.setenv("GRIDCADE_HOME", str(tmp_path / "other"))
    command("solutions", "import", "all.sok")
    rows = map(json.loads, command("solutions", "list", "--json").out.splitlines())
    assert [(row["name"], row["solver"]) for row in rows] == [(title, "Bo")] * 2


def test_an_export_can_leave_out_what_others_made(command, write):
    command("solutions", "import", write("a.sok", FILE.replace("udRR", "RR")))
    sokoban(BOARD).press("up", "down", "right", "right").quit()
    command("solutions", "export", "both.sok")
    command("solutions", "export", "mine.sok", "--mine")
    assert set(load_collection("both.sok")[0].solutions) == {"udRR", "RR"}
    assert load_collection("mine.sok")[0].solutions == ("udRR",)


def test_the_moves_after_a_star_are_there_to_redo():
    player = sokoban(f"{BOARD}\n\nHalf\nu*dR\n").press(";").click("Half").click("Load it")
    assert player.game.lurd == "u"
    assert player.press("y", "y").game.lurd == "udR"


def test_solutions_claimed_before_a_name_was_chosen_go_out_under_it(command, write, home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text("")
    command("solutions", "import", write("a.sok", f"{BOARD}\n\nSolution\nRR\n"), "--mine")
    (home / "settings.toml").write_text('name = "Ann"')
    command("solutions", "export", "out.sok", "--mine")
    assert "Solver: Ann" in (home.parent / "out.sok").read_text("utf-8")
