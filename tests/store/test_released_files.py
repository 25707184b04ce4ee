"""Files that released versions wrote. They are never made anew, and must always open whole."""

import json
import shutil
from pathlib import Path

import pytest

from gridcade._games.sokoban.library import catalogue
from gridcade._games.sokoban.library.collections import Collections
from gridcade._games.sokoban.library.opening import open_levels
from gridcade._games.sokoban.records import best_solutions, snapshots
from gridcade._shell.home import HomeScreen
from gridcade._shell.registry import GAMES, new_context
from gridcade._store import recent_files
from gridcade._ui.actions import Action
from gridcade._ui.spec import load_replay, replay_from_data
from tests.support.player import Player, snake, sokoban

FIRST = Path(__file__).parent / "fixtures" / "1"


@pytest.fixture(autouse=True, params=sorted(FIRST.parent.iterdir()), ids=lambda path: path.name)
def schema(request, home):
    """Each later folder holds the first one's games in that schema."""
    shutil.copytree(FIRST, home)
    shutil.copytree(request.param, home, dirs_exist_ok=True)
    return int(request.param.name)


@pytest.mark.parametrize("name", sorted(path.name for path in FIRST.glob("*.replay")))
def test_replays_verify(command, home, schema, name):
    assert json.loads((home / name).read_bytes())["version"] == (2 if schema >= 6 else 1)
    assert command("replay", home / name, "--verify").out.startswith("Verified")


def test_scores_and_solutions_are_there_and_true(command):
    rows = [json.loads(line) for line in command("scores", "--json").out.splitlines()]
    games = {row.get("variant") or row["title"]: row.get("score") or row["moves"] for row in rows}
    assert games == {"molt": 300, "classic": 1, "arcade": 14, "fill": 4, "Far One First": 26}
    for row in rows:
        assert row["replay"]["version"] == 2
        replay_from_data(row["replay"], GAMES).verify()


def test_a_new_score_joins_its_old_table():
    assert "Number 2 in the high scores" in snake("arcade").hunt(1).wait(9).text


def test_saved_games_go_on():
    game = Player(HomeScreen).press("enter").game
    assert (game.snake.score, len(game.snake), game.over) == (2, 7, False)
    player = sokoban(index=1)
    assert (
        player.game.lurd,
        player.press("y").game.lurd,
        player.press("b", "b", "b").game.lurd,
    ) == ("u", "ur", "R")


def test_opened_files_are_remembered(schema):
    expected = [("/levels/mine.sok", "Mine", 3)] if schema >= 2 else []
    assert recent_files.recent(new_context().store, 9) == expected


def test_collections_and_their_bookmarks_are_remembered(schema):
    def read(db):
        return catalogue.contents_of(db, "/levels/mine.sok"), catalogue.bookmark_of(db, "")

    contents, mark = new_context().store.read(read)
    if schema < 7:
        assert (contents, mark) == (None, None)
    else:
        assert contents.collections[0].level_titles() == ["One", "Two", "Three"]
        assert (mark.part, mark.place) == ("Campaign", 5)
        assert "Level 5 of" in Player(lambda context: open_levels(context, None)).text
    assert "Mine" in Player(Collections).text or schema < 2


def test_settings_apply():
    context = new_context()
    assert (context.settings.name, context.keys.labels(Action.UNDO)) == ("Wąż 蛇", ["B"])
    assert not context.store.notices


def test_both_ids_of_a_solution_export_the_same_replay(command, tmp_path):
    rows = [json.loads(line) for line in command("scores", "--json").out.splitlines()]
    assert [row["id"] for row in rows if row["game"] == "sokoban"] == ["sokoban-1", "sokoban-2"]
    for id in ("sokoban-1", "sokoban-2"):
        command("scores", "--export", id, tmp_path / id)
        replay = load_replay(tmp_path / id, GAMES)
        assert (replay.moves, replay.player, replay.date) == (
            "lluurDRRRRRlllddllUluRRRRR",
            "Wąż 蛇",
            "2026-12-25T06:56:45Z",
        )


def test_every_solution_and_snapshot_is_there_once(schema):
    store = new_context().store
    kept = snapshots.of_level(store, best_solutions.by_id(store, 1).level)
    expected = [("", "Wąż 蛇", "played", True, False)]
    if schema >= 3:
        expected += [
            ("Solution 28/12 (YASS)", "YASS 2.86", "imported", True, False),
            ("Half way", "Wąż 蛇", "played", False, False),
            ("Backwards", None, "imported", False, True),
        ]
    assert [(k.name, k.maker, k.source, k.solved, k.reverse) for k in kept] == expected
    assert not store.notices
