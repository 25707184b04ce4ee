"""The browser's loop: when it draws, sleeps and pauses."""

from tests.support.player import level_screen
from tests.support.tab import Tab


def test_nothing_is_drawn_and_no_timer_runs_while_all_is_still():
    tab = Tab(level_screen("######\n#@ $.#\n######")).wait(30)
    drawn = len(tab.worker.frames)
    assert (drawn > 0, tab.sleep) == (True, None)
    assert len(tab.wait(60).worker.frames) == drawn
