"""The target and the best, the menu, the snapshot key and the right button."""

import pytest

from gridcade._games.sokoban.actions import IN_SOKOBAN, MenuCommand
from gridcade._games.sokoban.play.menu import sokoban_menu
from gridcade._terminal.inputs import Mouse
from gridcade._ui.actions import DIRECTIONS, Action
from tests.support.player import level_screen, sokoban
from tests.support.window import Window, pygame

ROOM = "#######\n#     #\n# @$ .#\n#     #\n#######"
SOLVED = f"{ROOM}\n\nSolution\nudRR\n"


def records(player):
    return {stat.label: stat.value for stat in player.app.frame().page.records}


@pytest.mark.parametrize(
    ("solution", "keys", "verdict"),
    [
        ("udRR", "wsdd", "You met the target of 4 moves, 2 pushes!"),
        ("udRR", "dd", "You beat the target of 4 moves, 2 pushes!"),
        ("RR", "wsdd", "You met the target of 2 pushes!"),
        ("RR", "dwddsawaasdd", "The target is 2 moves, 2 pushes."),
        ("ud" * 6 + "RR", "dwddsawaasdd", "You met the target of 14 moves!"),
    ],
)
def test_a_win_is_compared_with_the_target(solution, keys, verdict):
    assert verdict in sokoban(f"{ROOM}\n\nSolution\n{solution}\n").press(*keys).text


def test_the_slider_leaves_the_target_and_the_best_in_sight():
    player = sokoban(SOLVED).press("d", "d", "u", "home")
    assert all(words in player.rows[0] for words in ("0/2", "To go 1"))
    assert "Target 4 moves, 2 pushes  Your best 2 moves, 2 pushes" in player.rows[1]


def test_counts_are_brief_where_there_is_no_room():
    player = sokoban(SOLVED, size=(44, 24)).press("d", "d", "u")
    assert "Target 4 moves, 2 pushes  Your best 2/2" in player.rows[1]


def test_a_solution_in_the_file_with_your_name_is_your_best_and_no_target():
    player = sokoban(f"{SOLVED}Solver: Ann\n\nSolution\nududRR\nSolver: Bob\n")
    assert records(player) == {"Target": "4 moves, 2 pushes"}
    player.app.context.settings.change("name", "Ann")
    player.press("tab", "esc")
    assert records(player) == {"Target": "6 moves, 2 pushes", "Your best": "4 moves, 2 pushes"}


def test_a_claimed_solution_in_the_file_is_no_target(command, write):
    command("solutions", "import", write("mine.sok", SOLVED), "--mine")
    player = sokoban(SOLVED)
    assert records(player) == {"Your best": "4 moves, 2 pushes"}
    assert "target" not in player.press("b").text
    assert "target" not in player.press("esc", "d", "d").text


def test_finding_the_files_very_moves_leaves_the_target():
    assert "Target" in records(sokoban(SOLVED).press(*"wsdd", "u"))


def test_every_command_is_in_the_menu_and_each_page_fits():
    player, reached = sokoban(ROOM), set()
    for _ in ("forward", "reverse"):
        play = player.app._stack[0]._opened.play
        for row in sokoban_menu(player.app.context, play, reached.add).rows():
            is_group = row.cells[0].endswith("...")
            for number in range(9 if is_group else 1):
                player.app.open(sokoban_menu(player.app.context, play, reached.add))
                player.click(row.cells[0])
                if is_group:
                    rows = player.app.frame().page.rows
                    assert all(each.cells[0] in player.text for each in rows)
                    player.app.click(rows[number % len(rows)].id)
                assert len(player.app._stack) == 1
        player.press("v")
    in_the_footer = {*DIRECTIONS, Action.BACK, Action.MENU, Action.STEP, Action.ACCEPT}
    assert reached == {*IN_SOKOBAN, *MenuCommand} - in_the_footer


def test_esc_in_a_group_goes_back_to_the_menu():
    assert "Browse levels" in sokoban(ROOM).press("tab").click("View").press("esc").text


def test_one_key_takes_a_snapshot():
    player = sokoban(ROOM)
    assert "Make a move first." in player.press("f2").text
    assert 'Kept as "Snapshot 1"' in player.press("d", "f2").text
    assert 'Kept as "Snapshot 1"' in player.press("f2").text
    assert 'Kept as "Snapshot 2"' in player.press("w", "ctrl-s").text
    assert 'Kept as "Snapshot 3"' in player.press("v", "a", "f2").text
    assert player.press(";").text.count("Snapshot ") == 3
    assert player.click("Snapshot 1").click("Load it").game.lurd == "R"


@pytest.mark.parametrize(("dragged", "left"), [(False, "u"), (True, "ur")])
def test_a_right_click_undoes_in_a_terminal(dragged, left):
    player = sokoban(ROOM).press("w", "d")
    player.draw()
    player.display.click(player.app, Mouse(40, 12, False, is_right=True))
    if dragged:
        player.display.click(player.app, Mouse(44, 12, True, is_right=True))
    player.display.click(player.app, Mouse(40, 12, False, released=True, is_right=True))
    assert player.game.lurd == left


@pytest.mark.parametrize(("by", "left"), [(0, ""), (2, ""), (200, "r")])
def test_in_the_window_a_right_click_undoes_and_a_drag_only_scrolls(by, left):
    hall = "\n".join(["#" * 120, "#@" + " " * 114 + "$ .#", "#" * 120])
    window = Window(level_screen(hall)).press("d").wait(1)
    (x, y), before = window.centre(12, 1), window.centre(0, 0)[0]
    window.send(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=3)
    for gone in (0, by):
        window.send(pygame.MOUSEMOTION, pos=(x - gone, y), rel=(-gone, 0), buttons=(0, 0, 1))
    assert window.centre(0, 0)[0] == pytest.approx(before - by, abs=1)
    window.send(pygame.MOUSEBUTTONUP, pos=(x - by, y), button=3)
    assert window.game.lurd == left
