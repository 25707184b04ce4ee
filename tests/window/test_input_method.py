"""Typing through an input method, and the hints that SDL needs for it and for scaled displays."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from gridcade._shell.home import HomeScreen
from gridcade._ui.view import Field
from gridcade._window.system import place_input_method
from tests.support.window import Window, pygame


@pytest.fixture
def places(monkeypatch):
    """Each place where SDL was told that the typing is."""
    rects = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", rects.append)
    return rects


def naming():
    window = Window(HomeScreen, (800, 560)).click("settings").click("name")
    return window.press(*["backspace"] * 20).wait(0.3)


def compose(window, text):
    return window.send(pygame.TEXTEDITING, text=text, start=len(text), length=0)


def field(window):
    return window.app.frame().dialog.widgets[0]


def pixels(window):
    return pygame.image.tobytes(window.surface, "RGB")


def test_what_is_being_composed_shows_until_it_is_settled():
    window = compose(naming().send(pygame.TEXTINPUT, text="小"), "she")
    assert field(window) == Field("小", composing="she", longest=24)
    window.send(pygame.TEXTINPUT, text="蛇")
    assert field(window) == Field("小蛇", longest=24)
    assert window.press("enter").app.context.settings.player == "小蛇"


def test_it_is_drawn_and_looks_unlike_settled_text():
    window = naming()
    empty, composing = pixels(window), pixels(compose(window, "she"))
    settled = pixels(window.send(pygame.TEXTINPUT, text="she"))
    assert len({empty, composing, settled}) == 3


def test_enter_esc_and_backspace_belong_to_the_input_method_while_it_composes():
    window = compose(naming().send(pygame.TEXTINPUT, text="ab"), "she")
    assert field(window.press("backspace", "enter", "esc")).text == "ab"
    assert field(compose(window, "").press("backspace")) == Field("a", longest=24)
    compose(window, "she").send(pygame.WINDOWFOCUSLOST)
    assert not window.press("esc").dialog


def test_the_candidates_follow_the_caret(places):
    window = naming()
    start = places[-1]
    compose(window, "she")
    assert window.surface.get_rect().contains(start)
    assert (places[-1].x > start.x, places[-1].y) == (True, start.y)


def test_their_place_is_in_points_on_a_scaled_display(places):
    scaled = SimpleNamespace(size=(100, 50), get_surface=lambda: pygame.Surface((200, 100)))
    place_input_method(scaled, pygame.Rect(40, 20, 6, 30))
    assert places == [pygame.Rect(20, 10, 3, 15)]


@pytest.mark.parametrize("hint", ["SDL_WINDOWS_DPI_SCALING", "SDL_IME_SHOW_UI"])
def test_a_hint_is_set_before_sdl_loads(hint):
    code = f"import os, sys, gridcade._window; print(os.environ[{hint!r}], 'pygame' in sys.modules)"
    env = {name: value for name, value in os.environ.items() if name != hint}
    output = subprocess.check_output([sys.executable, "-c", code], env=env)
    assert output.split() == [
        b"1",
        b"False",
    ]
