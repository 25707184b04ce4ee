"""Nothing that was played is thrown away, forwards or in reverse."""

import random

import pytest

from gridcade import Point
from gridcade.sokoban import Game, load_collection, parse_collection
from gridcade.sokoban._facade import BoxRoutes, Pulling
from tests.support.player import sokoban

HALL = (
    "#################\n#               #\n#@$            .#\n#               #\n#################"
)


def right(times):
    return ["right"] * times


def test_a_line_that_is_left_stays_within_reach():
    player = sokoban(HALL).press(*right(12), *"u" * 11, "up")
    assert player.game.lurd == "Ru"
    assert player.press(",").game.lurd == "R" * 12
    assert player.press(",").game.lurd == "Ru"
    assert player.press(",").game.lurd == "R" * 12
    assert player.press(*"u" * 13).game.lurd == "Ru"


def test_left_lines_outlast_the_program_and_have_their_own_page():
    sokoban(HALL).press(*right(5), "r", *right(3), *"u" * 7, "down").quit()
    player = sokoban(HALL).press(";")
    assert "so far" not in player.text
    player.press("right")
    assert ("5 so far" in player.text, "3 so far" in player.text) == (True, True)
    assert player.press("down", "enter", "enter").game.lurd == "RRRRR"


def test_a_walk_that_is_undone_is_no_line():
    player = sokoban(HALL).press("up", "right", "u", "u", "down", ",")
    assert "There is no other line" in player.text


def test_start_end_and_the_slider():
    player = sokoban(HALL).press(*right(10), "home")
    assert (player.game.moves, "0/10" in player.text) == (0, True)
    player.app.slide("history", 0.7)
    assert player.game.lurd == "R" * 7
    assert player.press("end").game.moves == 10
    assert "10/11" not in player.press("right").text
    assert "Moves 11" in player.text


def test_the_slider_stays_within_the_attempt_since_a_restart():
    player = sokoban(HALL).press(*right(4), "r", "up", "right", "home", "end")
    assert player.game.lurd == "ur"
    assert player.press("home", "u", "home", "end").game.lurd == "RRRR"


def test_one_mouse_action_is_one_undo_and_one_redo():
    player = sokoban(HALL).press("up")
    player.app.touch(Point(2, 2))
    player.app.touch(Point(8, 2), dropped=True)
    player.app.touch(Point(12, 3))
    assert player.press("u").game.lurd == "udRRRRRR"
    assert player.press("u").game.lurd == "u"
    assert player.press("y").game.lurd == "udRRRRRR"
    assert player.press("x", "u").game.lurd == "udRRRR"


def test_the_wheel_undoes_if_the_settings_say_so():
    player = sokoban(HALL).press(*right(2))
    assert not player.app.wheel(-1)
    player.app.context.settings.change("wheel_undoes", True)
    player.app.wheel(-1)
    assert player.game.moves == 1
    player.app.wheel(1)
    assert player.game.moves == 2


def test_reverse_mode_marks_the_start_drags_and_is_saved():
    player = sokoban(HALL).press("v", "up")
    assert player.board.marks == {Point(1, 2): "start"}
    player.app.touch(Point(15, 2))
    player.app.touch(Point(9, 2), dropped=True)
    assert (player.game.boxes, player.game.pushes) == ({Point(9, 2)}, 6)
    player.press("g", "up", "left").quit()
    again = sokoban(HALL)
    assert (again.game.lurd, "Pulls 6" in again.text) == (player.game.lurd, True)
    again.app.touch(Point(9, 2))
    again.app.touch(Point(2, 2))
    assert again.dialog == "Level solved!"


def test_a_click_in_reverse_mode_never_throws_away_pulls_that_were_undone():
    player = sokoban(HALL).press("v")
    player.app.touch(Point(14, 2))
    player.press("left", "left", "home")
    player.app.touch(Point(14, 2))
    assert player.press("end").game.pushes == 2


@pytest.mark.parametrize("seed", range(5))
def test_every_route_of_a_pulled_box_can_be_played(seed):
    level = random.Random(seed).choice(load_collection().levels[20:])
    for box in level.goals:
        routes = BoxRoutes(Pulling(level), box, pulls=True)
        for target in routes.targets:
            game = Pulling(level)
            assert all(game.step(*step) for step in routes.steps(target))
            assert game.boxes == level.goals - {box} | {target}


def test_a_box_cannot_be_pulled_against_a_wall():
    level = parse_collection("#######\n#@ $ .#\n#######")[0]
    assert set(BoxRoutes(Pulling(level), Point(5, 1), pulls=True).targets) == {
        (4, 1),
        (3, 1),
        (2, 1),
    }
    assert set(BoxRoutes(Game(level), Point(3, 1)).targets) == {(4, 1), (5, 1)}
