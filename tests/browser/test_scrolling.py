"""What does not fit a small screen scrolls, by a finger, the wheel or the focus."""

import random

import pytest

from gridcade._games.sokoban.play.menu import sokoban_help
from gridcade._shell.settings import Keys, SettingsScreen
from gridcade._store import saves
from gridcade._ui.actions import Action
from gridcade._ui.view import Table
from tests.support.player import level_screen, sokoban
from tests.support.tab import Tab

UPRIGHT, SIDEWAYS = (360, 640), (640, 360)


def scroll_of(tab):
    return tab.session.controls.scroll


def a_row(tab):
    """The middle of a row that is wholly in sight."""
    regions = tab.session.controls.pointer.regions
    return next(r.rect.center for r in regions if r.focus and r.rect.y > 150)


def test_a_list_follows_a_finger_and_chooses_nothing():
    tab = Tab(Keys, UPRIGHT)
    before = tab.app.frame().page
    tab.stroke((180, 500), (180, 300), lift=False).wait(0.5).send("finger-lift", 1, 180, 300)
    assert scroll_of(tab.wait(1)).offset == 200
    assert (tab.app.frame().page, tab.dialog, tab.sleep) == (before, None, None)


def test_a_flung_list_glides_to_rest_and_a_finger_stops_it_without_choosing():
    tab = Tab(Keys, UPRIGHT).stroke((180, 500), (180, 400))
    assert 100 < scroll_of(tab.wait(0.1)).offset < scroll_of(tab.wait(3)).offset
    assert tab.sleep is None
    stopped_at = scroll_of(tab.stroke((180, 500), (180, 400)).wait(0.1)).offset
    assert (scroll_of(tab.tap(a_row(tab)).wait(1)).offset, tab.dialog) == (stopped_at, None)
    assert tab.tap(a_row(tab)).dialog


def test_nothing_glides_with_reduced_motion():
    tab = Tab(Keys, UPRIGHT)
    tab.app.context.settings.change("reduced_motion", True)
    assert scroll_of(tab.stroke((180, 500), (180, 400)).wait(1)).offset == 100


def test_a_swipe_from_a_slider_scrolls_unless_it_goes_along_it():
    tab = Tab(size=SIDEWAYS).tap("snake").tap("versus")
    x, y = tab.region("speed-bar").center
    before, offset = tab.app.frame().page.widgets, scroll_of(tab).offset
    tab.stroke((x, y), (x + 10, y + 30), lift=False).wait(1).send("finger-lift", 1, x + 10, y + 30)
    assert (tab.app.frame().page.widgets, scroll_of(tab).offset) == (before, offset - 30)
    x, y = tab.region("speed-bar").center
    assert tab.stroke((x, y), (x + 60, y + 5)).app.frame().page.widgets != before


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
@pytest.mark.parametrize("way", [["settings"], ["snake"], ["snake", "versus"]])
def test_the_focus_is_in_sight_after_it_moves_wherever_the_wheel_has_been(size, way):
    tab, dice = Tab(size=size), random.Random(1)
    for id in way:
        tab.click(id)
    tab.session.controls.mouse, foci = (-1, -1), set()
    for _ in range(60):
        tab.session.controls.wheel(dice.randint(-4, 4), with_ctrl=False)
        before = tab.app.frame().page.focus
        focus = tab.press(dice.choice(["up", "down", "down"])).app.frame().page.focus
        if focus != before:
            foci.add(focus)
            regions = tab.session.controls.pointer.regions
            assert min(r.rect.height for r in regions if r.focus == focus) >= 40
    assert len(foci) > 5


def test_the_arrows_and_the_wheel_scroll_long_help_and_other_keys_close_it():
    tab = Tab(level_screen(), SIDEWAYS).press("?")
    scroll = scroll_of(tab.wait(0.3))
    tab.session.controls.wheel(-1, with_ctrl=False)
    assert 0 < scroll.offset < scroll.most
    assert (tab.press("up").dialog, scroll.offset) == ("Help: Sokoban", 0)
    while scroll.offset < scroll.most:
        assert tab.press("down").dialog
    assert not tab.press("x").dialog
    assert scroll_of(tab.press("?")).offset == 0


def test_a_page_stays_where_it_was_under_a_dialog_and_the_next_starts_from_its_top():
    tab = Tab(SettingsScreen, SIDEWAYS).tap("keys")
    assert scroll_of(tab).offset == 0
    offset = scroll_of(tab.stroke((300, 300), (300, 100)).wait(3)).offset
    assert tab.tap(a_row(tab)).dialog
    assert scroll_of(tab.tap(Action.BACK)).offset == offset


def test_a_finger_discards_a_saved_game_that_has_not_the_focus():
    for index in (3, 4):
        sokoban(index=index).press("up", "down", "left", "right").quit()
    tab = Tab(size=UPRIGHT).tap("sokoban").tap("saved")
    first, second = tab.app.frame().page.rows
    regions = tab.session.controls.pointer.regions
    (bin,) = (r for r in regions if (r.action, r.focus) == (Action.DELETE, second.id))
    tab.tap(bin.rect.center).wait(0.3).tap(Action.YES)
    assert [save.id for save in saves.recent(tab.app.context.store, 9)] == [first.id]


def test_help_names_gestures_for_a_finger_and_keys_for_a_keyboard():
    context = Tab().app.context

    def named():
        (table,) = (w for w in sokoban_help(context).view().widgets if isinstance(w, Table))
        return [name for name, _ in table.rows]

    assert "Esc, Q" in named()
    context.on_touch = True
    assert named() == ["Swipe", "Tap", "Drag a box", "Two fingers"]
