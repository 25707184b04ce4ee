import pytest

from tests.support.player import sokoban

ROOM = "#######\n#     #\n# @$ .#\n#     #\n#######"


@pytest.mark.parametrize("keys", ["wasd", "khjl", ("up", "left", "down", "right")])
def test_walking(keys):
    assert sokoban(ROOM).press(*keys).game.lurd == "uldr"


@pytest.mark.parametrize("undo", "uz")
def test_undo_redo_and_restart(undo):
    player = sokoban(ROOM).press("d", "w")
    assert "Moves 2  Pushes 1" in player.rows[0]
    assert player.press(undo, undo).game.lurd == ""
    assert player.press("y").game.lurd == "R"
    assert "Moves 0  Pushes 0" in player.press("r").rows[0]
    assert player.press(undo).game.lurd == "R"


def test_leafing_through_levels_loses_no_moves():
    player = sokoban().press("d", "n")
    assert "Level 2 of 140: Round the Bend" in player.rows[0]
    assert player.press("p").game.lurd == "r"
    assert "This is the first level." in player.press("p").text


def test_a_win_leads_on_and_can_be_undone():
    player = sokoban().press(*"ddd")
    assert "3 moves, 2 pushes." in player.text
    assert (player.press("u").dialog, player.game.moves) == (None, 2)
    assert "Level 2 of 140" in player.press("y", "enter").text


def test_the_last_win_leads_out():
    player = sokoban(ROOM).press(*"dd")
    assert "last level" in player.text
    assert not player.press("enter").app.running


def test_a_bad_level_shows_its_fault_and_can_be_passed():
    player = sokoban(f"{ROOM}\n\n####\n#$.#\n####\n\n{ROOM}").press("n", "d", "u")
    assert "Line 7: the level has no player." in player.text
    assert "Level 3 of 3" in player.press("n").text
