"""Links to levels, replays and the daily: copied on one screen, and opened on another."""

import base64
import json
import random
import zlib
from pathlib import Path

import pytest

from gridcade._editor.dialogs import Command
from gridcade._games.sokoban.actions import MenuCommand
from gridcade._games.sokoban.library.level_facts import level_fragment, linked_level
from gridcade._shell.registry import GAMES
from gridcade._store.replay_file import to_data
from gridcade._ui.links import MAX_LINK, fields_of, is_link, replay_fragment, replay_in
from gridcade._ui.spec import load_replay
from gridcade.sokoban import load_collection
from tests.support.boards import CORNERED, editor_of
from tests.support.player import from_home, level_screen, sokoban

SITE = "https://example.org/games/"
HALL = "######\n#@$ .#\n######"
HALL_LINK = f"{SITE}#level=%23%23%23%23%23%23|%23%40%24-.%23|%23%23%23%23%23%23"
REPLAYS = sorted((Path(__file__).parents[1] / "store").rglob("*.replay"))


def copied_by(player):
    copies = []
    player.app.context.copy = copies.append
    return copies


def opened(link):
    player = from_home()
    player.app.paste(link)
    return player


def packed(data):
    return "#replay=" + base64.urlsafe_b64encode(zlib.compress(data)).decode()


def test_the_first_link_asks_for_the_address_which_is_kept():
    player = sokoban(HALL)
    copies = copied_by(player)
    player.app.click(MenuCommand.COPY_LINK)
    assert "https://" in player.type("example.org").press("enter").text
    player.press(*["backspace"] * 11).app.paste(f"{SITE}#daily")
    dialog = player.press("enter").app.frame().dialog
    assert (dialog.title, dialog.tone) == ("Copied to the clipboard", "plain")
    player.quit()
    player = from_home("snake", "daily")
    more = copied_by(player)
    player.app.click("link")
    assert copies + more == [HALL_LINK, f"{SITE}#daily"]


@pytest.mark.parametrize(
    "link",
    [
        HALL_LINK,
        f" {HALL_LINK}&from=chat\n",
        HALL_LINK.replace("|", "%7C"),
        f"{SITE}?a=b#level=######|#@$_.#|######",
        "#level=######|#@$%20.#|######|",
    ],
)
def test_a_level_opens_straight_into_play_however_it_was_passed_on(link):
    player = opened(link)
    assert str(player.game.level) == HALL
    assert player.press("right", "right").dialog == "Level solved!"


def test_a_player_on_a_goal_is_not_taken_for_a_space():
    assert opened("#level=######|#+$--#|#----#|######").game.level.rows[1] == "#+$  #"


def test_every_bundled_level_survives_its_link():
    for level in load_collection():
        link = f"{SITE}#{level_fragment(level.rows)}"
        assert is_link(link)
        assert linked_level(fields_of(link)["level"]) == level


def test_the_largest_level_fits_in_a_link():
    rows = ["#" * 256] * 255 + ["#@$." + "#" * 252]
    assert linked_level(fields_of(f"{SITE}#{level_fragment(rows)}")["level"]).height == 256


def test_a_link_goes_on_with_the_saved_game_and_replaces_nothing():
    sokoban(HALL).press("right").quit()
    assert opened(HALL_LINK).game.lurd == "R"


def test_the_daily_opens():
    assert opened(f"{SITE}#daily").app.frame().page.title == "Daily"


def test_every_released_replay_survives_its_link():
    assert len(REPLAYS) > 5
    for file in REPLAYS:
        replay = load_replay(file, GAMES)
        fields = fields_of(f"#{replay_fragment(replay)}")
        assert to_data(replay_in(fields, GAMES)) == to_data(replay)


def test_a_replay_is_copied_from_the_viewer_and_watched_or_verified_elsewhere(command):
    player = sokoban(HALL).press("right", "right")
    player.app.context.site, copies = SITE, copied_by(player)
    player.app.click("watch")
    player.press("c")
    assert opened(copies[0]).wait(5).game.won
    assert "Verified: 2 moves, 2 pushes" in command("replay", copies[0], "--verify").out


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("#level=", "no player"),
        ("#level=%23%40%24%23", "goal"),
        ("#level=#@$.#|<script>", "unknown character '<'"),
        ("#level=#@$.#%1B[2J", "unknown character"),
        ("#level=#@$.#|%ff%", "unknown character"),
        pytest.param("#level=" + "#|" * 999, "the limit is 256x256", id="tall"),
        pytest.param("#level=" + "#" * MAX_LINK, "250,000 characters", id="long"),
        ("#code=print(1)", "no level, replay or daily"),
        ("#replay=", "no replay"),
        ("#replay=żółw", "cut short or damaged"),
        (packed(b"x" * 999)[:-8], "cut short or damaged"),
        (packed(b"\xff[]"), "not a gridcade replay"),
        pytest.param(packed(b"[" * 99_999), "not a gridcade replay", id="deep"),
        pytest.param(packed(b" " * 50_000_000), "too long for a link", id="bomb"),
    ],
)
def test_a_broken_link_says_what_is_wrong(link, cause, command):
    player = opened(link)
    assert (player.dialog, cause in player.message) == ("Cannot open this link", True)
    assert player.message.isprintable()
    assert player.press("esc").app.frame().page.title == "gridcade"
    result = command("open", link)
    assert (result.status, cause in result.err) == (2, True)


def test_an_altered_replay_is_refused():
    data = to_data(load_replay(REPLAYS[0], GAMES)) | {"player": "Somebody else"}
    assert "altered" in opened(packed(json.dumps(data).encode())).message


def test_a_link_that_is_damaged_anywhere_opens_or_is_refused():
    rng, player, refused = random.Random(1), from_home(), 0
    links = [HALL_LINK, f"{SITE}#{replay_fragment(load_replay(REPLAYS[0], GAMES))}"]
    for _ in range(200):
        link = rng.choice(links)
        at = rng.randrange(len(SITE) + 8, len(link))
        rest = link[at + rng.choice([0, 1, 999]) :]
        player.app.paste(link[:at] + rng.choice(["", *"%|#&=@$A\0"]) + rest)
        refused += player.dialog == "Cannot open this link"
        assert player.press("esc").app.frame().page.title == "gridcade"
    assert 100 < refused < 200


@pytest.mark.parametrize(
    ("screen", "paste"),
    [(level_screen(), MenuCommand.PASTE), (editor_of("mine.sok", CORNERED), Command.PASTE)],
)
def test_a_menus_paste_opens_a_link_as_the_key_does(screen, paste):
    player = from_home()
    player.app.open(screen(player.app.context))
    player.app.context.clipboard = lambda: HALL_LINK
    player.app.click(paste)
    assert (len(player.app.screens), str(player.game.level)) == (3, HALL)
