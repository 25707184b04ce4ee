import sys

import pytest

from gridcade._shell.home import HomeScreen
from gridcade._shell.registry import new_context
from gridcade._ui.actions import Action
from tests.support.player import Player, snake, sokoban


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def test_settings_apply(file):
    file.write_text('speed = 4\nforgive_reverse = true\n[keys]\nup = [\n  "I",\n]\nundo = "b"')
    player = snake("classic").press("left", "w", "i")
    assert player.app.wait() == pytest.approx(0.25)
    assert player.move().game.snake.head == (42, 9)
    assert "B undo" in sokoban().text
    assert snake("classic", speed=2).app.wait() == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("theme = ascii", "not valid TOML"),
        ('thme = "ascii"', "unknown setting 'thme'; did you mean 'theme'?"),
        ('theme = "neon"', "unknown theme 'neon'"),
        ("sound = 1", "sound must be true or false"),
        ('keys.up = ["w"', "not valid TOML"),
        ('keys.up = ["entr"]', "unknown key name 'entr'; did you mean 'enter'?"),
        ("keys.up = []", "keys are a list"),
        ('keys.up = ["u"]', "the key U already means undo"),
        ('keys.up = ["m"]', "the key M already means sound"),
    ],
)
def test_a_bad_line_is_named_and_the_others_still_apply(file, line, cause):
    file.write_text(f'speed = 3\n{line}\nname = "Ada"\n')
    context = new_context()
    assert f"settings.toml, line 2: {cause}" in context.store.notices[0]
    assert (context.settings.speed, context.settings.name) == (3, "Ada")
    assert context.keys.labels(Action.UP) == ["Up", "W", "K"]


def test_two_actions_can_swap_keys(file):
    file.write_text('[keys]\nundo = ["y"]\nredo = ["u"]')
    assert not new_context().store.notices


def test_the_settings_screen_writes_a_file_that_reads_back(home):
    player = Player(HomeScreen).click("Settings").press("down", "down", "right", "down", "down")
    player.press("down", "right", "right")
    player.click("Keys").press("enter", "u")
    assert "the key U already means undo" in player.text
    player.press("9").quit()
    context = new_context()
    assert (context.settings.theme, context.settings.speed) == ("ascii", 2)
    assert (context.keys.labels(Action.UP)[-1], list(context.store.notices)) == ("9", [])
    assert "# sound = true" in (home / "settings.toml").read_text()


def test_a_change_keeps_comments_bad_lines_and_another_copys_changes(file):
    file.write_bytes("\ufeff# mine\r\nspeed = 3  # slow\r\noops\r\n".encode())
    one, two = new_context(), new_context()
    one.settings.change("speed", 5)
    one.store.close()
    two.settings.change("name", 'A "B" \\ 蛇')
    two.store.close()
    assert file.read_text("utf-8").endswith("# mine\nspeed = 5  # slow\noops\n")
    assert new_context().settings.name == 'A "B" \\ 蛇'


def test_the_theme_applies_and_a_preferred_window_gives_way_with_no_display(file, terminal):
    file.write_text('theme = "ascii"\nfront_end = "window"')
    env = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "XDG_RUNTIME_DIR": "", "SDL_VIDEODRIVER": "x11"}
    assert "P " in terminal("sokoban", env=env).wait("Level 1").text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("keys = { up = ['i'] }  # mine\n", 'keys = { up = ["9"] }  # mine\n'),
        ("[keys]\nup = [\n  'i',\n] # mine\nbad\n", '[keys]\nup = ["9"] # mine\nbad\n'),
        ("keys.up = 'i'\nkeys.up = 'o' # it's\n", "keys.up = 'i'\nkeys.up = [\"9\"] # it's\n"),
        ("# Zoë\r\n[keys]\r\n# up = ['w']\r\n", '# Zoë\r\n[keys]\r\nup = ["9"]\r\n'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_change_touches_nothing_else(file, old, new, encoding):
    file.write_bytes(old.encode(encoding))
    file.chmod(0o600)
    context = new_context()
    context.settings.bind({Action.UP: ("9",)})
    context.store.close()
    assert file.read_bytes().decode(encoding) == new
    assert sys.platform == "win32" or file.stat().st_mode & 0o777 == 0o600
