"""What the site leaves out, and what it takes from the visitor's system."""

import pytest

from gridcade._core.language import language
from tests.support.tab import Reader


def test_there_is_no_network():
    tab = Reader().activate("Snake")
    assert ("Versus" in tab.texts("button"), "Network" in tab.texts("button")) == (True, False)
    tab.activate("Versus")
    assert ("Names" in tab.texts("button"), "Network" in tab.texts("button")) == (True, False)


def test_home_has_no_way_to_quit():
    tab = Reader().press("esc", "q")
    assert (len(tab.app.screens), "quit" in tab.texts("button")) == (1, False)
    assert not any("Quit" in row for row in tab.press("f1").texts("li"))


def test_the_settings_name_no_terminal_window_file_or_user(monkeypatch):
    monkeypatch.setenv("USER", "web_user")
    tab, words = Reader().activate("Settings"), []
    for _ in range(4):
        words += tab.activate("Theme").texts("button", "p")
    assert {"Your name, Player", "Theme, high contrast"} <= set(words)
    for absent in ("terminal", "window", "plain characters", "settings.toml"):
        assert absent not in " ".join(words)


def test_motion_and_contrast_follow_the_system_until_they_are_chosen():
    tab = Reader().send("system", True, True)
    settings = tab.app.context.settings
    assert (settings.reduced_motion, settings.theme) == (True, "high-contrast")
    tab.activate("Settings", "Reduced motion").send("system", True, False).session.rescue()
    assert (settings.reduced_motion, settings.theme) == (False, "default")
    settings = Reader().send("system", True, True).app.context.settings
    assert (settings.reduced_motion, settings.theme) == (False, "high-contrast")


@pytest.mark.parametrize(
    ("wishes", "first"), [("de:zh-TW:en", "zh"), ("pl-PL", "pl"), ("fr", "en")]
)
def test_the_language_is_the_browsers_until_it_is_chosen(monkeypatch, wishes, first):
    monkeypatch.setenv("LANGUAGE", wishes)
    tab = Reader()
    assert language() == first
    tab.app.context.settings.change("language", "ru")
    tab.session.rescue()
    assert Reader().state["language"] == "ru"
