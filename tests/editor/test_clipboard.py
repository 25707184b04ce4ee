"""Levels go through the clipboard with their titles and authors."""

import pytest

from gridcade.sokoban import load_collection, parse_collection
from tests.editor.test_editor import editor
from tests.support.player import sokoban

BOARD = "######\n#@ $.#\n######"
THREE = f"""Author: Ada

Quince

{BOARD}
Solution
rR

Medlar

#####
#@$.#
#####
Author: Bo

Damson

#######
#@  $.#
#######
"""
CREDITS = [("Quince", "Ada"), ("Medlar", "Bo"), ("Damson", "Ada")]


def credits_in(levels):
    return [(level.title, level.author) for level in levels]


def copied_by(player):
    texts = []
    player.app.context.copy = texts.append
    player.app.copy()
    return texts[0]


@pytest.mark.parametrize("title", ["Quince", "Plan A: up", "Rudd", "7", "小河"])
def test_a_level_is_copied_from_play_and_pasted_into_the_editor(tmp_path, title):
    text = copied_by(sokoban(f"Author: Ada\n\n{BOARD}\nTitle: {title}\n"))
    player = editor(tmp_path / "new.sok")
    player.app.paste(text)
    player.press("ctrl-s")
    assert credits_in(load_collection("new.sok")) == [(title, "Ada")]
    assert credits_in(parse_collection(copied_by(player))) == [(title, "Ada")]


def test_every_pasted_level_is_taken_with_its_solution(tmp_path):
    player = editor(tmp_path / "new.sok")
    player.app.paste(THREE)
    assert "Pasted 3 levels." in player.text
    player.press("ctrl-s")
    levels = load_collection("new.sok")
    assert (credits_in(levels), levels[0].solutions) == (CREDITS, ("rR",))


def test_several_levels_replace_nothing_and_outlast_a_kill(write):
    file = write("a.sok", f"First\n\n{BOARD}\n\nLast\n\n{BOARD}\n")
    player = editor(file)
    player.app.paste(THREE)
    player.quit()
    editor(file).press("ctrl-s")
    assert credits_in(load_collection(file)) == [("First", ""), *CREDITS, ("Last", "")]


def test_a_bare_board_keeps_the_title(write):
    file = write("a.sok", THREE)
    player = editor(file)
    player.app.paste("#######\n#@ $ .#\n#######")
    player.press("ctrl-s")
    level = load_collection(file)[0]
    assert (level.title, level.width) == ("Quince", 7)


def test_a_pasted_solution_keeps_its_maker(tmp_path):
    player = editor(tmp_path / "new.sok")
    player.app.paste(f"Quince\n\n{BOARD}\n\nSolution\nrR\nSolver: Bob\n")
    player.press("ctrl-s")
    assert load_collection(tmp_path / "new.sok")[0].snapshots[0].notes == "Solver: Bob"
