"""Blocks, trimming, the right button and Ctrl-Z, in both front ends."""

import sys

import pytest

from gridcade import Point
from gridcade._editor.opening import open_editor
from gridcade._terminal.inputs import Mouse
from gridcade._ui.actions import Action
from tests.editor.test_editor import editor, paint, verdict
from tests.support.window import Window, pygame

ROOM = ("#########", "#@$.    #", "#  #    #", "#       #", "#       #", "#########")


@pytest.fixture
def room(write):
    return write("a.sok", "\n".join(ROOM))


def drag(player, start, *cells):
    player.app.touch(Point(*start))
    for cell in cells:
        player.app.stroke(Point(*cell))
    return player


def in_window(file):
    return Window(lambda context: open_editor(context, str(file)))


def rows_in(window):
    return window.app.frame().page.board.rows


def test_a_block_is_dragged_over_other_things_and_is_one_undo(room):
    player = drag(editor(room).press("7"), (3, 2), (2, 1))
    drag(player, (2, 1), (0, 0), (5, 2))
    assert player.board.rows == (ROOM[0], "#@      #", "#    $. #", "#     # #", *ROOM[4:])
    assert player.press("ctrl-z").board.rows == ROOM
    assert player.press("ctrl-y").board.rows[2] == "#    $. #"


def test_a_block_is_moved_by_keys_and_stops_at_the_edge(room):
    player = editor(room).press("7", "up", "up", "left", "enter", "left", "enter")
    player.press(*["right"] * 20, "left", "enter", "down")
    assert (player.board.rows[1], player.board.selected) == ("#@    $.#", None)
    assert player.press("esc", "esc").dialog == "Save your changes?"


def test_a_block_is_copied_to_another_level_with_its_player(write):
    player = editor(write("a.sok", "\n".join([*ROOM, "", *ROOM])))
    drag(player.press("7"), (1, 1), (3, 1)).press("c", "x")
    assert player.board.rows[1] == "#       #"
    player.press("n", "v", "down", "enter")
    assert player.board.rows[1:5] == ("# $.    #", ROOM[2], ROOM[3], "#   @$. #")


def test_the_systems_paste_brings_a_block_back_as_a_block(room):
    player, copied = editor(room), []
    player.app.context.copy = copied.append
    drag(player.press("7"), (2, 1), (4, 2)).app.copy()
    assert copied == ["$.\n #\n"]
    drag(player, (5, 3)).app.paste("$.\r #\r")
    assert player.board.rows[3:5] == ("#    $. #", "#     # #")


def test_a_drawing_grows_for_a_larger_block(write):
    player = editor(write("a.sok", "\n".join([*ROOM, "", "#####", "#@$.#", "#####"])))
    assert "copy it first" in player.press("v").text
    assert player.press("c", "n", "v").board.rows == ROOM


def test_the_selection_shows_in_both_front_ends(room):
    player = editor(room, colours=0).press("7")
    before = player.rows
    assert drag(player, (1, 3), (2, 4)).rows[3:-3] != before[3:-3]
    window = in_window(room).press("7")
    before = window.surface.get_at(window.centre(1, 3))
    window.click(window.centre(1, 3))
    window.send(pygame.MOUSEMOTION, pos=window.centre(2, 4), rel=(1, 1), buttons=(1, 0, 0))
    assert window.surface.get_at(window.centre(1, 3)) != before


def test_surplus_walls_go_and_a_thick_pillar_stays(write):
    inner = ["#@$.  #", "# ### #", "# ### #", "# ### #", "#     #"]
    thick = ["#" * 11] * 2 + [f"##{row}##" for row in inner] + ["#" * 11] * 3
    player = (
        editor(write("a.sok", "\n".join(thick))).press("tab").click("Size and shape").click("Trim")
    )
    assert player.board.rows == ("#######", *inner, "#######")
    assert "nothing to trim" in player.press("tab").click("Size and shape").click("Trim").text
    assert list(player.press("u").board.rows) == thick


def test_a_level_with_a_gap_is_not_trimmed(room):
    player = paint(editor(room), "2", (4, 0)).press("tab").click("Size and shape").click("Trim")
    assert ("no gap" in player.text, player.board.rows[1:]) == (True, ROOM[1:])


def test_the_right_button_erases_in_the_terminal(room):
    player = editor(room, size=(40, 12)).press("3")
    x, y = player.find("{")
    player.display.click(player.app, Mouse(x, y - 2, dragging=False, is_right=True))
    player.display.click(player.app, Mouse(x - 4, y - 2, dragging=True, is_right=True))
    assert player.board.rows[1] == "#@      #"
    assert player.press("u").board.rows == ROOM


def test_the_right_button_and_ctrl_z_in_the_window(room):
    window = in_window(room)
    window.send(pygame.MOUSEBUTTONDOWN, pos=window.centre(1, 1), button=3)
    window.send(pygame.MOUSEMOTION, pos=window.centre(3, 1), rel=(9, 0), buttons=(0, 0, 1))
    assert rows_in(window)[1] == "#       #"
    assert rows_in(window.key(pygame.KEYDOWN, "z", mod=pygame.KMOD_LCTRL)) == ROOM
    assert rows_in(window.key(pygame.KEYDOWN, "y", mod=pygame.KMOD_LCTRL)) != ROOM


def test_the_window_paints_only_what_changed_and_looks_the_same(write):
    wide = "\n".join(["#" * 20, "#@$." + " " * 15 + "#", "#" + " " * 7 + "#" * 12, "#" * 20])
    file = write("a.sok", wide)
    window = in_window(file)
    window.click(window.centre(7, 2))
    shown = window.view.shown
    patched = pygame.image.tobytes(window.surface.subsurface(shown), "RGB")
    window.session.display.painter = None
    window.session.draw()
    assert pygame.image.tobytes(window.surface.subsurface(shown), "RGB") == patched


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_ctrl_z_and_the_right_button_in_a_real_terminal(terminal, room):
    running = terminal("edit", room).wait("Wall")
    x, y = running.find("{")
    running.send(f"\x1b[<2;{x + 1};{y - 2}M\x1b[<34;{x + 1};{y + 7}M").wait("a.sok *")
    running.send("\x1a").wait(lambda: "a.sok *" not in running.text)
    running.send("\x19").wait("a.sok *")


def test_ctrl_z_is_the_editors_only_and_outlasts_a_players_own_keys(home, room):
    home.mkdir()
    (home / "settings.toml").write_text('[keys]\nundo = ["c"]\nredo = ["v"]\n')
    player = editor(room)
    assert (player.app.meaning("ctrl-z"), player.app.meaning("c")) == (Action.UNDO, Action.UNDO)
    assert list(player.store.notices) == []
    assert not player.press("t").app.has_shortcut("ctrl-z")


def test_a_large_levels_problems_are_found_in_the_background(write):
    rows = ["#" * 60, "#$@." + " " * 55 + "#", *["#" + " " * 58 + "#"] * 57, "#" * 60]
    player = editor(write("a.sok", "\n".join(rows)))
    assert verdict(player) == "A marked box can never reach a goal."
    assert player.board.faults == {(1, 1)}
