"""Finding a file and a level, and following one's way through a collection."""

import zipfile
from pathlib import Path

import pytest

from gridcade import Point
from gridcade._games.sokoban.library.collections import Collections
from gridcade._games.sokoban.library.opening import open_levels
from gridcade._shell.home import HomeScreen
from gridcade._ui.view import Nth
from gridcade.sokoban import load_collection
from tests.games.sokoban.records.test_solution_list import wait
from tests.support.player import Player, snake_title, sokoban
from tests.support.window import Window

ONE = "#####\n#@$.#\n#####\n"


def win(player, *indexes):
    for index in indexes:
        player.app.paste(load_collection()[index].solutions[0])
        player.press("enter")
    return player


def test_the_picker_walks_folders_and_remembers_where_it_was():
    Path("sets/deep").mkdir(parents=True)
    Path("sets/mine.xsb").write_text(ONE)
    Path("sets/.hidden").write_text(ONE)
    player = Player(Collections).click("Open a file").click("sets")
    assert ".hidden" not in player.text
    assert "▶ deep" in player.click("deep").press("left").text
    assert "0 of 1 level solved" in player.click("mine.xsb").text
    assert "Levels: sets" in player.press("esc").click("Open a file").text


def test_the_picker_searches_and_stays_open_after_a_bad_file(write):
    for number in range(600):
        write(f"{number}.txt", "no level")
    player = Player(Collections).click("Open a file")
    assert "Only the first 500" in player.text
    assert "no Sokoban level" in player.press("/").type("599").press("enter", "enter").message
    assert "▶ 599.txt" in player.press("enter").text


def test_snake_takes_a_map_or_rules_from_the_picker(write):
    write("tiny.map", ("." * 20 + "\n") * 6 + "....>" + "." * 15 + "\n")
    write("mine.toml", 'extends = "wrap"\ntitle = "Mine"\n')
    player = snake_title("arcade", size=(80, 40)).click("Maps").click("Open a map")
    assert "Tiny" in player.click("tiny.map").text
    assert "Start Mine" in player.click("Maps").click("Open a map").click("mine.toml").text


def test_the_grid_marks_counts_and_finds_the_next_unsolved():
    win(sokoban(), 0, 1).quit()
    player = sokoban().press("b")
    assert player.text.count("target met") == 2
    assert "2 of 140 levels solved" in player.text
    assert "Level 3 of 140" in player.press("u", "enter").text


@pytest.mark.parametrize(("size", "cards"), [((80, 24), 10), ((160, 50), 50), ((30, 10), 1)])
def test_the_grid_fills_the_display(size, cards):
    player = sokoban(size=size).press("b")
    player.draw()
    assert f"Level {cards + 1} " in player.press("pgdn", "enter").app.frame().page.title


def test_the_windows_grid_is_clicked():
    window = Window(lambda context: open_levels(context, None)).press("b", "down")
    assert window.click(Nth(9)).app.frame().page.title.startswith("Level 10 of")


def test_a_level_is_named_with_its_member_of_a_zip():
    with zipfile.ZipFile("pack.zip", "w") as archive:
        archive.writestr("a.xsb", ONE)
        archive.writestr("b.xsb", "######\n#@$ .#\n######\n")
    assert "b.xsb)" in Player(lambda context: open_levels(context, "pack.zip", 2)).text


def test_par_stays_beside_best():
    player = win(sokoban(), 0).press("p", "r")
    assert "Target 3 moves, 2 pushes  Best 3 moves, 2 pushes" in player.text


def test_a_hint_draws_the_path_of_its_box():
    player = wait(sokoban("#######\n#@$  .#\n#######").press("t", "y"))
    assert [player.board.marks[Point(x, 1)] for x in (2, 3, 4, 5)] == [
        "picked",
        "right",
        "right",
        "aim",
    ]


def test_the_win_that_completes_a_chapter_has_a_page_once():
    player = win(sokoban(), *range(10))
    assert "You have solved all 10 levels." in player.text
    assert "Level 11 of" in player.press("enter").text
    assert "Level 11 of" in win(player.press("p", "r"), 9).text


@pytest.mark.parametrize("first_screen", [HomeScreen, lambda context: open_levels(context, None)])
def test_esc_asks_before_it_closes_the_program(first_screen):
    player = Player(first_screen).press(*["esc"] * 5)
    assert player.dialog == "Quit gridcade?"
    assert not player.press("y").app.running
    assert not Player(first_screen).press("q").app.running
    assert Window(first_screen).press("esc").dialog == "Quit gridcade?"


def test_the_animations_speed_is_a_setting():
    def is_still_sliding(animation):
        window = Window(lambda context: open_levels(context, None))
        window.app.context.settings.change("animation", animation)
        window.press("r", "right").wait(0.15)
        return bool(window.session.display.painter._slides.pending)

    assert (is_still_sliding("slow"), is_still_sliding("normal")) == (True, False)


def test_the_warehouses_are_among_the_levels_and_are_continued():
    player = Player(Collections).click("Warehouses")
    assert "0 of 50 levels solved" in player.text
    player.press("enter", "up").quit()
    player = Player(HomeScreen).press("enter")
    assert ("Level 1 of 50" in player.text, player.game.moves) == (True, 1)


def test_a_whole_path_can_be_typed_straight_into_the_picker(write):
    path = Path(write("mine.xsb", ONE)).absolute().as_posix()
    player = Player(Collections).click("Open a file").press("/").type(path.removeprefix("/"))
    assert "0 of 1 level solved" in player.press("enter").text


def test_a_level_without_a_title_is_described_in_plain_words():
    player = sokoban("; 1\n\n######\n#@$.*#\n######\n").press("b")
    assert "Level 1, 6x3, boxes: 2" in player.text
