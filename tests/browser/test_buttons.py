"""A finger can give every command of the screens with a board, and is never told of a key."""

import re

import pytest

from gridcade._core.geometry import Point
from gridcade._editor.tools import Mode
from gridcade._games.snake.campaign.chapters import places
from gridcade._games.snake.campaign.play import new_stage
from gridcade._games.sokoban.actions import MenuCommand, SokobanAction
from gridcade._games.sokoban.play.hints import NextPush
from gridcade._learn.comparison.screen import LearnScreen
from gridcade._pixels.display import MUTE
from gridcade._pixels.pages import menus
from gridcade._ui.actions import DIRECTIONS, Action
from gridcade._ui.view import Listing
from tests.support.boards import CORNERED, LARGE, editor_of, match_of
from tests.support.player import level_screen, title_screen
from tests.support.tab import Tab
from tests.support.tour import MAP

PHONES = [(360, 640), (640, 360)]
EASY = "#####\n#@$.#\n#####"
SWIPES = set(DIRECTIONS)
# Commands that work at the keyboard's cursor. A finger touches the cell itself, with that tool.
AT_CURSOR = {Action.ACCEPT, Action.FILL}
COLLECTIONS = {Action.NEXT, Action.PREVIOUS, Action.OVERVIEW}
# The first screen, the way from it, the commands that change the mode, and what needs no button.
SCREENS = {
    "snake": (title_screen("arcade"), ["start"], [Action.HOOD], SWIPES),
    "stage": (lambda c: new_stage(c, places()[0].stage), [Action.ACCEPT], [Action.HOOD], SWIPES),
    "match": (match_of(1, 1), ["start"], [Action.HOOD], SWIPES),
    "sokoban": (
        level_screen(CORNERED),
        [],
        [Action.HOOD, SokobanAction.REVERSE, MenuCommand.CURSOR],
        SWIPES,
    ),
    # Speed is a second key for pause, and Step for the right arrow.
    "replay": (level_screen(EASY), [Action.RIGHT, "watch"], [], {Action.SPEED, Action.STEP}),
    "learn": (LearnScreen, [], [], SWIPES | {Action.STEP}),
    "level editor": (editor_of("a.sok", CORNERED), [], [], SWIPES | AT_CURSOR),
    "map editor": (editor_of("a.map", MAP), [], [], SWIPES | AT_CURSOR | COLLECTIONS),
}


def phone(screen, size=PHONES[0]):
    tab = Tab(screen, size)
    tab.app.context.on_touch = True
    return give(tab)


def give(tab, *ids):
    for id in ids:
        tab.app.click(id)
    tab.session.stale = True
    return tab.wait(0)


def buttons(tab):
    page, dialog, _ = give(tab).app.frame()
    if isinstance(page, Listing) and not dialog:
        return [row.id for row in page.rows]
    return [r.action for r in tab.session.controls.pointer.regions if r.action not in ("", MUTE)]


def commands_in_reach(tab):
    """Press every button, and every row of the menus behind them. Only menus really open."""
    screen, heard = tab.app.screens[-1], set()
    act = screen.act

    def listen(action):
        heard.add(action)
        has_dialog = action == Action.PAUSE and not tab.app.frame().page.hood
        return act(action) if action == Action.MENU or has_dialog else None

    def press_all(path):
        for id in buttons(give(tab, *path)):
            while tab.app.screens[-1] is not screen:
                tab.app.click(Action.BACK)
            depth = len(give(tab, *path).app.screens)
            is_deeper = len(give(tab, id).app.screens) > depth
            while tab.app.screens[-1] is not screen:
                tab.app.click(Action.BACK)
            if is_deeper:
                press_all([*path, id])

    screen.act, screen.choose = listen, lambda id: None
    press_all([])
    del screen.act, screen.choose
    return heard


@pytest.mark.parametrize("size", [*PHONES, (1280, 720)])
@pytest.mark.parametrize("name", SCREENS)
def test_every_command_has_a_button_or_a_row_in_a_menu(name, size):
    first, way, modes, needless = SCREENS[name]
    tab = give(phone(first, size), *way)
    screen, reached = tab.app.screens[-1], commands_in_reach(tab)
    for action in modes:
        reached |= commands_in_reach(give(tab, action))
    assert set(screen.listens) - needless - reached == set()


def advice(tab):
    """The line of advice. A button that it names must be there."""
    page = give(tab).app.frame().page
    shown = {hint.label.capitalize() for hint in page.hints if hint.id in buttons(tab)}
    assert set(re.findall(r'Tap "(.*?)"', page.notice.text)) <= shown
    return page.notice.text


def test_snake_asks_for_a_swipe():
    assert advice(give(phone(title_screen("arcade")), "start")) == "Swipe to start."
    tab = give(phone(title_screen("arcade")), "start", Action.SPEED)
    tab.app.slide("speed", 0)
    assert advice(give(tab, Action.ACCEPT)) == "Each swipe is one move."
    assert advice(give(phone(match_of(1, 1)), "start")).endswith("Swipe to steer.")


def test_sokoban_names_its_buttons():
    tab = phone(level_screen(CORNERED))
    tab.app.screens[-1]._opened.play.show_hint(NextPush([Point(2, 2), Point(3, 2)], []))
    assert advice(tab).endswith('marked square. Tap "Follow the hint".')
    give(tab, Action.UP, Action.RIGHT, Action.RIGHT, Action.DOWN, Action.LEFT)
    assert advice(tab) == 'Deadlock: a box is stuck. Tap "Undo the deadlock".'
    assert advice(give(tab, SokobanAction.SNAPSHOT)).endswith("The menu lists the snapshots.")


@pytest.mark.parametrize("size", PHONES)
def test_undo_and_the_level_stay_where_they_are_whatever_is_shown(size):
    tab = phone(level_screen(CORNERED), size)
    before = tab.view, tab.region("undo")
    for command in (Action.RIGHT, Action.RIGHT, Action.GO_TO_START, Action.REDO):
        give(tab, command).wait(0.5)
        assert (tab.view, tab.region("undo")) == before
    assert tab.tap(tab.centre(3, 2)).app.frame().page.notice
    assert tab.view == before[0]


@pytest.mark.parametrize(("name", "text", "blank"), [("a.sok", CORNERED, " "), ("a.map", MAP, ".")])
def test_the_eraser_erases_all_that_it_is_dragged_over(name, text, blank):
    tab = phone(editor_of(name, text))
    page = tab.app.frame().page
    tab.tap(tab.region(next(tool.id for tool in page.tools if tool.icon == "eraser")).center)
    tab.stroke(tab.centre(4, 2), tab.centre(0, 2))
    assert page.board.rows[2][:5] == blank * 5


def test_a_block_is_selected_and_erased_by_a_finger():
    tab = phone(editor_of("a.sok", CORNERED))
    assert advice(tab.tap(tab.region(Mode.SELECT).center)) == "Drag over a block."
    assert advice(tab.stroke(tab.centre(1, 1), tab.centre(2, 2))) == "Drag the block to move it."
    assert tab.tap("erase").app.frame().page.board.rows[2] == "#    #"


def test_two_fingers_scroll_and_zoom_a_large_drawing_without_painting():
    tab = phone(editor_of("a.sok", LARGE))
    board, before = tab.app.frame().page.board, tab.view
    rows = board.rows
    tab.send("finger-land", 1, 150, 300).stroke((200, 300), (330, 300), finger=2, lift=False)
    zoomed = tab.view
    tab.send("finger-move", 1, 150, 260).send("finger-move", 2, 330, 260)
    assert zoomed.cell > 2 * before.cell
    assert tab.view.board.y == pytest.approx(zoomed.board.y - 40, abs=2)
    assert board.rows == rows


@pytest.mark.parametrize("screen", [level_screen(LARGE), editor_of("a.sok", LARGE)])
def test_the_zoom_outlasts_a_look_at_the_menu(screen):
    tab = phone(screen)
    before = tab.view.cell
    tab.send("finger-land", 1, 150, 300).stroke((200, 300), (330, 300), finger=2)
    zoomed = tab.send("finger-lift", 1, 150, 300).view.cell
    assert zoomed > before
    assert isinstance(tab.tap(Action.MENU).app.frame().page, Listing)
    assert tab.tap(Action.BACK).view.cell == zoomed


@pytest.mark.parametrize("size", [*PHONES, (1280, 720)])
def test_the_dialog_of_a_win_leaves_a_small_level_in_sight(size, monkeypatch):
    tab, boxes, views = phone(level_screen(EASY), size), [], []
    monkeypatch.setattr(menus, "draw_box", lambda canvas, box, *style: boxes.append(box))
    painter = tab.session.display.painter
    draw = painter.draw
    painter.draw = lambda *where: views.append(draw(*where)) or views[-1]
    assert give(tab, Action.RIGHT).wait(0.3).dialog == "Level solved!"
    assert views[-1].shown == views[-1].board
    assert not boxes[-1].overlaps(views[-1].shown)


def test_a_field_shows_whole_unless_its_cells_would_be_too_small_to_steer_on():
    views = [give(phone(title_screen("classic"), size), "start") for size in PHONES]
    upright, sideways = (tab.view for tab in views)
    assert (upright.shown.width < upright.board.width, upright.cell) == (True, 11)
    assert (sideways.shown, sideways.cell) == (sideways.board, 8)
