import json
import sys

import pytest

from gridcade._editor.opening import open_editor
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._shell.home import HomeScreen
from gridcade._ui.view import Text
from gridcade.snake import load_map
from tests.support.player import Player, from_home, snake, snake_title

YARD = "..........\n" * 3 + "....#.....\n" + "..........\n" * 4


def title(name="arcade"):
    return from_home("snake", name, size=(80, 40))


def open_map(player, name):
    return player.click("[ Maps ]").click("Open a map").click(name)


def test_each_variant_remembers_its_map_and_speed():
    title().click("[ Maps ]").click("Pillars").click(" ▶ 7 moves", dx=1).quit()
    assert title("wrap").start().game.rules.map is None
    player = title()
    assert "8 moves/s" in player.text
    assert player.start().game.rules.map.title == "pillars"
    assert snake_title("arcade", seed=1).start().game.rules.map is None


def test_a_map_that_was_opened_is_remembered_and_listed_everywhere(write):
    write("yard.map", YARD)
    open_map(title(), "yard.map").quit()
    assert title().start().game.rules.map.title == "yard"
    assert "Yard" in title("wrap").click("[ Maps ]").text
    assert "Yard" in Player(MatchSetup).click("[ Maps ]").text


def test_a_map_that_the_editor_saved_is_listed(write):
    path = write("yard.map", YARD)
    Player(lambda context: open_editor(context, str(path))).press("space", "ctrl-s").quit()
    assert "Yard" in title().click("[ Maps ]").text


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("?!")])
def test_a_map_that_has_gone_or_is_spoilt_is_left_out(write, spoil):
    path = write("yard.map", YARD)
    open_map(title(), "yard.map").quit()
    spoil(path)
    player = title().wait(0)
    assert "yard.map" in player.app.frame().notice
    assert "Yard" not in player.click("[ Maps ]").text
    assert player.press("esc").click("[ Start").game.rules.map is None


@pytest.mark.parametrize(
    "choice",
    [
        7,
        {"map": 1, "size": 2, "options": 3, "speed": 4},
        {"map": "\0"},
        {"size": [0, None]},
        {"options": {"self": 1}},
        {"options": {"map": [], "health": {}}},
    ],
)
def test_nonsense_among_the_choices_is_left_out(home, choice):
    home.mkdir()
    choices = {"snake variant arcade": choice, "snake maps": [choice, "\0", "."]}
    (home / "choices.json").write_text(json.dumps(choices))
    assert title().click("[ Maps ]").press("esc").click("[ Start").game.rules.width == 24


def test_a_damaged_file_of_choices_is_named_and_kept_aside(home):
    home.mkdir()
    (home / "choices.json").write_text("{")
    player = title().wait(0)
    assert "choices.json" in player.app.frame().notice
    player.click("[ Maps ]").click("Pillars").quit()
    assert (home / "choices-damaged.json").read_text() == "{"
    assert "Pillars" in title().text


def test_looking_at_a_title_page_writes_nothing(home):
    title().quit()
    assert not home.exists()


@pytest.mark.parametrize("option", ["--size=24x18", "--mode=survival --bots=0", "--foods=1"])
def test_an_option_goes_before_the_last_choice_even_at_its_usual_value(
    command, monkeypatch, option
):
    title().click("[ Maps ]").click("Pillars").quit()
    opened = []
    monkeypatch.setattr(sys.modules["gridcade._cli.commands.snake"], "play", opened.append)
    command("snake", *option.split())
    assert Player(opened[0]).start().game.rules.map is None
    assert title().start().game.rules.map.title == "pillars"


def test_a_saved_games_label_names_what_is_unusual():
    snake("arcade", rules={"map": load_map("pillars"), "sight": 5}).move().quit()
    size = "{0.width}x{0.height}".format(load_map("pillars"))
    label = f"Arcade, pillars, {size}, darkness: score 0, length 3"
    assert label in Player(HomeScreen).text
    assert Text(f'Continue resumes "{label}".', "quiet") in title().app.frame().page.widgets
