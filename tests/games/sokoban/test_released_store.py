"""A database that was made by playing release 8d93eb4, with what that release printed of it.

There, Hall and Hall turned were two levels, each with a saved game.
"""

import json
import shutil
from pathlib import Path

import pytest

from gridcade._games.sokoban.library.opening import open_levels
from gridcade._games.sokoban.play.screen import SokobanPlay
from gridcade.sokoban import Collection, load_collection
from gridcade.sokoban._facade import Orientation
from tests.support.player import Player

RELEASED = Path(__file__).parent / "released"
LEVELS = load_collection(RELEASED / "levels.sok")


@pytest.fixture(autouse=True)
def database(home):
    home.mkdir()
    shutil.copy(RELEASED / "gridcade.sqlite3", home)


def printed(name):
    return [json.loads(line) for line in (RELEASED / name).read_text("utf-8").splitlines()]


def playing(level):
    return Player(lambda context: SokobanPlay(context, Collection((level,))))


def test_every_solution_and_snapshot_is_listed_as_it_was(command):
    rows = map(json.loads, command("solutions", "list", "--json").out.splitlines())
    for old, new in zip(printed("solutions.jsonl"), rows, strict=True):
        assert new == new | old | {"fits": True}


def test_every_id_exports_the_same_replay(command):
    for old in {row["id"]: row for row in printed("scores.jsonl")}.values():
        assert command("scores", "--export", old["id"], old["id"]).status == 0
        new = json.loads(Path(old["id"]).read_text("utf-8"))
        # Only version 2 is written now, and the checksum covers that number.
        assert new == old["replay"] | {"version": 2, "checksum": new["checksum"]}
        assert command("replay", "--verify", old["id"]).status == 0


def test_the_campaign_goes_on_where_it_was():
    player = Player(lambda context: open_levels(context, None))
    assert "Level 4 of" in player.text
    assert "3 of 140 levels solved" in player.press("b").text


def test_each_copy_keeps_its_own_saved_game():
    assert playing(LEVELS[1]).game.lurd == "DD"
    player = playing(LEVELS[0])
    assert (player.game.lurd, player.press("y").game.lurd) == ("Ru", "Rur")
    assert player.press("v").game.lurd == "LL"


def test_what_was_kept_for_one_copy_is_there_for_the_others():
    player = playing(LEVELS[1])
    assert player.rows[1].strip() == "Best 6 moves, 6 pushes"  # Imported, so not "Your best".
    assert player.press(",").game.lurd == "DDDD"
    assert player.press(";").click("Top").click("Load it").game.lurd == "Drd"
    assert player.press(";").click("Back").click("Load it").game.lurd == "UU"
    player = playing(Orientation().mirrored().level(LEVELS[2]))
    assert (player.game.lurd, "Assisted" in player.text) == ("LL", True)
