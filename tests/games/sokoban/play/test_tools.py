"""Pointing, warnings, reverse mode, turning, the clipboard and the browser."""

import base64
import re

from gridcade._games.sokoban.library.opening import open_levels
from gridcade.sokoban import load_collection
from tests.support.player import Player, from_home, level_screen, sokoban
from tests.support.window import Window, pygame

ROOM = "#######\n#     #\n# @$  #\n#   . #\n#     #\n#######"


def test_the_cursor_picks_up_a_box_shows_its_squares_and_puts_it_down():
    player = sokoban(ROOM).press("enter", "enter", "right", "enter")
    assert (player.board.marks[4, 3], player.board.marks[1, 1]) == ("target", "dead")
    assert all(mark in player.text for mark in ("::", "xx", "{"))
    assert player.press("right", "down", "enter").dialog == "Level solved!"
    assert player.game.pushes == 2


def test_esc_puts_the_box_down_then_the_cursor_away_and_only_then_quits():
    player = sokoban(ROOM).press("enter", "enter", "right", "enter", "esc")
    assert (player.board.marks, player.board.cursor) == ({}, (3, 2))
    assert player.press("esc").app.running
    assert not player.press("esc", "y").app.running


def test_a_box_is_dragged_in_the_window_even_when_the_view_is_turned():
    window = Window(level_screen(ROOM), (640, 420)).press("o")
    shown = window.app.frame().page.board.shown
    box, goal = (window.centre(*min(cells)) for cells in (shown.boxes, shown.level.goals))
    assert window.click(box).surface.get_at(goal)[:3] == (128, 180, 244)
    assert window.send(pygame.MOUSEBUTTONUP, pos=goal, button=1).game.won


def test_a_box_is_dragged_in_a_real_terminal(terminal, write):
    game = terminal("sokoban", write("a", ROOM), "--theme", "ascii").wait("P X")
    x, y = game.find("X ")
    game.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<32;{x + 3};{y + 2}M\x1b[<0;{x + 3};{y + 2}m")
    assert "2 pushes" in game.wait("Level solved").text


def test_a_deadlock_is_warned_of_and_can_be_undone():
    player = sokoban(ROOM).press(*"ddwa")
    assert "Deadlock" in player.text
    assert player.board.marks == {(5, 2): "lost"}
    player.press("tab").click("Ways to play").click("Turn deadlock warnings off")
    assert "Deadlock" not in player.press("d").text
    assert player.press("f").game.lurd == "R"


def test_undo_by_push():
    assert sokoban(ROOM).press(*"wsdwa").press("x").game.lurd == "ud"


def test_winning_reverse_mode_solves_the_level():
    player = sokoban("#######\n#@ $. #\n#     #\n#######").press("v", "d", "d")
    assert "Reverse mode" in player.text
    assert player.press("g", "a", "d").game.pushes == 0
    assert player.press("g", "a").dialog == "Level solved!"
    assert player.game.lurd == "rR"


def test_keys_follow_the_turned_view_and_moves_stay_the_levels_own():
    player = sokoban(ROOM, ascii=True).press("i")
    assert "X P" in player.text
    assert player.press("left", "i", "o", "left").game.lurd == "Rd"


def test_copy_and_paste_in_a_real_terminal(terminal):
    game = terminal("sokoban").wait("Moves 0").send(f"\x1b[200~> {ROOM[:20]}".replace("\n", "\r> "))
    game.read(0.1)
    game.send(f"{ROOM[20:]}\x1b[201~".replace("\n", "\r> ")).wait("Level 1 of 1 ")
    game.send("\x1b[200~Ru\x1b[201~").wait("Moves 2").send("\t").wait("Copy and paste")
    game.click("Copy and paste").wait("Copy the moves").click("Copy the moves").wait("Copied")
    assert base64.b64decode(re.search(rb"\x1b]52;c;(.*?)\x07", game.output)[1]) == b"Ru"
    game.send("\x1b[200~uuuu\x1b[201~").wait("Not pasted: move 1")


def test_copy_and_paste_in_the_window():
    window = Window(level_screen(ROOM), (640, 420)).press("d")
    window.key(pygame.KEYDOWN, "c", mod=pygame.KMOD_LCTRL)
    assert pygame.scrap.get_text() == ROOM + "\n"
    pygame.scrap.put_text("urD")
    assert window.key(pygame.KEYDOWN, "v", mod=pygame.KMOD_LCTRL).game.won


def test_the_browser_previews_marks_searches_and_knows_duplicates(write):
    mirrored = "\n".join(row[::-1] for row in ROOM.split("\n"))
    text = "".join(
        f"Room {n}\n\n{'#' * (n + 5)}\n#@$.{' ' * n}#\n{'#' * (n + 5)}\n\n" for n in range(25)
    )
    path = write("mine.sok", f"{text}Left\n\n{ROOM}\n\nRight\n\n{mirrored}")
    Player(lambda context: open_levels(context, str(path))).press("d").quit()
    player = from_home("sokoban", "levels", ascii=True).click("mine")
    assert all(words in player.text for words in ("1 of 27 levels solved", "#@$.#", "1 to 8 of 27"))
    assert "best: 1 move, 1 push" in player.press("home").text
    player.press("/").type("RIGHT").press("enter")
    assert "the same as level 26" in player.text
    assert "Level 27 of 27" in player.press("enter").text
    assert "Level 26 of 27" in player.press("b", "left", "enter").text


def test_solutions_go_out_to_sok_and_come_back(command, tmp_path, monkeypatch):
    sokoban().press(*"wsddd").quit()
    command("solutions", "export", tmp_path / "mine.sok")
    assert [(lv.title, lv.solutions) for lv in load_collection(tmp_path / "mine.sok")] == [
        ("First Push", ("udrRR",))
    ]
    monkeypatch.setenv("GRIDCADE_HOME", str(tmp_path / "other"))
    player = from_home("sokoban", "levels").click("Import").press("enter")
    assert "no such file" in player.type("gone").press("enter").message
    player.press("esc", "enter").type(str(tmp_path / "mine.sok")).press("enter", "y")
    assert "target met" in player.click("Campaign").text
    assert "best: 5 moves, 2 pushes" in player.press("home").text
