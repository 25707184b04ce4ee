"""How long a notice stays over the page."""

import pytest

from tests.support.player import from_home

SAID = "Wrote the solutions of 3 levels to solutions.sok"


def told(on_touch, notice=SAID):
    player = from_home()
    player.app.context.on_touch = on_touch
    player.app.context.tell(notice)
    return player.wait(0)


@pytest.mark.parametrize(("on_touch", "left"), [(True, ""), (False, SAID)])
def test_on_a_phone_a_notice_that_has_been_read_does_not_cover_the_next_page(on_touch, left):
    player = told(on_touch).wait(3)
    assert player.app.frame().notice == SAID
    assert player.walk("sokoban").wait(0).app.frame().notice == left


@pytest.mark.parametrize(("notice", "seconds"), [(SAID, 1.5), (SAID * 5, 7.5)])
def test_a_quick_tap_leaves_time_to_read_it(notice, seconds):
    player = told(True, notice).walk("sokoban").wait(seconds)
    assert player.app.frame().notice == notice
    assert player.wait(1).app.frame().notice == ""
