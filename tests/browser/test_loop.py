"""The browser's loop: when it draws, sleeps and pauses, and its keys, sound and clipboard."""

import time
from base64 import b64decode
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from gridcade._pixels.sound import SOUNDS, samples
from gridcade._shell.registry import new_context
from gridcade._store import saves, writer
from gridcade._ui.screen import Pop
from tests.support.player import level_screen, title_screen
from tests.support.tab import Reader, Tab

CORRIDOR = "############\n#@       $.#\n############"


def level():
    return Tab(level_screen(CORRIDOR))


def moving_snake():
    return Tab(title_screen("arcade")).press("enter", "right").move()


def test_nothing_is_drawn_and_no_timer_runs_while_all_is_still():
    tab = level().press("right").wait(1)
    deadline = time.monotonic() + 10
    while tab.wait(0).sleep is not None:  # The store writes the move by the real clock.
        assert time.monotonic() < deadline
        time.sleep(tab.sleep)
    drawn = len(tab.worker.frames)
    assert drawn > 3
    assert len(tab.wait(60).worker.frames) == drawn


def test_a_held_key_repeats_until_it_is_released_or_the_focus_goes():
    tab = level().send("key", "right", True).wait(0.5)
    assert tab.game.moves == 4
    assert tab.send("key", "right", False).wait(1).game.moves == 4
    assert tab.send("key", "left", True).send("interrupt").wait(1).game.moves == 5


@pytest.mark.parametrize(
    ("message", "dialog"),
    [
        (("interrupt",), "Paused"),
        (("hidden", True), "Paused"),
        (("size", 720, 1280, 1), "Paused"),
        (("size", 1280, 660, 1), None),  # An address bar.
    ],
)
def test_what_pauses_a_game(message, dialog):
    assert moving_snake().send(*message).dialog == dialog


def test_a_hidden_tab_asks_for_no_frame_and_is_drawn_when_it_returns():
    tab = moving_snake()
    drawn = len(tab.worker.frames)
    assert tab.send("hidden", True).sleep != 0
    assert len(tab.wait(1).worker.frames) == drawn
    assert len(tab.send("hidden", False).worker.frames) == drawn + 1


def test_the_last_screen_cannot_close():
    tab = Tab()
    (first,) = tab.app.screens
    first.act = lambda action: Pop()
    assert tab.press("f1").app.screens == (first,)


def test_a_repaint_uses_no_old_image():
    tab = level().press("tab", "esc", "?").wait(1).send("repaint")
    calls = tab.worker.frames[-1]
    made = {call[1] for call in calls if call[0] in ("opaque", "transparent", "shapes", "text")}
    used = {call[2] for call in calls if call[0].startswith("put")}
    assert len(used) > 10
    assert used <= made


def test_a_sound_is_sent_once_and_played_unless_muted():
    tab = level().press("right", "right", "m", "right")
    ((name, _, data),) = tab.sent("sound-samples")
    assert (name, b64decode(data)) == ("step", samples(SOUNDS["step"]))
    assert tab.sent("sound") == [["step"]] * 2


def test_the_browser_keeps_the_keys_that_a_screen_has_no_use_for():
    tab = level()
    (in_play,) = tab.sent("browser-keys")[-1]
    (in_menu,) = tab.press("tab").sent("browser-keys")[-1]
    assert {"f5", "f11", "f12"} <= set(in_play)
    assert {"tab", "f1"} & set(in_play) == set()
    assert "tab" in in_menu


def test_the_clipboard_is_written_and_asked_for():
    tab = level().press("ctrl-c")
    assert "#@       $.#" in tab.sent("copy")[0][0]
    assert (tab.app.context.pasted(), tab.sent("read-clipboard")) == (None, [[]])
    assert tab.send("paste", "rrr").game.moves == 3
    assert "clipboard" in tab.send("clipboard-refused").app.frame().notice


def test_a_stick_makes_one_move_for_each_tilt():
    tab = level()
    for value in (0.3, 0.6, 0.5, 0.7, 0.1, 1, 0):
        tab.send("tilt", 0, "x", value)
    assert tab.game.moves == 2


@pytest.mark.parametrize(
    "move",
    [
        lambda tab: tab.press("right"),
        lambda tab: tab.send("tilt", 0, "x", 1),
        lambda tab: tab.send("paste", "r"),
        lambda tab: tab.activate("undo"),
        lambda tab: tab.wait(0.1),
    ],
    ids=["key", "stick", "paste", "assistive tool", "held key"],
)
def test_any_move_is_stored_as_it_is_drawn(move, monkeypatch):
    tab = Reader(level_screen(CORRIDOR))
    monkeypatch.setattr(writer, "time", SimpleNamespace(monotonic=lambda: start + tab.now))
    start = time.monotonic()
    before = tab.wait(1).send("key", "right", True).wait(0.27).game.moves
    assert tab.app.context.store.writer.waiting_changes() == []
    assert move(tab).game.moves != before
    assert tab.app.context.store.writer.waiting_changes() == []


def test_moves_in_quick_succession_share_a_write_which_comes_soon(monkeypatch):
    tab = level()
    monkeypatch.setattr(writer, "time", SimpleNamespace(monotonic=lambda: start + tab.now))
    start, queue = time.monotonic(), tab.app.context.store.writer
    tab.wait(1).press("right", "right", "right")
    assert len(queue.waiting_changes()) == 1
    assert tab.app.sleep_time() < 0.1
    assert (tab.wait(0.1).game.moves, queue.waiting_changes()) == (3, [])


def test_a_link_stays_in_the_address_while_its_screen_is_open_and_goes_on_after_a_reload():
    site, link = "http://127.0.0.1/", "#level=" + quote(CORRIDOR.replace("\n", "|"))
    tab = Tab().send("address", site, link).press("right", "tab", "esc").send("save-now")
    assert tab.sent("link") == []
    tab = Tab().send("address", site, link)
    assert tab.game.moves == 1
    tab.send("address", site, "#daily").press("esc", "esc")
    assert tab.sent("link") == [[link], [""]]


def test_a_rescue_keeps_the_last_moves():
    tab = Tab().click("sokoban").press("enter", "right", "left")
    assert tab.game.moves == 2
    tab.session.rescue()
    assert saves.to_continue(new_context().store)
    assert Tab().click("continue").game.moves == 2
