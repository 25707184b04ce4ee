"""Solutions, snapshots and saved games follow a level into every copy, and its best is true."""

import json
import random
import re
from pathlib import Path

import pytest

from gridcade import Point
from gridcade._games.sokoban.library.collections import Collections
from gridcade._games.sokoban.library.opening import open_levels
from gridcade._games.sokoban.records import snapshots
from gridcade._shell.registry import new_context
from gridcade.sokoban import Level, load_collection, parse_collection
from gridcade.sokoban._facade import as_solution, count_pushes, turned_moves
from tests.editor.test_editor import editor
from tests.support.copies import copy_of
from tests.support.player import Player, sokoban

SHARED = Path(__file__).parents[5] / "shared" / "sokoban"
needs_real_files = pytest.mark.skipif(not SHARED.is_dir(), reason="the real collections are absent")
PLAIN = "######\n#@ $.#\n######\n"
TURNED = "###\n#@#\n# #\n#$#\n#.#\n###\n"
VARIANTS = f"""Framed

########
########
##@ $.##
########

No corners

 ####
#@ $.#
 ####

Turned

{TURNED}
Another start

######
# @$.#
######
"""
HALL = "#########\n#       #\n#@$    .#\n#########\n"
HALL_TURNED = "####\n# .#\n#  #\n#  #\n#  #\n#  #\n# $#\n# @#\n####\n"
# It is symmetric, and a solution with fewer moves may need more pushes.
ROOM = Level(("#######", "#     #", "#     #", "#@$ . #", "#     #", "#     #", "#######"))
KEYS = {"l": "left", "u": "up", "r": "right", "d": "down"}


@pytest.fixture(autouse=True)
def name(monkeypatch):
    monkeypatch.setenv("USER", "Bo")


def listed(command, *file):
    return list(map(json.loads, command("solutions", "list", *file, "--json").out.splitlines()))


def opened(file, number=None):
    return Player(lambda context: open_levels(context, str(file), number))


def test_a_solution_is_turned_to_fit_each_copy(command, write):
    command("solutions", "import", write("solved.sok", f"{PLAIN}\nSolution\nrR\n"))
    file = write("variants.sok", VARIANTS)
    found = {row["title"]: row["moves"] for row in listed(command, file)}
    assert found == {"Framed": "rR", "No corners": "rR", "Turned": "dD"}
    command("solutions", "export", "out.sok", "--collection", file)
    assert {level.title: level.solutions[0] for level in load_collection("out.sok")} == found
    assert "0 solutions were new" in command("solutions", "import", "out.sok").out
    text = opened(file).press("b").text
    assert ("3 of 4 levels solved" in text, "the same as level 2" in text) == (True, True)


@needs_real_files
def test_the_recipe_for_a_score_site(command):
    levels = SHARED / "levels/xsokoban.txt"
    command("solutions", "import", SHARED / "files/original-extra-solutions.sok", "--mine")
    assert len({row["title"] for row in listed(command, levels)}) == 86
    command("solutions", "export", "mine.sok", "--collection", levels, "--mine")
    assert sum(bool(level.solutions) for level in load_collection("mine.sok")) == 86


def test_a_saved_game_goes_on_in_a_copy_in_both_directions():
    player = sokoban(HALL).press("right", "r", "right", "right", "up", "u", "v")
    player.app.touch(Point(6, 2))
    player.press("left", "left").quit()
    player = sokoban(HALL_TURNED)
    assert (player.game.lurd, player.game.boxes) == ("DD", {(2, 3)})
    assert (player.press("v").game.lurd, player.press("y").game.lurd) == ("UU", "UUl")
    assert player.press(*"uuuu").game.lurd == "U"


def test_the_copy_that_was_played_last_is_the_one_to_come_back_to(write):
    file = write("variants.sok", VARIANTS)
    opened(file, 3).press("down").quit()
    assert "Level 3 of 4" in opened(file).text


def test_a_wall_painted_outside_a_level_detaches_nothing(command, write):
    file = write("a.sok", f"{HALL}\n ####\n#@ $.#\n ####\n\nLong\nrlrR\n")
    opened(file, 2).press("right", "right", "r", "right").quit()
    player = editor(file).press("n")
    player.app.touch(Point(0, 0))
    player.press("ctrl-s").quit()
    assert load_collection(file)[1].rows[0] == "#####"
    assert [row["moves"] for row in listed(command, file)] == ["rR", "rlrR"]
    player = opened(file)
    assert ("Level 2 of 2" in player.text, player.game.lurd) == (True, "r")


def test_imported_solutions_are_claimed_later_and_stay_mine(command, write, monkeypatch):
    file = write("a.sok", f"{PLAIN}\nrR\n\nrlrR\nSolver: Ada\n\n{HALL}\nRRRRR\n")
    command("solutions", "import", file)
    assert "claim the imported" in command("solutions", "export", "out.sok", "--mine").err
    assert "would claim 2 solutions" in command("solutions", "claim", "--dry-run").out
    assert "Claimed 1 solution " in command("solutions", "claim", write("b.sok", TURNED)).out
    assert "Claimed 1 solution " in command("solutions", "import", file, "--mine").out
    assert command("solutions", "claim").out == "There is nothing to claim.\n"
    monkeypatch.setenv("USER", "Renamed")
    for mine in ([], ["--mine"]):
        assert "0 solutions were new" in command("solutions", "import", file, *mine).out
    credits = [(row["solver"], row["mine"]) for row in listed(command, file)]
    assert credits == [("Bo", True), ("Ada", False), ("Bo", True)]
    command("solutions", "claim", "--maker", "Ada")
    assert [(row["solver"], row["mine"]) for row in listed(command)][1] == ("Ada", True)


@pytest.mark.parametrize("way", ["at once", "again", "all later", "one later"])
def test_claiming_in_the_game(command, write, way):
    file = write("a.sok", f"{PLAIN}\nOld\nrR\n")
    player = Player(Collections).click("Import solutions").click("a.sok")
    if way == "at once":
        player.click("Import as mine")
    elif way == "again":
        player.press("y").click("Import solutions").click("a.sok").press("y")
    elif way == "all later":
        player.press("y").click("Claim imported").press("y")
    else:
        player.press("y").quit()
        player = sokoban(TURNED).press(";").click("Old").click("Claim it")
    player.quit()
    assert [(row["solver"], row["mine"]) for row in listed(command, file)] == [("Bo", True)]
    player = sokoban(PLAIN).press(";").click("Old").click("Load it")
    assert "Assisted" not in player.text


def test_reverse_mode_keeps_snapshots_and_left_lines(command):
    player = sokoban(HALL).press("right", "v")
    player.app.touch(Point(6, 2))
    player.press("left", "left", ";", "enter").type("Back").press("enter")
    assert "2 in reverse 2" in " ".join(player.text.split())
    assert player.press("esc", "u", "up", ",").game.lurd == "LL"
    assert player.press(",").game.lurd == "Lu"
    player.press("r").app.touch(Point(3, 1))
    assert player.press(",").game.pushes > 0
    assert player.press("v").game.lurd == "R"
    player.quit()
    command("solutions", "export", "all.sok", "--all")
    assert [each[:2] for each in load_collection("all.sok")[0].snapshots] == [("[rrrrr]LL", "Back")]
    player = sokoban(HALL_TURNED).press(";").click("Back").click("Load it")
    assert player.press("down", "down", "down").dialog == "Level solved!"


@pytest.mark.parametrize(
    ("moves", "shown"),
    [
        ("[5r]2L*L", "2 in reverse 2"),
        ("<ur>r", "1 in reverse 0"),
        ("[6r]L", "does not fit"),
        ("[9u]", "does not fit"),
        ("[]R", "does not fit"),
        ("[5r]L[u]", "does not fit"),
    ],
)
def test_a_reverse_snapshot_is_replayed_before_it_is_offered(moves, shown):
    level = parse_collection(HALL)[0]
    store = new_context().store
    snapshots.add(store, snapshots.StoredMoves(level, moves, "imported", name="Old", solved=False))
    store.close()
    player = sokoban(HALL_TURNED).press(";")
    assert shown in " ".join(player.text.split())
    assert ("Load it" in player.click("Old").text) == (shown != "does not fit")


@needs_real_files
def test_jsokos_reverse_snapshots_load(command):
    file = SHARED / "files/jsoko-reverse-snapshots.sok"
    assert [row["fits"] for row in listed(command, file) if row["reverse"]] == [True] * 6
    player = opened(file, 6).press(";").click("SaveGame").click("Load it")
    assert (player.game.lurd, "Pulls 3" in player.text) == ("dLurUrdR", True)


@pytest.mark.parametrize("key", "etc")
def test_no_stray_key_makes_a_game_assisted(command, key):
    player = sokoban(HALL).press(key, "enter", key, key, "esc", *["right"] * 5)
    assert "Assisted" not in player.text
    player.quit()
    assert [row["source"] for row in listed(command)] == ["played"]


def test_the_screen_says_that_a_game_is_assisted_until_it_is_won_and_begun_again():
    text = f"{HALL}\nHers\nRRRRR\nSolver: Ada\n"
    player = sokoban(text).press(";")
    assert "counts as help" in player.text
    player.click("Hers").click("Watch it").quit()
    player = sokoban(text).press("right", "right", "u", "up", "r")
    assert "Assisted" in player.text
    assert "Made with help." in player.press(*["right"] * 5).text
    assert "Assisted" not in player.press("r").text
    assert player.press(",").dialog == "Take help?"


def random_solution(dice):
    """Of ROOM. It walks about first, and may push the box out of its way and back."""
    route = dice.choice(["RR", "RR", "urDldRRdrU", "drUluRRurD"])
    return dice.choice(["ud", "du"]) * (dice.randrange(9) + 5 * (route == "RR")) + route


def real_pairs(solutions):
    pairs = [(len(moves), count_pushes(moves)) for moves in solutions]
    best = [min(pairs), min(pairs, key=lambda pair: pair[::-1])] if pairs else []
    return list(dict.fromkeys(best))


@pytest.mark.parametrize("seed", [1, 2])
def test_the_best_is_always_the_best_of_all_that_is_kept(command, write, seed):
    """Whatever is played, imported, claimed or deleted, and in whichever copy."""
    dice, kept, mine, had_two = random.Random(seed), set(), set(), False
    for _ in range(14):
        copy, moves = copy_of(ROOM, dice), random_solution(dice)
        turned = turned_moves(moves, ROOM, copy)
        action = dice.choice(["play", "import", "import", "import --mine", "claim", "delete"])
        if action == "play":
            sokoban(str(copy)).press("r", *map(KEYS.get, turned.lower())).quit()
        elif action == "claim":
            command("solutions", "claim")
            mine |= kept
        elif action == "delete" and kept:
            store, moves = new_context().store, dice.choice(sorted(kept))
            for each in snapshots.of_level(store, ROOM):
                if each.moves == moves:
                    snapshots.delete(store, each)
            store.close()
            kept, mine = kept - {moves}, mine - {moves}
        elif action != "delete":
            command("solutions", *action.split(), write("in.sok", f"{copy}\n\n{turned}\n"))
        kept |= {moves} if action.startswith(("play", "import")) else set()
        mine |= {moves} if action in ("play", "import --mine") else set()
        check_everywhere(command, write("copy.sok", str(copy_of(ROOM, dice))), kept, mine)
        had_two |= len(real_pairs(kept)) == 2
    assert had_two


def check_everywhere(command, file, kept, mine):
    copy, best = load_collection(file)[0], real_pairs(kept)
    rows = listed(command, file)
    assert all(as_solution(copy.rows, row["moves"]) for row in rows if row["solved"])
    assert {turned_moves(row["moves"], copy, ROOM) for row in rows if row["solved"]} == kept

    player = sokoban(str(copy), size=(120, 30))
    panel = {stat.label: stat.value for stat in player.app.frame().page.records}
    assert pairs_in(panel.get("Best", panel.get("Your best", ""))) == best
    assert pairs_in(panel.get("Without help", panel.get("Your best", ""))) == real_pairs(mine)
    assert sorted(set(pairs_in(player.press("b").text))) == sorted(best)
    player.quit()

    scores = [json.loads(line) for line in command("scores", "--json").out.splitlines()]
    first = {row["best_by"]: (row["moves"], row["pushes"]) for row in reversed(scores)}
    assert set(first.values()) == set(best)

    for option, expected in ((["--mine"], mine), ([], kept)):
        run = command("solutions", "export", "out.sok", "--force", "--collection", file, *option)
        exported = [] if run.status else load_collection("out.sok")[0].solutions
        assert real_pairs(exported) == real_pairs(expected)


def pairs_in(text):
    return [tuple(map(int, pair)) for pair in re.findall(r"(\d+) moves?, (\d+) push", text)]
