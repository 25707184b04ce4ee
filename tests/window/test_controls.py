"""Keyboard, mouse, controller and sound, through SDL's own events."""

import os
import subprocess
import sys
from array import array
from pathlib import Path
from unittest.mock import Mock

import pytest

from gridcade import Direction
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._pixels.sound import SOUNDS, samples
from gridcade._shell.home import HomeScreen
from gridcade._window.pads import BUTTONS
from gridcade._window.sound import Speaker
from tests.support.player import level_screen, title_screen
from tests.support.terminal import GRIDCADE
from tests.support.window import Window, pygame

SIZE = (640, 420)
ROOM = "########\n#      #\n# @$ . #\n#      #\n########"


def pad(window, *names):
    for name in names:
        button = next(code for code, key in BUTTONS.items() if key == f"pad-{name}")
        for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            window.send(kind, button=button, instance_id=0)
    return window


def tilt(window, axis, value):
    return window.send(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=value)


def test_keys_go_by_their_place_and_not_their_letter():
    window = Window(level_screen(ROOM), SIZE)
    window.key(pygame.KEYDOWN, "w", unicode="z").key(pygame.KEYDOWN, "a", unicode="Ф")
    assert window.game.lurd == "ul"
    assert window.key(pygame.KEYDOWN, "s", mod=pygame.KMOD_LALT).game.lurd == "ul"


def test_a_held_key_repeats_in_sokoban_until_it_is_let_go():
    window = Window(level_screen(ROOM), SIZE).press("w").key(pygame.KEYDOWN, "d").wait(0.4)
    assert window.game.lurd == "urrr"
    assert window.key(pygame.KEYUP, "d").wait(0.5).game.lurd == "urrr"


def test_a_held_key_does_not_speed_the_snake_up():
    window = Window(title_screen("wrap", speed=10), SIZE).press("enter").key(pygame.KEYDOWN, "d")
    assert window.wait(2.05).game.steps == 20


def test_the_keyboard_moves_about_a_pages_grid():
    window = Window(HomeScreen, SIZE).press("enter")
    keys = "down", "right", "down", "down", "left", "down", "down"
    path = [window.press(key).app.frame().page.focus for key in keys]
    assert path == ["daily", "versus", "fill", "molt", "wrap", "saved", "play"]


def test_a_mouse_that_rests_where_the_window_opens_chooses_nothing():
    window = Window(HomeScreen, SIZE)
    at = window.region("sokoban").center
    window.send(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))
    assert window.app.frame().page.focus == "snake"


def test_a_whole_game_of_snake_by_mouse():
    window = Window(HomeScreen, SIZE).click("snake")
    window.send(pygame.MOUSEMOTION, pos=window.region("molt").center, rel=(1, 1), buttons=(0, 0, 0))
    assert window.app.frame().page.focus == "molt"
    window.click("molt").click("map").click("start")
    assert window.game.rules.map.title != "garden"
    window.click(window.centre(3, 0)).move()
    assert window.game.snake.heading.value == "up"
    assert window.click("pause").dialog == "Paused"
    bar = window.click("speed").wait(0.2).region("speed-bar")
    window.click(bar.center).send(pygame.MOUSEMOTION, pos=(9999, 0), rel=(1, 1), buttons=(1, 0, 0))
    assert window.app.frame().dialog.widgets[0].value == "30 moves/s"
    assert window.click("accept").click("back").click("yes").click("back").region("sokoban")


def test_a_whole_level_by_mouse():
    window = Window(level_screen(ROOM), SIZE)
    for cell in [(6, 1), (0, 0), (2, 2), (3, 2), (4, 2)]:
        window.click(window.centre(*cell))
    assert (window.game.pushes, window.click("undo").game.pushes) == (1, 0)
    assert (
        window.click("redo").click(window.centre(4, 2)).click(window.centre(5, 2)).dialog
        == "Level solved!"
    )


def test_menus_and_games_by_controller():
    window = pad(Window(HomeScreen, SIZE), "right", "a", "a", "right", "right", "x")
    assert window.game.lurd == "r"
    assert [hint.key for hint in window.app.frame().page.hints[:3]] == ["D-pad", "X", "Y"]
    assert pad(window, "y", "right").dialog == "Level solved!"
    assert "Level 2" in pad(window, "a").app.frame().page.title
    window = pad(Window(title_screen("classic"), SIZE), "a", "right", "start")
    assert window.dialog == "Paused"
    assert pad(window, "a", "left").wait(2).game.over
    assert not pad(window, "a").game.over


def test_a_stick_makes_one_move_for_each_tilt():
    window = Window(level_screen(ROOM), SIZE)
    for value in (-9000, -20000, -17000, -25000, 0):
        tilt(window, pygame.CONTROLLER_AXIS_LEFTY, value)
    assert tilt(window, pygame.CONTROLLER_AXIS_LEFTX, 30000).game.lurd == "ur"


@pytest.mark.parametrize(
    "kind", [pygame.WINDOWFOCUSLOST, pygame.WINDOWSIZECHANGED, pygame.CONTROLLERDEVICEREMOVED]
)
def test_looking_away_pauses_and_then_nothing_is_drawn(kind):
    window = Window(title_screen("wrap"), SIZE).press("enter", "up").send(kind).wait(0.5)
    assert (window.dialog, window.session.stale) == ("Paused", False)


def test_a_dropped_file_opens_over_a_paused_game(write):
    window = Window(title_screen("wrap"), SIZE).press("enter", "up")
    assert str(window.send(pygame.DROPFILE, file=str(write("a.xsb", ROOM))).game) == ROOM
    assert window.press("esc").dialog == "Paused"
    window.send(pygame.DROPFILE, file=str(write("b.xsb", "no level")))
    assert "no Sokoban level found" in window.app.frame().dialog.widgets[0].text
    window.press("enter").send(pygame.DROPFILE, file=str(write("c.toml", 'title = "Mine"')))
    assert window.app.frame().page.title == "Mine"


def test_closing_the_window_ends_the_program():
    assert not Window(HomeScreen, SIZE).send(pygame.QUIT).open


def test_what_happens_is_heard_unless_muted():
    window = Window(level_screen(ROOM), SIZE)
    sounds = window.session.speaker._sounds = {name: Mock() for name in SOUNDS}
    window.press("w", "s", "d", "m", "u").click("mute").press("y", "d")
    heard = {name: sound.play.call_count for name, sound in sounds.items() if sound.play.called}
    assert heard == {"step": 2, "push": 2, "win": 1}


@pytest.mark.parametrize("name", SOUNDS)
def test_each_sound_is_audible_and_neither_clips_nor_clicks(name):
    wave = array("h", samples(SOUNDS[name]))
    assert 1500 < max(map(abs, wave)) < 32767
    assert wave[0] == wave[-1] == 0


def test_with_no_audio_device_the_game_plays_on(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    window = Window(level_screen(ROOM), SIZE)
    window.session.speaker.start()
    assert pygame.mixer.get_init() is None
    assert window.press("d", "d").game.won


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    "command",
    [
        [*GRIDCADE, "--window"],
        [*GRIDCADE, "snake", "molt", "--window"],
        [Path(sys.executable).with_name("gridcade-window"), "sokoban"],
    ],
)
def test_with_no_display_one_line_points_to_the_terminal(command):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=30)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "")
    assert "no display" in line
    assert "terminal" in line


def test_a_name_is_typed_in_any_script_and_letters_are_not_bindings():
    window = Window(HomeScreen, SIZE).click("settings").click("name").press("m", "q")
    window.send(pygame.TEXTINPUT, text="小蛇 mq").press("backspace", "enter")
    settings = window.app.context.settings
    assert (settings.player, settings.sound) == ("小蛇 m", True)


def test_a_match_takes_each_controller_and_each_set_of_keys_for_its_own_snake():
    seats = Seats(4, ("easy",))
    window = Window(lambda context: MatchSetup(context, seats=seats), SIZE).press("enter")
    for snake in window.game.snakes:
        snake.heading = Direction.RIGHT  # Wherever the lot has put it.
    window.send(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_DPAD_UP, instance_id=7)
    window.send(
        pygame.CONTROLLERAXISMOTION, instance_id=3, axis=pygame.CONTROLLER_AXIS_LEFTY, value=30000
    )
    window.press("k", "t").wait(2.3)
    headings = [snake.heading.value for snake in window.game.snakes[:4]]
    assert headings == ["up", "down", "down", "up"]


def test_the_sounds_are_made_one_at_a_time_until_all_are_there(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.quit()
    speaker = Speaker()
    speaker.start()
    for made in range(len(SOUNDS)):
        assert len(speaker._sounds) == made
        speaker.make_next_sound()
    speaker.make_next_sound()
    assert speaker._sounds.keys() == SOUNDS.keys()
