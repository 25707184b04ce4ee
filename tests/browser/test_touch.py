"""Taps, swipes, drags and pinches, on a phone with three pixels to a point."""

import random

import pytest

from gridcade import Direction
from gridcade._pixels.touch import Finger
from gridcade._ui.actions import Action
from gridcade._ui.screens.listing import Menu
from tests.support.player import level_screen, title_screen
from tests.support.tab import Tab

ROOM = "########\n#      #\n#@ $   #\n#     .#\n#      #\n########"
LARGE = "\n".join(["#" * 60, "#@$." + " " * 55 + "#", *["#" + " " * 58 + "#"] * 57, "#" * 60])


def phone(screen=None):
    return Tab(screen, size=(1080, 1920), density=3)


def snake():
    rules = {"width": 40, "height": 40, "start": (10, 20), "heading": "right"}
    return phone(title_screen("arcade", rules=rules)).press("enter")


def test_one_stroke_makes_several_turns_before_it_is_lifted():
    tab = snake().stroke((300, 900), (500, 900), lift=False).move()
    headings = []
    for point in (500, 830), (430, 830), (430, 900):
        tab.send("finger-move", 1, *point).move()
        headings.append(tab.game.snake.heading.value)
    assert headings == ["up", "left", "down"]


@pytest.mark.parametrize(
    ("steps", "ways"),
    [
        ([(3, 1)] * 60, "right"),  # It drifts.
        ([(3, 2), (2, 3)] * 30, "right"),  # On the diagonal it does not zigzag.
        ([(3, 0)] * 20 + [(2, 2)] * 3 + [(0, 3)] * 7, "right down"),
        ([(3, 0)] * 20 + [(-3, 0)] * 9, "right left"),
        ([(3, 0), (-3, 0)] * 20, ""),
    ],
)
def test_a_stroke_turns_only_where_it_is_meant_to(steps, ways):
    finger, found = Finger((0, 0), None, None), []
    for dx, dy in [(1, 0), *steps]:
        finger.at = finger.at[0] + dx, finger.at[1] + dy
        found.append(finger.new_way(16))
    assert [way.value for way in found if way] == ways.split()


def test_both_thumbs_steer():
    tab = snake().stroke((200, 900), (300, 900), lift=False).move()
    assert tab.stroke((800, 900), (800, 800), finger=2).move().game.snake.heading is Direction.UP


def test_a_stroke_that_outlasts_the_game_does_nothing_in_its_dialog():
    tab = snake().stroke((300, 900), (500, 900), lift=False).wait(15)
    ending = tab.app.frame().dialog
    button = tab.region(ending.focus).center
    tab.send("finger-move", 1, 500, 1100).send("finger-lift", 1, *button)
    assert tab.app.frame().dialog == ending


def test_a_tap_walks_a_drag_pushes_and_a_swipe_steps():
    tab = phone(level_screen(ROOM))
    assert tab.tap(tab.centre(2, 4)).game.player == (2, 4)
    assert tab.stroke(tab.centre(4, 4), tab.centre(4, 1), tab.centre(5, 1)).game.player == (2, 3)
    assert tab.stroke(tab.centre(3, 2), tab.centre(5, 3)).game.boxes == {(5, 3)}
    tab.tap(tab.centre(5, 3))  # A box that is already picked up can be dragged too.
    assert tab.stroke(tab.centre(5, 3), tab.centre(6, 3)).game.won


def test_a_finger_that_slips_a_little_still_taps():
    tab = phone(level_screen(ROOM))
    x, y = tab.centre(2, 4)
    assert tab.stroke((x, y), (x + 36, y)).game.player == (2, 4)


def test_two_fingers_zoom_and_pan_and_move_nothing():
    tab = phone(level_screen(LARGE)).wait(1)
    cell, (x, y) = tab.view.cell, tab.view.shown.center
    tab.send("finger-land", 1, x - 100, y).stroke((x + 100, y), (x + 260, y), finger=2, lift=False)
    assert tab.view.cell > 1.5 * cell
    before = tab.view.board
    for up in range(10, 210, 10):
        tab.send("finger-move", 1, x - 100, y - up).send("finger-move", 2, x + 260, y - up)
    assert tab.view.board.y == pytest.approx(before.y - 200, abs=3)
    tab.send("finger-lift", 2, x + 260, y - 200).send("finger-lift", 1, x + 200, y)
    assert tab.game.moves == 0


def test_a_button_acts_on_release_and_not_if_the_finger_has_left_it():
    tab = phone()
    home, (x, y) = tab.app.screens, tab.region("snake").center
    assert tab.stroke((x, y), (x + 600, y)).app.screens == home
    assert tab.stroke((x, y), lift=False).app.screens == home
    assert tab.send("no-fingers").send("finger-lift", 1, x, y).app.screens == home
    assert tab.tap("snake").app.frame().page.title == "Snake"


def test_swipes_show_every_row_of_a_list_and_choose_none():
    rows = {n: f"Row {n}" for n in range(60)}
    tab = phone(lambda context: Menu(context, "Rows", rows, pytest.fail))

    def shown():
        return {r.focus.number for r in tab.session.controls.pointer.regions if r.focus}

    first, seen = shown(), shown()
    for _ in range(12):
        tab.stroke((500, 1200), (500, 900)).wait(1)
        seen |= shown()
    assert (len(first) < 30, seen) == (True, set(rows))
    for _ in range(12):
        tab.stroke((500, 900), (500, 1200)).wait(1)
    assert shown() == first


def test_the_context_says_whether_a_finger_was_used_last():
    tab = phone()
    context = tab.app.context
    assert not context.on_touch
    assert tab.tap((1, 1)).app.context.on_touch
    assert not tab.press("down").app.context.on_touch
    assert tab.send("touch-screen").app.context.on_touch
    assert not tab.click((1, 1)).app.context.on_touch


@pytest.mark.parametrize("first", [level_screen(ROOM), level_screen(LARGE), title_screen("arcade")])
def test_after_any_jumble_of_fingers_a_tap_works(first):
    tab, chance = phone(first), random.Random(1)
    for _ in range(400):
        kind = chance.choice(["finger-land", "finger-lift", *["finger-move"] * 3])
        tab.send(kind, chance.randrange(3), chance.randrange(1080), chance.randrange(400, 1400))
    tab.send("no-fingers").app.open(level_screen(ROOM.replace("@ ", " @"))(tab.app.context))
    tab.send("touch-screen")
    assert tab.tap(tab.centre(2, 4)).game.player == (2, 4)
    assert tab.tap(Action.UNDO).game.moves == 0
