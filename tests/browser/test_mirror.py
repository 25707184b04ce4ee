"""The elements that stand for the canvas, the text field, and the browser's Back."""

import random

import pytest

from gridcade._browser.elements import Element
from gridcade._learn.reward import RewardScreen
from gridcade._ui.actions import Action
from gridcade.lessons._lesson import all_lessons
from tests.support.course import run_at_once
from tests.support.player import level_screen, title_screen
from tests.support.tab import Reader

LEVEL = "######\n#@ $.#\n######"


def test_a_win_is_a_modal_dialog_with_its_counts():
    tab = Reader(level_screen(LEVEL)).press("right", "right").wait(3)
    title, dialog = (Element(*part) for part in tab.state["elements"])
    assert (title.tag, dialog.attributes["role"]) == ("h1", "dialog")
    assert dialog.attributes["aria-modal"] == "true"
    assert any("2 moves, 1 push" in text for text in tab.texts("p"))


def test_a_sokoban_board_is_described_and_each_move_is_announced():
    tab = Reader(level_screen(LEVEL))
    assert "Row 2: a wall, the player, floor, a box, a goal, a wall." in tab.texts("p")
    assert tab.press("right").state["live"][-1] == (
        "Row 2, column 3: the player. Up: a wall. Down: a wall. Left: floor. Right: a box."
    )
    assert "Row 2: a wall, floor, the player, a box, a goal, a wall." in tab.texts("p")


def test_the_steps_of_snake_send_nothing():
    tab = Reader(title_screen("wrap")).press("enter", "up").wait(4)
    before, head, frames = len(tab.sent("mirror")), tab.game.snake.head, len(tab.worker.frames)
    tab.wait(0.5)
    assert (tab.game.snake.head != head, len(tab.worker.frames) > frames + 10) == (True, True)
    assert len(tab.sent("mirror")) == before


def test_the_focus_follows_both_ways():
    tab = Reader()
    assert tab.press("right").state["focus"] == tab.button("Sokoban").key
    assert tab.do("focus-on", tab.button("Settings")).app.frame().page.focus == "settings"


def test_a_click_on_a_screen_that_has_gone_does_nothing():
    tab = Reader().activate("Settings")
    screen, key = tab.state["screen"], tab.button("Keys").key
    tab.send("activate", screen, key).send("activate", screen, key)
    assert tab.sent("depth")[-1] == [2]


def test_a_slider_slides():
    tab = Reader(title_screen("wrap"))
    (slider,) = (element for element in tab.elements() if element.tag == "input")
    tab.do("slide", slider, 1)
    (slider,) = (element for element in tab.elements() if element.tag == "input")
    assert slider.attributes["aria-valuetext"] == "30 moves/s"


def test_a_field_takes_its_whole_text_from_the_page():
    tab = Reader().activate("Settings")
    assert "data-opens-field" in tab.button("Your name").attributes
    tab.activate("Your name").send("text", "teh").send("text", "the 王").press("enter")
    assert tab.app.context.settings.name == "the 王"


def test_back_closes_one_screen_and_is_always_answered():
    tab = Reader().activate("Settings", "Keys")
    tab.send("back", 1).send("back", 1).send("back", 1)
    assert tab.sent("depth") == [[0], [1], [2], [1], [0], [0]]


def test_the_title_and_the_language_follow():
    tab = Reader().activate("Settings", "Language", "Language")
    assert (tab.state["title"], tab.state["language"]) == ("Ustawienia – gridcade", "pl")


@pytest.mark.parametrize("size", [(1280, 720), (360, 640), (640, 360)])
@pytest.mark.parametrize("door", ["Snake", "Sokoban", "Learn"])
def test_all_that_can_be_clicked_has_a_named_element_over_it(size, door):
    tab, rng, titles = Reader(size=size).activate(door), random.Random(size[0]), set()
    for step in range(1, 61):
        controls = [e for e in tab.wait(0.2).elements() if e.tag in ("button", "input")]
        assert all(e.text or {"aria-label", "aria-labelledby"} & {*e.attributes} for e in controls)
        assert len({element.key for element in controls}) == len(controls)
        places = [element.rect for element in controls]
        for region in tab.session.controls.pointer.regions:
            if region.action and region.action != Action.OTHER:
                assert list(region.rect) in places, (region, tab.state["title"])
        titles.add(tab.state["title"])
        tab.do("activate", rng.choice(controls))
        if step % 20 == 0:  # Or the walk might never leave a long list.
            tab.send("back", 1)
    assert len(titles) > 2


def test_a_structure_is_described_with_its_boxes():
    def open_game(context):
        context.apart_runner, lesson = run_at_once, all_lessons()[0]
        return RewardScreen(context, lesson, lesson.source("answer"))

    tab = Reader(open_game).wait(0.1).press("/")
    xs = "; ".join([str(tab.game.snake.head.x)] * len(tab.game.snake))  # It starts upright.
    assert any(f"xs: {xs}\n" in text for text in tab.texts("p"))
