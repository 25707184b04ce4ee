"""By its one line in the registry, a game gets all that the first two have."""

import json
import subprocess
import sys

import pytest

from gridcade import GridcadeError
from gridcade._core.colours import rgb
from gridcade._shell.home import HomeScreen
from gridcade._shell.registry import GAMES, new_context
from gridcade._ui.actions import EVERYWHERE, Bindable, DefaultKeys
from tests.support.coins.pixels import GOLD
from tests.support.coins.spec import CoinsSpec
from tests.support.player import Player, from_home, snake
from tests.support.window import Window


@pytest.fixture(autouse=True)
def registered():
    GAMES.append(CoinsSpec())
    yield
    GAMES.pop()


def play(*keys):
    return Player(HomeScreen).click("Pick them up").click("[ Play ]").press(*keys)


def test_it_is_at_home_and_plays_in_the_terminal():
    player = play("right", "right", "b")
    assert ". . . . & . . o o ." in player.text
    assert "Coins 2" in player.text


def test_it_is_at_home_and_plays_in_the_window():
    window = Window(HomeScreen).click("coins").click("play")
    assert window.surface.get_at(window.centre(2, 0))[:3] == rgb(GOLD)
    assert window.press("b").surface.get_at(window.centre(2, 0))[:3] == (255, 255, 255)


def test_it_saves_and_resumes():
    play("b", "b").quit()
    player = Player(HomeScreen)
    assert "Coins, move 2" in player.text
    assert player.press("enter").board.moves == "jj"


def test_it_ranks_beside_the_others_and_replays(command):
    snake("classic").wait(30).quit()
    assert "Number 1" in play(*["right"] * 6).text
    assert "Number 1" in play("b", "b", "b", "right", "right", "right").text
    assert "Number 3" in play(*["right"] * 6).text
    player = from_home("coins", "scores")
    assert "Coins (1 of 1)" in player.text
    assert player.press("enter").wait(10).board.moves == "jjjrrr"
    rows = [json.loads(line) for line in command("scores", "--json").out.splitlines()]
    assert [(row["game"], row["rank"], row["score"]) for row in rows[1:]] == [
        ("coins", 1, 4),
        ("coins", 2, 2),
        ("coins", 3, 2),
    ]
    command("scores", "--export", rows[1]["id"], "best.replay")
    run = command("replay", "best.replay", "--verify", "--gif", "best.gif")
    assert (run.status, run.out.startswith("Verified: 4 coins")) == (0, True)


def test_its_own_key_can_be_changed(home):
    home.mkdir()
    (home / "settings.toml").write_text('[keys]\nleap = ["9"]')
    assert play("b", "9").board.moves == "j"


def test_its_saves_and_scores_outlast_damage(command, home):
    play(*["right"] * 6).quit()
    play("b").quit()
    database = home / "gridcade.sqlite3"
    database.write_bytes(b"?" + database.read_bytes()[1:])
    run = command("scores")
    assert ("damaged" in run.err, "coins-1" in run.out) == (True, True)
    assert Player(HomeScreen).press("enter").board.moves == "j"


def test_its_saves_and_scores_wait_while_it_is_not_registered(command, home):
    play(*["right"] * 6).quit()
    play("b").quit()
    coins = GAMES.pop()
    player = Player(HomeScreen).press("enter")
    assert 'no game called "coins"' in player.text
    player.quit()
    database = home / "gridcade.sqlite3"
    assert list(home.glob("damaged*")) == []
    database.write_bytes(b"?" + database.read_bytes()[1:])
    assert "damaged" in command("scores").err
    GAMES.append(coins)
    assert "coins-1" in command("scores").out
    assert Player(HomeScreen).press("enter").board.moves == "j"


def test_all_of_the_windows_home_screen_stays_in_view():
    play("b").quit()
    window = Window(HomeScreen)
    regions = {each.focus: each.rect for each in window.session.controls.pointer.regions}
    assert {"continue", "coins", "settings"} <= regions.keys()
    assert all(window.surface.get_rect().contains(tuple(rect)) for rect in regions.values())


def test_its_page_has_its_own_saves_and_scores_and_no_editor():
    snake("arcade").hunt(1).quit()
    play("b").quit()
    assert ("Scores" in from_home("coins").text, "Editor" in from_home("coins").text) == (
        True,
        False,
    )
    assert [row.cells[0] for row in from_home("coins", "saved").app.frame().page.rows] == [
        "Coins, move 1"
    ]
    assert "Nothing here yet" in from_home("coins", "scores").press("right").text


class Mistake(Bindable):
    HINT = DefaultKeys("8")
    SIT = DefaultKeys("s", give_way=True)


@pytest.mark.parametrize(
    ("actions", "group", "cause"),
    [
        ([Mistake.HINT], [], "Mistake.HINT has the same name as SokobanAction.HINT"),
        ([], [Mistake.SIT], "Mistake.SIT is in a key group of coins, but not in its actions"),
        ([Mistake.SIT], [Mistake.SIT], "Action.DOWN and Mistake.SIT both have the key s"),
    ],
)
def test_a_mistake_in_its_keys_is_named(actions, group, cause):
    GAMES[-1].actions, GAMES[-1].key_groups = tuple(actions), ((*EVERYWHERE, *group),)
    with pytest.raises(GridcadeError, match=cause):
        new_context()


def test_the_home_screen_imports_no_game():
    code = """
import sys
from gridcade import _cli
from gridcade import GridcadeError
from gridcade._shell.home import HomeScreen
from gridcade._shell.registry import new_context
from gridcade._terminal import loop
from gridcade._ui.app import App
App(HomeScreen(new_context())).frame()
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    of_games = {
        name.split(".", 3)[3] for name in loaded if name.count(".") > 2 and "._games." in name
    }
    assert of_games == {"spec", "actions"}
    assert {"gridcade.snake", "gridcade.sokoban", "pygame"}.isdisjoint(loaded)
